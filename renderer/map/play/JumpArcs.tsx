import { sortBy } from 'es-toolkit'
import { useMemo, type JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import type { Point } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { roomCalled } from '#shared/playtest/actors'
import { boxAt, standingRoomNear, tileMapOf } from '#shared/playtest/collision'
import { cellsAround, jumpArcs, levelJumps, type ArcKind, type JumpArc } from '#shared/playtest/play/jumpArc'
import { playthroughOf } from '#shared/playtest/playable'
import type { BodySettings, TileMap } from '#shared/runtime/index'
import { Pen, PEN_COLORS } from '../../canvas/Pen'
import { usePlayable } from '../playable'
import { bodySettingsOf, pointerState, type MapProps, type MapTab } from '../view'
import { startItemsOf } from './startItems'
import { useStartItems } from './view'

interface Props extends MapProps {
  zoom: number
  /** Where they are drawn while the cursor is off the canvas, at the settings. */
  home: Point | undefined
}

const END_COLORS = { landed: PEN_COLORS.good, hazard: PEN_COLORS.bad }
const COLORS: Record<ArcKind, string> = {
  running: PEN_COLORS.plain,
  braking: PEN_COLORS.faint,
  standing: PEN_COLORS.faint,
  upright: PEN_COLORS.faint,
  late: '#f2c25c',
  moves: PEN_COLORS.player,
}
const CAPTION_PIXELS = 22

/** The jumps both ways from the cursor, with the items that play starts with. */
export function JumpArcs({ tab, zoom, home }: Props): JSX.Element | null {
  const settings = useStartingSettings(tab)
  const map = tab.content
  const tiles = useMemo(() => tileMapOf(map), [map])
  const [playable, { name }] = [usePlayable(tab), tab.document]
  const cells = useMemo(() => cellsAround(playable, roomCalled(playable, name)), [playable, name])
  const level = useMemo(() => (settings.topDown ? [] : levelJumps(settings)), [settings])
  const { pointer, isDragging } = useStore(pointerState(tab))
  const pointed = pointer ?? home
  if (!pointed || isDragging || settings.topDown) return null

  const from = takeOffNear(tiles, settings, pointed)
  const arcs = ([1, -1] as const).flatMap((move) => jumpArcs(cells, settings, from, move))

  function draw(pen: Pen): void {
    pen.box(boxAt(from, settings), PEN_COLORS.plain)
    for (const arc of arcs.toReversed()) drawArc(pen, arc, settings)
    // Of two labels in one place only the first is written, and a slide lies right by its wall jump.
    const marks = sortBy(
      arcs.flatMap((arc) => arc.marks),
      [({ kind }) => Number(kind === 'wallSlide')],
    )
    for (const mark of marks) pen.label(t(`feel.mark_${mark.kind}`), mark)
    const top = from.y - Math.max(settings.height, ...level.map(({ height }) => height))
    level.toReversed().forEach(({ kind, height, distance }, line) => {
      if (kind === 'upright' || kind === 'late') return
      const text = t(`feel.arc_${kind}`, { height: Math.round(height), distance: Math.round(distance) })
      pen.caption(
        text,
        { x: from.x, y: top - ((line + (marks.length > 0 ? 2 : 1)) * CAPTION_PIXELS) / zoom },
        COLORS[kind],
      )
    })
  }
  return <Shape sceneFunc={(context) => Pen.on(context, zoom, draw)} />
}

function useStartingSettings(tab: MapTab): BodySettings {
  const [playable, chosen] = [usePlayable(tab), useStartItems()]
  return useMemo(() => {
    const items = startItemsOf(tab)
    if (items.length === 0) return bodySettingsOf(tab)
    const play = playthroughOf(playable)
    play.start({ room: tab.document.name, items })
    return play.body.settings
    // oxlint-disable-next-line react/exhaustive-deps -- `startItemsOf` reads what is chosen.
  }, [tab, playable, chosen])
}

function drawArc(pen: Pen, { kind, path, marks, end, outcome }: JumpArc, settings: BodySettings): void {
  const isMain = kind === 'running' || kind === 'late' || kind === 'moves'
  if (outcome !== 'falling' && (isMain || outcome === 'hazard')) pen.box(boxAt(end, settings), END_COLORS[outcome])
  pen.curve(path, COLORS[kind], kind === 'braking' ? { width: 3 } : { width: isMain ? 1.5 : 1, dashed: true })
  pen.dots(marks, COLORS[kind])
}

/** A floor within the body's height below the cursor draws the jump to itself. */
function takeOffNear(tiles: TileMap, settings: BodySettings, pointed: Point): Point {
  const feet = standingRoomNear(tiles, settings, pointed)
  const floor = tiles.sweep(boxAt(feet, settings), 0, settings.height)
  return floor.landed ? { x: feet.x, y: floor.y + settings.height } : feet
}
