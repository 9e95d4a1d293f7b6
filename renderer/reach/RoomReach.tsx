import type { Context } from 'konva/lib/Context'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { contains, inflated, type Point, type Rect } from '#shared/base/geometry'
import { geometryOf } from '#shared/map/gridGeometry'
import type { PlayableRoom } from '#shared/playtest/playable'
import type { Proof } from '#shared/playtest/reach/proof'
import { project } from '#shared/runtime/index'
import { Badge, BADGE_RADIUS } from '../canvas/Badge'
import { Pen } from '../canvas/Pen'
import { drawSurfaces, type RoomScene } from './drawSurfaces'
import { findingsOf } from './findings'
import { legendEntriesOf, type LegendEntry } from './legendEntries'
import { pointOnGround, surfacesIn } from './surfaceLines'

const MOST_CROSSES = 12
const MOST_MARKS = 200
/** In screen pixels. It puts a caption under its mark, since objects have their names above them. */
const CAPTION_DROP = 33
/** Where cells are smaller than this on screen, crosses and captions would hide the room. */
const SMALLEST_CAPTIONED_CELL = 8

interface Props {
  proof: Proof
  room: PlayableRoom
  zoom: number
  /** In the pixels of the room's picture, as it is drawn. */
  visible: Rect
}

/** What was found in one room, over its picture. */
export function RoomReach({ proof, room: { name, map }, zoom, visible }: Props): JSX.Element {
  const scene = { map, zoom, visible }
  const entries = legendEntriesOf(proof, name)
  const isClose = geometryOf(map).cellSize.height * zoom >= SMALLEST_CAPTIONED_CELL
  const marks = findingsOf(proof)
    .filter(({ room, kind, caption }) => room === name && (kind !== 'jump' || caption !== undefined))
    .map((finding) => ({ ...finding, at: project(map, finding.at) }))
    .filter(({ at }) => contains(inflated(visible, BADGE_RADIUS / zoom), at))
    .slice(0, MOST_MARKS)

  function draw(context: Context): void {
    drawSurfaces(context, scene, entries)
    if (!isClose) return
    Pen.on(context, zoom, (pen) => {
      for (const { at, caption } of marks) if (caption) pen.label(caption, { x: at.x, y: at.y + CAPTION_DROP / zoom })
    })
  }
  return (
    <>
      <Shape sceneFunc={draw} />
      {isClose && crossesOf(scene, entries).map((at, index) => <Badge key={index} at={at} tone="bad" zoom={zoom} />)}
      {/* What is wrong goes on top. */}
      {marks.toReversed().map(({ at, tone, sign }, index) => (
        <Badge key={index} at={at} tone={tone} sign={sign} zoom={zoom} />
      ))}
    </>
  )
}

/** A dotted line is easily missed among the art, so it gets a cross too, while there are few. */
function crossesOf({ map, visible }: RoomScene, entries: LegendEntry[]): Point[] {
  const all = entries.find(({ kind }) => kind === 'noRoute')?.surfaces ?? []
  const missed = surfacesIn(map, all, visible).filter(({ surface }) => !surface.isTopDown)
  if (missed.length > MOST_CROSSES) return []
  return missed.map(({ surface, from, to }) => pointOnGround(map, surface.row, (from + to + 1) / 2))
}
