import { clamp } from 'es-toolkit'
import { dirname } from 'pathe'
import { workspaceFolder } from '../workspace/workspace'
import { openSelected } from './assetActions'
import {
  closeGrid,
  isFiltered,
  isTree,
  rowIndexOf,
  select,
  selectedAssets,
  selectUpTo,
  setExpanded,
  show,
  showFolder,
  useExplorer,
} from './view'

/** How the assets are laid out just now. */
export interface ListLayout {
  columns: number
  linesInView: number
}

/** Does what a key does among the files. False for one that is left to the rest of the window. */
export function navigate(chord: string, { columns, linesInView }: ListLayout): boolean {
  const view = useExplorer.getState()
  const { rows, cursor, gridFolder } = view
  const steps: Record<string, number> = {
    ArrowUp: -columns,
    ArrowDown: columns,
    PageUp: -columns * linesInView,
    PageDown: columns * linesInView,
    Home: -Infinity,
    End: Infinity,
    ...(gridFolder !== null && { ArrowLeft: -1, ArrowRight: 1 }),
  }
  const step = steps[chord.replace(/^Shift\+/, '')]
  if (step !== undefined) {
    const from = rowIndexOf(rows, cursor)
    const to = rows[from < 0 && step !== Infinity ? 0 : clamp(from + step, 0, rows.length - 1)]
    if (to && chord.startsWith('Shift+')) selectUpTo(to.path)
    else if (to) select([to.path])
  } else if (chord === 'Enter' || (chord === 'Space' && isSoundSelected())) openSelected()
  else if (chord === 'Escape' && isFiltered(view)) show({ query: '', kind: null })
  else if (chord === 'Escape' && gridFolder !== null) closeGrid()
  else if (['Backspace', 'Alt+ArrowUp'].includes(chord) && gridFolder !== null) {
    if (gridFolder !== workspaceFolder()) showFolder(dirname(gridFolder))
  } else if (['ArrowLeft', 'ArrowRight'].includes(chord) && isTree(view)) stepInTree(chord === 'ArrowRight')
  // Whatever is held with it, an arrow must not nudge something in the editor.
  else return chord.includes('Arrow')
  return true
}

function isSoundSelected(): boolean {
  const assets = selectedAssets()
  return assets.length === 1 && assets[0]?.kind === 'sound'
}

/** Inwards opens a folder and then enters it. Outwards closes it, and then goes to the one above. */
function stepInTree(isInwards: boolean): void {
  const { rows, cursor, expanded } = useExplorer.getState()
  const index = rowIndexOf(rows, cursor)
  const [asset, next] = [rows[index], rows[index + 1]]
  if (!asset) return
  if (asset.kind === 'folder' && expanded.has(asset.path) !== isInwards) setExpanded(asset.path, isInwards)
  else if (isInwards && next?.folder === asset.path) select([next.path])
  else if (!isInwards && asset.folder !== workspaceFolder()) select([asset.folder])
}
