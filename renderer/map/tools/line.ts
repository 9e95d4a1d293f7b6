import { Slash } from 'lucide-react'
import type { Point, Size } from '#shared/base/geometry'
import { lineCells } from '#shared/map/edits/regions'
import type { Paint } from './paint'
import { paintingTool, stampAlong } from './paintingTool'
import { stretched, type Stroke } from './strokes'
import type { Tool } from './tool'

export const line: Tool = {
  id: 'line',
  label: 'map.line',
  icon: Slash,
  keys: ['L'],
  ...paintingTool(lineStroke, stretched),
}

function lineStroke(paint: Paint): Stroke {
  return (map, from, to, { shift }) => {
    const cells = lineCells(from, shift ? straightened(from, to) : to)
    return stampAlong(map, paint, paint.isRandom ? cells : spacedOut(cells, paint.stamp))
  }
}

/** The nearest end that makes the line level, upright or diagonal. */
function straightened(from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y]
  const length = Math.max(Math.abs(dx), Math.abs(dy))
  const step = (along: number): number => Math.round(along / (length || 1)) * length
  return { x: from.x + step(dx), y: from.y + step(dy) }
}

/** Keeps the cells where a stamp clears the one before. */
function spacedOut(cells: Point[], { width, height }: Size): Point[] {
  const kept: Point[] = []
  for (const cell of cells) {
    const last = kept.at(-1)
    if (!last || Math.abs(cell.x - last.x) >= width || Math.abs(cell.y - last.y) >= height) kept.push(cell)
  }
  return kept
}
