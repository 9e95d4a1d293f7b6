import { clamp } from 'es-toolkit'
import type { Size } from '#shared/base/geometry'
import { centredOn, type Camera } from '../../canvas/camera'
import type { SheetLayout } from './layout'

const FIT_MARGIN = 4
/** A tile's side on screen. */
const TILE_PIXELS = { least: 16, mostWhenCropped: 32, most: 96 }

/** All of it, unless its tiles would be too small to pick: then it fills the pane, from its top left. */
export function fitSheet({ bounds, grid }: Pick<SheetLayout, 'bounds' | 'grid'>, size: Size): Camera {
  const tile = Math.max(grid.width, grid.height)
  const sides = (['width', 'height'] as const).map((side) => (tile * (size[side] - 2 * FIT_MARGIN)) / bounds[side])
  const [whole, filling] = [Math.min(...sides), Math.max(...sides)]
  const { least, mostWhenCropped, most } = TILE_PIXELS
  const fit = (whole >= least ? Math.min(whole, most) : clamp(filling, least, mostWhenCropped)) / tile
  const zoom = fit >= 2 ? Math.floor(fit) : fit
  const { x, y } = centredOn({ x: bounds.width / 2, y: bounds.height / 2 }, zoom, size)
  return { x: Math.max(x, FIT_MARGIN), y: Math.max(y, FIT_MARGIN), zoom }
}
