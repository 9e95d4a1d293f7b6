// Pictures of rooms: for a world's thumbnail, its editor, and the view around a room.

import { LRUCache } from 'lru-cache'
import { unlessFailed } from '../../base/problems'
import { decodeText } from '../../base/text/decodeText'
import { refreshMap } from '../../convert/maps/refreshMap'
import { drawImage, shadeOf } from '../../map/drawing/drawImage'
import { renderMap } from '../../formats/png/renderMap'
import type { Host } from '../../host/host'
import { boundsOf, createImage, type RgbaImage } from '../../imaging/image'
import { shrinkToFit } from '../../imaging/shrink'
import { mapLayers } from '../../map/layers'
import type { GameMap } from '../../map/model'
import { linkedPaths, type Content } from '../../project/documents'
import { readDocument } from '../../project/readDocument'
import { boundsOfRooms, roomsOnFloor } from '../../world/layout'
import type { World } from '../../world/model'
import {
  areaOfRoom,
  depthOf,
  extentOf,
  isLoaded,
  seesNeighbours,
  startOf,
  withMaps,
  withNeighbours,
} from '../../world/rooms'

export interface RoomPictureOrder {
  file: string
  /** With its tilesets and its neighbours. */
  map: GameMap
  /** At most 1. */
  scale: number
}

/** A map is drawn this many times too large and then shrunk, or each tile would show one chance pixel. */
export const OVERSAMPLING = 4

/** A PNG of exactly what it covers in its world. */
export async function roomPictureOf(order: RoomPictureOrder, host: Host): Promise<Uint8Array> {
  return host.encodePng(await drawRoom(order, host))
}

async function drawRoom({ file, map, scale }: RoomPictureOrder, host: Host): Promise<RgbaImage> {
  const { width, height } = extentOf(map)
  const draw = (shown: GameMap): Promise<RgbaImage> =>
    renderMap({ ...shown, clip: { width, height } }, file, host, {
      scale: Math.min(1, scale * OVERSAMPLING),
      showsValues: true,
    })
  // A placed sprite that has gone leaves a room that can still be recognised.
  const drawn =
    (await unlessFailed(draw(map))) ??
    (await draw(mapLayers(map, (layer) => (layer.kind === 'objects' ? { ...layer, objects: [] } : layer))))
  return shrinkToFit(drawn, Math.ceil(Math.max(width, height) * scale))
}

/** The floor on which play begins, of a world that holds its maps. */
export async function drawWorld(world: World, side: number, host: Host): Promise<RgbaImage | undefined> {
  const start = startOf(world)
  const rooms = start ? roomsOnFloor(world, depthOf(start)).filter(isLoaded) : []
  const bounds = boundsOfRooms(rooms)
  if (!bounds) return undefined
  const scale = Math.min(1, side / Math.max(bounds.width, bounds.height))
  const picture = createImage(Math.ceil(bounds.width * scale), Math.ceil(bounds.height * scale))
  for (const room of rooms) {
    // A room whose art has gone leaves a world that can still be recognised.
    const image = await unlessFailed(drawRoom({ file: room.file, map: room.map, scale }, host))
    const { x, y } = areaOfRoom(room)
    const [left, top] = [Math.round((x - bounds.x) * scale), Math.round((y - bounds.y) * scale)]
    if (image) drawImage(picture, image, boundsOf(image), [1, 0, 0, 1, left, top], shadeOf({ opacity: 1 }))
  }
  return picture
}

/**
 * A world with its maps, or a room with its neighbours: those that it came with, or else as they are saved. `sources`
 * are the further files that its picture then depends on.
 */
export async function withSavedSurroundings(
  content: Content,
  file: string,
  host: Host,
): Promise<{ content: Content; sources: string[] }> {
  if (content.kind === 'world') {
    const world = await withSavedRooms(content, host)
    const maps = new Map<string, GameMap>()
    for (const room of world.rooms.filter(isLoaded)) maps.set(room.file, (await refreshMap(room.map, host)).content)
    return {
      content: withMaps(world, (room) => maps.get(room)),
      sources: [...new Set([...maps.values()].flatMap(linkedPaths))],
    }
  }
  const worldFile = content.kind === 'map' && !content.neighbours && seesNeighbours(content) ? content.world : undefined
  const world = worldFile && (await unlessFailed(readDocument('world', worldFile, host)))
  if (!world || content.kind !== 'map') return { content, sources: [] }
  const { rooms } = await withSavedRooms(world, host)
  const neighbours = rooms.find((room) => room.file === file)?.map?.neighbours
  return { content: { ...content, neighbours }, sources: rooms.map((room) => room.file) }
}

async function withSavedRooms(world: World, host: Host): Promise<World> {
  const maps = new Map<string, GameMap | undefined>()
  for (const { file, map } of world.rooms) maps.set(file, map ?? (await unlessFailed(readRoom(file, host))))
  const contentAt = (file: string): GameMap | World | undefined => (maps.has(file) ? maps.get(file) : world)
  return withMaps(world, (file) => {
    const map = maps.get(file)
    return map && withNeighbours(map, file, contentAt)
  })
}

/** Each room's thumbnail needs the size of every other, so a folder of them would parse each hundreds of times. */
const parsed = new LRUCache<string, { text: string; map: GameMap }>({
  maxSize: 2 ** 25,
  sizeCalculation: ({ text }) => text.length + 1,
})

async function readRoom(file: string, host: Host): Promise<GameMap> {
  const bytes = await host.read(file)
  const [text, known] = [decodeText(bytes, file), parsed.get(file)]
  if (known?.text === text) return known.map
  const map = await readDocument('map', file, host, bytes)
  parsed.set(file, { text, map })
  return map
}
