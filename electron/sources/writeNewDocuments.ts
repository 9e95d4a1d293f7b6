import { existsSync } from 'node:fs'
import { memoize } from 'es-toolkit'
import { basename, join } from 'pathe'
import { groupBy } from '#shared/base/collections'
import type { CollisionAnswers } from '#shared/base/collisionAnswers'
import { fileNameFor, foldName, nameAllocator, stemOf } from '#shared/base/names'
import { InputError, type Problem } from '#shared/base/problems'
import { isShareable, joinEarlier } from '#shared/convert/tiled/sharing/joinEarlier'
import { isSame } from '#shared/document/merge'
import type { Host } from '#shared/host/host'
import { withAnswers } from '#shared/pipeline/import/collisionAnswers'
import {
  documentFileName,
  documentKindOf,
  plannedFile,
  serializeDocument,
  withPaths,
  type DocumentKind,
  type NamedDocument,
} from '#shared/project/documents'
import { readEarlier } from '../io/earlierImports'
import { holds } from '../io/export/manifest'
import { fingerprintOfBytes } from '../io/fingerprint'
import { namesIn } from '../io/listFiles'
import { rememberFiles } from '../io/MovedFiles'
import { bytesOf } from '../io/readInput'
import { rewriteTogether, writeRewrites, type Rewrite } from '../io/rewrites'
import { whileWriting } from './interruptions'

interface Options {
  within?: string
  collision?: CollisionAnswers
  /** Where the window looks for what a killed run left half written. The command line is just run again. */
  journals?: string
}

/**
 * A document that is already there may hold hours of work, so it is never replaced. Tiled's tilesets and types are added
 * to those that are `within` a folder already, which is the workspace where there is one.
 */
export async function writeNewDocuments(
  imported: NamedDocument[],
  folder: string,
  host: Host,
  { within = folder, collision = {}, journals }: Options = {},
): Promise<{ files: string[]; problems: Problem[] }> {
  const earlier = imported.some(isShareable) ? await readEarlier(within, host) : []
  const { documents: merged, problems } = joinEarlier(imported, earlier)
  // A tileset that was there already keeps its marks, except against answers that are given outright.
  const joined = await withAnswers(merged, collision, host)
  const fileFor = placing(folder)
  const documents = joined.map((document, index) => {
    const isEarlier = document.file !== imported[index]?.file
    return { ...document, isEarlier, to: (isEarlier && document.file) || fileFor(document) }
  })
  const files = documents.map(({ to }) => to)
  // Names that differ only in case are one file on Windows and macOS.
  const [first, second] = [...groupBy(files, foldName).values()].find(({ length }) => length > 1) ?? []
  if (first && second) throw new InputError(second, 'cli.sameName', { other: first })

  // What is imported together goes on referring to itself, as a map does to its sprites.
  const moved = new Map(
    documents.map(({ name, file, content, to }) => [file ?? plannedFile('', name, content.kind), to]),
  )
  const relink = (path: string): string =>
    moved.get(path) ?? (existsSync(path) ? undefined : moved.get(basename(path))) ?? path
  const changed: Rewrite[] = []
  for (const { content, to, isEarlier } of documents) {
    const linked = withPaths(content, relink)
    if (isEarlier && earlier.some((each) => each.file === to && isSame(each.content, linked))) continue
    const [text, bytes] = [serializeDocument(linked, to), await bytesOf(to)]
    if (bytes === null || isEarlier) changed.push({ file: to, fingerprint: bytes && fingerprintOfBytes(bytes), text })
    else if (!holds(bytes, text)) throw new InputError(to, 'cli.documentExists')
  }
  await whileWriting(() =>
    journals ? rewriteTogether(changed, journals, host.progress) : writeRewrites(changed, host.progress),
  )
  await rememberFiles(documents.map(({ name, content, to }) => ({ name, content, file: to })))
  return { files, problems }
}

/** A tileset or types that only came along give way to another of their name. */
function placing(folder: string): (document: NamedDocument) => string {
  const freeName = memoize((kind: DocumentKind) =>
    nameAllocator(namesIn(folder).flatMap((name) => (documentKindOf(name) === kind ? stemOf(name) : []))),
  )
  return (document) => {
    const [name, { kind }] = [fileNameFor(document.name), document.content]
    return join(folder, documentFileName(isShareable(document) ? freeName(kind)(name) : name, kind))
  }
}
