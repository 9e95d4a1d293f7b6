import { memoize } from 'es-toolkit'
import { basename, dirname, join } from 'pathe'
import { ANIMATION_EXTENSIONS, hasExtension, IMAGE_EXTENSIONS } from '#shared/base/extensions'
import { fileNameFor, foldName, stemOf } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
import { Cancelled, warning } from '#shared/base/problems'
import type { Imported } from '#shared/convert/format'
import { ldtkProjectsAmong } from '#shared/formats/ldtk/recognise'
import { t } from '#shared/messages/translate'
import { documentKindOf, linkedPaths, type NamedDocument } from '#shared/project/documents'
import { pathsOfTab, type Origin } from '#shared/project/recovery/session'
import { call } from '../bridge/call'
import { attempt, dismiss, report, useNotices } from '../notices/notices'
import { ask } from '../ui/Dialog'
import { isInWorkspace, relistFiles, useWorkspace, workspaceFolder } from '../workspace/workspace'
import {
  announceCollisionQuestion,
  askAboutImportedMaps,
  collisionAnswered,
  noteImportedMaps,
} from './collisionAnswers'
import { importNotices } from './importNotices'
import { importProject } from './importProject'
import { takeInLinked } from './newImports'
import { importFrom, recordOf, showingArt, tabsImportedFrom } from './origins'
import { reviewFound, spritesAmong } from './packs'
import { closeTabs } from './save'
import type { Tab } from './Tab'
import { activateTab, showTabs, tabFor, tabOfFile, useTabs } from './tabs'
import { offerToKeepArchive, unpackArchive, unpackForDocument, unpackWorkspace } from './unpack'

/** A folder that gives more is a pack, which is looked over before any of it is opened. */
const MOST_SPRITES_AS_TABS = 5

const beingOpened = new Set<string>()

/** Opens whatever was dropped, picked or named on the command line. One failure does not stop the rest. */
export async function openPaths(paths: string[]): Promise<void> {
  if (isFrameList(paths)) {
    await attempt(() => openFrom({ files: paths }))
    return
  }
  // One answer holds for all the archives that came together.
  const belongsIn = memoize(askToUnpack, { getCacheKey: () => workspaceFolder() })
  for (const path of paths) {
    // A double click opens it once.
    if (beingOpened.has(path)) continue
    beingOpened.add(path)
    await attempt(() => openPath(path, belongsIn), `open ${path}`)
    beingOpened.delete(path)
    announceCollisionQuestion()
  }
  if (beingOpened.size === 0) askAboutImportedMaps()
}

/** In place of another, it closes the tabs that are not its own, and is cancelled if the user keeps their unsaved work open. */
export async function openWorkspace(folder: string): Promise<void> {
  const before = workspaceFolder()
  if (before !== folder) {
    const isForeign = ({ source }: Tab): boolean => !pathsOfTab(recordOf(source)).some((path) => isWithin(folder, path))
    if (before !== undefined && !(await closeTabs(useTabs.getState().tabs.filter(isForeign)))) throw new Cancelled()
    const recentFolders = [...new Set([folder, ...useWorkspace.getState().recentFolders])]
    useWorkspace.setState({ folder, movedFrom: undefined, listing: new Map(), files: [], recentFolders })
  }
  await Promise.all([relistFiles(), unpackWorkspace(folder), call('openWorkspace', { folder })])
}

export async function openFrameFolder(folder: string): Promise<void> {
  await openFrom({ folder })
}

async function openPath(path: string, belongsIn = askToUnpack): Promise<void> {
  report([], `open ${path}`)
  const open = tabShowing(path)
  if (open) return activateTab(open)
  switch (await call('identify', { path })) {
    case 'workspace':
      return openWorkspace(path)
    case 'settings':
      return openWorkspace(dirname(path))
    case 'folder':
      if (workspaceFolder() === undefined) await openWorkspace(path)
      return openArtIn(path)
    case 'zip':
      return openArchive(path, belongsIn)
    case 'project':
      return openProject(path)
    case 'file':
      if (documentKindOf(path) && !isInWorkspace(path)) await attempt(() => unpackForDocument(path))
      return openFrom({ file: path })
  }
}

function tabShowing(file: string): Tab | undefined {
  return tabOfFile(file) ?? tabsImportedFrom({ file })[0]
}

async function openFrom(origin: Origin): Promise<void> {
  const art = Object.values(origin).flat().find(isImage)
  await showImported(await showingArt(art, importFrom(origin)), origin)
}

/** Its levels may be hundreds, so they are saved at once, and only one document is opened. */
async function openProject(file: string): Promise<void> {
  const [before, { notices }] = [workspaceFolder(), useNotices.getState()]
  const opening = await importProject(file)
  if (opening.kind === 'unsaved') return openFrom({ file: opening.project })
  const { folder, main } = opening
  await (isInWorkspace(folder) ? relistFiles() : openWorkspace(folder))
  // The last project's warnings would read as this one's.
  if (before !== undefined && before !== workspaceFolder())
    dismiss(notices.filter(({ severity, offers }) => severity === 'warning' && !offers).map(({ id }) => id))
  if (main !== undefined) await openPaths([main])
}

