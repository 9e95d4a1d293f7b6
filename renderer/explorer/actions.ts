import { FileSearch, FileUp, FolderClock, FolderOpen, Images, PackageOpen, Sparkles } from 'lucide-react'
import { join } from 'pathe'
import { createElement } from 'react'
import type { Action } from '../actions/action'
import { call } from '../bridge/call'
import { openFrameFolder, openPaths, openWorkspace } from '../documents/open'
import { unpackWorkspace } from '../documents/unpack'
import { showDialog } from '../ui/Dialog'
import { useWorkspace, workspaceFolder } from '../workspace/workspace'
import { toggleThumbnails } from './assetActions'
import { OpenByName } from './OpenByName'
import { RecentDialog } from './RecentFolders'

export const openFiles: Action = {
  label: 'app.openFiles',
  icon: FileUp,
  menu: 'file',
  keys: ['Mod+O'],
  run: async () => openPaths(await call('chooseFiles', { only: 'sources', several: true, near: workspaceFolder() })),
}

export const openFolder: Action = {
  label: 'app.openWorkspace',
  icon: FolderOpen,
  menu: 'file',
  keys: ['Mod+Shift+O'],
  run: () => withChosenFolder(openWorkspace),
}

const openByName: Action = {
  label: 'browser.openByName',
  icon: FileSearch,
  menu: 'file',
  keys: ['Mod+P'],
  enabled: () => workspaceFolder() !== undefined,
  run: () => showDialog((close) => createElement(OpenByName, { root: workspaceFolder() ?? '', close })),
}

const openRecent: Action = {
  label: 'app.openRecent',
  icon: FolderClock,
  menu: 'file',
  enabled: () => otherRecentFolders().length > 0,
  run: () => showDialog((close) => createElement(RecentDialog, { folders: otherRecentFolders(), close })),
}

const openFrames: Action = {
  label: 'app.openFrameFolder',
  icon: Images,
  menu: 'file',
  run: () => withChosenFolder(openFrameFolder),
}

/** The last ends up in front. */
const SAMPLE_TABS = ['cave.map.json', 'hero.sprite.json', 'tank.sprite.json', 'quest/quest.world.json']

export const openSample: Action = {
  label: 'app.openSample',
  icon: Sparkles,
  menu: 'help',
  async run() {
    const folder = await call('copySample', undefined)
    await openWorkspace(folder)
    await openPaths(SAMPLE_TABS.map((file) => join(folder, file)))
  },
}

const unpackAgain: Action = {
  label: 'app.unpackAgain',
  icon: PackageOpen,
  menu: 'file',
  enabled: () => workspaceFolder() !== undefined,
  async run() {
    const folder = workspaceFolder()
    if (folder !== undefined) await unpackWorkspace(folder)
  },
}

export const WORKSPACE_ACTIONS = [
  openFiles,
  openByName,
  openFrames,
  openFolder,
  openRecent,
  unpackAgain,
  toggleThumbnails,
]

function otherRecentFolders(): string[] {
  return useWorkspace.getState().recentFolders.filter((folder) => folder !== workspaceFolder())
}

async function withChosenFolder(open: (folder: string) => Promise<void>): Promise<void> {
  const folder = await call('chooseFolder', { near: workspaceFolder() })
  if (folder !== null) await open(folder)
}
