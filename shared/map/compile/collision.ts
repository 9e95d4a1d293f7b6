import weakMemoize from '@emotion/weak-memoize'
import { LRUCache } from 'lru-cache'
import { contains, intersection, minus, plus, union, type Point, type Rect } from '../../base/geometry'
import { collisionCode, collisionKindOf, EMPTY, FLIP_DIAGONAL, flipsOf, makeCell, type Cell } from '../cell'
import { cellAt, chunkKeysIn, chunkRect, GridWriter, readCells } from '../cellGrid'
import { changedChunks, chunkKeysOf, EMPTY_GRID, type CellGrid } from '../chunks'
import { flipKind, floorOf, kindOfFloor, overlayKinds } from '../collisionKinds'
import { blitBounds, tileBlit } from '../drawing/blits'
import { placedLayers } from '../drawing/placedLayers'
import { geometryOf } from '../gridGeometry'
import { COLLISION_KINDS, type CollisionKind, type GameMap } from '../model'
import { geometryOfLayer, ruleSetOf } from '../ruleLayers'
import type { CellValue, RuleLayer } from '../ruleModel'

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

/** The cells that a marked tile covers, measured from its own. */
interface Footprint extends Rect {
  kind: CollisionKind
}

interface CollidingLayer {
  cells: CellGrid
  /** By `footprintKey`. */
  footprints: Map<number, Footprint>
  /** Around all of them. */
  extent: Rect
}

const ONE_CELL: Rect = { x: 0, y: 0, width: 1, height: 1 }

const CODE_FOOTPRINTS = new Map(COLLISION_KINDS.map((kind) => [collisionCode(kind), { kind, ...ONE_CELL }]))

/** Costs what the tilesets have marked, whatever the size of the map. Hidden layers collide like any other. */
export const resolveCollision = weakMemoize(resolve)

function resolve(map: GameMap): ResolvedCollision {
  const layers = collidingLayers(map)
  return {
    grids: [map.collision, ...layers.map(({ cells }) => cells)],
    extent: layers.map(({ extent }) => extent).reduce(union, ONE_CELL),
    at(x, y) {
      if (!contains(map.bounds, { x, y })) return 'empty'
      return collisionKindOf(cellAt(map.collision, x, y)) ?? markedAt(layers, x, y)
    },
    chunkKeys() {
      const reached = layers.flatMap(({ cells, extent }) => chunkKeysOf(cells).map((key) => spread(key, extent)))
      const areas = [...chunkKeysOf(map.collision).map(chunkRect), ...reached]
      return new Set(areas.flatMap((area) => intersection(area, map.bounds) ?? []).flatMap(chunkKeysIn))
    },
  }
}

function markedAt(layers: CollidingLayer[], x: number, y: number): CollisionKind {
  let kind: CollisionKind = 'empty'
  for (const { cells, footprints, extent } of layers) {
    for (let down = extent.y; down < extent.y + extent.height; down++) {
      for (let across = extent.x; across < extent.x + extent.width; across++) {
        const cell = cellAt(cells, x - across, y - down)
        const footprint = cell && footprints.get(footprintKey(cell))
        if (!footprint || !contains(footprint, { x: across, y: down })) continue
        kind = overlayKinds(kind, kindWithin(footprint, cell, across - footprint.x, down - footprint.y))
      }
    }
  }
  return kind
}

/** An oversized tile is one long slope, or one ladder with one top. */
function kindWithin({ kind, width, height }: Footprint, cell: Cell, column: number, row: number): CollisionKind {
  const flipped = flipKind(kind, flipsOf(cell))
  if (flipped === 'ladderTop' && row > 0) return 'ladder'
  const floor = floorOf(flipped)
  if (!floor || width * height === 1) return flipped
  const [left, right] = floor
  const heightAt = (edge: number): number => (left + ((right - left) * edge) / width) * height - (height - 1 - row)
  return kindOfFloor(heightAt(column), heightAt(column + 1))
}

function collidingLayers(map: GameMap): CollidingLayer[] {
  return placedLayers(map).flatMap(({ layer, offset }) => {
    if (layer.kind === 'rules') return collidingValues(map, layer, offset) ?? []
    if (layer.kind !== 'tiles' || !layer.collides) return []
    const footprints = footprintsAt(map, offset)
    if (footprints.size === 0) return []
    return { cells: layer.cells, footprints, extent: Array.from<Rect>(footprints.values()).reduce(union) }
  })
}

