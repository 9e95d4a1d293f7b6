import weakMemoize from '@emotion/weak-memoize'
import { dirname } from 'pathe'
import { create } from 'zustand'
import type { Listing } from '#shared/base/listing'
import { foldersDownTo, isWithinAny } from '#shared/base/paths'
import { focusPanel } from '../ui/focus'
import { assetsBelow, assetsIn, searchableAssets, type Asset, type AssetKind } from '../workspace/assets'
import { useWorkspace } from '../workspace/workspace'
import { searchAssets } from './search'

/** What decides which assets are shown. */
interface Scope {
  query: string
  kind: AssetKind | null
  /** The tree's open folders. */
  expanded: ReadonlySet<string>
  /** The folder whose thumbnails fill the window. Null while the tree is shown instead. */
  gridFolder: string | null
}

/** Paths here may outlive their files, or be out of sight: read them through the functions below. */
interface ExplorerView extends Scope {
  rows: Asset[]
  selection: ReadonlySet<string>
  /** Where the arrow keys go on from. */
  cursor: string | null
  /** Where a run that is selected with Shift starts. */
  anchor: string | null
  renaming: string | null
  /** Where the files that are being dragged would go. */
  dropFolder: string | null
  clipboard: { paths: string[]; isCut: boolean } | null
}

const FRESH: ExplorerView = {
  query: '',
  kind: null,
  expanded: new Set(),
  gridFolder: null,
  rows: [],
  selection: new Set(),
  cursor: null,
  anchor: null,
  renaming: null,
  dropFolder: null,
  clipboard: null,
}

export const useExplorer = create<ExplorerView>(() => FRESH)

useWorkspace.subscribe(({ folder, listing }, before) => {
  if (folder !== before.folder) useExplorer.setState(FRESH)
  if (listing !== before.listing) show({})
})

export function show(changes: Partial<Scope>): void {
  const { folder: root, listing } = useWorkspace.getState()
  if (root === null) return
  const { query, kind, expanded, gridFolder } = { ...useExplorer.getState(), ...changes }
  const scope = { query, kind, expanded, gridFolder: gridFolder && nearestListed(listing, root, gridFolder) }
  useExplorer.setState({ ...scope, rows: rowsOf(listing, root, scope) })
}

/** Whether the rows are what a search or a filter found, from any depth. */
export function isFiltered({ query, kind }: Scope): boolean {
  return query.trim() !== '' || kind !== null
}

export function isTree(scope: Scope): boolean {
  return scope.gridFolder === null && !isFiltered(scope)
}

export function setExpanded(folder: string, isExpanded: boolean): void {
  const expanded = new Set(useExplorer.getState().expanded)
  expanded[isExpanded ? 'add' : 'delete'](folder)
  show({ expanded })
}

/** Only those in sight, so that nothing is done to a file that a filter or a closed folder hides. */
export function selectedAssets(): Asset[] {
  const { rows, selection } = useExplorer.getState()
  return selection.size === 0 ? [] : rows.filter(({ path }) => selection.has(path))
}

/** Without those that lie in a selected folder, which go wherever it goes. */
export function selectedPaths(): string[] {
  const paths = new Set(selectedAssets().map(({ path }) => path))
  return [...paths].filter((path) => !isWithinAny(paths, dirname(path)))
}

const placesIn = weakMemoize((rows: Asset[]) => new Map(rows.map(({ path }, index) => [path, index])))

/** -1 for one that is not shown. */
export function rowIndexOf(rows: Asset[], path: string | null): number {
  return path === null ? -1 : (placesIn(rows).get(path) ?? -1)
}

export function select(paths: string[]): void {
  useExplorer.setState({ selection: new Set(paths), cursor: paths[0] ?? null, anchor: paths[0] ?? null })
}

export function toggleSelected(path: string): void {
  const selection = new Set(useExplorer.getState().selection)
  if (!selection.delete(path)) selection.add(path)
  useExplorer.setState({ selection, cursor: path, anchor: path })
}

/** The run from the anchor to this one. */
export function selectUpTo(path: string): void {
  const { rows, anchor } = useExplorer.getState()
  const [from, to] = [rowIndexOf(rows, anchor), rowIndexOf(rows, path)]
  if (from < 0) return select([path])
  const run = rows.slice(Math.min(from, to), Math.max(from, to) + 1)
  useExplorer.setState({ selection: new Set(run.map((asset) => asset.path)), cursor: path })
}

/** Selects these, brings them into sight, and gives them the focus. */
export function reveal(paths: string[]): void {
  const { rows, expanded, gridFolder } = useExplorer.getState()
  const { folder: root } = useWorkspace.getState()
  const [first] = paths
  if (root === null || first === undefined) return
  if (rowIndexOf(rows, first) < 0) {
    const above = paths.flatMap((path) => foldersDownTo(root, dirname(path)))
    show({
      query: '',
      kind: null,
      expanded: new Set([...expanded, ...above]),
      gridFolder: gridFolder && dirname(first),
    })
  }
  select(paths)
  focusPanel('files')
}

/** Goes to the thumbnails of a folder, with the one that it came from selected. */
export function showFolder(folder: string): void {
  const from = useExplorer.getState().gridFolder
  show({ gridFolder: folder, query: '', kind: null })
  select(from === null ? [] : foldersDownTo(folder, from).slice(1, 2))
}

/** The tree opens at what was selected among the thumbnails. */
export function closeGrid(): void {
  const { gridFolder, expanded } = useExplorer.getState()
  const { folder: root } = useWorkspace.getState()
  if (gridFolder === null || root === null) return
  show({ gridFolder: null, expanded: new Set([...expanded, ...foldersDownTo(root, gridFolder)]) })
}

/** Where something new goes: in the selected folder, beside the selected file, or else in what is shown. */
export function targetFolder(): string {
  const [selected] = selectedAssets()
  const shown = useExplorer.getState().gridFolder ?? useWorkspace.getState().folder ?? ''
  return selected ? folderAt(selected) : shown
}

export function folderAt({ kind, path, folder }: Asset): string {
  return kind === 'folder' ? path : folder
}

function nearestListed(listing: Listing, root: string, folder: string): string {
  return foldersDownTo(root, folder).findLast((each) => listing.has(each)) ?? root
}

function rowsOf(listing: Listing, root: string, scope: Scope): Asset[] {
  const { query, kind, expanded, gridFolder } = scope
  if (isTree(scope)) return assetsBelow(listing, root, (folder) => expanded.has(folder))
  if (!isFiltered(scope)) return assetsIn(listing, gridFolder ?? root)
  const all = searchableAssets(listing, gridFolder ?? root)
  const ofKind = kind === null ? all : all.filter((asset) => asset.kind === kind)
  return query.trim() === '' ? ofKind : searchAssets(ofKind, query, root)
}
