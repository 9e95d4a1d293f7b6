import { clamp } from 'es-toolkit'
import type { Context } from 'konva/lib/Context'
import type { Point, Rect } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { boxAt } from '#shared/playtest/collision'
import { roundedLanding } from '#shared/playtest/drop'
import type { PlayEvent, PlayFrame } from '#shared/playtest/play/session'
import { pictureNow } from '../../canvas/images'
import { Pen, PEN_COLORS } from '../../canvas/Pen'
import { onScreen } from '../../canvas/screenDrawing'
import { colorOfName, drawBox, drawTag } from '../../spriteDrawing/labels'
import { drawPlacedFrames } from '../../spriteDrawing/placedFrames'
import type { ThemeColors } from '../../ui/theme'
import type { ShownFrame } from './Game'

/** The trail fades in this many steps. */
const TRAIL_SHADES = 8
const LANDING_SHOWN_MS = 3000
const NOTIFY_SHOWN_MS = 600
const FADE_MS = 300
const CROSS_ARM_PIXELS = 6

export function drawFrame(context: Context, frame: ShownFrame, zoom: number, colors: ThemeColors): void {
  Pen.on(context, zoom, (pen) => drawTrails(pen, frame.trails))
  const { look, feet, slices, isAlive } = frame
  const slice = look && slices[look.pose.image]
  if (isAlive && slice) {
    const loaded = pictureNow(slice.picture)
    const pose = { ...look.pose, flipX: look.flipX !== (look.pose.flipX ?? false) }
    drawPlacedFrames(context, [{ origin: feet, pose, slice, bitmap: loaded && loaded.bitmap }], colors)
  }
  Pen.on(context, zoom, (pen) => {
    if (isAlive) drawBody(pen, frame)
    drawEvents(pen, frame)
  })
}

/** The path at every tick, and a dot wherever a frame was drawn. */
export function drawTrails(pen: Pen, trails: PlayFrame['trails']): void {
  for (const [life, trail] of trails.entries()) {
    const color = life === trails.length - 1 ? PEN_COLORS.player : PEN_COLORS.faint
    const length = Math.max(Math.ceil(trail.length / TRAIL_SHADES), 1)
    for (let from = 0; from < trail.length; from += length) {
      const part = trail.slice(from, from + length + 1)
      pen.opacity = 0.2 + (0.7 * (from + part.length)) / trail.length
      pen.curve(part, color)
      pen.dots(
        part.filter(({ isDrawn }) => isDrawn),
        color,
      )
    }
  }
}

export function describeEvent(event: PlayEvent): string {
  if (event.kind === 'notify') return event.name
  if (event.kind === 'goal' && event.name) return t('play.namedGoal', { name: event.name })
  return event.kind === 'landed' ? t('play.landed', roundedLanding(event)) : t(`play.${event.kind}`)
}

function drawBody({ context, zoom }: Pen, { feet, size, look }: PlayFrame): void {
  const body = onScreen(boxAt(feet, size), zoom)
  context.fillStyle = context.strokeStyle = PEN_COLORS.player
  context.globalAlpha = look ? 0 : 0.7
  context.fillRect(body.x, body.y, body.width, body.height)
  context.globalAlpha = look ? 0.35 : 1
  context.strokeRect(body.x + 0.5, body.y + 0.5, body.width - 1, body.height - 1)
  context.globalAlpha = 1

  // Names go in a row under the feet, where they hide nothing of the pose.
  let freeX = -Infinity
  for (const box of look?.boxes.toSorted((a, b) => a.x - b.x) ?? []) {
    const rect = onScreen({ ...box, x: feet.x + box.x, y: feet.y + box.y }, zoom)
    drawBox(context, rect, colorOfName(box.name), true)
    const tag = drawTag(context, box.name, { x: Math.max(rect.x, freeX), y: body.y + body.height + 2 }, false, [])
    freeX = tag.x + tag.width + 2
  }
}

function drawEvents(pen: Pen, { events, timeMs, size }: PlayFrame): void {
  const { context, zoom } = pen
  const fade = ({ atMs }: PlayEvent, shownMs: number): boolean =>
    (context.globalAlpha = clamp((atMs + shownMs - timeMs) / FADE_MS, 0, 1)) > 0
  const above = ({ x, y }: Point, pixels: number): Point => ({ x, y: y - size.height - pixels / zoom })

  const tags: Rect[] = []
  for (const event of events) {
    if (event.kind !== 'notify' || !fade(event, NOTIFY_SHOWN_MS)) continue
    const { x, y } = onScreen({ ...above(event, 20), width: 0, height: 0 }, zoom)
    tags.push(drawTag(context, event.name, { x, y }, true, tags))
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
