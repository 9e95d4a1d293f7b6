// Finds again what was moved or renamed outside Framefall. Where two files would do, it takes neither.

import { existsSync } from 'node:fs'
import { memoize } from 'es-toolkit'
import { basename, dirname, extname, join } from 'pathe'
import { groupBy } from '#shared/base/collections'
import type { Size } from '#shared/base/geometry'
import { foldName } from '#shared/base/names'
import { isWithin, relative, resolve } from '#shared/base/paths'
import { unlessFailed } from '#shared/base/problems'
import { decodeText } from '#shared/base/text/decodeText'
import { ImageLoader } from '#shared/codecs/imageLoader'
import { MANIFEST_NAME } from '#shared/document/exportTarget'
import type { Host } from '#shared/host/host'
import { Spelling } from '#shared/host/spelling'
import { hashImage } from '#shared/imaging/trim'
import type { Argument, FoundMoves } from '#shared/ipc/requests'
import { importSource } from '#shared/pipeline/import/importSource'
import {
  documentKindOf,
  pathsOf,
  referencesOf,
  withPaths,
  type Content,
  type NamedDocument,
  type SavedDocument,
} from '#shared/project/documents'
import {
  foldersOf,
  linksOf,
  pathsAfter,
  reversed,
  withMovedPaths,
  type FileLink,
  type FileMove,
} from '#shared/project/moves'
import { isConfigFile } from '#shared/project/workspace/config'
import { configLinks } from '#shared/project/workspace/configLinks'
import type { Slice } from '#shared/sprite/model'
import { loggedPlaceOf, logMoves, readLog, SeenFiles, statsOf } from './fileHistory'
import { fingerprintOf } from './fingerprint'
import { surveyOf } from './workspaceDocuments'

/** Of a folder's frames, this many are compared. */
const COMPARED_FILES = 8
/** How many files of other names one search decodes. */
const MOST_DECODED = 600

/** Remembers these documents, and what they link to in the workspace, by content. */
export function recordFiles(
  documents: NamedDocument[],
  workspace: string,
  seen = new SeenFiles(workspace),
): Promise<void> {
  const paths = documents.flatMap(({ file, content }) => [file ?? [], linksOf(content).map(({ path }) => path)].flat())
  return seen.record(new Set(paths.filter((path) => isWithin(workspace, path))))
}

/** A document after moves that have been made. If it was among them, its links were written from its old folder. */
export function afterMoves({ file, content }: NamedDocument, moves: FileMove[]): Content {
  const moved = pathsAfter(moves)
  const followed = withMovedPaths(content, moved)
  const before = file === null ? file : pathsAfter(reversed(moves))(file)
  if (file === null || before === null || dirname(before) === dirname(file)) return followed
  const rebased = withPaths(content, (path) => resolve(dirname(before), relative(dirname(file), path)))
  const other = withMovedPaths(rebased, moved)
  // Whoever moved it may have repaired it too.
  return missingIn(other) < missingIn(followed) ? other : followed
}

function missingIn(content: Content): number {
  return pathsOf(content).filter((path) => !existsSync(path)).length
}

/** Where the missing files of a workspace's documents, and of some that are `open`, are now. */
export async function findMoved(
  { folder: workspace, open, fingerprints }: Argument<'findMoved'>,
  host: Host,
): Promise<FoundMoves> {
  const { files, documents } = await surveyOf(workspace, host)
  const settings = await readConfigLinks(files, new Spelling(workspace, host), host)
  const seen = new SeenFiles(workspace)
  await recordFiles([...documents, ...open], workspace, seen)

  const search = new Search(workspace, files, documents, seen, host)
  for (const { file, fingerprint } of fingerprints) await search.find({ path: file, fingerprint }, 'by content')
  // The next save changes an open document's bytes, and what links to it may not be repaired by then.
  if (search.moves.length > 0) logMoves(search.moves)
  for (const path of seen.files.filter(documentKindOf)) await search.find({ path }, 'by content')
  const contents = [...documents.map((each) => afterMoves(each, search.moves)), ...open.map(({ content }) => content)]
  for (const link of contents.flatMap(linksOf)) await search.find(link)
  for (const { key, path } of settings) if (key === 'zip' || key === 'document') await search.find({ path })

  const { moves } = search
  const outdated = [
    ...documents.map((document) => ({ file: document.file, moves: movesNeededBy(document, moves) })),
    ...Array.from(
      groupBy(settings, ({ file }) => file),
      ([file, links]) => ({ file, moves: moves.filter(({ from }) => links.some(({ path }) => isWithin(from, path))) }),
    ),
  ]
  return { moves, outdated: outdated.filter((each) => each.moves.length > 0) }
}

