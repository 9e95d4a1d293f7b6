import {
  ClipboardPaste,
  Copy,
  CopyPlus,
  FolderPlus,
  Images,
  LayoutGrid,
  Pencil,
  Scissors,
  Trash2,
  Undo2,
} from 'lucide-react'
import { dirname } from 'pathe'
import { namesOf } from '#shared/base/collections'
import { uniqueName } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
import { t } from '#shared/messages/translate'
import { actionOn, bindAll, isEnabled, type Action } from '../actions/action'
import { call } from '../bridge/call'
import { openFrameFolder, openPaths } from '../documents/open'
import { canUndoMove, duplicatePaths, movePaths, newFolder, renamePath, undoMove } from '../files/operations'
import { trashPaths } from '../files/trash'
import { attempt } from '../notices/notices'
import { focusPanel } from '../ui/focus'
import { findingUses } from '../uses/actions'
import { assetsIn, type Asset } from '../workspace/assets'
import { relistFiles, useWorkspace, workspaceFolder } from '../workspace/workspace'
import { toggleSound } from './sound'
import {
  closeGrid,
  isTree,
  reveal,
  rowIndexOf,
  select,
  selectedAssets,
  selectedPaths,
  setExpanded,
  show,
  showFolder,
  targetFolder,
  useExplorer,
} from './view'

/** What a double click does. */
export function openAsset({ kind, path }: Asset): void {
  const view = useExplorer.getState()
  if (kind === 'sound') void attempt(() => toggleSound(path))
  else if (kind !== 'folder') void openPaths([path])
  else if (view.gridFolder !== null) showFolder(path)
  else if (isTree(view)) setExpanded(path, !view.expanded.has(path))
  else {
    show({ query: '', kind: null })
    reveal([path])
    setExpanded(path, true)
  }
}

/** Several numbered images open as one animation, as when they are dropped. */
export function openSelected(): void {
  const assets = selectedAssets()
  const files = assets.filter(({ kind }) => kind !== 'folder' && kind !== 'sound')
  if (files.length > 0) void openPaths(files.map(({ path }) => path))
  else if (assets[0]) openAsset(assets[0])
}

/** Those that are not there already. None at all, if that would put a folder inside itself. */
export function movableTo(folder: string, paths: string[]): string[] {
  return paths.some((path) => isWithin(path, folder)) ? [] : paths.filter((path) => dirname(path) !== folder)
}

export async function moveTo(folder: string, paths: string[]): Promise<void> {
  const moved = movableTo(folder, paths)
  if (moved.length > 0) await showResult(await movePaths(moved, folder))
}

export async function renameTo(path: string, name: string): Promise<void> {
  const renamed = await renamePath(path, name)
  if (renamed === null) return
  if (useExplorer.getState().expanded.has(path)) setExpanded(renamed, true)
  await relistFiles([renamed])
  // The name may have been settled by a click on something else.
  if (useExplorer.getState().cursor === path) select([renamed])
}

/** The watcher would tell of them too, but only after a pause. */
async function showResult(paths: string[]): Promise<void> {
  await relistFiles(paths)
  reveal(paths)
}

function loneAsset(): Asset | undefined {
  const [asset, other] = selectedAssets()
  return other ? undefined : asset
}

const IN_FILES: Pick<Action, 'menu' | 'panels'> = { menu: 'edit', panels: ['files'] }

function onSelection(parts: Omit<Action, 'run'>, run: (paths: string[]) => unknown): Action {
  return { ...IN_FILES, ...parts, enabled: () => selectedAssets().length > 0, run: () => run(selectedPaths()) }
}

const paste = actionOn(
  () => useExplorer.getState().clipboard ?? undefined,
  { ...IN_FILES, label: 'browser.paste', icon: ClipboardPaste, keys: ['Mod+V'] },
  async (_: void, { paths, isCut }) => {
    const target = targetFolder()
    // A folder that is pasted while it is still selected goes beside itself.
    const folder = paths.includes(target) ? dirname(target) : target
    if (isCut) {
      useExplorer.setState({ clipboard: null })
      return moveTo(folder, paths)
    }
    return showResult(await duplicatePaths(paths, folder))
  },
)

