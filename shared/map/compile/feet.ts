// What stands up on a map that is seen from above, and where. A thing's foot is the y in its layer's picture from which
// on the player is in front of it. The editor's play and the export both go by these rules.

import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import type { Point, Rect } from '../../base/geometry'
import { wordsOf } from '../../base/names'
import { visibleBounds, type RgbaImage } from '../../imaging/image'
import { cutPicture } from '../../imaging/picture'
import { project } from '../../runtime/projection'
import { cellAt, GridWriter } from '../cellGrid'
import { blitBounds, objectBox, type Blit } from '../drawing/blits'
import { compose, placement, transformedBounds } from '../drawing/matrix'
import { objectTransform } from '../drawing/objectSpace'
import { placedLayers, type PlacedLayer } from '../drawing/placedLayers'
import type { GridGeometry } from '../gridGeometry'
import type { GameMap, MapObject, ObjectLayer, TileLayer } from '../model'
import { resolveCollision } from './collision'
import { figureFinder } from './figures'

/** Tiles of the `floor` stand up least readily and those of a `fringe` most. `overhead` covers the player always. */
export type CoverRole = 'floor' | 'plain' | 'fringe' | 'overhead'

/** The foot of what lies flat, which is behind everything. */
export const FLAT = -Infinity

const OVERHEAD = /^(above|over|overhead|roofs?|rooftops?|canopy|treetops?|foreground|fg)$|지붕|전경/
const FRINGE = /^(fringe|trees?|walls?|buildings?|props)$|나무|벽|건물/
/** How far a tile must rise above its cell to stand up, in cells. A floor of cubes rises by a whole one. */
const LEAST_RISE = { floor: 1.25, other: 0.25 }

export function isSeenFromAbove({ body, orientation }: GameMap): boolean {
  return body?.topDown === true || orientation === 'isometric'
}

/**
 * Of the visible layers, bottom first. The player is among the highest objects that have pictures, or else above every
 * layer whose name allows it.
 */
export const coverRolesOf = weakMemoize((map: GameMap): ReadonlyMap<PlacedLayer, CoverRole> => {
  const shown = placedLayers(map).filter(({ visible }) => visible)
  const floor = shown.findIndex(({ layer }) => layer.kind === 'tiles' || layer.kind === 'rules')
  const own = shown.findLastIndex(({ layer }) => layer.kind === 'objects' && layer.objects.some(isPicture))
  function roleOf({ layer, groups }: PlacedLayer, index: number): CoverRole {
    const words = [layer, ...groups].flatMap(({ name }) => wordsOf(name))
    const says = (pattern: RegExp): boolean => words.some((word) => pattern.test(word))
    if (index <= floor) return 'floor'
    if (says(OVERHEAD) || (own > floor && index > own)) return 'overhead'
    return says(FRINGE) ? 'fringe' : 'plain'
  }
  return new Map(shown.map((placed, index) => [placed, roleOf(placed, index)]))
})

export function isPicture({ visible, shape: { kind } }: MapObject): boolean {
  return visible && (kind === 'tile' || kind === 'sprite' || kind === 'text')
}

/** In a layer that is not sorted by y, only what collides stands up. */
export function footOfObject(map: GameMap, layer: ObjectLayer, role: CoverRole, object: MapObject): number {
  const standsUp = layer.drawOrder === 'topdown' || role === 'fringe' || object.collision !== undefined
  if (role === 'floor' || !standsUp || !isPicture(object)) return FLAT
  if (object.shape.kind === 'sprite') return project(map, object).y
  const box = objectBox(map, object)
  const { y, height } = transformedBounds(compose(objectTransform(map, object), placement(box)), box)
  // An isometric picture ends at the near corner of the cell that it stands in the middle of.
  return y + height - (map.orientation && object.shape.kind === 'tile' ? map.tileHeight / 2 : 0)
}

const visiblePartsOf = weakMemoize((pixels: RgbaImage) =>
  memoize((rect: Rect) => visibleBounds(cutPicture(pixels, { file: '', rect })), { getCacheKey: JSON.stringify }),
)

/** The top of a tile's visible pixels, given those of its image. A flat tile may have a tall, empty box. */
export function visibleTop(blit: Blit, pixels: RgbaImage | undefined): number {
  if (!pixels) return blitBounds(blit).y
  const part = visiblePartsOf(pixels)(blit.rect)
  return part ? transformedBounds(compose(blit.transform, placement(part)), part).y : Infinity
}

/** `rise` is how far the tile's visible pixels reach above its cell's box. */
type FootOfTile = (cell: Point, rise: number) => number

const figuresOf = weakMemoize((map: GameMap) => weakMemoize((layer: TileLayer) => figureFinder(map, layer)))

/** Finds the feet of tiles, which it must be asked for bottom first. */
export class TileFeet {
  /** For the layers whose cells lie on one another, the lowest foot in each cell so far, as its place in `#feet`. */
  readonly #stacks = new Map<string, GridWriter>()
  readonly #feet = [FLAT]

  constructor(private readonly map: GameMap) {}

  /** What lies on a tile that stands up, such as a window on a wall, stands with it. */
  in(placed: PlacedLayer, role: CoverRole, geometry: GridGeometry): FootOfTile {
    const key = JSON.stringify([placed.offset, placed.parallax, geometry.cellSize])
    const stack = this.#stacks.get(key) ?? new GridWriter()
    this.#stacks.set(key, stack)
    const ownFoot = ownFootFinder(this.map, placed, role, geometry)
    return (cell, rise) => {
      const foot = ownFoot(cell, rise)
      const under = this.#feet[stack.get(cell.x, cell.y)] ?? FLAT
      if (foot > under) stack.set(cell.x, cell.y, this.#feet.push(foot) - 1)
      return Math.max(foot, under)
    }
  }
}

function ownFootFinder(map: GameMap, { layer }: PlacedLayer, role: CoverRole, geometry: GridGeometry): FootOfTile {
  const [collision, { height }] = [resolveCollision(map), geometry.cellSize]
  const isBlocked = (x: number, y: number): boolean => collision.at(x, y) !== 'empty'
  const topOf = (x: number, y: number): number => geometry.boundsOf({ x, y, width: 1, height: 1 }).y
  const figureAt = layer.kind === 'tiles' && figuresOf(map)(layer)
  return (cell, rise) => {
    const { x, y } = cell
    const isTall =
      rise > LEAST_RISE.other * height && (role !== 'floor' || rise > LEAST_RISE.floor * height || isBlocked(x, y))
    if (isTall) return topOf(x, y) + (map.orientation ? height / 2 : height)
    if (map.orientation || role === 'floor' || !figureAt) return FLAT

    // The cap of a wall need not lie above its face in the tileset.
    const capsWall = role === 'fringe' && cellAt(layer.cells, x, y + 1) !== 0 && isBlocked(x, y + 1)
    const figure = figureAt(cell)
    const standsUp = figure && (role === 'fringe' || figure.blocks)
    // A trunk seldom reaches the bottom of its cell.
    return Math.max(capsWall ? topOf(x, y) + height : FLAT, standsUp ? topOf(x, figure.bottom) + height / 2 : FLAT)
  }
}
