import { Brush } from 'lucide-react'
import { lineCells } from '#shared/map/edits/regions'
import { paintingTool, stampAlong } from './paintingTool'
import { freehand } from './strokes'
import type { Tool } from './tool'

export const brush: Tool = {
  id: 'brush',
  label: 'map.brush',
  icon: Brush,
  keys: ['B'],
  separated: true,
  ...paintingTool((paint) => (map, from, to) => stampAlong(map, paint, lineCells(from, to)), freehand),
}
