import { t } from '../../messages/translate'
import { routeDurationMs } from '../route'
import { type Destination, type GoalReach, innerSurfaces, type Reach, routeTo, type Surface } from './reach'

export function describeReach(reach: Reach): string {
  const surfaces = innerSurfaces(reach)
  const reached = surfaces.filter(({ verdict }) => verdict !== 'noRoute').length
  return t('reach.summary', { reached, count: surfaces.length })
}

export function describeSurface(reach: Reach, surface: Surface): string {
  const { row, fromColumn, toColumn, verdict, isRoof } = surface
  const place = t('reach.surface', { row, fromColumn, toColumn, count: toColumn - fromColumn + 1 })
  return t(`reach.says_${isRoof ? 'roof' : verdict}`, { place, seconds: secondsTo(reach, surface) })
}

export function describeGoal(reach: Reach, goal: GoalReach): string {
  const { name, area, reached } = goal
  const middle = { x: Math.round(area.x + area.width / 2), y: Math.round(area.y + area.height / 2) }
  const place = name ? t('reach.namedGoal', { name }) : t('reach.goalAt', middle)
  return t(reached ? 'reach.says_reachable' : 'reach.says_noRoute', { place, seconds: secondsTo(reach, goal) })
}

function secondsTo(reach: Reach, destination: Destination): string {
  return (routeDurationMs(routeTo(reach, destination)) / 1000).toFixed(1)
}
