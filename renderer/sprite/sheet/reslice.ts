import { frameShape, isCellOf, type Grid } from '#shared/imaging/grid'
import { sliceByGrid, type Slicing } from '#shared/imaging/slicing/slicing'
import { t } from '#shared/messages/translate'
import { reslice, setColorKey, type Sheet } from '#shared/sprite/edits/slices'
import type { SourceId, Sprite } from '#shared/sprite/model'
import { defineView } from '../../documents/Tab'
import { reportSideEffects, type SideEffect } from '../sideEffects'
import type { SpriteTab } from '../view'
import { shownSheet, shownSlices } from './view'

/** More slices than this would make a timeline that nobody could use. */
const MAX_GRID_CELLS = 16_384

interface ResliceView {
  /** Why the last grid was refused, while the sprite is still as it was then. */
  refusal?: { reason: string; sprite: Sprite }
  /** Successive corrections each start from `origin`, so that a wrong grid on the way loses nothing. */
  run?: { source: SourceId; origin: Sprite; latest: Sprite; afresh: boolean }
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

export function applySlicing(
  tab: SpriteTab,
  sheet: Sheet,
  slicing: Slicing,
  options: { mergeKey?: string; afresh?: boolean } = {},
): void {
  const { run: last } = resliceView(tab).getState()
  const run = last?.latest === tab.content && last.source === sheet.source.id ? last : undefined
  const [origin, afresh] = [run?.origin ?? tab.content, options.afresh ?? run?.afresh ?? false]
  const source = origin.sources.find(({ id }) => id === sheet.source.id)
  if (source?.kind !== 'sheet') return
  const { sprite, disturbed, keptHandCuts } = reslice(origin, { ...sheet, source }, slicing, { afresh })
  tab.edit(() => sprite, options.mergeKey)
  resliceView(tab).setState({ run: { source: source.id, origin, latest: sprite, afresh }, refusal: undefined })

  const effects: SideEffect[] = []
  const values = { names: disturbed.map(({ name }) => `“${name}”`).join(', ') }
  if (disturbed[0]) effects.push({ key: 'sprite.disturbed', values, animation: disturbed[0].id })
  const accept = (): void => applySlicing(tab, sheet, slicing, { afresh: true })
  if (keptHandCuts)
    effects.push({ severity: 'info', key: 'sprite.keptHandCuts', offers: [{ label: 'sprite.cutAfresh', accept }] })
  reportSideEffects(tab, effects, 'recut')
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
  applySlicing(tab, sheet, slicing, { mergeKey })
}
