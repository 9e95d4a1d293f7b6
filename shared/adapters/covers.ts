// Which of a map's pictures are in front of the player. The export has worked out where each thing stands.

import {
  type Box,
  cellBox,
  forEachInDrawOrder,
  type ImageLayerData,
  type LayerData,
  type MapData,
  type ObjectLayerData,
  project,
  type TileLayerData,
  type MapGrid,
} from '../runtime/index.js'
import { groundCell, unproject } from '../runtime/projection.js'
import type { Offset } from '../runtime/track.js'
import { layerShade } from './layerShade.js'
import { inDrawOrder, type MapArt } from './MapArt.js'
import { boundsOf, moved, NO_TINT, type ImageStamp } from './stamps.js'
import type { TilePlace } from './Tiles.js'
import { IDENTITY, shifted, turned, within } from './transform.js'

/** The key of a map's scenery, for a playthrough's use. */
export const SCENERY = Symbol('scenery')

/** A map as an engine shows it now, with whatever the game has done to it. */
export interface Scenery {
  data: MapData
  art: Pick<MapArt<unknown>, 'tilesOf' | 'timeMs'>
  /** By the name that a tileset or an image layer has for it. */
  imageOf(name: string): CanvasImageSource | undefined
  /** False for a renderer that ignores tints. */
  tints: boolean
  /** Where its origin is in the map's picture, and its opacity. Undefined while it is hidden. */
  stateOf(layer: LayerData): (Offset & { alpha: number }) | undefined
  /** Where the thing that shows the object with that id is, where it was made, and its pictures, in its layer. */
  objectOf(id: string): { at: Offset; home: Offset; stamps(): ImageStamp[] } | undefined
}

/** The pixels that the player may cover, and how far down it stands. */
interface PlayerExtent {
  area: Box
  depth: number
}

/** How far down the picture a body of that height stands. An isometric one does by the middle of its patch of ground. */
export function depthOf(grid: MapGrid, { x, y }: Offset, height: number): number {
  return project(grid, { x, y: grid.orientation ? y - height / 2 : y }).y
}

/** Bottom first. All is in the pixels of the map's picture. */
export function coversOf(scenery: Scenery, { area, depth }: PlayerExtent): ImageStamp[] {
  return scenery.data.layers.flatMap((layer) => {
    const state = scenery.stateOf(layer)
    if (!state) return []
    const own = { area: { ...area, x: area.x - state.x, y: area.y - state.y }, depth: depth - state.y }
    return coversIn(scenery, layer, own)
      .filter((stamp) => meet(boundsOf([stamp]), own.area))
      .map((stamp) =>
        moved(
          { ...stamp, alpha: stamp.alpha * state.alpha, tint: scenery.tints ? stamp.tint : NO_TINT },
          state.x,
          state.y,
        ),
      )
  })
}

function coversIn(scenery: Scenery, layer: LayerData, sight: PlayerExtent): ImageStamp[] {
  if (layer.type === 'objects') return objectCovers(scenery, layer, sight)
  if (layer.type === 'image') return layer.overhead ? imageCovers(scenery, layer, sight) : []
  return layer.overhead || layer.feet ? tileCovers(scenery, layer, sight) : []
}

function objectCovers(scenery: Scenery, layer: ObjectLayerData, { area, depth }: PlayerExtent): ImageStamp[] {
  const near = new Map(
    layer.objects.flatMap((object) => {
      const { id = '', foot = -Infinity, width = 0, height = 0, tile, sprite, text } = object
      const shown = (tile ?? sprite ?? text) === undefined ? undefined : scenery.objectOf(id)
      if (!shown) return []
      // An engine keeps a tile by its middle, which is within its size of all of it.
      const [, , wide = width, tall = height] = object.tileBox ?? []
      if (tile !== undefined && !meet(around(shown.at, wide + tall), area)) return []
      const y = project(scenery.data, object).y + shown.at.y - shown.home.y
      return layer.overhead || y + foot > depth ? [[object, shown] as const] : []
    }),
  )
  return inDrawOrder(scenery.data, layer, [...near.keys()]).flatMap((object) => near.get(object)?.stamps() ?? [])
}

