import { useEffect, useState, type JSX } from 'react'
import { Rect as KonvaRect, Line } from 'react-konva'
import type { Point } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { boxAt, tileMapOf } from '#shared/playtest/collision'
import { routeTo } from '#shared/playtest/reach/reach'
import { RoutePlayer } from '#shared/playtest/route'
import { Body } from '#shared/runtime/index'
import { showStatus } from '../../notices/notices'
import { useThemeColors } from '../../ui/theme'
import { bringIntoView, isOnScreen } from '../camera'
import { CASING } from '../canvas/Badge'
import type { MapTab } from '../view'
import { reachView, type Replay } from './view'

/** The trail has a point for each so much of the route. */
const TRAIL_MS = 16
/** A window that was hidden takes the route up where it left it. */
const LONGEST_FRAME_MS = 250

const LINE = { strokeScaleEnabled: false, lineJoin: 'round' } as const

/** Plays a route on a real `Body`, as a game would. */
export function RouteView({ tab, replay }: { tab: MapTab; replay: Replay }): JSX.Element | null {
  const { accent } = useThemeColors()
  const [trail, setTrail] = useState<Point[]>([])
  useEffect(() => play(tab, replay, setTrail), [tab, replay])
  const feet = trail.at(-1)
  if (!feet) return null
  const points = trail.flatMap(({ x, y }) => [x, y - replay.reach.body.height / 2])
  return (
    <>
      <Line points={points} stroke={CASING} strokeWidth={4} opacity={0.6} {...LINE} />
      <Line points={points} stroke="white" strokeWidth={1.5} {...LINE} />
      <KonvaRect {...boxAt(feet, replay.reach.body)} fill={`${accent}cc`} stroke="white" strokeWidth={1.5} {...LINE} />
    </>
  )
}

/** Returns the function that stops it. */
function play(tab: MapTab, { reach, destination }: Replay, show: (trail: Point[]) => void): () => void {
  const body = new Body(tileMapOf(tab.content), { ...reach.body, ...reach.spawn })
  const player = new RoutePlayer(body, routeTo(reach, destination))
  const trail = [reach.spawn]
  let lastMs = performance.now()
  bringIntoView(tab, reach.spawn)

  let request = requestAnimationFrame(function advance() {
    const nowMs = performance.now()
    const wasInView = isOnScreen(tab, body)
    const deltaMs = Math.min(nowMs - lastMs, LONGEST_FRAME_MS) * reachView(tab).getState().speed
    lastMs = nowMs
    for (let leftMs = deltaMs; leftMs > 0 && player.step; leftMs -= TRAIL_MS) {
      player.advance(Math.min(leftMs, TRAIL_MS))
      trail.push({ x: body.x, y: body.y })
    }
    // Someone who has panned away to look at something else is left there.
    if (wasInView) bringIntoView(tab, body)
    show([...trail])
    if (player.step) request = requestAnimationFrame(advance)
    else showStatus(t('reach.played', { x: Math.round(body.x), y: Math.round(body.y) }))
  })
  return () => cancelAnimationFrame(request)
}
