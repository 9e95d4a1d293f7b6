import { frameShape, isCellOf, type Grid } from '#shared/imaging/grid'
import { sliceByGrid, type Slicing } from '#shared/imaging/slicing/slicing'
import { t } from '#shared/messages/translate'
import { reslice, setColorKey, type Sheet } from '#shared/sprite/edits/slices'
import type { SourceId, Sprite } from '#shared/sprite/model'
import { defineView } from '../../documents/Tab'
import { reportSideEffects } from '../sideEffects'
import type { SpriteTab } from '../view'
import { shownSheet, shownSlices } from './view'

/** More slices than this would make a timeline that nobody could use. */
const MAX_GRID_CELLS = 16_384

interface ResliceView {
  /** Why the last grid was refused, while the sprite is still as it was then. */
  refusal?: { reason: string; sprite: Sprite }
  /** Successive corrections each start from `origin`, so that a wrong grid on the way loses nothing. */
  run?: { source: SourceId; origin: Sprite; latest: Sprite }
}

export const resliceView = defineView<Sprite, ResliceView>(() => ({}))

export function changeGrid(tab: SpriteTab, grid: Grid, mergeKey?: string): void {
  const sheet = shownSheet(tab)
  if (sheet) cutByGrid(tab, sheet, grid, sheet.source.colorKey, mergeKey)
}

export function changeColorKey(tab: SpriteTab, colorKey: string | undefined): void {
  const sheet = shownSheet(tab)
  if (!sheet || sheet.source.colorKey === colorKey) return
  const { grid } = sheet.source
  // The key decides which of a grid's cells are empty, but what was cut by hand stays.
  if (grid && shownSlices(tab).every((slice) => isCellOf(grid, slice))) cutByGrid(tab, sheet, grid, colorKey)
  else tab.edit((sprite) => setColorKey(sprite, sheet, colorKey))
}

export function applySlicing(tab: SpriteTab, sheet: Sheet, slicing: Slicing, mergeKey?: string): void {
  const { run } = resliceView(tab).getState()
  const origin = run?.latest === tab.content && run.source === sheet.source.id ? run.origin : tab.content
  const { sprite, disturbed } = reslice(origin, sheet, slicing)
  tab.edit(() => sprite, mergeKey)
  resliceView(tab).setState({ run: { source: sheet.source.id, origin, latest: sprite }, refusal: undefined })
  const values = { names: disturbed.map(({ name }) => `“${name}”`).join(', ') }
  const animation = disturbed[0]?.id
  reportSideEffects(tab, animation === undefined ? [] : [{ key: 'sprite.disturbed', values, animation }], 'recut')
}

function cutByGrid(tab: SpriteTab, sheet: Sheet, grid: Grid, colorKey: string | undefined, mergeKey?: string): void {
  const refuse = (reason: string): void => resliceView(tab).setState({ refusal: { reason, sprite: tab.content } })
  const { width, height } = sheet.image
  const { columns, rows } = frameShape(grid, sheet.image)
  const cells = columns * rows
  if (cells > MAX_GRID_CELLS) return refuse(t('slicing.tooManyCells', { cells, limit: MAX_GRID_CELLS }))
  if (cells === 0) {
    const cell = { cellWidth: grid.width, cellHeight: grid.height, marginX: grid.margin.x, marginY: grid.margin.y }
    return refuse(t('slicing.gridTooLarge', { ...cell, width, height }))
  }
  const slicing = sliceByGrid(sheet.image, grid, colorKey)
  if (slicing.frames.length === 0) return refuse(t('slicing.emptyCells'))
  applySlicing(tab, sheet, slicing, mergeKey)
}
