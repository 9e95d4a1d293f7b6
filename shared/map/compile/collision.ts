import weakMemoize from '@emotion/weak-memoize'
import { contains, forEachPlaceIn, intersection, union, type Rect } from '../../base/geometry'
import { collisionCode, collisionKindOf } from '../cell'
import { cellAt, chunkKeysIn, chunkRect, GridWriter } from '../cellGrid'
import { isNamedKind, partOf } from '../cellParts'
import { chunkCount, chunkKeysOf, type CellGrid } from '../chunks'
import { liftedHazard, overlayKinds, wholeKindOf } from '../collisionKinds'
import type { CollisionKind, GameMap } from '../model'
import { bakeObjects } from './bakeObjects'
import { collidingLayers, markedAt, ONE_CELL, type CollidingLayer } from './collidingLayers'

/** A map's collision as a game gets it. The overlay, the landing preview and the export all read this. */
export interface ResolvedCollision {
  at(column: number, row: number): CollisionKind
  /** The keys of the chunks outside which everything is empty. */
  chunkKeys(): Set<number>
  /** The grids that it reads, for a cache to watch. */
  grids: CellGrid[]
  /** The cells whose collision can depend on cell 0, 0 of one of them. */
  extent: Rect
}

/** In tiles, from its cell's top. */
const LOW_SLAB_TOP = 0.75

/** Costs what the tilesets have marked and the objects, whatever the size of the map. Hidden layers collide too. */
export const resolveCollision = weakMemoize(resolve)

function resolve(map: GameMap): ResolvedCollision {
  const [layers, objects] = [collidingLayers(map), bakeObjects(map)]
  const hasObjects = chunkCount(objects.revisions) > 0
  const marks = layers.flatMap((layer) => layer.marks)
  const hasHazards = objects.hasHazards || marks.some((mark) => wholeKindOf(mark) === 'hazard')
  const liftsHazards = hasHazards && (hasObjects || !marks.every(isNamedKind))
  const reachOf = ({ extent }: Pick<CollidingLayer, 'extent'>): Rect =>
    liftsHazards ? union(extent, { ...extent, y: extent.y - 2 }) : extent

  function givenAt(x: number, y: number, onlyHazards?: boolean): CollisionKind {
    const marked = markedAt(layers, x, y, onlyHazards)
    return hasObjects ? overlayKinds(marked, objects.at(x, y, onlyHazards)) : marked
  }

  /** A hazard takes its cell from a low slab that has ground under it, since a body there may not reach the cell above. */
  function keptAt(x: number, y: number): CollisionKind {
    const given = givenAt(x, y)
    const part = partOf(given)
    if (part?.role !== 'blocked' || part.rect[1] < LOW_SLAB_TOP || part.rect[3] < 1) return given
    const hazard = givenAt(x, y, true)
    const isFromOutside = !contains(map.bounds, { x, y: y + 1 }) && Math.round((1 - part.rect[1]) * map.tileHeight) <= 1
    const isHeld = isFromOutside || givenAt(x, y + 1) === 'blocked'
    return isHeld && liftedHazard(hazard, given) !== 'empty' ? hazard : given
  }

  /** What is left of a hazard that lies on a floor in the cell below. */
  function liftedAt(x: number, y: number): CollisionKind {
    const below = keptAt(x, y + 1)
    const isOnFloor = below !== 'empty' && below !== 'blocked' && !cellAt(map.collision, x, y + 1)
    return isOnFloor ? liftedHazard(givenAt(x, y + 1, true), below) : 'empty'
  }

  return {
    grids: [map.collision, objects.revisions, ...layers.map(({ cells }) => cells)],
    extent: reachOf({ extent: layers.map(({ extent }) => extent).reduce(union, ONE_CELL) }),
    at(x, y) {
      if (!contains(map.bounds, { x, y })) return 'empty'
      const painted = collisionKindOf(cellAt(map.collision, x, y))
      return painted ?? (liftsHazards ? overlayKinds(keptAt(x, y), liftedAt(x, y)) : givenAt(x, y))
    },
    chunkKeys() {
      const reached = layers.flatMap((layer) => chunkKeysOf(layer.cells).map((key) => spread(key, reachOf(layer))))
      const areas = [...[map.collision, objects.revisions].flatMap(chunkKeysOf).map(chunkRect), ...reached]
      return new Set(areas.flatMap((area) => intersection(area, map.bounds) ?? []).flatMap(chunkKeysIn))
    },
  }
}

/** The map with a cell painted wherever `wanted` differs, within these chunks. Where it is undefined, a cell is left. */
export function paintDifferences(
  map: GameMap,
  chunkKeys: Iterable<number>,
  wanted: (column: number, row: number) => CollisionKind | undefined,
): GameMap {
  const [given, writer] = [resolveCollision(map), new GridWriter(map.collision)]
  for (const area of Array.from(chunkKeys, (key) => intersection(chunkRect(key), map.bounds))) {
    forEachPlaceIn(area, (x, y) => {
      const kind = wanted(x, y)
      if (kind !== undefined && kind !== given.at(x, y)) writer.set(x, y, collisionCode(kind))
    })
  }
  return { ...map, collision: writer.finish() }
}

/** The cells whose collision can depend on a chunk. */
export function spread(key: number, extent: Rect): Rect {
  const { x, y, width, height } = chunkRect(key)
  return { x: x + extent.x, y: y + extent.y, width: width + extent.width - 1, height: height + extent.height - 1 }
}
