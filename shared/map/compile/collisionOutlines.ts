import { boundsOfPoints, cornersOf, type Point, type Rect, type Size } from '../../base/geometry'
import { kindOfPart, partOf, type RectRole } from '../cellParts'
import { isOneWay, wholeKindOf } from '../collisionKinds'
import { objectBlit, objectBox } from '../drawing/blits'
import { placement, transformPoint, type Matrix } from '../drawing/matrix'
import { groundTransform } from '../drawing/objectSpace'
import { ellipseIn, isPath } from '../drawing/outlines'
import type { CollisionKind, GameMap, MapObject, Shape, Tile } from '../model'
import { tileOf } from '../tiles'
import { bakeOutlines, type CollisionOutline } from './bakeOutlines'

/** One that is not closed is a line. */
export type ShapeOutline = Omit<CollisionOutline, 'role'>

const ELLIPSE_SIDES = 32

export function hasOutline({ shape }: MapObject): boolean {
  return shape.kind !== 'point' && shape.kind !== 'text' && (shape.kind !== 'sprite' || shape.pivot !== undefined)
}

/** An object's edge in its layer's pixels, given its `objectBox`. Points and text have none. */
export function edgeOf(object: MapObject, box: Rect): ShapeOutline | undefined {
  const outline = { points: pointsOf(object.shape, box), closed: object.shape.kind !== 'polyline' }
  return outline.points.length === 0 ? undefined : transformed(outline, placement(object, object.rotation))
}

export function hasEdge({ shape }: Pick<MapObject, 'shape'>, box: Rect): boolean {
  if (isPath(shape)) return shape.points.length > 0
  return shape.kind !== 'point' && shape.kind !== 'text' && (box.width !== 0 || box.height !== 0)
}

function pointsOf(shape: Shape, box: Rect): Point[] {
  if (isPath(shape)) return shape.points
  if (!hasEdge({ shape }, box)) return []
  return shape.kind === 'ellipse' ? ellipseIn(box, ELLIPSE_SIDES) : cornersOf(box)
}

export function transformed<Outline extends ShapeOutline>(outline: Outline, matrix: Matrix): Outline {
  return { ...outline, points: outline.points.map((point) => transformPoint(matrix, point)) }
}

/** What an object gives the map's collision, in its layer's pixels. */
export function outlinesOfObject(map: GameMap, object: MapObject): CollisionOutline[] {
  const { collision, shape } = object
  if (object.collidesAs) return outlinesOfObject(map, object.collidesAs)
  if (!collision || !hasOutline(object)) return []
  if (shape.kind !== 'tile') {
    const own = edgeOf({ ...object, x: 0, y: 0, rotation: 0 }, objectBox(map, object))
    const edge = own && transformed(own, groundTransform(map, object, { x: 0, y: 0 }))
    return edge && collision !== 'tile' ? [{ ...edge, role: collision === 'ladder' ? 'ladderTop' : collision }] : []
  }
  const [blit, tile = {}] = [objectBlit(map, object), tileOf(map, shape.cell)]
  const mark = tile.collision ?? 'empty'
  if (!blit || (collision === 'tile' && mark === 'empty')) return []
  const role = collision === 'tile' ? roleOf(mark) : collision
  if (map.orientation) {
    // It stands upright, on the diamond that is as wide as it is.
    const side = (objectBox(map, object).width * map.tileHeight) / map.tileWidth
    return [
      { role, closed: true, points: cornersOf({ x: object.x - side, y: object.y - side, width: side, height: side }) },
    ]
  }
  const drawn = mark === 'empty' ? shapesOf(tile, blit.rect) : outlinesOfTile(tile, blit.rect)
  return (drawn.length > 0 ? drawn : [outlineOfMark('blocked', blit.rect)]).map((outline) => ({
    ...transformed(outline, blit.transform),
    role,
  }))
}

/** A marked tile's shapes or, once its mark is no longer what they give, that mark. In the tile's own pixels. */
export function outlinesOfTile(tile: Tile, size: Size): CollisionOutline[] {
  const mark = tile.collision ?? 'empty'
  if (!collidesAsDrawn(tile, size)) return [outlineOfMark(mark, size)]
  return shapesOf(tile, size).map((outline) => ({ ...outline, role: roleOf(mark) }))
}

export function collidesAsDrawn(tile: Tile, size: Size): boolean {
  const role = roleOf(tile.collision ?? 'empty')
  return role !== 'ladder' && role !== 'ladderTop' && markOfShapes(tile, size, role) === tile.collision
}

export function roleOf(mark: CollisionKind): CollisionOutline['role'] {
  const [part, whole] = [partOf(mark), wholeKindOf(mark)]
  if (part && isOneWay(part)) return 'oneWay'
  return whole === 'hazard' || whole === 'ladder' || whole === 'ladderTop' ? whole : 'blocked'
}

/** A mark on a tile of this size. */
export function outlineOfMark(mark: CollisionKind, { width, height }: Size): CollisionOutline {
  const part = partOf(mark)
  const [left, top, right, bottom] = part && 'rect' in part ? part.rect : [0, 0, 1, 1]
  const [leftTop, rightTop] = part && 'floor' in part ? [1 - part.floor[0], 1 - part.floor[1]] : [top, top]
  const corners = [
    { x: left, y: leftTop },
    { x: right, y: rightTop },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ]
  return { role: roleOf(mark), closed: true, points: corners.map(({ x, y }) => ({ x: x * width, y: y * height })) }
}

/** A tile's shapes. They are drawn by hand, so a corner that nearly meets the tile's edge is put on it. */
export function shapesOf({ shapes = [] }: Tile, { width, height }: Size): ShapeOutline[] {
  const settle = (pixels: number, side: number): number => {
    const slip = Math.max(1, side / 32)
    const isNear = (edge: number): boolean => !Number.isInteger(pixels) && Math.abs(pixels - edge) < slip
    return isNear(0) ? 0 : isNear(side) ? side : pixels
  }
  return shapes.flatMap((shape) => {
    const edge = edgeOf(shape, { ...shape, x: 0, y: 0 })
    return edge
      ? { ...edge, points: edge.points.map(({ x, y }) => ({ x: settle(x, width), y: settle(y, height) })) }
      : []
  })
}

/** The one part that stands for a tile's shapes, as if the tile were a cell. */
export function markOfShapes(tile: Tile, size: Size, role: RectRole): CollisionKind {
  const cut = (value: number, side: number): number => Math.min(Math.max(value, 0), side)
  const outlines = shapesOf(tile, size).map(({ points, closed }) => ({
    role,
    closed,
    points: points.map(({ x, y }) => ({ x: cut(x, size.width), y: cut(y, size.height) })),
  }))
  const [kind = 'empty'] = bakeOutlines(outlines, size, { x: 0, y: 0, width: 1, height: 1 })
  const part = partOf(kind)
  if (part?.role !== 'oneWay') return kind
  // Its underside is its floor once the tile is turned over.
  const box = boundsOfPoints(outlines.flatMap(({ points }) => points))
  const bottom = (box.y + Math.max(box.height, 1)) / size.height
  return kindOfPart({ role: part.role, rect: [part.rect[0], part.rect[1], part.rect[2], bottom] })
}
