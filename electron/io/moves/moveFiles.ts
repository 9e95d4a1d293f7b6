// Works out all that a move must change, before anything is changed.

import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'pathe'
import { ATLAS_EXTENSIONS, hasExtension, LDTK_EXTENSIONS, TILED_EXTENSIONS } from '#shared/base/extensions'
import { foldName, stemOf } from '#shared/base/names'
import { isWithin, relative } from '#shared/base/paths'
import { InputError, warning, type Problem } from '#shared/base/problems'
import { decodeText, peekText } from '#shared/base/text/decodeText'
import { MANIFEST_NAME, targetsOf } from '#shared/document/exportTarget'
import { fromStoredPath, toStoredPath } from '#shared/document/gate'
import { formatsFor } from '#shared/formats/formats'
import type { Host } from '#shared/host/host'
import { Spelling } from '#shared/host/spelling'
import type { MoveReport } from '#shared/ipc/requests'
import { documentKindOf, pathsOf, serializeDocument, type Content, type SavedDocument } from '#shared/project/documents'
import { pathsAfter, reversed, type FileMove, type MovePath } from '#shared/project/moves'
import { isConfigFile, type ListedArchive } from '#shared/project/workspace/config'
import { configLinks, withMovedConfigLinks } from '#shared/project/workspace/configLinks'
import { requireAllowed } from '../allowedFolders'
import { afterMoves } from '../findMoved'
import { fingerprintOfBytes } from '../fingerprint'
import { bytesOf } from '../readInput'
import type { Rewrite } from '../rewrites'
import { surveyOf, type WorkspaceSurvey } from '../workspaceDocuments'
import { carryOut, GIT_IGNORE, withWorkspaceLock } from './journal'
import { archivesIn, carriedArchives } from './archives'
import { refuseMoves, refuseOutside } from './refusals'
import { contentAfter } from './sprites'
import { withMovedSources } from './movedManifest'

/** Other programs' files that name files. */
const NAMING_EXTENSIONS = [...TILED_EXTENSIONS, 'tx', 'tj', 'world', ...LDTK_EXTENSIONS, ...ATLAS_EXTENSIONS]
/** In quotes, as a property list's string, or on a line of its own as in a libGDX atlas. */
const FILE_NAME = /(?<=")[^"\n]+\.[a-z]\w{1,7}(?=")|(?<=<string>)[^<\n]+\.[a-z]\w{1,7}(?=<)|^[^"<\n]+\.[a-z]\w{1,7}$/gm

/** Renames or moves files and folders within a workspace, and repairs every link to them and from them. */
export function moveFiles(workspace: string, wanted: FileMove[], host: Host): Promise<MoveReport> {
  return withWorkspaceLock(workspace, async (finished) => {
    const spelling = new Spelling(workspace, host)
    const asked = wanted.map(({ from, to }) => ({
      from: spelling.of(from),
      to: join(spelling.of(dirname(to)), basename(to)),
    }))
    const spelt = [...asked, ...unityMetaMoves(asked)]
    // What lies in a folder that moves goes with it.
    const moves = spelt.filter(
      ({ from, to }) => from !== to && !spelt.some((other) => isWithin(other.from, dirname(from))),
    )
    refuseMoves(moves, workspace)
    const [survey, moved] = [await surveyOf(workspace, host), pathsAfter(moves)]
    const carried = await carriedArchives(moves, await archivesIn(survey.files), workspace)
    const contents = new Map<SavedDocument, Content>()
    for (const document of survey.documents) contents.set(document, await contentAfter(document, moves, moved, host))
    const warnings = [...(await linksLeftBroken(survey, moves)), ...nameClashes(survey.documents, moved)]
    return { ...(await repair(survey, moves, contents, moved, carried)), problems: [...finished, ...warnings] }
  })
}

/** Unity knows an asset by the `.meta` beside it, and an image is cut by that. */
function unityMetaMoves(moves: FileMove[]): FileMove[] {
  const named = new Set(moves.map(({ from }) => from))
  const metas = moves.map(({ from, to }) => ({ from: `${from}.meta`, to: `${to}.meta` }))
  return metas.filter(({ from }) => !named.has(from) && existsSync(from))
}

/** The same for what has been moved already. With `mustMend`, moves that lead no link to a file are refused. */
export function repairLinks(
  workspace: string,
  moves: FileMove[],
  host: Host,
  { mustMend = false } = {},
): Promise<MoveReport> {
  return withWorkspaceLock(workspace, async (finished) => {
    for (const { from, to } of moves) {
      refuseOutside([to], workspace)
      if (existsSync(from)) throw new InputError(from, 'move.isBack')
    }
    const survey = await surveyOf(workspace, host)
    const contents = new Map(survey.documents.map((document) => [document, afterMoves(document, moves)]))
    const [unneeded] = mustMend ? await movesThatMendNothing(survey, contents, moves) : []
    if (unneeded) throw new InputError(unneeded.from, 'files.missing')
    return { ...(await repair(survey, moves, contents, (file) => file)), problems: finished }
  })
}

async function movesThatMendNothing(
  { files }: WorkspaceSurvey,
  contents: Map<SavedDocument, Content>,
  moves: FileMove[],
): Promise<FileMove[]> {
  const archives = await archivesIn(files)
  const paths = [
    ...[...contents.keys()].flatMap(({ content }) => pathsOf(content)),
    ...archives.flatMap(({ zip, into }) => [zip, into]),
  ]
  const rebased = [...contents].flatMap(([{ file, content }, after]) => (after === content ? [] : file))
  const moved = pathsAfter(moves)
  const mends = ({ from, to }: FileMove): boolean =>
    paths.some((path) => isWithin(from, path) && existsSync(moved(path))) || rebased.some((file) => isWithin(to, file))
  return moves.filter((move) => !mends(move))
}

