// How an object is drawn when its type has a sprite or a tile.

import { clamp } from 'es-toolkit'
import { minus, plus, type Point, type Rect, type Size } from '../../base/geometry'
import { boundsOf } from '../../imaging/image'
import type { MapGrid } from '../../runtime/mapData'
import { project } from '../../runtime/projection'
import type { ProjectTypes, SpriteArt, TileArt, TypeArt, TypeDefinition } from '../../types/model'
import { typeOf } from '../../types/resolve'
import type { MapObject, MarkerShape, Shape } from '../model'
import type { TileSource } from '../tiles'
import type { Blit } from './blits'
import { compose, placement, transformPoint } from './matrix'
import { groundTransform } from './objectSpace'

export function isMarker(shape: Shape): shape is MarkerShape {
  return shape.kind === 'rectangle' || shape.kind === 'ellipse' || shape.kind === 'point'
}

/** The type that gives an object its looks and its size. A polygon, a text or a picture has its own. */
export function markerTypeOf(object: MapObject, types: ProjectTypes): TypeDefinition | undefined {
  return isMarker(object.shape) ? typeOf(object, types) : undefined
}

export function typeArtOf(object: MapObject, types: ProjectTypes): TypeArt | undefined {
  return markerTypeOf(object, types)?.art
}

/** Whether it has a picture, its own or its type's, rather than only an outline. */
export function isArt(object: MapObject, types: ProjectTypes): boolean {
  const { kind } = object.shape
  return kind === 'tile' || kind === 'sprite' || kind === 'text' || typeArtOf(object, types) !== undefined
}

/** Whether its type's tile only marks it while editing. */
export function isOnlyMarked(object: MapObject, types: ProjectTypes): boolean {
  const art = typeArtOf(object, types)
  return art?.kind === 'tile' && art.leftOutOf === 'game'
}

/** Its own, with that of its type's tile. */
export function opacityOf({ opacity = 1 }: MapObject, art: TypeArt | undefined): number {
  return art?.kind === 'tile' ? opacity * (art.opacity ?? 1) : opacity
}

/** In whole pixels from the top left of a box, so that pixel art stays on its grid. */
export function pivotIn({ width, height }: Size, { pivot = { x: 0, y: 0 } }: TypeDefinition): Point {
  return { x: Math.round(pivot.x * width), y: Math.round(pivot.y * height) }
}

/** The sprite object that looks the same. It stands on the type's pivot, and keeps its box around that. */
export function asSprite(
  grid: MapGrid,
  object: MapObject,
  type: TypeDefinition,
  { file, animation }: SpriteArt,
): MapObject {
  const flipX = isFlipped(object) || undefined
  const { x, y } = pivotIn(object, type)
  const pivot = { x: flipX ? object.width - x : x, y }
  const position = transformPoint(groundTransform(grid, object, { x: 0, y: 0 }), pivot)
  return { ...object, ...position, shape: { kind: 'sprite', file, animation, flipX, pivot } }
}

/** Every graphics card takes a texture of this size. A longer repeat is stretched from it. */
const LONGEST_REPEAT = 4096

/** What a type's tile shows, and the box that this is stretched over, measured from the object's position. */
export function fitTileArt(object: Size, type: TypeDefinition, art: TileArt): TileSource & { box: Rect } {
  const { width, height } = object
  const { image, rect, borders = [0, 0, 0, 0] } = art
  const whole = { x: 0, y: 0, width, height }
  const linedUp = (size: Size, within: Size): Rect => ({
    ...pivotIn({ width: within.width - size.width, height: within.height - size.height }, type),
    width: size.width,
    height: size.height,
  })
  const partAt = (scale: number): Rect => {
    const side = (name: keyof Size): number => clamp(Math.round(object[name] / scale), 1, rect[name])
    const part = linedUp({ width: side('width'), height: side('height') }, rect)
    return { ...part, ...plus(part, rect) }
  }
  const scales = [width / rect.width, height / rect.height]

  // A point has no size, so it takes the tile's.
  switch (hasArea(object) ? art.fit : 'overflow') {
    case undefined:
      return { image, rect, box: whole }
    case 'contain': {
      const scale = Math.min(...scales)
      return { image, rect, box: linedUp({ width: rect.width * scale, height: rect.height * scale }, object) }
    }
    case 'cover':
      return { image, rect: partAt(Math.max(...scales)), box: whole }
    case 'crop':
      return { image, rect: partAt(1), box: linedUp(partAt(1), object) }
    case 'overflow':
      return { image, rect, box: linedUp(rect, object) }
    case 'repeat': {
      const side = (length: number): number => clamp(Math.round(length), 1, LONGEST_REPEAT)
      const size = { width: side(width), height: side(height) }
      return { image: { ...image, ...size, nineSlice: { ...size, rect, borders } }, rect: boundsOf(size), box: whole }
    }
  }
}

export function hasArea({ width, height }: Size): boolean {
  return width > 0 && height > 0
}

/** Its box cannot lie on the ground as an isometric map's marker does, so there it hangs by its middle. */
export function tileArtAnchor({ orientation }: MapGrid, { width }: Size): Point {
  return { x: orientation === 'isometric' ? width / 2 : 0, y: 0 }
}

export function tileArtBlit(grid: MapGrid, object: MapObject, type: TypeDefinition, art: TileArt): Blit {
  const { image, rect, box } = fitTileArt(object, type, art)
  const [{ x, y }, { width, height }] = [minus(box, tileArtAnchor(grid, object)), box]
  const [across, down] = [width / rect.width, height / rect.height]
  const [scaleX, left] = isFlipped(object) ? [-across, x + width] : [across, x]
  const upright = placement(project(grid, object), object.rotation)
  return { image, rect, transform: compose(upright, [scaleX, 0, 0, down, left, y]) }
}

export function isFlipped({ shape }: MapObject): boolean {
  return isMarker(shape) && shape.flipX === true
}
