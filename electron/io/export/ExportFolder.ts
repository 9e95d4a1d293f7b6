import { existsSync } from 'node:fs'
import { memoize } from 'es-toolkit'
import { dirname, join } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { fileNameFor, foldName } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
import { unlessFailed } from '#shared/base/problems'
import { MANIFEST_NAME } from '#shared/document/exportTarget'
import { documentKindOf, referencesOf, type NamedDocument } from '#shared/project/documents'
import type { LoadedDocument } from '../DocumentLoader'
import type { Documents } from '../Documents'
import { bytesOf } from '../readInput'
import { realPathOf } from '../realPath'
import { locateSources, parseManifest, type ManifestEntry, type Manifest } from './manifest'
import { takeOver } from './takeOver'
import { projectOf } from '../workspace'

/** An export folder as it is before an export: what is in it, and whose each entry is. */
export class ExportFolder {
  readonly realPath: string
  readonly #sources: Map<string, string>
  readonly #byName: Map<string, ManifestEntry[]>

  /** `exported` are the documents that are to go there, which show where their project is now. */
  static async read(path: string, exported: LoadedDocument[], documents: Documents): Promise<ExportFolder> {
    const file = join(path, MANIFEST_NAME)
    const stored = await bytesOf(file)
    const sources = exported.flatMap(({ source }) => source ?? [])
    const projects = Array.from(groupBy(sources, dirname), ([folder, [source]]) => projectOf(source) ?? folder)
    const manifest = stored ? parseManifest(stored, file) : await takeOver(path)
    return new ExportFolder(path, stored, manifest, [...new Set(projects)], documents)
  }

  private constructor(
    readonly path: string,
    /** The manifest's bytes, if it has one. */
    readonly stored: Buffer | null,
    readonly manifest: Manifest,
    projects: string[],
    private readonly documents: Documents,
  ) {
    this.realPath = realPathOf(path)
    const sources = manifest.exports.flatMap(({ source }) => source ?? [])
    this.#sources = locateSources(sources, this.realPath, projects)
    this.#byName = groupBy(manifest.exports, keyOf)
  }

  has(file: string): boolean {
    return existsSync(join(this.path, file))
  }

  sourceOf({ source }: ManifestEntry): string | undefined {
    return source && this.#sources.get(source)
  }

  /** The entries that a document's export takes the place of. */
  readonly entriesOf = memoize(async (document: LoadedDocument): Promise<ManifestEntry[]> => {
    const entries: ManifestEntry[] = []
    for (const entry of this.#byName.get(keyOf(document)) ?? [])
      if (await this.#passesTo(document, entry)) entries.push(entry)
    return entries
  })

  /** The document that an entry was made from, if the very same can be had again. */
  async ownerOf(entry: ManifestEntry): Promise<LoadedDocument | undefined> {
    const source = this.sourceOf(entry)
    if (source === undefined || !(entry.slicing || documentKindOf(source))) return undefined
    return unlessFailed(
      entry.slicing ? this.documents.import(source, entry.name, entry.slicing) : this.documents.open(source),
    )
  }

  /** Whether an entry of the document's name is its own, or is one that nobody else has a claim to. */
  async #passesTo(document: LoadedDocument, entry: ManifestEntry): Promise<boolean> {
    const [theirs, ours] = [this.sourceOf(entry), document.source]
    if (theirs === undefined || theirs === ours || !existsSync(theirs)) return true
    const json = `${fileNameFor(entry.name)}.json`
    if (!this.has(json in entry.files ? json : entry.file)) return true
    if (documentKindOf(theirs)) return false
    // What was exported straight from the art may since have been saved, or be named through the folder around it.
    const isNested = ours !== undefined && (isWithin(ours, theirs) || isWithin(theirs, ours))
    if (document.file === null && !isNested) return false
    const earlier = await unlessFailed(this.documents.import(theirs, entry.name, entry.slicing))
    if (!earlier) return true
    const [art, before] = [new Set(artOf(document)), artOf(earlier)]
    // A world has no art to be known by, nor has a level that is only blocked out.
    const areBare = art.size + before.length === 0 && earlier.content.kind === document.content.kind
    return areBare || before.some((file) => art.has(file))
  }
}

function keyOf({ name }: { name: string }): string {
  return foldName(fileNameFor(name))
}

function artOf({ content }: NamedDocument): string[] {
  const files = new Set(referencesOf(content).flatMap(({ role, to }) => (role === 'art' ? to : [])))
  return [...files].map(realPathOf)
}
