import { describeGoal, describeSurface } from '#shared/playtest/reach/describe'
import type { GoalReach, Reach, Surface } from '#shared/playtest/reach/reach'
import { showStatus } from '../../notices/notices'
import { bringIntoView } from '../canvas/lookAt'
import { inPixels, type MapTab } from '../view'
import { reachView } from './view'

/** Says its verdict, and plays the route to it or, without one, shows where it is. */
export function visit(tab: MapTab, reach: Reach, destination: Surface | GoalReach): void {
  const isGoal = 'area' in destination
  const hasRoute = destination.lastSegment !== undefined
  showStatus(isGoal ? describeGoal(reach, destination) : describeSurface(reach, destination))
  reachView(tab).setState({ watch: hasRoute ? { reach, destination } : undefined })
  if (hasRoute) return
  bringIntoView(
    tab,
    isGoal
      ? destination.area
      : inPixels(tab.content, { x: destination.fromColumn, y: destination.row, width: 1, height: 1 }),
  )
}
