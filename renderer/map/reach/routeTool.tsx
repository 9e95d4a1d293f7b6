import { Route } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { contains, type Point } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import type { FloorSpan, GoalReach } from '#shared/playtest/reach/reach'
import { Segmented } from '../../ui/Segmented'
import type { Tool } from '../tool'
import type { MapProps, MapTab } from '../view'
import { surfaceAt } from './surfaceLines'
import { currentReach, reachView, ROUTE_TOOL_ID, showDestination } from './view'

const SPEEDS = ['1', '2', '4', '8']

/** A click plays the route to a surface or a goal. One on neither stops it. */
export const routeTool: Tool = {
  id: ROUTE_TOOL_ID,
  label: 'reach.routeTool',
  icon: Route,
  keys: ['Shift+W'],
  hidesTransforms: true,
  cursor: (tab, pointer) => (pointer && destinationAt(tab, pointer) ? 'pointer' : 'default'),
  Options: SpeedPicker,

  press(tab, pointer) {
    if (pointer.button !== 'left') return undefined
    const [reach, destination] = [currentReach(tab), destinationAt(tab, pointer)]
    if (reach && destination) showDestination(tab, reach, destination)
    return undefined
  },
}

function destinationAt(tab: MapTab, point: Point): FloorSpan | GoalReach | undefined {
  const reach = currentReach(tab)
  if (!reach) return undefined
  // A goal that is not reached may cover the very surfaces that tell why.
  const goal = reach.goals.find(({ area, reached }) => reached && contains(area, point))
  return goal ?? surfaceAt(tab.content, reach, point)
}

function SpeedPicker({ tab }: MapProps): JSX.Element {
  const speed = useStore(reachView(tab), (view) => view.speed)
  return (
    <Segmented
      label={t('reach.speed')}
      value={String(speed)}
      options={SPEEDS.map((value) => ({ value, label: `${value}×` }))}
      onChange={(value) => reachView(tab).setState({ speed: Number(value) })}
    />
  )
}
