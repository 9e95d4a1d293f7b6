import { contains, minus, plus, type Point, type Rect } from '../../base/geometry'
import { patched } from '../../base/patching'
import { EMPTY } from '../cell'
import { cellAt, CHUNK_CELLS, chunkRect, forEachCell, GridWriter, withChunks } from '../cellGrid'
import { chunkIn, chunksOf, EMPTY_GRID, type CellGrid, type Chunk } from '../chunks'
import { placedLayers } from '../drawing/placedLayers'
import { findLayer, mapLayers } from '../layers'
import type { GameMap, Layer, LayerId } from '../model'
import { boundsOfLayer, ruleLayersOf, sourceOf, tileAreaOf } from '../ruleLayers'
import type { Pin, RuleLayer } from '../ruleModel'
import { RuleTiles } from '../rules/RuleTiles'
import type { Ink } from './inks'
import { FULL_CHUNK, maskWithin, regionOfRect, type Region } from './regions'
import { restaggered, staggerAt } from './staggered'
import { movePins, stampFromGrid, type Stamp } from './stamps'
import { addPins, pinGrid, withPinGrid, withValues } from './values'

// An edit shares every chunk that it leaves alone, and gives the same map back when it changes nothing.
// So a tool previews by making the edit and drawing the result, and commits that same map on the click.

/** What is painted on: a tile layer, a rule layer's values, its pins (`pinsOf`), or `COLLISION`. */
export type PaintTarget = LayerId

export const COLLISION: PaintTarget = ':collision'

const PINS = ':pins:'

export const pinsOf = (layer: LayerId): PaintTarget => PINS + layer

/** Undefined for a target that is not pins. */
export function pinnedLayer(map: GameMap, target: PaintTarget): RuleLayer | undefined {
  const layer = target.startsWith(PINS) ? findLayer(map, target.slice(PINS.length)) : undefined
  return layer?.kind === 'rules' ? layer : undefined
}

/** The layer whose grid a target's cells lie on: for a rule layer, the one that has the values. */
export function gridLayerOf(map: GameMap, target: PaintTarget): Layer | undefined {
  const layer = pinnedLayer(map, target) ?? findLayer(map, target)
  return layer?.kind === 'rules' ? sourceOf(map, layer) : layer
}

export function cellsOf(map: GameMap, target: PaintTarget): CellGrid {
  if (target === COLLISION) return map.collision
  const [pinned, layer] = [pinnedLayer(map, target), gridLayerOf(map, target)]
  if (pinned) return pinGrid(pinned)
  return layer?.kind === 'rules' ? layer.values : layer?.kind === 'tiles' ? layer.cells : EMPTY_GRID
}

/** The cells that can be painted. */
export function boundsOfTarget(map: GameMap, target: PaintTarget): Rect {
  const pinned = pinnedLayer(map, target)
  return pinned ? tileAreaOf(map, pinned) : boundsOfLayer(map, gridLayerOf(map, target))
}

/** False for a layer that is locked, is in a locked group, or holds no cells. */
function canPaint(map: GameMap, target: PaintTarget): boolean {
  if (target === COLLISION) return true
  const changed = pinnedLayer(map, target) ?? gridLayerOf(map, target)
  return placedLayers(map).some(
    ({ layer, locked }) => layer === changed && (layer.kind === 'tiles' || layer.kind === 'rules') && !locked,
  )
}

export function editCells(map: GameMap, target: PaintTarget, edit: (cells: CellGrid) => CellGrid): GameMap {
  if (!canPaint(map, target)) return map
  const cells = edit(cellsOf(map, target))
  if (target === COLLISION) return patched(map, { collision: cells })
  const [pinned, painted] = [pinnedLayer(map, target), gridLayerOf(map, target)]
  if (pinned) return withPinGrid(map, pinned, cells)
  if (painted?.kind === 'rules') return withValues(map, painted, cells)
  return mapLayers(map, (layer) => (layer.id === target && layer.kind === 'tiles' ? patched(layer, { cells }) : layer))
}

/** The eraser, the line, the rectangle and the fill: each is a region and an ink. */
export function paintRegion(map: GameMap, target: PaintTarget, region: Region, ink: Ink): GameMap {
  return editCells(map, target, (cells) =>
    withChunks(cells, inkedChunks(cells, boundsOfTarget(map, target), region, ink)),
  )
}

