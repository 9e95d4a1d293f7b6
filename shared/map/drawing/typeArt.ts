// How an object is drawn when its type has a sprite or a tile.

import { minus, type Point, type Rect, type Size } from '../../base/geometry'
import type { MapGrid } from '../../runtime/mapData'
import { project } from '../../runtime/projection'
import type { ProjectTypes, SpriteArt, TileArt, TypeArt, TypeDefinition } from '../../types/model'
import { typeOf } from '../../types/resolve'
import type { MapObject, MarkerShape, Shape } from '../model'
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

/** What a type's tile covers, measured from the object's position. A point has no size, so it takes the tile's. */
export function tileArtBox(object: MapObject, type: TypeDefinition, { rect, editorOnly }: TileArt): Rect {
  const { width, height } = object
  const hasArea = width > 0 && height > 0
  if (hasArea && !editorOnly) return { x: 0, y: 0, width, height }
  const scale = hasArea ? Math.min(width / rect.width, height / rect.height) : 1
  const size = { width: rect.width * scale, height: rect.height * scale }
  return { ...pivotIn({ width: width - size.width, height: height - size.height }, type), ...size }
}

/** Its box cannot lie on the ground as an isometric map's marker does, so there it hangs by its middle. */
export function tileArtAnchor({ orientation }: MapGrid, { width }: Size): Point {
  return { x: orientation === 'isometric' ? width / 2 : 0, y: 0 }
}

export function tileArtBlit(grid: MapGrid, object: MapObject, type: TypeDefinition, art: TileArt): Blit {
  const { image, rect } = art
  const box = tileArtBox(object, type, art)
  const [{ x, y }, { width, height }] = [minus(box, tileArtAnchor(grid, object)), box]
  const [across, down] = [width / rect.width, height / rect.height]
  const [scaleX, left] = isFlipped(object) ? [-across, x + width] : [across, x]
  const upright = placement(project(grid, object), object.rotation)
  return { image, rect, transform: compose(upright, [scaleX, 0, 0, down, left, y]) }
}

export function isFlipped({ shape }: MapObject): boolean {
  return isMarker(shape) && shape.flipX === true
}
