import { existsSync } from 'node:fs'
import { memoize } from 'es-toolkit'
import { dirname, join, relative } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { hasExtension } from '#shared/base/extensions'
import { fileNameFor, foldName } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
import { Cancelled } from '#shared/base/problems'
import { peekText } from '#shared/base/text/decodeText'
import { exportTypeOf } from '#shared/convert/format'
import { FORMATS } from '#shared/formats/formats'
import { SIGNATURE } from '#shared/host/host'
import { exportedImages } from '#shared/pipeline/import/exportedImages'
import { MANIFEST_NAME } from '#shared/document/exportTarget'
import { documentKindOf, referencesOf, type NamedDocument } from '#shared/project/documents'
import type { Documents, OpenDocument } from '../Documents'
import { namesIn } from '../listFiles'
import { bytesOf } from '../readInput'
import { realPathOf } from '../realPath'
import { hashOf, locateSources, parseManifest, projectOf, type Entry, type Manifest } from './manifest'

/** An export folder as it is before an export: what is in it, and whose each entry is. */
export class ExportFolder {
  readonly realPath: string
  readonly #sources: Map<string, string>
  readonly #byName: Map<string, Entry[]>

  /** `exported` are the documents that are to go there, which show where their project is now. */
  static async read(path: string, exported: OpenDocument[], documents: Documents): Promise<ExportFolder> {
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

  sourceOf({ source }: Entry): string | undefined {
    return source && this.#sources.get(source)
  }

  /** The entries that a document's export takes the place of. */
  readonly entriesOf = memoize(async (document: OpenDocument): Promise<Entry[]> => {
    const entries: Entry[] = []
    for (const entry of this.#byName.get(keyOf(document)) ?? [])
      if (await this.#passesTo(document, entry)) entries.push(entry)
    return entries
  })

  /** The document that an entry was made from, if the very same can be had again. */
  async ownerOf(entry: Entry): Promise<OpenDocument | undefined> {
    const source = this.sourceOf(entry)
    if (source === undefined || !(entry.slicing || documentKindOf(source))) return undefined
    return unlessFailed(
      entry.slicing ? this.documents.import(source, entry.name, entry.slicing) : this.documents.open(source),
    )
  }

  /** Whether an entry of the document's name is its own, or is one that nobody else has a claim to. */
  async #passesTo(document: OpenDocument, entry: Entry): Promise<boolean> {
    const [theirs, ours] = [this.sourceOf(entry), document.source]
    if (theirs === undefined || theirs === ours || !existsSync(theirs)) return true
    const json = `${fileNameFor(entry.name)}.json`
    if (!this.has(json in entry.files ? json : entry.file)) return true
    if (documentKindOf(theirs)) return false
    // What was exported straight from the art may since have been saved, or be named through the folder around it.
    const isNested = ours !== undefined && (isWithin(ours, theirs) || isWithin(theirs, ours))
    if (document.file === null && !isNested) return false
    const earlier = await unlessFailed(this.documents.import(theirs, entry.name, entry.slicing))
    const art = new Set(artOf(document))
    return !earlier || artOf(earlier).some((file) => art.has(file))
  }
}

function keyOf({ name }: { name: string }): string {
  return foldName(fileNameFor(name))
}

function artOf({ content }: NamedDocument): string[] {
  const files = new Set(referencesOf(content).flatMap(({ role, to }) => (role === 'art' ? to : [])))
  return [...files].map(realPathOf)
}

export async function unlessFailed<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof Cancelled) throw error
    return undefined
  })
}

const EXTENSIONS = ['json', 'tres', 'tmj', 'tmx', 'gif', 'png', 'ts', 'js', 'cs', 'hpp']
const RUNTIME_BANNER = /^\/\/ The Framefall .* `framefall export --runtime \w+` writes this file\./

/** The manifest that a folder without one would have. Our files say that they are ours, or are named by one that does. */
async function takeOver(folder: string): Promise<Manifest> {
  const ours = new Map<string, Buffer>()
  for (const name of candidatesIn(folder)) {
    const bytes = await bytesOf(join(folder, name))
    if (bytes && (exportTypeOf(bytes) || bytes.includes(SIGNATURE) || RUNTIME_BANNER.test(peekText(bytes))))
      ours.set(name, bytes)
  }

  const exports: Entry[] = []
  for (const file of ours.keys()) {
    const entry = !file.includes('/') && (await entryFor(file, ours, folder))
    if (entry) exports.push(entry)
  }
  const owned = new Set(exports.flatMap(({ files }) => Object.keys(files)))
  const others = [...ours].flatMap(([file, bytes]) => (owned.has(file) ? [] : { file, hash: hashOf(bytes) }))
  return { exports, others }
}

function candidatesIn(folder: string): string[] {
  return namesIn(folder)
    .flatMap((name) =>
      name.endsWith('.chunks') ? namesIn(join(folder, name)).map((chunk) => `${name}/${chunk}`) : name,
    )
    .filter((name) => hasExtension(name, EXTENSIONS) && !/[\\:]/.test(name))
}

/** The export whose main file this is, if it is one. */
async function entryFor(file: string, ours: Map<string, Buffer>, folder: string): Promise<Entry | undefined> {
  const isOurJson = (name: string): boolean => exportTypeOf(ours.get(name) ?? Buffer.of()) !== undefined
  const format = FORMATS.find(
    ({ ending }) => ending && file.endsWith(ending) && (ending === '.json') === isOurJson(file),
  )
  if (!format?.ending) return undefined
  const name = file.slice(0, -format.ending.length)
  // An engine's file goes with our JSON, and shares its images.
  const json = format.exporters?.sprite && ours.get(`${name}.json`)
  const files = [...ours].filter(([other]) => other === file || (json && belongsWith(other, name, format.name)))

  const assets: Entry['assets'] = {}
  for (const image of files.flatMap(([other, bytes]) => exportedImages({ path: join(folder, other), bytes }))) {
    const bytes = isWithin(folder, image) && (await bytesOf(image))
    if (bytes) assets[relative(folder, image)] = hashOf(bytes)
  }
  const kind = format.exporters?.sprite && (!json || exportTypeOf(json) === 'sprite') ? 'sprite' : 'map'
  const hashes = Object.fromEntries(files.map(([other, bytes]) => [other, hashOf(bytes)]))
  return { name, kind, format: format.name, file, takenOver: true, options: {}, files: hashes, assets }
}

function belongsWith(file: string, name: string, format: string): boolean {
  return file === `${name}.json` || file.startsWith(`${name}.chunks/`) || file.startsWith(`${name}.${format}-`)
}
