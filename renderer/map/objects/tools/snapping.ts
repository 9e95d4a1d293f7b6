import type { Point } from '#shared/base/geometry'
import type { WorldPointer } from '../../../canvas/Viewport'
import type { MapTab } from '../../view'
import { objectView, type Placeable } from '../view'

const FREE_STEP = 0.01

/** Ctrl frees the pointer from the cells or, when it snaps to pixels, from those. */
export function snapsToCells(tab: MapTab, { mod }: WorldPointer): boolean {
  return objectView(tab).getState().snapsToCells && !mod
}

/** What positions are multiples of. A point may be in the middle of a cell, and feet in the middle of its floor. */
export function snapStep(tab: MapTab, pointer: WorldPointer, kind?: Placeable): Point {
  if (!snapsToCells(tab, pointer)) {
    const step = pointer.mod && !objectView(tab).getState().snapsToCells ? FREE_STEP : 1
    return { x: step, y: step }
  }
  const { tileWidth: x, tileHeight: y } = tab.content
  if (kind === 'point') return { x: x / 2, y: y / 2 }
  return kind === 'sprite' || kind === 'spawn' ? { x: x / 2, y } : { x, y }
}

export function snap(value: number, step: number, round = Math.round): number {
  return Number((round(value / step) * step).toFixed(2)) + 0
}

export function snapPoint({ x, y }: Point, step: Point, round = Math.round): Point {
  return { x: snap(x, step.x, round), y: snap(y, step.y, round) }
}
