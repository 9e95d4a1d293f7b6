// A selection that spans layers: all that is in an area, moved as one.

import { idsOf } from '../../base/collections'
import {
  boundsOfPoints,
  centerOf,
  cornersOf,
  inflated,
  minus,
  plus,
  rectBetween,
  type Point,
  type Rect,
} from '../../base/geometry'
import { newId } from '../../base/ids'
import { groundCell, unproject } from '../../runtime/projection'
import type { ProjectTypes } from '../../types/model'
import { chunkCount, EMPTY_GRID } from '../chunks'
import { compose, placement, transformedBounds, transformPoint } from '../drawing/matrix'
import { isSlanted } from '../drawing/objectSpace'
import { shapeBox } from '../drawing/outlines'
import { groundLayers, placedLayers, type PlacedLayer } from '../drawing/placedLayers'
import { groundOf, type GridGeometry } from '../gridGeometry'
import { findLayer, mapLayers } from '../layers'
import type { GameMap, Layer, LayerId, MapObject, MapTileset, ObjectId } from '../model'
import { geometryOfLayer, ruleSetOf, sourceOf, tileAreaOf } from '../ruleLayers'
import { gridShiftOf } from '../rules/RuleTiles'
import { adoptCells, artOf, clipOf, copyObjects, pasteOntoLayers, type CellClip, type ObjectClip } from './clipboard'
import { carryPoints, flipWithArt, shiftWithPoints } from './entities'
import { addLayer, emptiedLayer, freeLayerName, placeAbove } from './layers'
import { carryOnGround, mirrored, rotateObject, tidyPoint } from './objectGeometry'
import { objectsWithLayers, setSpawn, updateObjects } from './objects'
import { COLLISION, eraseArea, gridLayerOf, paintStamp, pickStamp, pinsOf, type PaintTarget } from './paint'
import { refitTerrains } from './refitTerrains'
import { valuesOf } from './ruleLayers'
import { turnStamp, type Turn } from './stamps'
import { addTileset } from './tilesets'

/** Everything in it is on the map's ground, since each layer may have an offset and a grid of its own. */
export interface MapBlock {
  box: Rect
  /** Values come before pins, which painting them would release. */
  parts: Part[]
  objects: ObjectClip
  /** The layer of each object. */
  homes: LayerId[]
  spawn?: Point
  /** Those that it has something of, bottom first, and the tilesets that their rules are among: for a map that lacks them. */
  layers: Layer[]
  tilesets: MapTileset[]
}

/** The cells of a layer or of the collision, or a rule layer's pins. */
interface Part {
  target: PaintTarget
  isPins: boolean
  box: Rect
  clip: CellClip
}

/** The objects that a selection of this box takes along: not a zone that merely has its middle there. */
export function objectsWithin(map: GameMap, box: Rect): ObjectId[] {
  const room = inflated(box, Math.max(groundCell(map).tileWidth, map.tileHeight))
  return openLayers(map).flatMap(({ layer, offset }) => {
    const isInside = (object: MapObject): boolean => {
      // What stands upright on an isometric map is where its foot is.
      const standsUp = map.orientation === 'isometric' && !isSlanted(map, object)
      const own = standsUp ? { x: 0, y: 0, width: 0, height: 0 } : shapeBox(map, object)
      const bounds = transformedBounds(compose(placement(plus(object, offset), object.rotation), placement(own)), own)
      const corners = [bounds, { x: bounds.x + bounds.width, y: bounds.y + bounds.height }]
      return object.visible && holds(box, centerOf(bounds)) && corners.every((corner) => holds(room, corner))
    }
    return layer.kind === 'objects' ? idsOf(layer.objects.filter(isInside)) : []
  })
}

/** With its edges, so that what stands on a ledge goes with it. */
function holds({ x, y, width, height }: Rect, point: Point): boolean {
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height
}

/** A layer with parallax is not at any one place on the map, so it stays. */
function openLayers(map: GameMap): PlacedLayer[] {
  const all = groundLayers(map)
  const isShown = (placed: PlacedLayer): boolean =>
    placed.visible || (placed.layer.kind === 'rules' && isDrawn(placed.layer))
  // Values are often hidden under the art that another layer draws from them.
  const isDrawn = (rules: Layer): boolean =>
    all.some(({ layer, visible }) => visible && gridLayerOf(map, layer.id) === gridLayerOf(map, rules.id))
  const open = all.filter((each) => isShown(each) && !each.locked && each.parallax.x === 1 && each.parallax.y === 1)
  // Pins go with the values that they lie on.
  return open.filter(({ layer }) => layer.kind !== 'rules' || open.some((each) => each.layer === sourceOf(map, layer)))
}

