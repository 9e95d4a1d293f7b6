import { groupBy } from '../../base/collections'
import { minus, type Point, type Rect } from '../../base/geometry'
import { newId } from '../../base/ids'
import { flipsOf, keyOf, makeCell, slotOf, type Cell } from '../cell'
import { forEachCell, mapCells } from '../cellGrid'
import { placedLayers } from '../drawing/placedLayers'
import { allObjects } from '../layers'
import type { GameMap, LayerId, MapObject, MapTileset, ObjectId, Property } from '../model'
import { imagesOf } from '../tiles'
import { shiftObject } from './objectGeometry'
import { addObjects, moveObjectsToLayer } from './objects'
import { pickStamp, type PaintTarget } from './paint'
import type { Stamp } from './stamps'
import { addTileset } from './tilesets'

/** Copied cells or objects, with the tilesets that they use, so that they can go into any map. */
export interface CellClip {
  stamp: Stamp
  tilesets: MapTileset[]
}

export interface ObjectClip {
  /** In world pixels. */
  objects: MapObject[]
  tilesets: MapTileset[]
}

/** To cut, follow it with `eraseArea`. */
export function copyCells(map: GameMap, target: PaintTarget, area: Rect): CellClip {
  const stamp = pickStamp(map, target, area)
  const slots = new Set<number>()
  if (stamp.holds === 'tiles') forEachCell(stamp.cells, (cell) => slots.add(slotOf(cell)))
  return { stamp, tilesets: map.tilesets.filter(({ slot }) => slots.has(slot)) }
}

/** The map with whichever of the clip's tilesets it lacked, and the clip as a stamp for that map. */
export function adoptCells(target: GameMap, { stamp, tilesets }: CellClip): { map: GameMap; stamp: Stamp } {
  const { map, convert } = adoptTilesets(target, tilesets)
  return { map, stamp: stamp.holds === 'tiles' ? { ...stamp, cells: mapCells(stamp.cells, convert) } : stamp }
}

export function copyObjects(map: GameMap, ids: ObjectId[]): ObjectClip {
  const objects = objectsWithLayers(map, ids).map(({ object, offset }) => shiftObject(object, offset))
  const slots = new Set(objects.flatMap(({ shape }) => (shape.kind === 'tile' ? slotOf(shape.cell) : [])))
  return { objects, tilesets: map.tilesets.filter(({ slot }) => slots.has(slot)) }
}

/** Copies have new ids, and those that pointed at one another still do. What was cut comes back as itself. */
export function pasteObjects(
  target: GameMap,
  layer: LayerId,
  clip: ObjectClip,
  by: Point,
): { map: GameMap; ids: ObjectId[] } {
  const { map, convert } = adoptTilesets(target, clip.tilesets)
  const present = allObjects(target)
  const [takenIds, takenTiledIds] = [
    new Set(present.map(({ id }) => id)),
    new Set(present.map(({ tiledId }) => tiledId)),
  ]
  const ids = new Map(clip.objects.map(({ id }) => [id, takenIds.has(id) ? newId() : id]))
  const offset = placedLayers(map).find((placed) => placed.layer.id === layer)?.offset
  const repoint = (property: Property): Property => {
    if (property.type === 'class') return { ...property, value: property.value.map(repoint) }
    return property.type === 'object' ? { ...property, value: ids.get(property.value) ?? property.value } : property
  }
  const copies = clip.objects.map((object) => ({
    ...shiftObject(object, offset ? minus(by, offset) : by),
    id: ids.get(object.id) ?? newId(),
    tiledId: takenTiledIds.has(object.tiledId) ? undefined : object.tiledId,
    shape: object.shape.kind === 'tile' ? { ...object.shape, cell: convert(object.shape.cell) } : object.shape,
    properties: object.properties?.map(repoint),
  }))
  const pasted = addObjects(map, layer, copies)
  return pasted === map ? { map: target, ids: [] } : { map: pasted, ids: [...ids.values()] }
}

/** Each copy is on its original's layer. */
export function duplicateObjects(map: GameMap, ids: ObjectId[], by: Point): { map: GameMap; ids: ObjectId[] } {
  const layers = objectsWithLayers(map, ids).map(({ layer }) => layer)
  if (layers[0] === undefined) return { map, ids: [] }
  const pasted = pasteObjects(map, layers[0], copyObjects(map, ids), by)
  for (const [layer, copies] of groupBy(pasted.ids.entries(), ([index]) => layers[index])) {
    if (layer !== undefined)
      pasted.map = moveObjectsToLayer(
        pasted.map,
        copies.map(([, id]) => id),
        layer,
      )
  }
  return pasted
}

function objectsWithLayers(map: GameMap, ids: ObjectId[]): { object: MapObject; layer: LayerId; offset: Point }[] {
  const chosen = new Set(ids)
  return placedLayers(map).flatMap(({ layer, offset }) =>
    (layer.kind === 'objects' ? layer.objects : [])
      .filter(({ id }) => chosen.has(id))
      .map((object) => ({ object, layer: layer.id, offset })),
  )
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
    const slot = slots.get(slotOf(cell))
    return slot === undefined ? 0 : makeCell(slot, keyOf(cell), flipsOf(cell))
  }
  return { map, convert }
}

/** Equal for two tilesets in which every key draws the same tile. */
function artOf({ shared, tileset }: MapTileset): string {
  if (shared) return shared.file
  const images = imagesOf(tileset).map(({ file, colorKey }) => [file, colorKey])
  const cuts = tileset.image
    ? [tileset.tileWidth, tileset.tileHeight, tileset.margin, tileset.spacing]
    : Array.from(tileset.tiles, ([key, { rect }]) => [key, rect])
  return JSON.stringify([images, cuts])
}
