// What play can show besides the game: the trail, the boxes, and what happened where.

import { clamp } from 'es-toolkit'
import { boundsOfPoints, plus, type Point, type Rect } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { roundedLanding } from '#shared/playtest/drop'
import type { PlayEvent } from '#shared/playtest/play/PlayLog'
import type { Trail } from '#shared/playtest/trail'
import { project, type MapGrid } from '#shared/runtime/index'
import { PEN_COLORS, type Pen } from '../../canvas/Pen'
import { onScreen } from '../../canvas/screenDrawing'
import { drawBox, drawTag, drawTagRow, looksOfName } from '../../spriteDrawing/labels'
import { footprintOf } from './drawPlayer'
import type { ShownFrame } from './view'

/** The trail fades in this many steps. */
const TRAIL_SHADES = 8
const LANDING_SHOWN_MS = 3000
const NOTIFY_SHOWN_MS = 600
const FADE_MS = 300
const CROSS_ARM_PIXELS = 6

export function describeEvent(event: PlayEvent): string {
  if (event.kind === 'notify') return event.name
  if (event.kind === 'landed') return t('play.landed', roundedLanding(event))
  if (event.kind === 'goal' && event.name) return t('play.namedGoal', { name: event.name })
  return t(`play.${event.kind}`, 'name' in event ? { name: event.name } : {})
}

/** Those of one room: the path at every tick, and a dot wherever a frame was drawn. */
export function drawTrails(pen: Pen, grid: MapGrid, room: string, trails: Trail[]): void {
  for (const trail of trails.filter((each) => each.room === room)) {
    const points = trail.points.map((point) => ({ ...point, ...project(grid, point) }))
    const color = trail === trails.at(-1) ? PEN_COLORS.player : PEN_COLORS.faint
    const length = Math.max(Math.ceil(points.length / TRAIL_SHADES), 1)
    for (let from = 0; from < points.length; from += length) {
      const part = points.slice(from, from + length + 1)
      const drawn = part.filter(({ isDrawn }) => isDrawn)
      pen.opacity = 0.2 + (0.7 * (from + part.length)) / points.length
      pen.curve(part, color)
      pen.dots(drawn, color)
    }
  }
  pen.opacity = 1
}

/** A route's, whole and without frames. */
export function drawRoute(pen: Pen, { room, trails }: ShownFrame): void {
  for (const { points } of trails.filter((trail) => trail.room === room.name)) {
    const seen = points.map((point) => project(room.map, point))
    pen.curve(seen, PEN_COLORS.plain, { width: 1.5 })
  }
}

export function drawGuides(pen: Pen, frame: ShownFrame): void {
  drawTrails(pen, frame.room.map, frame.room.name, frame.trails)
  drawBoxes(pen, frame)
  drawEvents(pen, frame)
}

function drawBoxes(pen: Pen, frame: ShownFrame): void {
  const [{ context, zoom }, { room, character, sprite }] = [pen, frame]
  const [feet, footprint] = [project(room.map, frame.feet), footprintOf(room.map, frame)]
  pen.opacity = 0.6
  pen.curve(footprint, PEN_COLORS.player, { width: 1 })
  pen.opacity = 1

  // Names go in a row under the feet, where they hide nothing of the pose.
  const body = onScreen(boundsOfPoints(footprint), zoom)
  const labels = (character?.boxes ?? []).map((box) => {
    const rect = onScreen({ ...box, ...plus(feet, box) }, zoom)
    const looks = looksOfName(sprite, 'box', box.name)
    drawBox(context, rect, looks.color, true)
    return { name: box.name, looks, x: rect.x }
  })
  drawTagRow(context, labels, body.y + body.height + 2)
}

function drawEvents(pen: Pen, { room, events: all, timeMs, size, sprite }: ShownFrame): void {
  const { context, zoom } = pen
  const events = all.flatMap((event) => (event.room === room.name ? { ...event, ...project(room.map, event) } : []))
  const fade = ({ atMs }: PlayEvent, shownMs: number): boolean =>
    (context.globalAlpha = clamp((atMs + shownMs - timeMs) / FADE_MS, 0, 1)) > 0
  const above = ({ x, y }: Point, pixels: number): Point => ({ x, y: y - size.height - pixels / zoom })

  const tags: Rect[] = []
  for (const event of events) {
    if (event.kind !== 'notify' || !fade(event, NOTIFY_SHOWN_MS)) continue
    const { x, y } = onScreen({ ...above(event, 20), width: 0, height: 0 }, zoom)
    tags.push(drawTag(context, event.name, { x, y }, true, tags, looksOfName(sprite, 'notify', event.name)))
  }
  const landing = events.findLast((event) => event.kind === 'landed')
  if (landing && fade(landing, LANDING_SHOWN_MS)) {
    const text = t('playtest.landingLabel', roundedLanding(landing))
    pen.caption(text, { x: landing.x, y: landing.y + 28 / zoom }, PEN_COLORS.good)
  }
  const goal = events.findLast(({ kind }) => kind === 'goal')
  if (goal && fade(goal, LANDING_SHOWN_MS)) pen.caption(describeEvent(goal), above(goal, 40), PEN_COLORS.good)
  const death = events.findLast(({ kind }) => kind === 'hazard' || kind === 'fellOff')
  if (death && fade(death, LANDING_SHOWN_MS)) drawCross(pen, { x: death.x, y: death.y - size.height / 2 })
}

function drawCross(pen: Pen, { x, y }: Point): void {
  const arm = CROSS_ARM_PIXELS / pen.zoom
  for (const slant of [arm, -arm]) {
    const ends = [-1, 1].map((side) => ({ x: x + side * arm, y: y + side * slant }))
    pen.curve(ends, PEN_COLORS.bad, { width: 2.5 })
  }
}