const makeFolder: Action = {
  ...IN_FILES,
  label: 'browser.newFolder',
  icon: FolderPlus,
  async run() {
    const parent = targetFolder()
    const taken = namesOf(assetsIn(useWorkspace.getState().listing, parent))
    const made = await newFolder(parent, uniqueName(t('browser.newFolder'), taken))
    if (made === null) return
    await showResult([made])
    useExplorer.setState({ renaming: made })
  },
}

const FILE_EDITS: Action[] = [
  onSelection({ label: 'browser.cut', icon: Scissors, keys: ['Mod+X'], separated: true }, (paths) =>
    useExplorer.setState({ clipboard: { paths, isCut: true } }),
  ),
  onSelection({ label: 'browser.copy', icon: Copy, keys: ['Mod+C'] }, (paths) =>
    useExplorer.setState({ clipboard: { paths, isCut: false } }),
  ),
  paste,
  onSelection({ label: 'browser.duplicate', icon: CopyPlus, keys: ['Mod+D'] }, async (paths) =>
    showResult(await duplicatePaths(paths)),
  ),
  actionOn(loneAsset, { ...IN_FILES, label: 'browser.rename', icon: Pencil, keys: ['F2'] }, (_: void, { path }) =>
    useExplorer.setState({ renaming: path, cursor: path }),
  ),
  onSelection({ label: 'browser.trash', icon: Trash2, keys: ['Delete', 'Mod+Backspace'] }, async (paths) => {
    const before = useExplorer.getState()
    const place = rowIndexOf(before.rows, paths[0] ?? null)
    if (!(await trashPaths(paths))) return
    await relistFiles(paths)
    const { rows, cursor } = useExplorer.getState()
    if (cursor !== before.cursor) return
    // The arrows go on from there. It is not selected, so that a held key takes no more files.
    useExplorer.setState({ selection: new Set(), cursor: (rows[place] ?? rows.at(-1))?.path ?? null })
  }),
  findingUses(
    () => {
      const asset = loneAsset()
      return asset && { kind: 'file', path: asset.path }
    },
    { ...IN_FILES, keys: ['Shift+F12'], separated: true },
  ),
  makeFolder,
]

/** What can be done while the files have the focus. */
export const ASSET_ACTIONS: Action[] = [
  {
    ...IN_FILES,
    label: 'move.undo',
    icon: Undo2,
    keys: ['Mod+Z'],
    enabled: canUndoMove,
    run: async () => showResult(await undoMove()),
  },
  ...FILE_EDITS,
  {
    ...IN_FILES,
    label: 'browser.selectAll',
    keys: ['Mod+A'],
    run: () => useExplorer.setState(({ rows }) => ({ selection: new Set(rows.map(({ path }) => path)) })),
  },
]

export const toggleThumbnails: Action = {
  label: 'browser.thumbnails',
  icon: LayoutGrid,
  menu: 'view',
  keys: ['Mod+B'],
  enabled: () => workspaceFolder() !== undefined,
  checked: () => useExplorer.getState().gridFolder !== null,
  run() {
    if (useExplorer.getState().gridFolder !== null) return closeGrid()
    show({ gridFolder: isTree(useExplorer.getState()) ? targetFolder() : workspaceFolder() })
    focusPanel('files')
  },
}

/** The context menu of the selection, or with none, of the folder that is shown. `onPath` are the editors' offers. */
export function menuOf(onPath: Action<string>[]): Action[] {
  const [assets, lone] = [selectedAssets(), loneAsset()]
  const path = assets[0]?.path ?? targetFolder()
  const opening: Action = assets.every(({ kind }) => kind === 'folder')
    ? { label: 'app.openAsFrames', icon: Images, enabled: () => assets.length < 2, run: () => openFrameFolder(path) }
    : { label: lone?.kind === 'sound' ? 'browser.play' : 'app.open', run: openSelected }
  return [
    opening,
    ...(lone ? bindAll(onPath, path).filter(isEnabled) : []),
    ...(assets.length > 0 ? FILE_EDITS : [{ ...paste, separated: true }, makeFolder]),
    { label: 'app.reveal', run: () => call('reveal', { path }) },
  ]
}