/** `placeOf` says where the files of the survey will be. */
async function repair(
  survey: WorkspaceSurvey,
  moves: FileMove[],
  contents: Map<SavedDocument, Content>,
  placeOf: MovePath,
  carried: ListedArchive[] = [],
): Promise<Omit<MoveReport, 'problems'>> {
  const { workspace, files, host } = survey
  const moved = pathsAfter(moves)
  const repaired: Rewrite[] = []
  for (const [{ file, content, fingerprint }, after] of contents) {
    host.progress(repaired.length, contents.size)
    const place = placeOf(file)
    if ((after === content && place === file) || storedLinks(content, file) === storedLinks(after, place)) continue
    repaired.push({ file: place, fingerprint, text: serializeDocument(after, place) })
  }

  async function rewrite(file: string, edit: (text: string, bytes: Buffer) => string): Promise<Rewrite[]> {
    const bytes = await bytesOf(file)
    if (!bytes?.length) return []
    const before = decodeText(bytes, file)
    const text = edit(before, bytes)
    return text === before ? [] : [{ file: placeOf(file), fingerprint: fingerprintOfBytes(bytes), text }]
  }
  const spelling = new Spelling(workspace, host)
  const follow = (path: string): string =>
    moved(spelling.of(path)) === spelling.of(path) ? path : moved(spelling.of(path))
  const targets = survey.documents.flatMap(targetsOf).map(({ folder }) => folder)
  for (const file of files.filter(isConfigFile)) {
    const edit = (text: string): string => {
      targets.push(...configLinks(text, file).flatMap(({ key, path }) => (key === 'folder' ? path : [])))
      return withMovedConfigLinks(text, file, follow, carried)
    }
    repaired.push(...(await rewrite(file, edit)))
  }

  // These are worth no refusal: an export manages without its manifest's paths, and git without its list.
  const ignoreFile = join(workspace, GIT_IGNORE)
  const manifests = [
    ...files.filter((file) => basename(file) === MANIFEST_NAME),
    ...targets.map((folder) => join(folder, MANIFEST_NAME)),
  ]
  const before = pathsAfter(reversed(moves))
  const others = [ignoreFile, ...new Set(manifests)].map(async (file) => {
    await requireAllowed({ namedBy: file, workspace, folder: file })
    return rewrite(file, (text, bytes) =>
      file === ignoreFile
        ? withMovedPatterns(text, workspace, moved)
        : (withMovedSources(bytes, { from: before(file), to: moved(file) }, moves, workspace) ?? text),
    )
  })
  const rewrites = [...repaired, ...(await Promise.all(others.map((each) => each.catch(() => [])))).flat()]

  await carryOut(workspace, { moves, rewrites })
  return { moves, repaired: repaired.map(({ file }) => file) }
}

function storedLinks(content: Content, file: string): string {
  return pathsOf(content)
    .map((path) => toStoredPath(path, file))
    .join('\n')
}

/** So that an unpacked folder stays out of git. Only a line that is a plain path from the top is followed. */
function withMovedPatterns(text: string, workspace: string, moved: MovePath): string {
  return text.replace(/^(?![#!])(?=.*\/.)[^*?[\\\r\n]+?(?=\/?$)/gm, (pattern) => {
    const path = join(workspace, pattern)
    return moved(path) === path
      ? pattern
      : `/${relative(workspace, moved(path))
          .normalize()
          .replace(/[\\*?[\]]/g, '\\$&')}`
  })
}

/** Other programs' files are theirs, and are never rewritten. Nor can a document be that cannot be read. */
async function linksLeftBroken(
  { files, problems: unreadable, host }: WorkspaceSurvey,
  moves: FileMove[],
): Promise<Problem[]> {
  const moved = pathsAfter(moves)
  const byName = new Map(files.map((file) => [foldName(file), file]))
  const names = moves.map(({ from }) => foldName(basename(from)))
  const damaged = new Set(unreadable.map(({ file }) => file))
  const problems: Problem[] = []
  for (const file of files) {
    const isForeign = hasExtension(file, NAMING_EXTENSIONS) && !documentKindOf(file) && !isConfigFile(file)
    if (basename(file) === MANIFEST_NAME || !(isForeign || damaged.has(file))) continue
    const bytes = await host.read(file).catch(() => new Uint8Array())
    const text = foldName(peekText(bytes, bytes.length))
    const place = moved(file)
    if (dirname(place) === dirname(file) && !names.some((name) => text.includes(name))) continue
    if (damaged.has(file)) {
      problems.push(warning(place, 'move.unreadable'))
      continue
    }
    const named = new Set(Array.from(text.matchAll(FILE_NAME), ([name]) => name))
    const broken = [...named]
      .flatMap((name) => byName.get(foldName(fromStoredPath(name, file))) ?? [])
      .filter((link) => toStoredPath(link, file) !== toStoredPath(moved(link), place))
    const [first] = broken
    if (first !== undefined)
      problems.push(warning(place, 'move.foreign', { name: basename(first), count: broken.length }))
  }
  return problems
}

/** An export is named after its document. */
function nameClashes(documents: SavedDocument[], moved: MovePath): Problem[] {
  const exported = documents.filter(({ content }) => formatsFor(content.kind).length > 0)
  const nameOf = ({ file }: SavedDocument): string => foldName(stemOf(moved(file)))
  return exported.flatMap((document) => {
    if (nameOf(document) === foldName(document.name)) return []
    const other = exported.find((each) => each !== document && nameOf(each) === nameOf(document))
    return other ? warning(moved(document.file), 'move.sameName', { other: moved(other.file) }) : []
  })
}
