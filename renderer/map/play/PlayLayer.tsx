import { clamp } from 'es-toolkit'
import type { Context } from 'konva/lib/Context'
import type { Shape as KonvaShape } from 'konva/lib/Shape'
import { useEffect, useMemo, useRef, type JSX } from 'react'
import { Layer, Shape } from 'react-konva'
import { useStore } from 'zustand'
import type { Point, Rect } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { boxAt, standingRoomNear, tileMapOf } from '#shared/playtest/collision'
import { roundedLanding } from '#shared/playtest/drop'
import { jumpArc, levelJump } from '#shared/playtest/play/jumpArc'
import type { PlayEvent, PlayFrame } from '#shared/playtest/play/session'
import type { BodySettings, TileMap } from '#shared/runtime/index'
import { Pen, PEN_COLORS } from '../../canvas/Pen'
import { onScreen } from '../../canvas/screenDrawing'
import { useContent } from '../../documents/Tab'
import { workspaceSettings } from '../../documents/workspaceSettings'
import { drawBox, drawTag, looksOfName } from '../../spriteDrawing/labels'
import { drawPlacedFrames } from '../../spriteDrawing/placedFrames'
import { placedLayers } from '../../spriteDrawing/RigScene'
import { useThemeColors, type ThemeColors } from '../../ui/theme'
import { bodySettingsOf, cameraCenter, mapView, pointerState, type MapProps } from '../view'
import { runningGame, type Game, type ShownFrame } from './Game'
import { playView } from './view'

/** A canvas of its own, so that a frame of play draws neither the map nor anything of React again. */
export function PlayLayer({ tab, zoom }: MapProps & { zoom: number }): JSX.Element | null {
  const { game } = useStore(runningGame(tab))
  const { isTuning, showsArc, trails } = useStore(playView(tab))
  const { spawn } = useContent(tab)
  // The arc would lie over the dropped box and its caption.
  const isDropping = useStore(mapView(tab), ({ toolId }) => toolId === 'drop')
  if (!game && !isTuning) return null
  return (
    <Layer imageSmoothingEnabled={false}>
      {game ? (
        <Player game={game} zoom={zoom} />
      ) : (
        <Shape sceneFunc={(context) => Pen.on(context, zoom, (pen) => drawTrails(pen, trails))} />
      )}
      {isTuning && showsArc && !isDropping && (
        <JumpArc tab={tab} zoom={zoom} home={game ? undefined : (spawn ?? cameraCenter(tab))} />
      )}
    </Layer>
  )
}

function Player({ game, zoom }: { game: Game; zoom: number }): JSX.Element {
  const colors = useThemeColors()
  const shape = useRef<KonvaShape>(null)
  useEffect(() => game.frames.subscribe(() => shape.current?.getLayer()?.batchDraw()), [game])
  return <Shape ref={shape} sceneFunc={(context) => drawFrame(context, game.frames.getState(), zoom, colors)} />
}

interface ArcProps extends MapProps {
  zoom: number
  /** Where it is drawn while the cursor is off the canvas, at the settings. */
  home: Point | undefined
}

const END_COLORS = { landed: PEN_COLORS.good, hazard: PEN_COLORS.bad }

/** A running jump both ways from the cursor. */
function JumpArc({ tab, zoom, home }: ArcProps): JSX.Element | null {
  const map = useContent(tab)
  const tiles = useMemo(() => tileMapOf(map), [map])
  const { pointer, isDragging } = useStore(pointerState(tab))
  useStore(workspaceSettings(tab))
  const settings = bodySettingsOf(tab)
  const pointed = pointer ?? home
  if (!pointed || isDragging || settings.topDown) return null

  const from = takeOffNear(tiles, settings, pointed)
  const arcs = ([-1, 1] as const).map((move) => jumpArc(tiles, settings, from, move))
  const { height, distance } = levelJump(settings)

  function draw(pen: Pen): void {
    pen.box(boxAt(from, settings), PEN_COLORS.plain)
    for (const { end, outcome } of arcs) if (outcome !== 'falling') pen.box(boxAt(end, settings), END_COLORS[outcome])
    for (const { path } of arcs) pen.curve(path, PEN_COLORS.plain, { width: 1.5, dashed: true })
    const text = t('play.arc', { height: Math.round(height), distance: Math.round(distance) })
    const top = Math.min(from.y - settings.height, ...arcs.map(({ peak }) => peak.y))
    pen.caption(text, { x: from.x, y: top - 18 / zoom }, PEN_COLORS.plain)
  }
  return <Shape sceneFunc={(context) => Pen.on(context, zoom, draw)} />
}

