import { z } from 'zod'
import { centerOf, contains, isSameRect, plus, union, type Rect, type Size } from '../../base/geometry'
import { patched } from '../../base/patching'
import { InputError } from '../../base/problems'
import { MAX_COORDINATE, paintedBounds } from '../cellGrid'
import { objectBox } from '../drawing/blits'
import { placedLayers } from '../drawing/placedLayers'
import { geometryOf, groundOf } from '../gridGeometry'
import { allLayers, mapLayers } from '../layers'
import { ALIGNMENTS, type Alignment } from '../drawingModel'
import { MAX_MAP_SIDE, type GameMap } from '../model'
import { boundsOfLayer, geometryOfLayer, sourceOf, tileAreaOf } from '../ruleLayers'
import type { RuleLayer } from '../ruleModel'
import { cropGrid } from './regions'
import { cropPins } from './values'

const start = z
  .int()
  .min(-MAX_COORDINATE)
  .max(MAX_COORDINATE - MAX_MAP_SIDE)
const side = z.int().min(1).max(MAX_MAP_SIDE)
export const mapBounds = z.object({ x: start, y: start, width: side, height: side })

/** Cells to add on each side; a negative number takes them away. */
type Sides = Partial<Record<'left' | 'top' | 'right' | 'bottom', number>>

export function grownBounds({ x, y, width, height }: Rect, { left = 0, top = 0, right = 0, bottom = 0 }: Sides): Rect {
  return { x: x - left, y: y - top, width: width + left + right, height: height + top + bottom }
}

/** The inverse of `grownBounds`. */
export function sidesBetween(before: Rect, after: Rect): Required<Sides> {
  const [left, top] = [before.x - after.x, before.y - after.y]
  return { left, top, right: after.width - before.width - left, bottom: after.height - before.height - top }
}

/** Bounds of another size, whose `anchor` stays where it was. */
export function anchoredBounds(bounds: Rect, { width, height }: Size, anchor: Alignment): Rect {
  const place = ALIGNMENTS.indexOf(anchor)
  const x = bounds.x - Math.trunc(((width - bounds.width) * (place % 3)) / 2)
  const y = bounds.y - Math.trunc(((height - bounds.height) * Math.floor(place / 3)) / 2)
  return { x, y, width, height }
}

/** Nothing moves: growing to the left makes the origin negative. Cells outside are dropped; objects stay. */
export function resizeMap(map: GameMap, bounds: Rect): GameMap {
  if (!mapBounds.safeParse(bounds).success) throw new InputError('', 'tileset.docBadSize', { most: MAX_MAP_SIDE })
  const resized = isSameRect(bounds, map.bounds)
    ? map
    : patched(map, { bounds: { ...map.bounds, ...bounds }, clip: undefined })
  const cropped = mapLayers(resized, (layer) => {
    if (layer.kind === 'tiles') return patched(layer, { cells: cropGrid(layer.cells, bounds) })
    if (layer.kind !== 'rules') return layer
    const values = cropGrid(layer.values, boundsOfLayer(resized, layer))
    return patched(cropPins(layer, tileAreaOf(resized, layer)), { values })
  })
  return patched(cropped, { collision: cropGrid(map.collision, bounds) })
}

/** What other bounds would cost a map: whether cells are cut off, and how many objects and spawns it no longer holds. */
export function lossesOfResize(map: GameMap, bounds: Rect): { cutsCells: boolean; leftOutside: number } {
  if (isSameRect(union(map.bounds, bounds), bounds)) return { cutsCells: false, leftOutside: 0 }
  const painted = contentBounds(map)
  const middles = placedLayers(map).flatMap(({ layer, offset }) =>
    layer.kind === 'objects'
      ? layer.objects.map((each) => plus(plus(each, offset), centerOf(objectBox(map, each))))
      : [],
  )
  // The feet are on the bottom edge of the cell that they stand in.
  const places = map.spawn ? [...middles, { x: map.spawn.x, y: map.spawn.y - 1 }] : middles
  const cells = places.map((place) => groundOf(map).cellAt(place))
  return {
    cutsCells: painted !== null && !isSameRect(union(painted, bounds), bounds),
    leftOutside: cells.filter((cell) => contains(map.bounds, cell) && !contains(bounds, cell)).length,
  }
}

/** The smallest bounds that lose no cell; null when nothing is painted. */
export function contentBounds(map: GameMap): Rect | null {
  const grids = [map.collision, ...allLayers(map).flatMap((layer) => (layer.kind === 'tiles' ? layer.cells : []))]
  const painted = [
    ...grids.flatMap((grid) => paintedBounds(grid) ?? []),
    ...allLayers(map).flatMap((layer) => (layer.kind === 'rules' ? ruledAreas(map, layer) : [])),
  ]
  return painted.length === 0 ? null : painted.reduce(union)
}

/** Its values and its pins, in the map's cells. */
function ruledAreas(map: GameMap, layer: RuleLayer): Rect[] {
  const pinned = (layer.pins ?? []).map(({ x, y }) => ({ x, y, width: 1, height: 1 }))
  const geometry = geometryOfLayer(map, sourceOf(map, layer))
  return [paintedBounds(layer.values) ?? [], pinned]
    .flat()
    .map((area) => (geometry === geometryOf(map) ? area : geometryOf(map).cellsIn(geometry.boundsOf(area))))
}
