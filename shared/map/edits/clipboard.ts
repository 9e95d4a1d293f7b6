import { idsOf } from '../../base/collections'
import { minus, type Point, type Rect } from '../../base/geometry'
import { newId } from '../../base/ids'
import { withTypesOf, type ObjectTarget } from '../../types/links'
import { NO_TYPES, type ProjectTypes, type UsesTypes } from '../../types/model'
import { distinctCells } from '../bulkCells'
import { flipsOf, keyOf, makeCellOn, slotOf, slotOn, TURN_120, type Cell } from '../cell'
import { mapCells } from '../cellGrid'
import { groundLayers } from '../drawing/placedLayers'
import { allObjects } from '../layers'
import type { GameMap, LayerId, MapObject, MapTileset, ObjectId } from '../model'
import type { CellValue } from '../ruleModel'
import { imagesOf } from '../tiles'
import { shiftWithPoints } from './entities'
import { shiftObject, tidyPoint } from './objectGeometry'
import { addObjects, moveObjectsToLayer, objectsWithLayers } from './objects'
import { pickStamp, type PaintTarget } from './paint'
import { adoptValues, valuesOf } from './ruleLayers'
import { movePins, type Stamp } from './stamps'
import { followMovedObjects, retargeted, seenAfter, type Journey } from './targets'
import { addTileset } from './tilesets'

/** Copied cells or objects, with the tilesets that they use, so that they can go into any map. */
export interface CellClip {
  stamp: Stamp
  tilesets: MapTileset[]
  /** What the numbers in a stamp of values stand for. */
  values: CellValue[]
}

export interface ObjectClip extends UsesTypes {
  /** In world pixels. */
  objects: MapObject[]
  /** As they were when it was copied. They say which fields are points that go along. */
  types: ProjectTypes
  tilesets: MapTileset[]
  /** Only for a paste into another map than they were copied from. */
  journey?: Journey
}

interface Pasted {
  map: GameMap
  ids: ObjectId[]
}

/** To cut, follow it with `eraseArea`. */
export function copyCells(map: GameMap, target: PaintTarget, area: Rect): CellClip {
  return clipOf(map, target, pickStamp(map, target, area))
}

/** A stamp of the map's, with what its numbers stand for there. */
export function clipOf(map: GameMap, target: PaintTarget, stamp: Stamp): CellClip {
  const cells = [...distinctCells(stamp.cells)]
  const pinned = (stamp.pins ?? []).flatMap(({ tiles }) => tiles.map(({ cell }) => cell))
  const values = valuesOf(map, target).filter(({ number }) => cells.includes(number))
  return { stamp, values, tilesets: tilesetsOf(map, stamp.holds === 'tiles' ? cells : pinned) }
}

/** The map with whichever of the clip's tilesets it lacked, or values the layer `onto` did, and the clip as a stamp for it. */
export function adoptCells(
  target: GameMap,
  { stamp, tilesets, values }: CellClip,
  onto: LayerId = '',
): { map: GameMap; stamp: Stamp } {
  const { map, convert } = adoptTilesets(target, tilesets)
  if (stamp.holds === 'collision') return { map, stamp }
  if (stamp.holds === 'tiles') return { map, stamp: { ...stamp, cells: mapCells(stamp.cells, convert) } }
  const [adopted, numbers] = adoptValues(map, onto, values)
  const cells = mapCells(stamp.cells, (number) => numbers.get(number) ?? 0)
  return { map: adopted, stamp: { ...stamp, cells, ...movePins(stamp, (x, y) => ({ x, y }), convert) } }
}

export function copyObjects(map: GameMap, ids: ObjectId[], types = NO_TYPES): ObjectClip {
  const objects = objectsWithLayers(map, ids).map(({ object, offset }) => shiftObject(object, offset))
  const cells = objects.flatMap(({ shape }) => (shape.kind === 'tile' ? shape.cell : []))
  const typesFile = objects.some(({ type }) => type) ? map.typesFile : undefined
  return { objects, types, typesFile, tilesets: tilesetsOf(map, cells) }
}