export function movesNeededBy(document: NamedDocument, moves: FileMove[]): FileMove[] {
  const { file, content } = document
  if (moves.length === 0 || afterMoves(document, moves) === content) return []
  const paths = pathsOf(content)
  return moves.filter(({ from, to }) => isWithin(to, file ?? '') || paths.some((path) => isWithin(from, path)))
}

async function readConfigLinks(
  files: string[],
  spelling: Spelling,
  host: Host,
): Promise<{ file: string; key: string; path: string }[]> {
  const read = files.filter(isConfigFile).map(async (file) => {
    return configLinks(decodeText(await host.read(file), file), file).map((link) => ({
      ...link,
      file,
      path: spelling.of(link.path),
    }))
  })
  // Whoever opens the workspace says what is wrong with its settings.
  return (await Promise.all(read.map((links) => links.catch(() => [])))).flat()
}

/** Comparisons of pixels that failed. The window searches after every change, for as long as something is missing. */
const mismatches = new Set<string>()

class Search {
  readonly moves: FileMove[] = []
  readonly #tried = new Set<string>()
  readonly #log = readLog()
  readonly #images: ImageLoader
  readonly #candidates: () => { files: string[]; linked: Set<string> }
  #decodesLeft = MOST_DECODED

  constructor(
    workspace: string,
    files: string[],
    documents: SavedDocument[],
    private readonly seen: SeenFiles,
    private readonly host: Host,
  ) {
    this.#images = new ImageLoader(host)
    this.#candidates = memoize(() => {
      const references = documents.flatMap(({ content }) => referencesOf(content))
      // An export holds copies of the art, which must never be taken for it.
      const exported = [
        ...references.flatMap(({ role, to }) => (role === 'target' ? to : [])),
        ...files.flatMap((file) => (file.endsWith(`/${MANIFEST_NAME}`) ? dirname(file) : [])),
      ].filter((folder) => !isWithin(folder, workspace))
      const folders = [...new Set(exported)]
      return {
        files: files.filter((file) => !folders.some((folder) => isWithin(folder, file))),
        linked: new Set(references.map(({ to }) => to)),
      }
    })
  }

  /** Adds the moves that lead to a missing link's file, if it can be told. */
  async find(link: FileLink, only?: 'by content'): Promise<void> {
    const { path } = link
    const attempt = `${only} ${path}`
    if (this.#tried.has(attempt)) return
    this.#tried.add(attempt)
    if (existsSync(path) || existsSync(pathsAfter(this.moves)(path))) return
    const logged = loggedPlaceOf(path, this.seen.get(path)?.lastMs, this.#log)
    const identical = existsSync(logged) ? [logged] : await this.#filesWithItsBytes(link)
    const matches = identical.length > 0 || only ? identical : await this.#filesLike(link)
    const [to] = matches
    if (to === undefined || matches.length > 1) return
    // The outermost folder that has gone, so that its other files need no search.
    const isGone = ({ from }: FileMove): boolean => !existsSync(from) && this.moves.every((move) => move.from !== from)
    this.moves.push(foldersOf({ from: path, to }).findLast(isGone) ?? { from: path, to })
  }

  async #filesWithItsBytes({ path, fingerprint }: FileLink): Promise<string[]> {
    const last = fingerprint === undefined ? this.seen.get(path) : { fingerprint, size: undefined }
    const identical: string[] = []
    for (const file of last ? this.#filesOfItsType(path) : []) {
      const isOfItsSize = last?.size === undefined || statsOf(file)?.size === last.size
      if (isOfItsSize && (await fingerprintOf(file)) === last?.fingerprint) identical.push(file)
    }
    return identical
  }

  #filesOfItsType(path: string): string[] {
    const [ending, kind] = [extname(path).toLowerCase(), documentKindOf(path)]
    return this.#candidates().files.filter(
      (file) =>
        file.toLowerCase().endsWith(ending) && documentKindOf(file) === kind && !this.seen.coexisted(file, path),
    )
  }

  /** By what the document itself holds: a sprite's pixels, or else the names in a folder that has gone. */
  async #filesLike({ path, size, slices }: FileLink): Promise<string[]> {
    const { linked } = this.#candidates()
    const frame = slices?.find(({ picture }) => picture.file !== path && isWithin(path, picture.file))?.picture.file
    const places = frame === undefined ? this.#filesOfItsType(path) : this.#foldersWith(frame.slice(path.length))
    const isNamesake = (place: string): boolean => foldName(basename(place)) === foldName(basename(path))
    const namesakes = places.filter(isNamesake)
    if (!slices) {
      // A name proves little, so a file that has gone from among the others in its folder was deleted.
      const neighbours = [...linked].filter((other) => dirname(other) === dirname(path))
      const isWithItsFolder = (file: string): boolean =>
        !existsSync(dirname(path)) &&
        !linked.has(file) &&
        (neighbours.length > 1
          ? neighbours.every((other) => existsSync(join(dirname(file), basename(other))))
          : basename(dirname(file)) === basename(dirname(path)))
      return this.#filter(
        namesakes.filter(isWithItsFolder),
        async (file) => !size || isOfSize(await this.#images.image({ file }), size),
      )
    }

    // One that kept its name may have been partly repainted.
    const matches = await this.#filter(namesakes, (to) => this.#shows(slices, { from: path, to }, 0.5))
    const renamed = places.filter((place) => !isNamesake(place) && !linked.has(place))
    if (renamed.length > this.#decodesLeft) return matches
    this.#decodesLeft -= renamed.length
    return [...matches, ...(await this.#filter(renamed, (to) => this.#shows(slices, { from: path, to }, 1)))]
  }

  /** `frame` begins with a slash. */
  #foldersWith(frame: string): string[] {
    const [ending, depth] = [foldName(frame), frame.split('/').length - 1]
    const frames = this.#candidates().files.filter((file) => foldName(file).endsWith(ending))
    return frames.map((file) => file.split('/').slice(0, -depth).join('/'))
  }

  /** Whether at least that share of a source's pictures are at its new place. */
  async #shows(slices: Slice[], move: FileMove, share: number): Promise<boolean> {
    const byFile = [...groupBy(slices, ({ picture }) => picture.file).values()]
    const compared = byFile.filter((_, index) => index % Math.ceil(byFile.length / COMPARED_FILES) === 0).flat()
    const [first] = compared
    const moved = pathsAfter([move])
    const attempt = JSON.stringify([move, first?.hash, compared.length, statsOf(move.to)])
    if (!first || mismatches.has(attempt)) return false

    // An atlas's pages lie beside it, and may have been renamed with it.
    const packed = isWithin(move.from, first.picture.file) ? undefined : await this.#hashesIn(move.to)
    let missesLeft = compared.length * (1 - share)
    for (const { picture, hash } of compared) {
      const image = !packed && (await unlessFailed(this.#images.picture({ ...picture, file: moved(picture.file) })))
      const isThere = packed?.has(hash) ?? (image && hashImage(image) === hash)
      if (isThere || --missesLeft >= 0) continue
      // A folder's frames change without its own size or date.
      if (statsOf(move.to)) mismatches.add(attempt)
      return false
    }
    return true
  }

  async #hashesIn(file: string): Promise<Set<string | undefined>> {
    const imported = await unlessFailed(importSource(file, this.host))
    const contents = imported ? imported.documents.map(({ content }) => content) : []
    return new Set(
      contents.flatMap((content) => (content.kind === 'sprite' ? content.slices.map(({ hash }) => hash) : [])),
    )
  }

  async #filter(places: string[], matches: (place: string) => Promise<boolean>): Promise<string[]> {
    const kept: string[] = []
    for (const [index, place] of places.entries()) {
      this.host.progress(index, places.length)
      if (await unlessFailed(matches(place))) kept.push(place)
    }
    return kept
  }
}

function isOfSize(image: Size, { width, height }: Size): boolean {
  return image.width === width && image.height === height
}
