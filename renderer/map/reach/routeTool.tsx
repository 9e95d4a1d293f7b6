import { Route } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import type { WorldPointer } from '../../canvas/drag'
import { useTabValue } from '../../documents/editor'
import type { Landmark } from '../../reach/findings'
import { showLandmark, landmarkAt } from '../../reach/landmarks'
import { changeReachView, currentProof, speedOf } from '../../reach/view'
import { Segmented } from '../../ui/Segmented'
import { ownRoomOf } from '../playable'
import type { Tool } from '../tool'
import type { MapProps, MapTab } from '../view'
import { ROUTE_TOOL_ID, viewerOf } from './view'

const SPEEDS = ['1', '2', '4', '8']

/** A click plays the route to a mark, a goal, an item or a surface. One on none of them stops it. */
export const routeTool: Tool = {
  id: ROUTE_TOOL_ID,
  label: 'reach.routeTool',
  icon: Route,
  keys: ['Shift+W'],
  hidesTransforms: true,
  cursor: (tab, pointer) => (pointer && landmarkUnder(tab, pointer) ? 'pointer' : 'default'),
  Options: SpeedPicker,

  press(tab, pointer) {
    const [proof, landmark] = [currentProof(tab), landmarkUnder(tab, pointer)]
    if (pointer.button === 'left' && proof && landmark) showLandmark(viewerOf(tab), proof, landmark)
    return undefined
  },
}

function landmarkUnder(tab: MapTab, pointer: WorldPointer): Landmark | undefined {
  const proof = currentProof(tab)
  return proof && landmarkAt(proof, ownRoomOf(tab), pointer, pointer.zoom)
}

export function SpeedPicker({ tab }: MapProps): JSX.Element {
  return (
    <Segmented
      label={t('reach.speed')}
      value={String(useTabValue(tab, speedOf))}
      options={SPEEDS.map((value) => ({ value, label: `${value}×` }))}
      onChange={(value) => changeReachView(tab, { speed: Number(value) })}
    />
  )
}
