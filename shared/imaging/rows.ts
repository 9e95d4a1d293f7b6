import type { Rect } from '../base/geometry'

/**
 * Rows from top to bottom, each from left to right. A rectangle joins a row if it overlaps the row's topmost rectangle
 * by half the height of the shorter one.
 */
export function inRows<Item extends Rect>(rects: Item[]): Item[][] {
  const rows: [Item, ...Item[]][] = []
  for (const rect of rects.toSorted((a, b) => a.y - b.y || a.x - b.x)) {
    const row = rows.at(-1)
    if (row && row[0].y + row[0].height - rect.y >= Math.min(row[0].height, rect.height) / 2) row.push(rect)
    else rows.push([rect])
  }
  return rows.map((row) => row.sort((a, b) => a.x - b.x))
}

export function inColumns<Item extends Rect>(rects: Item[]): Item[][] {
  const turned = rects.map((rect) => ({ x: rect.y, y: rect.x, width: rect.height, height: rect.width, rect }))
  return inRows(turned).map((column) => column.map(({ rect }) => rect))
}
