import { Brush } from 'lucide-react'
import { chunkCount } from '#shared/map/chunks'
import { lineCells } from '#shared/map/edits/regions'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { paintingTool, stampAlong } from './paintingTool'
import { freehand } from './strokes'
import type { Tool } from './tool'

export const brush: Tool = {
  id: 'brush',
  label: 'map.brush',
  icon: Brush,
  keys: ['B'],
  separated: true,
  hint: (tab) => (isBlank(tab.content) ? t('map.blankHint') : undefined),
  ...paintingTool((paint) => (map, from, to) => stampAlong(map, paint, lineCells(from, to)), freehand),
}

function isBlank({ layers, collision }: GameMap): boolean {
  return chunkCount(collision) === 0 && layers.every((layer) => layer.kind === 'tiles' && chunkCount(layer.cells) === 0)
}
