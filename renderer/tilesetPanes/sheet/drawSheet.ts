import type { Context } from 'konva/lib/Context'
import type { Rect } from '#shared/base/geometry'
import { cellRect } from '#shared/imaging/grid'
import type { TileKey } from '#shared/map/cell'
import { colorOfKind } from '#shared/map/drawing/collisionPattern'
import type { Matrix } from '#shared/map/drawing/matrix'
import { MARK_PLACES, markIndexes } from '#shared/map/edits/terrainSets'
import type { Color, TerrainSet, Tileset } from '#shared/map/model'
import { tileSource, type TileSource } from '#shared/map/tiles'
import type { ProjectTypes } from '#shared/types/model'
import { typeOf } from '#shared/types/resolve'
import { drawableOf, drawBlit, MISSING_COLOR } from '../../canvas/drawBlit'
import { drawTypeBadge } from '../../canvas/TypeBadge'
import { ICON_CELL, pathOfKind } from '../CollisionChoice'
import { boxOf, markSpace, type SheetLayout } from './layout'

/** What the drawings of a sheet share. */
export interface SheetScene {
  tileset: Tileset
  layout: SheetLayout
  /** The tiles in view. */
  boxes: { key: TileKey; box: Rect }[]
  /** The size of a screen pixel. */
  pixel: number
}

const SMALLEST_GRID_PIXELS = 5
const HALO = '#000000b3'

export function drawTiles(context: Context, { tileset, boxes, pixel }: SheetScene): void {
  if (tileset.image) {
    const source = drawableOf(tileset.image)
    context.imageSmoothingEnabled = pixel > devicePixelRatio
    context.fillStyle = MISSING_COLOR
    if (source) context.drawImage(source, 0, 0)
    else if (source === null) context.fillRect(0, 0, tileset.image.width, tileset.image.height)
    return
  }
  for (const { key, box } of boxes) {
    const source = tileSource(tileset, key)
    if (source) drawBlit(context, { ...source, transform: fitInto(box, source) })
  }
}

export function drawGrid(context: Context, { layout, boxes, pixel }: SheetScene, color: string): void {
  if (Math.min(layout.grid.width, layout.grid.height) < SMALLEST_GRID_PIXELS * pixel) return
  context.beginPath()
  for (const { box } of boxes) context.rect(box.x, box.y, box.width, box.height)
  stroke(context, color, pixel)
}

/** As on the map, blocked is hatched and one-way has a bar on top. `quiet` marks leave the art to be seen. */
export function drawCollision(context: Context, { tileset, boxes, pixel }: SheetScene, quiet: boolean): void {
  for (const { key, box: whole } of boxes) {
    const kind = tileset.tiles.get(key)?.collision ?? 'empty'
    if (kind === 'empty') continue
    const side = Math.min(9 * pixel, whole.width / 2.5, whole.height / 2.5)
    const { x, y, width, height } = whole
    const path = pathOfKind(kind)
    if (path) {
      const corner = { x: x + width - side - pixel, y: y + height - side - pixel, width: side, height: side }
      drawShape(context, path, quiet ? corner : whole, colorOfKind(kind), pixel)
      continue
    }
    context.beginPath()
    if (kind === 'oneWay') context.rect(x + pixel, y + pixel, width - 2 * pixel, quiet ? side / 3 : height / 5)
    else if (quiet) context.rect(x + width - side - pixel, y + height - side - pixel, side, side)
    else hatch(context, whole, pixel)
    const isHatched = kind === 'blocked' && !quiet
    stroke(context, isHatched ? colorOfKind(kind) : HALO, (isHatched ? 1.5 : 2) * pixel)
    context.fillStyle = colorOfKind(kind) + (isHatched ? '47' : '')
    context.fill()
  }
}

/** A play sign on each animated tile. */
export function drawAnimationSigns(context: Context, { tileset, boxes, pixel }: SheetScene): void {
  context.beginPath()
  for (const { key, box } of boxes) {
    if (!tileset.tiles.get(key)?.animation) continue
    const side = Math.min(9 * pixel, box.width / 2.5)
    const [left, bottom] = [box.x + 2 * pixel, box.y + box.height - 2 * pixel]
    context.moveTo(left, bottom)
    context.lineTo(left, bottom - side)
    context.lineTo(left + side, bottom - side / 2)
    context.closePath()
  }
  stroke(context, HALO, 2 * pixel)
  context.fillStyle = '#ffffff'
  context.fill()
}

/** A badge in the top corner of each tile whose type is defined. */
export function drawTypes(context: Context, { tileset, boxes, pixel }: SheetScene, types: ProjectTypes): void {
  for (const { key, box } of boxes) {
    const type = typeOf(tileset.tiles.get(key) ?? {}, types)
    const side = Math.min(14 * pixel, box.width / 2, box.height / 2)
    if (type)
      drawTypeBadge(context._context, type, { x: box.x + side / 2 + 2 * pixel, y: box.y + side / 2 + 2 * pixel }, side)
  }
}