/** A floor within the body's height below the cursor draws the jump to itself. */
function takeOffNear(tiles: TileMap, settings: BodySettings, pointed: Point): Point {
  const feet = standingRoomNear(tiles, settings, pointed)
  const floor = tiles.sweep(boxAt(feet, settings), 0, settings.height)
  return floor.landed ? { x: feet.x, y: floor.y + settings.height } : feet
}

/** The trail fades in this many steps. */
const TRAIL_SHADES = 8
const LANDING_SHOWN_MS = 3000
const NOTIFY_SHOWN_MS = 600
const FADE_MS = 300
const CROSS_ARM_PIXELS = 6

function drawFrame(context: Context, frame: ShownFrame, zoom: number, colors: ThemeColors): void {
  Pen.on(context, zoom, (pen) => drawTrails(pen, frame.trails))
  drawPlacedFrames(context, placedLayers(frame.pictures, { x: 0, y: 0 }), colors)
  Pen.on(context, zoom, (pen) => {
    if (frame.isAlive) drawBody(pen, frame)
    drawEvents(pen, frame)
  })
}

/** The path at every tick, and a dot wherever a frame was drawn. */
function drawTrails(pen: Pen, trails: PlayFrame['trails']): void {
  for (const [life, trail] of trails.entries()) {
    const color = life === trails.length - 1 ? PEN_COLORS.player : PEN_COLORS.faint
    const length = Math.max(Math.ceil(trail.length / TRAIL_SHADES), 1)
    for (let from = 0; from < trail.length; from += length) {
      const part = trail.slice(from, from + length + 1)
      const drawn = part.filter(({ isDrawn }) => isDrawn)
      pen.opacity = 0.2 + (0.7 * (from + part.length)) / trail.length
      pen.curve(part, color)
      pen.dots(drawn, color)
    }
  }
}

export function describeEvent(event: PlayEvent): string {
  if (event.kind === 'notify') return event.name
  if (event.kind === 'goal' && event.name) return t('play.namedGoal', { name: event.name })
  return event.kind === 'landed' ? t('play.landed', roundedLanding(event)) : t(`play.${event.kind}`)
}

function drawBody({ context, zoom }: Pen, { feet, size, character, sprite }: ShownFrame): void {
  const body = onScreen(boxAt(feet, size), zoom)
  context.fillStyle = context.strokeStyle = PEN_COLORS.player
  context.globalAlpha = character ? 0 : 0.7
  context.fillRect(body.x, body.y, body.width, body.height)
  context.globalAlpha = character ? 0.35 : 1
  context.strokeRect(body.x + 0.5, body.y + 0.5, body.width - 1, body.height - 1)
  context.globalAlpha = 1

  // Names go in a row under the feet, where they hide nothing of the pose.
  let freeX = -Infinity
  for (const box of character?.boxes.toSorted((a, b) => a.x - b.x) ?? []) {
    const rect = onScreen({ ...box, x: feet.x + box.x, y: feet.y + box.y }, zoom)
    const looks = looksOfName(sprite, 'box', box.name)
    drawBox(context, rect, looks.color, true)
    const tag = drawTag(
      context,
      box.name,
      { x: Math.max(rect.x, freeX), y: body.y + body.height + 2 },
      false,
      [],
      looks,
    )
    freeX = tag.x + tag.width + 2
  }
}

function drawEvents(pen: Pen, { events, timeMs, size, sprite }: ShownFrame): void {
  const { context, zoom } = pen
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