/** A copy of these objects, and of the cells in the box on every layer that is shown and unlocked. */
export function pickBlock(map: GameMap, box: Rect, ids: ObjectId[], types: ProjectTypes): MapBlock {
  const open = openLayers(map).map(({ layer }) => layer)
  const painted = open.filter(
    (layer) => layer.kind === 'tiles' || (layer.kind === 'rules' && sourceOf(map, layer) === layer),
  )
  const parts = [
    ...[COLLISION, ...idsOf(painted)].map((target) => pickPart(map, target, false, box)),
    ...open.flatMap(({ id, kind }) => (kind === 'rules' ? pickPart(map, id, true, box) : [])),
  ].filter(({ clip: { stamp } }) => chunkCount(stamp.cells) > 0 || stamp.pins)
  const objects = pickObjects(map, ids, types)
  const used = new Set([...parts.map(({ target }) => gridLayerOf(map, target)?.id), ...objects.homes])
  const layers = open.filter(({ id }) => used.has(gridLayerOf(map, id)?.id))
  const spawn = map.spawn && holds(box, map.spawn) ? map.spawn : undefined
  return { box, parts, ...objects, spawn, layers, tilesets: map.tilesets }
}

function pickObjects(map: GameMap, ids: ObjectId[], types: ProjectTypes): Pick<MapBlock, 'objects' | 'homes'> {
  return { objects: copyObjects(map, ids, types), homes: objectsWithLayers(map, ids).map(({ layer }) => layer) }
}

function pickPart(map: GameMap, target: PaintTarget, isPins: boolean, box: Rect): Part {
  const { geometry, origin } = gridOf(map, { target, isPins })
  const layer = findLayer(map, target)
  // A dual grid's tiles lie on the corners of its cells, all of which count.
  const margin = isPins && layer?.kind === 'rules' && ruleSetOf(map, layer)?.dualGrid ? geometry.cellSize.width / 2 : 0
  const area = cellsAt(map, { target, isPins }, inflated(box, margin))
  const [{ pins, ...stamp }, covered] = [pickStamp(map, target, area), geometry.boundsOf(area)]
  const clip = clipOf(map, target, isPins ? { ...stamp, cells: EMPTY_GRID, pins } : stamp)
  return { target, isPins, box: { ...covered, ...plus(covered, origin) }, clip }
}

type Cells = Pick<Part, 'target' | 'isPins'>

function gridOf(map: GameMap, { target, isPins }: Cells): { geometry: GridGeometry; origin: Point } {
  const { layer, offset = { x: 0, y: 0 } } = groundLayers(map).find((placed) => placed.layer.id === target) ?? {}
  const origin = isPins && layer?.kind === 'rules' ? plus(offset, unproject(map, gridShiftOf(map, layer))) : offset
  return { geometry: groundOf(geometryOfLayer(map, gridLayerOf(map, target)).grid), origin }
}

/** The cells that have their middles in the box. */
function cellsAt(map: GameMap, cells: Cells, box: Rect): Rect {
  const { geometry, origin } = gridOf(map, cells)
  const nearest = (corner: Point): Point => {
    const { x, y } = geometry.toCells(minus(corner, origin))
    return { x: Math.round(x) + 0, y: Math.round(y) + 0 }
  }
  return rectBetween(nearest(box), nearest({ x: box.x + box.width, y: box.y + box.height }))
}

export function isEmptyBlock({ parts, homes }: MapBlock): boolean {
  return parts.length === 0 && homes.length === 0
}

/** The map without the block's cells. Its objects stay, so that putting it down again keeps their order. */
export function liftBlock(original: GameMap, { parts }: MapBlock): GameMap {
  return parts.reduce((map, part) => {
    const target = part.isPins ? pinsOf(part.target) : part.target
    return refitTerrains(map, eraseArea(map, target, cellsAt(map, part, part.box)), target)
  }, original)
}

/** Puts it down where it says it is, in the map that it was lifted from or adopted by. */
export function putBlock(beneath: GameMap, { parts, objects: { objects }, spawn }: MapBlock): GameMap {
  const painted = parts.reduce((map, part) => {
    const { target, isPins, box, clip } = part
    const layer = findLayer(map, target)
    const within = isPins && layer?.kind === 'rules' ? tileAreaOf(map, layer) : undefined
    return refitTerrains(map, paintStamp(map, target, clip.stamp, [cellsAt(map, part, box)], within), target)
  }, beneath)
  const offsets = new Map(objectsWithLayers(beneath, idsOf(objects)).map(({ object, offset }) => [object.id, offset]))
  const moved = new Map(objects.map((object) => [object.id, object]))
  const placed = updateObjects(painted, [...moved.keys()], (old) => {
    const [object = old, offset = { x: 0, y: 0 }] = [moved.get(old.id), offsets.get(old.id)]
    return { ...object, ...tidyPoint(minus(object, offset)) }
  })
  return spawn ? setSpawn(placed, spawn) : placed
}

/** With its top left at a point. */
export function moveBlock(block: MapBlock, to: Point): MapBlock {
  const by = minus(to, block.box)
  return transformed(
    block,
    (point) => plus(point, by),
    (object) => shiftWithPoints(object, by, block.objects.types),
  )
}

