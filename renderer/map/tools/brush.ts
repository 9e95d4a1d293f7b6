import { Brush } from 'lucide-react'
import { paintStamp } from '#shared/map/edits/paint'
import { stampOrigin } from '#shared/map/edits/stamps'
import { currentLayer, currentStamp } from '../view'
import { cellUnder } from './aim'
import type { Tool } from './tool'

export const brush: Tool = {
  id: 'brush',
  label: 'map.brush',
  icon: Brush,
  keys: ['B'],
  press(tab, pointer) {
    const [layer, stamp] = [currentLayer(tab), currentStamp(tab)]
    if (layer && stamp)
      tab.edit((map) => paintStamp(map, layer.id, stamp, [stampOrigin(stamp, cellUnder(tab, pointer))]))
    return undefined
  },
}
