import type { Context } from 'konva/lib/Context'
import type { Rect } from '#shared/base/geometry'
import type { TileKey } from '#shared/map/cell'
import { MARK_PLACES, markIndexes } from '#shared/map/edits/terrainSets'
import type { Color, TerrainSet } from '#shared/map/model'
import { stroke, type SheetScene } from '../sheet/drawSheet'
import { boxOf } from '../sheet/layout'

type Kind = TerrainSet['kind']

/** How far a mark reaches into its tile, as a fraction of it. */
const DOT_RADIUS: Record<Kind, number> = { corner: 0.32, edge: 0.3, mixed: 0.22 }

/** A dot on each marked corner and edge. The dots of tiles that fit together join into whole ones. */
export function drawTerrainMarks(context: Context, { layout, keys, pixel }: SheetScene, set: TerrainSet): void {
  for (const key of keys) {
    const [marks, box] = [set.tiles.get(key), boxOf(layout, key)]
    if (!marks || !box) continue
    for (const index of markIndexes(set.kind)) {
      const terrain = set.terrains[(marks[index] ?? 0) - 1]
      if (!terrain) continue
      traceMark(context, box, set.kind, index)
      fill(context, terrain.color, '8c')
      stroke(context, '#000000b3', pixel)
    }
  }
}

/** The marks that a press would paint. */
export function drawAim(
  context: Context,
  { layout, pixel }: SheetScene,
  kind: Kind,
  { key, indexes }: { key: TileKey; indexes: number[] },
  color: Color,
): void {
  const box = boxOf(layout, key)
  if (!box) return
  for (const index of indexes) {
    traceMark(context, box, kind, index)
    fill(context, color, '80')
    stroke(context, '#ffffff', 2 * pixel)
  }
}

function traceMark(context: Context, box: Rect, kind: Kind, index: number): void {
  const { x: across, y: down } = MARK_PLACES[index] ?? { x: 0, y: 0 }
  const [x, y] = [box.x + (across * box.width) / 2, box.y + (down * box.height) / 2]
  const inward = Math.atan2(1 - down, 1 - across)
  const spread = index % 2 === 0 ? Math.PI / 2 : Math.PI / 4
  context.beginPath()
  context.moveTo(x, y)
  context.ellipse(
    x,
    y,
    box.width * DOT_RADIUS[kind],
    box.height * DOT_RADIUS[kind],
    0,
    inward - spread,
    inward + spread,
  )
  context.closePath()
}

function fill(context: Context, color: Color, alpha: string): void {
  context.fillStyle = color.slice(0, '#rrggbb'.length) + alpha
  context.fill()
}