/** It is the values that collide, never the tiles that rules draw for them. */
function collidingValues(map: GameMap, layer: RuleLayer, offset: Point): CollidingLayer | undefined {
  const footprints = new Map<number, Footprint>()
  for (const { number, collision: kind = 'empty' } of ruleSetOf(map, layer)?.values ?? [])
    if (kind !== 'empty') footprints.set(number, { kind, ...ONE_CELL })
  if (footprints.size === 0 || layer.source !== undefined) return undefined
  const [own, geometry] = [geometryOfLayer(map, layer), geometryOf(map)]
  if (own === geometry && offset.x === 0 && offset.y === 0) return { cells: layer.values, footprints, extent: ONE_CELL }
  const known = lastResampled(ruleSetOf(map, layer)?.values ?? [])
  const key = JSON.stringify([layer.id, own.cellSize, geometry.cellSize, offset])
  const last = known.get(key) ?? { values: EMPTY_GRID, cells: EMPTY_GRID }
  const writer = new GridWriter(last.cells)
  for (const [chunk] of changedChunks(last.values, layer.values)) {
    const changed = own.boundsOf(chunkRect(chunk))
    const area = geometry.cellsIn({ ...changed, ...plus(changed, offset) })
    const pixels = geometry.boundsOf(area)
    const near = own.cellsIn({ ...pixels, ...minus(pixels, offset) })
    writer.setArea(area, new Uint32Array(area.width * area.height))
    readCells(layer.values, near).forEach((value, at) => {
      const kind = footprints.get(value)?.kind
      if (!kind) return
      const box = own.boundsOf({ ...ONE_CELL, x: near.x + (at % near.width), y: near.y + Math.floor(at / near.width) })
      const [x, width] = cellsUnder(box.x + offset.x, box.width, map.tileWidth)
      const [y, height] = cellsUnder(box.y + offset.y, box.height, map.tileHeight)
      const rows = kind === 'oneWay' ? 1 : height
      for (let index = 0; index < width * rows; index++) {
        const cell = { x: x + (index % width), y: y + Math.floor(index / width) }
        if (!contains(area, cell)) continue
        const part = kindWithin({ kind, x, y, width, height }, EMPTY, cell.x - x, cell.y - y)
        const under = collisionKindOf(writer.get(cell.x, cell.y)) ?? 'empty'
        writer.set(cell.x, cell.y, collisionCode(overlayKinds(under, part)))
      }
    })
  }
  const cells = writer.finish()
  known.set(key, { values: layer.values, cells })
  return { cells, footprints: CODE_FOOTPRINTS, extent: ONE_CELL }
}

/** A layer's values as they were last laid on the map's grid, in collision codes, so that a stroke has only its own chunks laid again. */
const lastResampled = weakMemoize<CellValue[], LRUCache<string, { values: CellGrid; cells: CellGrid }>>(
  () => new LRUCache({ max: 16 }),
)

// Mirroring leaves a tile's rectangle where it was; only the diagonal flip changes it.
function footprintKey(cell: Cell): number {
  return cell - flipsOf(cell) + (cell & FLIP_DIAGONAL)
}

function footprintsAt(map: GameMap, offset: Point): Map<number, Footprint> {
  const footprints = new Map<number, Footprint>()
  for (const { slot, tileset } of map.tilesets) {
    for (const [key, { collision: kind = 'empty' }] of tileset.tiles) {
      if (kind === 'empty') continue
      for (const cell of [makeCell(slot, key), makeCell(slot, key, FLIP_DIAGONAL)]) {
        const blit = tileBlit(map, cell, 0, 0)
        if (!blit) continue
        const drawn = blitBounds(blit)
        const [x, width] = cellsUnder(drawn.x + offset.x, drawn.width, map.tileWidth)
        const [y, height] = cellsUnder(drawn.y + offset.y, drawn.height, map.tileHeight)
        // A tall platform is stood on at its top, not at every row.
        footprints.set(footprintKey(cell), { kind, x, y, width, height: kind === 'oneWay' ? 1 : height })
      }
    }
  }
  return footprints
}

/** The cells whose middles a span of pixels covers or, when it is too short for any, the one under its own middle. */
function cellsUnder(start: number, length: number, cellSize: number): [first: number, count: number] {
  const first = Math.round(start / cellSize)
  const count = Math.round((start + length) / cellSize) - first
  return count > 0 ? [first, count] : [Math.floor((start + length / 2) / cellSize), 1]
}

function spread(key: number, extent: Rect): Rect {
  const { x, y, width, height } = chunkRect(key)
  return { x: x + extent.x, y: y + extent.y, width: width + extent.width - 1, height: height + extent.height - 1 }
}