/** Flipped or turned a quarter, with its top left where it was. */
export function turnBlock(map: GameMap, block: MapBlock, turn: Turn): MapBlock {
  const { box, objects } = block
  const about = centerOf(box)
  const degrees = turn === 'clockwise' ? 90 : -90
  const isFlip = turn === 'x' || turn === 'y'
  const move = (point: Point): Point =>
    isFlip ? mirrored(point, turn, about) : transformPoint(placement(about, degrees), minus(point, about))
  const turned = transformed(block, move, (object) => {
    if (map.orientation === 'isometric') return carryPoints(carryOnGround(map, object, move), objects.types, move)
    const own = isFlip
      ? flipWithArt(map, object, turn, about, objects.types)
      : rotateObject(map, object, about, degrees)
    return carryPoints(own, objects.types, move)
  })
  const parts = turned.parts.map((part) => ({
    ...part,
    clip: { ...part.clip, stamp: turnStamp(part.clip.stamp, turn, valuesOf(map, part.target)) },
  }))
  return moveBlock({ ...turned, parts }, box)
}

function transformed(
  block: MapBlock,
  move: (point: Point) => Point,
  change: (object: MapObject) => MapObject,
): MapBlock {
  const moveBox = (box: Rect): Rect => boundsOfPoints(cornersOf(box).map(move))
  return {
    ...block,
    box: moveBox(block.box),
    parts: block.parts.map((part) => ({ ...part, box: moveBox(part.box) })),
    objects: { ...block.objects, objects: block.objects.objects.map(change) },
    spawn: block.spawn && tidyPoint(move(block.spawn)),
  }
}

/**
 * A copy of the block for any map, its own included, ready for `putBlock`. The map gains the copies of its objects, and
 * whichever layers, tilesets and values it lacked.
 */
export function adoptBlock(target: GameMap, block: MapBlock): { map: GameMap; block: MapBlock } {
  const adopted = adoptLayers(target, block)
  const idIn = (id: LayerId): LayerId => adopted.ids.get(id) ?? id
  let { map } = adopted
  const parts = block.parts.map((part) => {
    const cells = adoptCells(map, part.clip, idIn(part.target))
    map = cells.map
    return { ...part, target: idIn(part.target), clip: clipOf(map, idIn(part.target), cells.stamp) }
  })
  const pasted = pasteOntoLayers(map, block.homes.map(idIn), block.objects, { x: 0, y: 0 })
  const objects = pickObjects(pasted.map, pasted.ids, block.objects.types)
  const layers = [...adopted.ids.values()].flatMap((id) => findLayer(map, id) ?? [])
  return { map: pasted.map, block: { box: block.box, parts, ...objects, layers, tilesets: map.tilesets } }
}

/** Each of the block's layers is the unlocked one of its name, or else of its id, or else a new one in the same order. */
function adoptLayers(target: GameMap, { layers, tilesets }: MapBlock): { map: GameMap; ids: Map<LayerId, LayerId> } {
  let map = target
  const ids = new Map<LayerId, LayerId>()
  const added = new Set<LayerId>()
  const free = new Set(placedLayers(target).flatMap(({ layer, locked }) => (locked ? [] : layer)))
  for (const layer of layers) {
    const alike = [...free].filter((own) => isAlike(own, layer))
    const named = alike.filter(({ name }) => name === layer.name)
    const own = named.find(({ id }) => id === layer.id) ?? named[0] ?? alike.find(({ id }) => id === layer.id)
    const id = own?.id ?? newId()
    if (own) free.delete(own)
    else {
      const below = [...ids.values()].at(-1)
      const blank = adoptRules(map, emptiedLayer(layer), tilesets)
      const place =
        below === undefined && layer.kind !== 'objects'
          ? { index: 0 }
          : placeAbove(map, layer.kind === 'objects' ? undefined : below)
      map = addLayer(blank.map, { ...blank.layer, id, tiledId: undefined, name: freeLayerName(map, layer.name) }, place)
      added.add(id)
    }
    ids.set(layer.id, id)
  }
  const relinked = mapLayers(map, (layer) =>
    layer.kind === 'rules' && added.has(layer.id)
      ? { ...layer, source: layer.source && ids.get(layer.source), hiddenBy: layer.hiddenBy && ids.get(layer.hiddenBy) }
      : layer,
  )
  return { map: relinked, ids }
}

function isAlike(a: Layer, b: Layer): boolean {
  if (a.kind !== 'rules' || b.kind !== 'rules') return a.kind === b.kind
  return a.cellSize === b.cellSize && (a.source === undefined) === (b.source === undefined)
}

/** The map with the tileset that a layer's rules are in, and the layer naming it there. */
function adoptRules(target: GameMap, layer: Layer, tilesets: MapTileset[]): { map: GameMap; layer: Layer } {
  if (layer.kind !== 'rules') return { map: target, layer }
  const use = tilesets.find(({ id }) => id === layer.tileset)
  const hasRules = ({ tileset }: MapTileset): boolean =>
    tileset.ruleSets?.some(({ id }) => id === layer.ruleSet) ?? false
  const own = target.tilesets.find((each) => use && artOf(each) === artOf(use) && hasRules(each) === hasRules(use))
  const map = own || !use ? target : addTileset(target, use.tileset, use.shared)
  const tileset = (own ?? map.tilesets.at(-1))?.id ?? layer.tileset
  return { map, layer: { ...layer, tileset } }
}
