import { clamp } from 'es-toolkit'
import type { Context } from 'konva/lib/Context'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import type { Point } from '#shared/base/geometry'
import { geometryOf } from '#shared/map/gridGeometry'
import { VERDICTS, type Reach } from '#shared/playtest/reach/reach'
import { useTabValue } from '../../documents/editor'
import { Badge, CASING, VERDICT_STYLES } from '../canvas/Badge'
import type { SceneProps } from '../tool'
import { groundLine, surfacesIn } from './surfaceLines'
import { currentReach, useShowsReach } from './view'

const MOST_CROSSES = 12

/** Draws nothing between an edit and its answer. */
export function ReachOverlay(scene: SceneProps): JSX.Element | null {
  const { tab, zoom } = scene
  const isShown = useShowsReach(tab)
  const reach = useTabValue(tab, currentReach)
  if (!isShown || !reach) return null
  // The document, rather than what a brush is previewing, is what was searched.
  const searched = { ...scene, map: tab.content }
  return (
    <>
      <Shape sceneFunc={(context) => (reach.body.topDown ? drawFloors : drawGround)(context, searched, reach)} />
      {crossesOf(searched, reach).map((at, index) => (
        <Badge key={index} at={at} isGood={false} zoom={zoom} />
      ))}
      {reach.goals.map(({ id, area, reached }) => (
        <Badge key={id} at={{ x: area.x + area.width, y: area.y + area.height / 2 }} isGood={reached} zoom={zoom} />
      ))}
    </>
  )
}

function drawGround(context: Context, { map, zoom, visible }: SceneProps, reach: Reach): void {
  const cellPixels = geometryOf(map).cellSize.height * zoom
  const width = clamp(Math.round(cellPixels / 6), cellPixels < 4 ? 1 : 2, 4) / zoom
  const shown = surfacesIn(map, reach, visible)
  for (const verdict of VERDICTS) {
    const lines = shown
      .filter(({ surface }) => surface.verdict === verdict)
      .map(({ surface, from, to }) => groundLine(map, surface.row, from, to, zoom))
    trace(context, lines)
    stroke(context, CASING, width + 2 / zoom, [])
    stroke(context, VERDICT_STYLES[verdict].color, width, VERDICT_STYLES[verdict].dash)
  }
}

/** A faint wash, with the verdict's line through each row wherever the floor is not simply reachable. */
function drawFloors(context: Context, { map, zoom, visible }: SceneProps, reach: Reach): void {
  const geometry = geometryOf(map)
  const shown = surfacesIn(map, reach, visible)
  for (const verdict of VERDICTS) {
    const { color, dash } = VERDICT_STYLES[verdict]
    const rows = shown
      .filter(({ surface }) => surface.verdict === verdict)
      .map(({ surface, from, to }) => ({ x: from, y: surface.row, width: to - from + 1, height: 1 }))
    const outlines = rows.map((row) => geometry.outlineOf(row))
    trace(context, outlines)
    context.fillStyle = `${color}40`
    context.fill()
    if (dash.length === 0 || geometry.cellSize.height * zoom < 6) continue
    const middles = rows.map(({ x, y, width }) =>
      [x, x + width].map((end) => geometry.toPixels({ x: end, y: y + 0.5 })),
    )
    trace(context, middles)
    stroke(context, color, 2 / zoom, dash)
  }
}

function trace(context: Context, lines: Point[][]): void {
  context.beginPath()
  for (const line of lines)
    line.forEach(({ x, y }, index) => (index === 0 ? context.moveTo(x, y) : context.lineTo(x, y)))
}

function stroke(context: Context, color: string, width: number, dash: number[]): void {
  context.strokeStyle = color
  context.lineWidth = width
  context.lineJoin = 'round'
  context.setLineDash(dash.map((length) => length * width))
  context.stroke()
}

/** A dotted line is easily missed among the art, so it gets a cross too, while there are few. */
function crossesOf({ map, visible }: SceneProps, reach: Reach): Point[] {
  const missed = surfacesIn(map, reach, visible).filter(({ surface }) => surface.verdict === 'noRoute')
  if (reach.body.topDown || missed.length > MOST_CROSSES) return []
  return missed.map(({ surface, from, to }) => geometryOf(map).toPixels({ x: (from + to + 1) / 2, y: surface.row }))
}
