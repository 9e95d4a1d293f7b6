import type { Context } from 'konva/lib/Context'
import type { Rect } from '#shared/base/geometry'
import { cellRect } from '#shared/imaging/grid'
import type { TileKey } from '#shared/map/cell'
import { COLLISION_COLORS } from '#shared/map/drawing/collisionPattern'
import type { Tileset } from '#shared/map/model'
import { tileSource, type TileSource } from '#shared/map/tiles'
import { drawableOf, drawBlit, MISSING_COLOR } from '../../canvas/drawBlit'
import { ICON_CELL, pathOfKind } from '../CollisionChoice'
import { boxOf, type SheetLayout } from './layout'

/** What the drawings of a sheet share. */
export interface SheetScene {
  tileset: Tileset
  layout: SheetLayout
  /** The tiles in view. */
  keys: TileKey[]
  /** The size of a screen pixel. */
  pixel: number
}

const SMALLEST_GRID_PIXELS = 5
const HALO = '#000000b3'

export function drawTiles(context: Context, { tileset, layout, keys, pixel }: SheetScene): void {
  if (tileset.image) {
    const source = drawableOf(tileset.image)
    context.imageSmoothingEnabled = pixel > devicePixelRatio
    context.fillStyle = MISSING_COLOR
    if (source) context.drawImage(source, 0, 0)
    else if (source === null) context.fillRect(0, 0, tileset.image.width, tileset.image.height)
    return
  }
  for (const key of keys) {
    const [source, box] = [tileSource(tileset, key), boxOf(layout, key)]
    if (source && box) drawBlit(context, { ...source, transform: fitInto(box, source) })
  }
}

export function drawGrid(context: Context, { layout, keys, pixel }: SheetScene, color: string): void {
  if (Math.min(layout.grid.width, layout.grid.height) < SMALLEST_GRID_PIXELS * pixel) return
  context.beginPath()
  for (const box of keys.flatMap((key) => boxOf(layout, key) ?? [])) context.rect(box.x, box.y, box.width, box.height)
  stroke(context, color, pixel)
}

/** As on the map, blocked is hatched and one-way has a bar on top. `quiet` marks leave the art to be seen. */
export function drawCollision(context: Context, { tileset, layout, keys, pixel }: SheetScene, quiet: boolean): void {
  for (const key of keys) {
    const [kind = 'empty', whole] = [tileset.tiles.get(key)?.collision, boxOf(layout, key)]
    if (kind === 'empty' || !whole) continue
    const side = Math.min(9 * pixel, whole.width / 2.5, whole.height / 2.5)
    const { x, y, width, height } = whole
    const path = pathOfKind(kind)
    if (path) {
      const corner = { x: x + width - side - pixel, y: y + height - side - pixel, width: side, height: side }
      drawShape(context, path, quiet ? corner : whole, COLLISION_COLORS[kind], pixel)
      continue
    }
    context.beginPath()
    if (kind === 'oneWay') context.rect(x + pixel, y + pixel, width - 2 * pixel, quiet ? side / 3 : height / 5)
    else if (quiet) context.rect(x + width - side - pixel, y + height - side - pixel, side, side)
    else hatch(context, whole, pixel)
    const isHatched = kind === 'blocked' && !quiet
    stroke(context, isHatched ? COLLISION_COLORS[kind] : HALO, (isHatched ? 1.5 : 2) * pixel)
    context.fillStyle = COLLISION_COLORS[kind] + (isHatched ? '47' : '')
    context.fill()
  }
}

/** A play sign on each animated tile. */
export function drawAnimationSigns(context: Context, { tileset, layout, keys, pixel }: SheetScene): void {
  context.beginPath()
  for (const key of keys) {
    const box = tileset.tiles.get(key)?.animation && boxOf(layout, key)
    if (!box) continue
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

export function stroke(context: Context, color: string, width: number): void {
  context.strokeStyle = color
  context.lineWidth = width
  context.stroke()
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
  for (const [style, width] of [
    [HALO, 3],
    [color, 1.5],
  ] as const) {
    context.strokeStyle = style
    context.lineWidth = width * pixel
    context.stroke(path)
  }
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