/** Puts a stamp down with its top left at each of `origins` in turn. Tiles never land in collision, nor the reverse. */
export function paintStamp(
  map: GameMap,
  target: PaintTarget,
  stamp: Stamp,
  origins: Point[],
  within = boundsOfTarget(map, target),
): GameMap {
  if (stamp.holds !== contentOf(map, target) || !canPaint(map, target)) return map
  const painted = editCells(map, target, (cells) => {
    const writer = new GridWriter(cells)
    for (const origin of origins) {
      forEachCell(restaggered(map, stamp, origin).cells, (value, across, down) => {
        const to = { x: origin.x + across, y: origin.y + down }
        if (contains(within, to)) writer.set(to.x, to.y, value)
      })
    }
    return writer.finish()
  })
  const pins = origins.flatMap((origin) => (stamp.pins ?? []).map((pin) => ({ ...pin, ...plus(pin, origin) })))
  return addPins(
    painted,
    pinnedLayer(map, target)?.id ?? target,
    pins.filter((pin) => contains(within, pin)),
  )
}

/** Values come with the pins among them. From a layer's pins it takes the tiles that show, pinned or not, and bare pins. */
export function pickStamp(map: GameMap, target: PaintTarget, area: Rect): Stamp {
  const pinned = pinnedLayer(map, target)
  const layer = pinned ?? findLayer(map, target)
  const stamp = stampFromGrid(pinned ? topTiles(map, pinned, area) : cellsOf(map, target), area, contentOf(map, target))
  const isTaken = (pin: Pin): boolean => contains(area, pin) && (pinned ? pin.tiles.length === 0 : !pin.loose)
  const pins = layer?.kind === 'rules' ? layer.pins?.filter(isTaken) : undefined
  return { ...stamp, ...staggerAt(map, area), ...movePins({ pins }, (x, y) => minus({ x, y }, area)) }
}

/** By layer, the pins that the others which draw a target's values have on those in an area. Erasing the values drops them. */
export function pickOtherPins(map: GameMap, target: PaintTarget, area: Rect): [LayerId, Stamp][] {
  const source = contentOf(map, target) === 'values' ? gridLayerOf(map, target) : undefined
  return ruleLayersOf(map).flatMap((layer): [LayerId, Stamp][] => {
    if (layer.id === target || sourceOf(map, layer) !== source) return []
    const { cells, pins, ...stamp } = pickStamp(map, layer.id, area)
    return [[layer.id, { ...stamp, cells: EMPTY_GRID, pins: pins?.filter(({ x, y }) => cellAt(cells, x, y)) }]]
  })
}

function topTiles(map: GameMap, layer: RuleLayer, area: Rect): CellGrid {
  const writer = new GridWriter()
  for (const { column, row, cell } of new RuleTiles(map, layer).within(area)) writer.set(column, row, cell)
  return writer.finish()
}

export function eraseArea(map: GameMap, target: PaintTarget, area: Rect): GameMap {
  return eraseRegion(map, target, regionOfRect(area))
}

/** On a rule layer, the pins there go too. */
export function eraseRegion(map: GameMap, target: PaintTarget, region: Region): GameMap {
  const erased = paintRegion(map, target, region, EMPTY)
  const hasPins = findLayer(map, target)?.kind === 'rules' && canPaint(map, target)
  return hasPins ? paintRegion(erased, pinsOf(target), region, EMPTY) : erased
}

function contentOf(map: GameMap, target: PaintTarget): Stamp['holds'] {
  if (target === COLLISION) return 'collision'
  return findLayer(map, target)?.kind === 'rules' ? 'values' : 'tiles'
}

function* inkedChunks(cells: CellGrid, bounds: Rect, region: Region, ink: Ink): Generator<[number, Chunk]> {
  const solid = typeof ink === 'number' ? new Uint32Array(CHUNK_CELLS).fill(ink) : undefined
  for (const [key, mask] of chunksOf(region)) {
    const inside = maskWithin(key, bounds)
    if (!inside) continue
    if (solid && mask === FULL_CHUNK && inside === FULL_CHUNK) {
      yield [key, solid]
      continue
    }
    const { x, y } = chunkRect(key)
    const chunk = chunkIn(cells, key)?.slice() ?? new Uint32Array(CHUNK_CELLS)
    for (let index = 0; index < CHUNK_CELLS; index++) {
      if (!mask[index] || !inside[index]) continue
      const value = typeof ink === 'number' ? ink : ink(x + (index & 31), y + (index >> 5))
      if (value !== undefined) chunk[index] = value
    }
    yield [key, chunk]
  }
}
