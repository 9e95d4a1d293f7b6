import { sumBy } from 'es-toolkit'
import {
  areaOf,
  boundsOfPoints,
  inflated,
  intersection,
  minus,
  type Point,
  type Rect,
  type Size,
} from '../../base/geometry'
import { isStaggered } from '../../runtime/projection'
import { chunkKey, chunkKeysIn, chunkRect, indexInChunk } from '../cellGrid'
import { chunkIn, gridOfChunks, type CellGrid, type Chunk } from '../chunks'
import { placement } from '../drawing/matrix'
import { placedLayers } from '../drawing/placedLayers'
import { geometryOf, gridOfMap, groundOf } from '../gridGeometry'
import type { CollisionKind, GameMap, MapObject, MapTileset } from '../model'
import { bakeOutlines, SLIP_PX, type CollisionOutline } from './bakeOutlines'
import { outlinesOfObject, transformed } from './collisionOutlines'
import { isFloor, levelTops, topsOf, withTopsAt, type Top } from './levelling'

/** The collision of a map's objects. A chunk is baked when it is first asked for, and kept while its objects are. */
export interface BakedObjects {
  /** With `onlyHazards`, also those that share their cell with something solid. */
  at(column: number, row: number, onlyHazards?: boolean): CollisionKind
  hasHazards: boolean
  /** Holds no cells. It has a chunk wherever an object collides, which is replaced when one of those changes. */
  revisions: CellGrid
}

/** Whether an object's collision goes into the map's cells. One that acts collides as its behaviour says. */
export function isBaked({ collision, behavior }: MapObject): boolean {
  return collision !== undefined && !behavior?.kind
}

/** Staggered cells are no grid of rectangles to bake into. */
export const objectsCanCollide = (map: GameMap): boolean => !isStaggered(map)

/** An object where it lies on one map. */
interface Collider {
  object: MapObject
  /** What it was worked out from, besides the object. */
  settings: string
  tilesets: MapTileset[] | undefined
  /** In the map's pixels. */
  outlines: CollisionOutline[]
  tops: Top[]
  chunkKeys: number[]
  /** The chunks in which it comes first. */
  bakes: Map<number, Bake>
  /** As it last was when some of its tops were moved to its neighbours'. */
  levelled?: { heights: string; collider: Collider }
}

interface Bake {
  colliders: Collider[]
  revision: Chunk
  kinds?: CollisionKind[]
  hazards?: CollisionKind[]
}

/** A ramp can lead in from a little beyond its outline. */
const MARGIN_CELLS = 2

const colliders = new WeakMap<MapObject, Collider>()
const bakes = new WeakMap<Chunk, Bake>()

export function bakeObjects(map: GameMap): BakedObjects {
  const cell = groundOf(map).cellSize
  const placed = collidersOn(map)
  const levels = levelTops(map.orientation ? [] : placed.flatMap(({ tops }) => tops), cell)
  const byChunk = new Map<number, Collider[]>()
  for (const collider of placed.map((each) => levelled(each, levels))) {
    for (const key of collider.chunkKeys) {
      const list = byChunk.get(key)
      if (list) list.push(collider)
      else byChunk.set(key, [collider])
    }
  }
  const revisions = gridOfChunks(Array.from(byChunk, ([key, list]) => [key, bakeOf(key, list).revision]))
  return {
    revisions,
    hasHazards: placed.some(({ outlines }) => outlines.some(isHazard)),
    at(column, row, onlyHazards = false) {
      const key = chunkKey(column, row)
      const revision = chunkIn(revisions, key)
      const bake = revision && bakes.get(revision)
      if (!bake) return 'empty'
      const kinds = onlyHazards
        ? (bake.hazards ??= bakeOutlines(outlinesIn(bake).filter(isHazard), cell, chunkRect(key)))
        : (bake.kinds ??= bakeOutlines(outlinesIn(bake), cell, chunkRect(key)))
      return kinds[indexInChunk(column, row)] ?? 'empty'
    },
  }
}

function collidersOn(map: GameMap): Collider[] {
  const cell = groundOf(map).cellSize
  const placed: Collider[] = []
  for (const { layer, offset: drawnAt } of objectsCanCollide(map) ? placedLayers(map) : []) {
    if (layer.kind !== 'objects') continue
    const offset = minus(geometryOf(map).unproject(drawnAt), geometryOf(map).unproject({ x: 0, y: 0 }))
    const settings = JSON.stringify([gridOfMap(map), offset, map.bounds])
    for (const object of layer.objects)
      if (isBaked(object)) placed.push(colliderOf(map, object, cell, offset, settings))
  }
  return placed
}

/** The objects that would be floors or walls, had the map any cell under them, and the cells that they lie over. */
export function floorsOutside(map: GameMap): { object: MapObject; cells: Rect }[] {
  return collidersOn(map).flatMap(({ object, outlines }) => {
    const points = outlines.filter(isFloor).flatMap((outline) => outline.points)
    const box = boundsOfPoints(points)
    const cells = groundOf(map).cellsIn({ ...box, width: box.width || 1, height: box.height || 1 })
    return points.length === 0 || intersection(cells, map.bounds) ? [] : { object, cells }
  })
}