function imageCovers(scenery: Scenery, layer: ImageLayerData, { area }: PlayerExtent): ImageStamp[] {
  const [image, { width, height }] = [scenery.imageOf(layer.image), layer]
  if (!image || width === 0 || height === 0) return []
  const whole = {
    image,
    frame: { x: 0, y: 0, width, height },
    transform: IDENTITY,
    alpha: 1,
    tint: layerShade(layer).tint,
  }
  const lefts = layer.repeatX ? multiplesOver(area.x, area.width, width) : [0]
  const tops = layer.repeatY ? multiplesOver(area.y, area.height, height) : [0]
  return tops.flatMap((y) => lefts.map((x) => moved(whole, x, y)))
}

function multiplesOver(start: number, length: number, step: number): number[] {
  const first = Math.floor(start / step)
  return Array.from({ length: Math.ceil((start + length) / step) - first }, (_, at) => (first + at) * step)
}

function tileCovers(scenery: Scenery, layer: TileLayerData, { area, depth }: PlayerExtent): ImageStamp[] {
  const { data: map, art } = scenery
  const [feet, { tint }] = [feetOf(layer), layerShade(layer)]
  const stamps: ImageStamp[] = []
  function add(index: number, top: number, gid: number, place: TilePlace, alpha = 1): void {
    if (!layer.overhead && top + (feet.get(index) ?? -Infinity) < depth) return
    const tiles = art.tilesOf(gid)
    const image = tiles && scenery.imageOf(tiles.tileset.image)
    if (!image) return
    const { frame, x, y, scaleX, scaleY, rotation } = tiles.viewAt(gid, place, art.timeMs)
    const upright = turned(shifted(IDENTITY, x, y), (rotation / Math.PI) * 180)
    const fromMiddle = within(upright, { ...IDENTITY, a: scaleX, d: scaleY })
    stamps.push({ image, frame, transform: shifted(fromMiddle, -frame.width / 2, -frame.height / 2), alpha, tint })
  }

  const reach = tileReach(map)
  const near = { x: area.x - reach, y: area.y - reach, width: area.width + 2 * reach, height: area.height + 2 * reach }
  const { width, height, originColumn = 0, originRow = 0 } = map
  forEachInDrawOrder(map, cellsUnder(map, near), (column, row) => {
    const [across, down] = [column - originColumn, row - originRow]
    const gid = across >= 0 && across < width && down < height ? layer.data[down * width + across] : 0
    if (!gid) return
    const box = cellBox(map, column, row)
    add(down * width + across, box.y, gid, { left: box.x, bottom: box.y + box.height })
  })
  layer.placed?.forEach(([gid, left, top, alpha], at) => {
    if (meet(around({ x: left, y: top }, 0), near)) add(layer.data.length + at, top, gid, { left, top }, alpha)
  })
  return stamps
}

const knownFeet = new WeakMap<TileLayerData, Map<number, number>>()

/** By each tile's index. */
function feetOf(layer: TileLayerData): Map<number, number> {
  const known = knownFeet.get(layer)
  if (known) return known
  const [{ feet: list = [] }, feet] = [layer, new Map<number, number>()]
  for (let at = 0, index = 0; at < list.length; at += 2) feet.set((index += list[at] ?? 0), list[at + 1] ?? 0)
  knownFeet.set(layer, feet)
  return feet
}

/** No pixel of a tile is further than this from its cell. */
function tileReach(map: MapData): number {
  const reaches = map.tilesets.map(
    ({ tileWidth, tileHeight, offsetX = 0, offsetY = 0 }) =>
      Math.max(tileWidth, tileHeight) + Math.max(Math.abs(offsetX), Math.abs(offsetY)),
  )
  return Math.max(map.tileWidth, map.tileHeight, ...reaches)
}

/** The cells round an area of the picture, some of which may be off the map. */
function cellsUnder(map: MapData, { x, y, width, height }: Box): Box {
  const { tileWidth, tileHeight } = groundCell(map)
  const corners = [x, x + width].flatMap((left) => [y, y + height].map((top) => unproject(map, { x: left, y: top })))
  const columns = corners.map((corner) => Math.floor(corner.x / tileWidth))
  const rows = corners.map((corner) => Math.floor(corner.y / tileHeight))
  const [column, row] = [Math.min(...columns), Math.min(...rows)]
  return { x: column, y: row, width: Math.max(...columns) - column + 1, height: Math.max(...rows) - row + 1 }
}

function around({ x, y }: Offset, reach: number): Box {
  return { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach }
}

function meet(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}
