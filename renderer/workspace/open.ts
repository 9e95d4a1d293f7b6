import { basename, dirname } from 'pathe'
import { hasExtension, IMAGE_EXTENSIONS } from '#shared/formats/extensions'
import type { Imported } from '#shared/formats/importer'
import { t } from '#shared/messages/translate'
import { isWithin } from '#shared/paths'
import { call, runJob } from '../bridge/call'
import { activateTab, openTab, tabOfFile } from '../documents/tabs'
import { attempt, report } from '../notices/notices'
import { offerToKeepArchive, unpackArchive, unpackWorkspace } from './unpack'
import { relistFiles, useWorkspace, workspaceFolder } from './workspace'

/** Opens whatever was dropped, picked or named on the command line. One failure does not stop the rest. */
export async function openPaths(paths: string[]): Promise<void> {
  if (isFrameList(paths)) {
    await attempt(async () => showImported(await runJob(opening(paths[0] ?? ''), 'importFileList', { files: paths })))
    return
  }
  for (const path of paths) await attempt(() => openPath(path), `open ${path}`)
}

export async function openWorkspace(folder: string): Promise<void> {
  useWorkspace.setState(({ recentFolders }) => ({
    folder,
    files: [],
    recentFolders: [...new Set([folder, ...recentFolders])],
  }))
  await Promise.all([relistFiles(), unpackWorkspace(folder), call('openWorkspace', { folder })])
}

export async function openFrameFolder(folder: string): Promise<void> {
  showImported(await runJob(opening(folder), 'importFrameFolder', { folder }))
}

async function openPath(path: string): Promise<void> {
  report([], `open ${path}`)
  const open = tabOfFile(path)
  if (open) return activateTab(open)
  switch (await call('identify', { path })) {
    case 'workspace':
      return openWorkspace(path)
    case 'folder':
      if (workspaceFolder() === undefined) await openWorkspace(path)
      return openArtIn(path)
    case 'zip':
      return openArchive(path)
    case 'file':
      return showImported(await runJob(opening(path), 'importFile', { file: path }))
  }
}

async function openArchive(zip: string): Promise<void> {
  const unpacked = await unpackArchive(zip)
  if (!unpacked) return
  const { into, folder } = unpacked
  const workspace = workspaceFolder()
  const isInWorkspace = workspace !== undefined && isWithin(workspace, into)
  offerToKeepArchive(isInWorkspace ? workspace : dirname(zip), zip, into)
  return isInWorkspace ? openArtIn(folder) : openPath(folder)
}

// A folder with no art in it is still a fine place to start a workspace.
async function openArtIn(folder: string): Promise<void> {
  const files = await call('listFiles', { folder })
  if (files.some(isImage)) await openFrameFolder(folder)
}

function showImported({ documents, problems }: Imported): void {
  const [first] = documents.map((document) => openTab(document))
  if (first) activateTab(first)
  // A saved document's problems are with its links, and go away with the tab's own when those are mended.
  const topic = first?.document.file ? first.id : undefined
  report(
    problems.map((problem) => ({ ...problem, locate: first && (() => activateTab(first)) })),
    topic,
  )
}

/** Images that differ only by their numbers are frames of one animation; any others are sheets of their own. */
function isFrameList(paths: string[]): boolean {
  const patterns = new Set(paths.map((path) => basename(path).replace(/\d+/g, '#').toLowerCase()))
  return paths.length > 1 && patterns.size === 1 && paths.every(isImage)
}

function isImage(path: string): boolean {
  return hasExtension(path, IMAGE_EXTENSIONS)
}

function opening(path: string): string {
  return t('app.opening', { name: basename(path) })
}