const outlinesIn = (bake: Bake): CollisionOutline[] => bake.colliders.flatMap(({ outlines }) => outlines)
const isHazard = ({ role }: CollisionOutline): boolean => role === 'hazard'

/** About how many of the map's cells would be baked, counting each object's box. */
export function cellsUnderObjects(map: GameMap): number {
  const cell = groundOf(map).cellSize
  return sumBy(placedLayers(map), ({ layer, offset }) =>
    sumBy(layer.kind === 'objects' ? layer.objects.filter(isBaked) : [], (object) => {
      const outlines = outlinesOfObject(map, object).map((outline) => transformed(outline, placement(offset)))
      return areaOf(intersection(cellsAround(outlines, cell), map.bounds))
    }),
  )
}

function colliderOf(map: GameMap, object: MapObject, cell: Size, offset: Point, settings: string): Collider {
  const tilesets = object.shape.kind === 'tile' ? map.tilesets : undefined
  const known = colliders.get(object)
  if (known?.settings === settings && known.tilesets === tilesets) return known
  const outlines = outlinesOfObject(map, object).map((outline) =>
    keptInside(reachingInside(transformed(outline, placement(offset)), map.bounds, cell), map.bounds, cell),
  )
  const area = outlines.length > 0 && intersection(cellsAround(outlines, cell), map.bounds)
  const tops = outlines.flatMap(topsOf)
  const collider = {
    object,
    settings,
    tilesets,
    outlines,
    tops,
    chunkKeys: area ? chunkKeysIn(area) : [],
    bakes: new Map(),
  }
  colliders.set(object, collider)
  return collider
}

function levelled(collider: Collider, levels: Map<Top, number>): Collider {
  if (!collider.tops.some((top) => levels.has(top))) return collider
  const moves = collider.tops.map((top): [Top, number] => [top, levels.get(top) ?? top.y])
  const heights = moves.map(([, y]) => y).join()
  if (collider.levelled?.heights !== heights) {
    const outlines = collider.outlines.map((outline) => withTopsAt(outline, moves))
    collider.levelled = { heights, collider: { ...collider, outlines, bakes: new Map(), levelled: undefined } }
  }
  return collider.levelled.collider
}

/** Games fence a map in with walls just outside it, where there are no cells. Such a wall gets the map's last pixel. */
function reachingInside(outline: CollisionOutline, bounds: Rect, cell: Size): CollisionOutline {
  if (outline.role !== 'blocked') return outline
  const box = boundsOfPoints(outline.points)
  function shiftAlong(axis: keyof Point, side: keyof Size): number {
    const before = bounds[axis] * cell[side] - box[axis] - (box[side] || 1)
    const after = box[axis] - (bounds[axis] + bounds[side]) * cell[side]
    const gap = Math.max(before, after)
    return gap > -SLIP_PX && gap < cell[side] ? (gap + 1) * Math.sign(before - after) : 0
  }
  const shift = { x: shiftAlong('x', 'width'), y: shiftAlong('y', 'height') }
  // One that lies off a corner fences nothing.
  return (shift.x === 0) === (shift.y === 0) ? outline : transformed(outline, placement(shift))
}

/** A line's thickness is below it or to its right, so one along those edges of the map would be outside, and lost. */
function keptInside(outline: CollisionOutline, { x, y, width, height }: Rect, cell: Size): CollisionOutline {
  if (outline.closed) return outline
  const far = { x: (x + width) * cell.width, y: (y + height) * cell.height }
  const points = outline.points.map((point, index, all) => {
    const runsAlong = (axis: keyof Point): boolean =>
      point[axis] === far[axis] && [all[index - 1], all[index + 1]].some((next) => next?.[axis] === far[axis])
    return { x: point.x - Number(runsAlong('x')), y: point.y - Number(runsAlong('y')) }
  })
  return { ...outline, points }
}

function cellsAround(outlines: CollisionOutline[], cell: Size): Rect {
  const box = boundsOfPoints(outlines.flatMap(({ points }) => points))
  const [x, y] = [Math.floor(box.x / cell.width), Math.floor(box.y / cell.height)]
  const [width, height] = [Math.ceil(box.width / cell.width) + 1, Math.ceil(box.height / cell.height) + 1]
  // A ramp that is a little steeper than 45° is lengthened to that.
  return inflated({ x, y, width, height }, MARGIN_CELLS + Math.floor(Math.min(width, height) / 8))
}

function bakeOf(key: number, list: Collider[]): Bake {
  const known = list[0]?.bakes.get(key)
  if (known?.colliders.length === list.length && known.colliders.every((each, index) => each === list[index]))
    return known
  const bake = { colliders: list, revision: new Uint32Array() }
  list[0]?.bakes.set(key, bake)
  bakes.set(bake.revision, bake)
  return bake
}