async function openArchive(zip: string, belongsIn: typeof askToUnpack): Promise<void> {
  const workspace = workspaceFolder()
  const beside = join(dirname(zip), fileNameFor(stemOf(zip)))
  const isAgain = workspace !== undefined && isWithin(foldName(beside), foldName(workspace))
  const staysHere = workspace !== undefined && (isAgain || (await belongsIn(zip)))
  const unpacked = await unpackArchive(zip, staysHere ? workspace : undefined, reopenRenamed)
  if (!unpacked) return
  const { folder } = unpacked
  // The unpacked folder is then the workspace itself. Keeping it out of git would keep the user's documents out too.
  if (!staysHere) {
    if (workspace !== undefined) await openWorkspace(folder)
    return openPath(folder)
  }
  if (isAgain) return useTabs.getState().active ? undefined : openArtIn(folder)
  offerToKeepArchive(workspace, zip, unpacked)
  return openArtIn(folder)
}

/** What was opened from an archive's folder knows its files by their old names. `rename` gives the folder to open. */
async function reopenRenamed(folder: string, rename: () => Promise<string | undefined>): Promise<void> {
  const isFromIt = ({ source }: Tab): boolean =>
    source.file === null && pathsOfTab(recordOf(source)).some((path) => isWithin(folder, path))
  if (!(await closeTabs(useTabs.getState().tabs.filter(isFromIt)))) return
  // The workspace may be the folder that wraps the archive's files, which is renamed too.
  if (isWithin(folder, workspaceFolder() ?? '')) await openWorkspace(folder)
  const renamed = await rename()
  if (renamed !== undefined) await openArtIn(renamed)
}

/** Resolves to whether it goes into the open workspace, rather than becoming one itself. */
async function askToUnpack(zip: string): Promise<boolean> {
  const isInside = isInWorkspace(zip)
  const answer = await ask({
    title: t('browser.unpackTitle', { name: basename(zip) }),
    text: t(isInside ? 'browser.unpackInside' : 'browser.unpackOutside', { name: basename(workspaceFolder() ?? '') }),
    choices: isInside ? ['browser.unpackHere'] : ['browser.unpackApart', 'browser.unpackHere'],
  })
  if (answer === null) throw new Cancelled()
  return answer === 'browser.unpackHere'
}

/** Opens a folder's first map or document, and its art unless that one uses it all. */
async function openArtIn(folder: string): Promise<void> {
  const files = await call('listFiles', { folder })
  const [project] = files.some(documentKindOf) ? [] : ldtkProjectsAmong(files)
  if (project !== undefined) return openPaths([project])
  const main = files.find((file) => documentKindOf(file) ?? hasExtension(file, ['tmx', 'tmj']))
  if (main !== undefined) await openPaths([main])
  // The map is asked about while the art is read, which can take long.
  askAboutImportedMaps()
  const opened = main === undefined ? undefined : tabShowing(main)
  const used = opened ? linkedPaths(opened.content) : []
  const art = files.filter((file) => isImage(file) || hasExtension(file, ANIMATION_EXTENSIONS))
  if (art.some((file) => !used.some((link) => isWithin(link, file)))) {
    const { documents, problems } = await showingArt(art.find(isImage), importFrom({ folder }))
    await collisionAnswered()
    await showImported({ documents, problems: problems.filter(({ file }) => file !== main) }, { folder })
  } else if (main === undefined && folder !== workspaceFolder()) {
    // An empty folder is still a fine place to start a workspace, and the file list says that it is empty.
    report([warning(folder, 'app.nothingToOpen')])
  }
}

/** Buttons and scenery, which come after a folder's characters. */
function isStill({ file, content }: NamedDocument): boolean {
  return file === null && content.kind === 'sprite' && content.animations.every(({ frames }) => frames.length < 2)
}

async function showImported(imported: Imported, origin: Origin): Promise<void> {
  const isNew = imported.documents[0]?.file === null
  const { documents: found, problems } = await takeInLinked(imported, origin)
  const documents = 'folder' in origin ? found.toSorted((a, b) => Number(isStill(a)) - Number(isStill(b))) : found
  const sprites = spritesAmong(documents)
  const isPack = sprites.length > MOST_SPRITES_AS_TABS && sprites.length === documents.length
  if (isPack && 'folder' in origin) return reviewFound(origin.folder, sprites, problems)
  const begun = tabsImportedFrom(origin)
  const tabs = documents.map((document) => {
    return begun.find((tab) => tab.document.name === document.name) ?? tabFor(document, { origin })
  })
  const [first] = tabs
  showTabs(tabs)
  // An unsure cut is asked about under its sheet.
  const unasked = noteImportedMaps(isNew ? tabs.map(({ source }) => source) : [], problems).filter(
    ({ key }) => key !== 'slicing.unsure',
  )
  // A saved document's problems are with its links, and go away with the tab's own when those are mended.
  const topic = first && (first.document.file === null || isNew ? `import ${first.id}` : first.id)
  report(importNotices(unasked, tabs), topic)
}

/** Images that differ only by their numbers are frames of one animation; any others are sheets of their own. */
function isFrameList(paths: string[]): boolean {
  const patterns = new Set(paths.map((path) => basename(path).replace(/\d+/g, '#').toLowerCase()))
  return paths.length > 1 && patterns.size === 1 && paths.every(isImage)
}

function isImage(path: string): boolean {
  return hasExtension(path, IMAGE_EXTENSIONS)
}