function tilesetsOf(map: GameMap, cells: Cell[]): MapTileset[] {
  return map.tilesets.filter(({ slot }) => cells.some((cell) => slotOn(map, cell) === slot))
}

/** Copies have new ids, and those that pointed at one another still do. What was cut comes back as itself. */
export function pasteObjects(target: GameMap, layer: LayerId, clip: ObjectClip, by: Point): Pasted {
  const { journey } = clip
  const followed = journey ? followMovedObjects(target, journey.to.file, journey) : target
  const { map, convert } = adoptTilesets(withTypesOf(followed, clip), clip.tilesets)
  const present = allObjects(target)
  const takenIds = new Set(idsOf(present))
  const takenTiledIds = new Set(present.map(({ tiledId }) => tiledId))
  const ids = new Map(clip.objects.map(({ id }) => [id, journey?.moved?.get(id) ?? (takenIds.has(id) ? newId() : id)]))
  const offset = groundLayers(map).find((placed) => placed.layer.id === layer)?.offset
  const retarget = (link: ObjectTarget): ObjectTarget => {
    const copy = link.room ? undefined : ids.get(link.value)
    return copy === undefined ? seenAfter(journey, link) : { value: copy }
  }
  const copies = clip.objects
    .map((object) => retargeted(shiftWithPoints(object, by, clip.types), retarget))
    .map((object) => ({
      ...object,
      ...(offset && tidyPoint(minus(object, offset))),
      id: ids.get(object.id) ?? newId(),
      tiledId: takenTiledIds.has(object.tiledId) ? undefined : object.tiledId,
      shape: object.shape.kind === 'tile' ? { ...object.shape, cell: convert(object.shape.cell) } : object.shape,
    }))
  const pasted = addObjects(map, layer, copies)
  return pasted === map ? { map: target, ids: [] } : { map: pasted, ids: [...ids.values()] }
}

/** Each copy is on its original's layer. */
export function duplicateObjects(map: GameMap, ids: ObjectId[], by: Point, types = NO_TYPES): Pasted {
  const layers = objectsWithLayers(map, ids).map(({ layer }) => layer)
  return pasteOntoLayers(map, layers, copyObjects(map, ids, types), by)
}

/** `layers` has one for each of the clip's objects. */
export function pasteOntoLayers(map: GameMap, layers: LayerId[], clip: ObjectClip, by: Point): Pasted {
  if (layers[0] === undefined) return { map, ids: [] }
  const pasted = pasteObjects(map, layers[0], clip, by)
  for (const layer of new Set(layers)) {
    const copies = pasted.ids.filter((_, index) => layers[index] === layer)
    pasted.map = moveObjectsToLayer(pasted.map, copies, layer)
  }
  return pasted
}

function adoptTilesets(target: GameMap, tilesets: MapTileset[]): { map: GameMap; convert: (cell: Cell) => Cell } {
  let map = target
  const slots = new Map<number, number>()
  for (const use of tilesets) {
    const alike = map.tilesets.filter((own) => artOf(own) === artOf(use))
    let own = alike.find(({ id }) => id === use.id) ?? alike[0]
    if (!own) {
      map = addTileset(map, use.tileset, use.shared)
      own = map.tilesets.at(-1)
    }
    if (own) slots.set(use.slot, own.slot)
  }
  const convert = (cell: Cell): Cell => {
    // A slot that the clip does not list is a turned hexagon's.
    const turned = slots.has(slotOf(cell)) ? 0 : cell & TURN_120
    const slot = slots.get(slotOf(cell - turned))
    return slot === undefined ? 0 : makeCellOn(map, slot, keyOf(cell), flipsOf(cell) + turned)
  }
  return { map, convert }
}

/** Equal for two tilesets in which every key draws the same tile. */
export function artOf({ shared, tileset }: MapTileset): string {
  if (shared) return shared.file
  const images = imagesOf(tileset).map(({ file, colorKey }) => [file, colorKey])
  const cuts = tileset.image
    ? [tileset.tileWidth, tileset.tileHeight, tileset.margin, tileset.spacing]
    : Array.from(tileset.tiles, ([key, { rect }]) => [key, rect])
  return JSON.stringify([images, cuts])
}