/** Tints the tiles, with one outline round those that touch. */
export function drawSelection(context: Context, { layout, pixel }: SheetScene, keys: TileKey[], color: string): void {
  const chosen = new Set<TileKey | undefined>(keys)
  const { spacing } = layout.grid
  context.fillStyle = `${color}20`
  context.beginPath()
  for (const place of keys.flatMap((key) => layout.placeOf(key) ?? [])) {
    const box = cellRect(layout.grid, place.x, place.y)
    const [left, top] = [box.x - spacing.x / 2, box.y - spacing.y / 2]
    const [right, bottom] = [left + box.width + spacing.x, top + box.height + spacing.y]
    const isOpen = (x: number, y: number): boolean => !chosen.has(layout.keyAt({ x: place.x + x, y: place.y + y }))
    context.fillRect(left, top, right - left, bottom - top)
    if (isOpen(0, -1)) line(context, left, top, right, top)
    if (isOpen(0, 1)) line(context, left, bottom, right, bottom)
    if (isOpen(-1, 0)) line(context, left, top, left, bottom)
    if (isOpen(1, 0)) line(context, right, top, right, bottom)
  }
  context.lineCap = 'square'
  stroke(context, HALO, 4 * pixel)
  stroke(context, color, 2 * pixel)
}

function stroke(context: Context, color: string, width: number, path?: Path2D): void {
  context.strokeStyle = color
  context.lineWidth = width
  context.stroke(path)
}

function drawShape(context: Context, svgPath: string, box: Rect, color: string, pixel: number): void {
  const onBox = new DOMMatrix()
    .translate(box.x, box.y)
    .scale(box.width / ICON_CELL.width, box.height / ICON_CELL.height)
    .translate(-ICON_CELL.x, -ICON_CELL.y)
  const path = new Path2D()
  path.addPath(new Path2D(svgPath), onBox)
  context.fillStyle = `${color}66`
  context.fill(path)
  context.lineJoin = 'round'
  stroke(context, HALO, 3 * pixel, path)
  stroke(context, color, 1.5 * pixel, path)
}

function hatch(context: Context, { x, y, width, height }: Rect, pixel: number): void {
  context.rect(x + pixel, y + pixel, width - 2 * pixel, height - 2 * pixel)
  for (const part of [1 / 2, 1]) line(context, x, y + height * part, x + width * part, y)
  line(context, x + width / 2, y + height, x + width, y + height / 2)
}

function line(context: Context, fromX: number, fromY: number, toX: number, toY: number): void {
  context.moveTo(fromX, fromY)
  context.lineTo(toX, toY)
}

function fitInto(box: Rect, { rect: { width, height } }: TileSource): [number, 0, 0, number, number, number] {
  const fit = box.width / Math.max(width, height)
  const scale = fit >= 1 ? Math.floor(fit) : fit
  return [scale, 0, 0, scale, box.x + (box.width - width * scale) / 2, box.y + (box.height - height * scale) / 2]
}

type Kind = TerrainSet['kind']

/** Some corners and edges of one tile. */
export type Marks = { key: TileKey; indexes: number[] }

/** How far a mark reaches into its tile, as a fraction of it. */
const DOT_RADIUS: Record<Kind, number> = { corner: 0.32, edge: 0.3, mixed: 0.22 }

/** A dot on each marked corner and edge. The dots of tiles that fit together join into whole ones. */
export function drawTerrainMarks(context: Context, { layout, boxes, pixel }: SheetScene, set: TerrainSet): void {
  for (const { key, box } of boxes) {
    const marks = set.tiles.get(key)
    if (!marks) continue
    for (const index of markIndexes(set.kind)) {
      const terrain = set.terrains[(marks[index] ?? 0) - 1]
      if (!terrain) continue
      traceMark(context, markSpace(layout, box), set.kind, index)
      fill(context, terrain.color, '8c')
      stroke(context, HALO, pixel)
    }
  }
}

/** The marks that a press would paint. */
export function drawAim(context: Context, { layout, pixel }: SheetScene, kind: Kind, aim: Marks, color: Color): void {
  const box = boxOf(layout, aim.key)
  if (!box) return
  for (const index of aim.indexes) {
    traceMark(context, markSpace(layout, box), kind, index)
    fill(context, color, '80')
    stroke(context, '#ffffff', 2 * pixel)
  }
}

function traceMark(context: Context, space: Matrix, kind: Kind, index: number): void {
  const { x: across, y: down } = MARK_PLACES[index] ?? { x: 0, y: 0 }
  const [x, y] = [across / 2, down / 2]
  const inward = Math.atan2(1 - down, 1 - across)
  const radius = DOT_RADIUS[kind]
  const spread = index % 2 === 0 ? Math.PI / 2 : Math.PI / 4
  context.save()
  context.transform(...space)
  context.beginPath()
  context.moveTo(x, y)
  context.arc(x, y, radius, inward - spread, inward + spread)
  context.closePath()
  context.restore()
}

function fill(context: Context, color: Color, alpha: string): void {
  context.fillStyle = color.slice(0, '#rrggbb'.length) + alpha
  context.fill()
}
