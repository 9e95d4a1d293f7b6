import { readdirSync } from 'node:fs'
import { attempt, memoize } from 'es-toolkit'
import { LRUCache } from 'lru-cache'
import { dirname, join } from 'pathe'
import { hasExtension, MEDIA_EXTENSIONS } from '#shared/base/extensions'
import { foldName } from '#shared/base/names'
import { commonFolder, holdsEverything } from '#shared/base/paths'
import { decodeText } from '#shared/base/text/decodeText'
import type { Host } from '#shared/host/host'
import { documentKindOf, linkedPaths, referencesOf, type NamedDocument } from '#shared/project/documents'
import { readDocument } from '#shared/project/readDocument'
import { unlessFailed } from '#shared/base/problems'
import { statsOf } from '../fileHistory'
import { isUnlisted } from '../listFiles'
import { readInput } from '../readInput'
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
  /** `namesMentioned` for a saved document, where that is known without reading it. */
  mentionsOf?: (document: string) => string | undefined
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
      .filter(
        ({ role, to }) => role === 'art' || role === 'sound' || (role === 'file' && hasExtension(to, MEDIA_EXTENSIONS)),
      )
    return alsoAmong(paths, [...new Set([...named, ...references.map(({ to }) => to)])])
  }

  /** Searching the text is far quicker than opening every document of a game. */
  async #readIfItMentions(file: string, names: string[]): Promise<NamedDocument['content'] | undefined> {
    const [kind, mentions] = [documentKindOf(file), this.scope.mentionsOf?.(file) ?? (await mentionsOf(file))]
    const isSuspect = mentions.includes('\\u') || names.some((name) => mentions.includes(name))
    return kind && isSuspect ? readDocument(kind, file, this.host, await readInput(file)) : undefined
  }

  async #findSaved(): Promise<string[]> {
    const { workspaces, loose } = this.scope
    const listed = await Promise.all(workspaces.map((folder) => this.host.listFiles(folder)))
    const roots = loose.length > 0 ? [...loose.map(dirname), commonFolder(loose)] : []
    return [...new Set([...listed.flat(), ...filesNear(roots)])].filter((file) => documentKindOf(file))
  }
}

/** The names of the files at these paths, folded, as one text. */
export function namesMentioned(paths: string[]): string {
  return [...new Set(paths.map(nameOf))].join()
}

/** By a document's file, size and date, since `--watch` asks after every save. */
const mentioned = new LRUCache<string, string>({ maxSize: 2 ** 24, sizeCalculation: ({ length }) => length + 1 })

/** The strings in a document that may be files' paths, folded. */
async function mentionsOf(file: string): Promise<string> {
  const key = JSON.stringify([file, statsOf(file)])
  const known = mentioned.get(key)
  if (known !== undefined) return known
  const text = decodeText(await readInput(file), file)
  const paths = Array.from(
    text.matchAll(/\.[a-z]\w*"|\\u/gi),
    ({ 0: end, index }) => text.slice(text.lastIndexOf('"', index), index) + end,
  )
  const mentions = foldName([...new Set(paths)].join())
  mentioned.set(key, mentions)
  return mentions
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
export function alsoAmong(paths: string[], others: string[]): string[] {
  if (paths.length === 0) return []
  const names = new Set(paths.map((path) => nameOf(realPathOf(path))))
  // Resolving thousands of paths is slow, and only a namesake or a link can turn out to be the same file.
  const links = memoize(linksIn)
  const isLink = (path: string): boolean => links(path.slice(0, path.lastIndexOf('/') + 1)).has(nameOf(path))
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

/** One listing of a folder is quicker than asking about each of its frames. */
function linksIn(folder: string): Set<string> {
  const [, entries] = attempt(() => readdirSync(folder, { withFileTypes: true }))
  return new Set(entries?.flatMap((entry) => (entry.isSymbolicLink() ? foldName(entry.name) : [])))
}
