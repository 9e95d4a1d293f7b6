import { lstatSync, readdirSync } from 'node:fs'
import { attempt } from 'es-toolkit'
import { dirname, join } from 'pathe'
import { hasExtension, MEDIA_EXTENSIONS } from '#shared/base/extensions'
import { foldName } from '#shared/base/names'
import { commonFolder, holdsEverything } from '#shared/base/paths'
import { decodeText } from '#shared/base/text/decodeText'
import type { Host } from '#shared/host/host'
import { documentKindOf, linkedPaths, referencesOf, type NamedDocument } from '#shared/project/documents'
import { readDocument } from '#shared/project/readDocument'
import { unlessFailed } from '#shared/base/problems'
import { isUnlisted } from '../listFiles'
import { bytesOf } from '../readInput'
import { realPathOf } from '../realPath'

/** Outside any workspace, documents are looked for in this many folders, nearest first. */
const LOOSE_FOLDERS = 200

interface Scope {
  /** What the export is made from: the documents, and the paths that were named. */
  exported: NamedDocument[]
  named: string[]
  /** Other documents that are in memory, and may not have been saved. */
  open: NamedDocument[]
  workspaces: string[]
  /** Files and export folders that are in no workspace. */
  loose: string[]
}

/** The files that documents are made from, which no export may change. */
export class SourceFiles {
  #saved: Promise<string[]> | undefined

  constructor(
    private readonly scope: Scope,
    private readonly host: Host,
  ) {}

  /** Those of `paths` that this very export reads. */
  exportedFrom(paths: string[]): string[] {
    const { exported, named } = this.scope
    return alsoAmong(paths, [...named, ...exported.flatMap(({ content }) => linkedPaths(content))])
  }

  /** Those of `paths` that are art or sound to any document. */
  async among(paths: string[]): Promise<string[]> {
    if (paths.length === 0) return []
    const { exported, open, named } = this.scope
    const contents = [...exported, ...open].map(({ content }) => content)
    const names = [...new Set(paths.map((path) => nameOf(path)))]
    for (const file of await (this.#saved ??= this.#findSaved())) {
      const content = await unlessFailed(this.#readIfItMentions(file, names))
      if (content) contents.push(content)
    }
    const references = contents
      .flatMap(referencesOf)
      .filter(({ role, to }) => role === 'art' || (role === 'file' && hasExtension(to, MEDIA_EXTENSIONS)))
    return alsoAmong(paths, [...new Set([...named, ...references.map(({ to }) => to)])])
  }

  /** Searching the text is far quicker than opening every document of a game. */
  async #readIfItMentions(file: string, names: string[]): Promise<NamedDocument['content'] | undefined> {
    const [kind, bytes] = [documentKindOf(file), await bytesOf(file)]
    if (!kind || !bytes) return undefined
    const text = foldName(decodeText(bytes, file))
    const isSuspect = text.includes('\\u') || names.some((name) => text.includes(name))
    return isSuspect ? readDocument(kind, file, this.host, bytes) : undefined
  }

  async #findSaved(): Promise<string[]> {
    const { workspaces, loose } = this.scope
    const listed = await Promise.all(workspaces.map((folder) => this.host.listFiles(folder)))
    const roots = loose.length > 0 ? [...loose.map(dirname), commonFolder(loose)] : []
    return [...new Set([...listed.flat(), ...filesNear(roots)])].filter((file) => documentKindOf(file))
  }
}

function filesNear(roots: string[]): string[] {
  const folders = new Set(roots)
  const files: string[] = []
  for (const folder of folders) {
    // A folder that is not there, or not ours to read, has no documents of ours.
    const [, entries] = attempt(() => readdirSync(folder, { withFileTypes: true }))
    for (const entry of entries ?? []) {
      const path = join(folder, entry.name)
      if (!entry.isDirectory()) files.push(path)
      else if (folders.size < LOOSE_FOLDERS && !isUnlisted(entry.name) && !holdsEverything(folder)) folders.add(path)
    }
  }
  return files
}

/** Those of a few `paths` that are the same file as one of many `others`, through links and in any letter case. */
function alsoAmong(paths: string[], others: string[]): string[] {
  if (paths.length === 0) return []
  const names = new Set(paths.map((path) => nameOf(realPathOf(path))))
  // Resolving thousands of paths is slow, and only a namesake or a link can turn out to be the same file.
  const suspects = others.filter((other) => names.has(nameOf(other)) || isLink(other))
  const identities = new Set(suspects.map(identityOf))
  return paths.filter((path) => identities.has(identityOf(path)))
}

function identityOf(path: string): string {
  return foldName(realPathOf(path))
}

function nameOf(path: string): string {
  return foldName(path.slice(path.lastIndexOf('/') + 1))
}

function isLink(path: string): boolean {
  const [, stats] = attempt(() => lstatSync(path))
  return stats?.isSymbolicLink() ?? false
}
