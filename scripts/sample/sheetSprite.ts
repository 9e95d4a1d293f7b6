import { sheetSlices } from '#shared/formats/sheet/sheetSlices'
import type { Point } from '#shared/geometry'
import { derivedId } from '#shared/ids'
import { cellRect } from '#shared/imaging/grid'
import type { RgbaImage } from '#shared/imaging/image'
import type { BoxData, NotifyData, PlayMode, SocketData } from '#shared/runtime/spriteData'
import { createAnimation, createSprite } from '#shared/sprite/create'
import type { Animation, Direction, SheetSource, Slice, Sprite } from '#shared/sprite/model'
import { sheetOf, type Drawing } from './Drawing'

export interface DrawnFrame {
  drawing: Drawing
  durationMs?: number
  boxes?: BoxData[]
  sockets?: SocketData[]
}

export interface DrawnAnimation {
  name: string
  mode: PlayMode
  durationMs: number
  frames: DrawnFrame[]
  notifies?: NotifyData[]
}

const RIGHT: Direction = { id: derivedId('direction', 'right'), name: 'right', angle: 0 }
const LEFT: Direction = { id: derivedId('direction', 'left'), name: 'left', angle: 180, mirrorOf: RIGHT.id }

/** A sheet with one animation a row, facing right, and the sprite that plays it both ways. */
export function sheetSprite(path: string, pivot: Point, rows: DrawnAnimation[]): { image: RgbaImage; sprite: Sprite } {
  const image = sheetOf(rows.map(({ frames }) => frames.map(({ drawing }) => drawing)))
  const { width = 0, height = 0 } = rows[0]?.frames[0]?.drawing.image ?? {}
  const grid = { width, height, margin: { x: 0, y: 0 }, spacing: { x: 0, y: 0 } }
  const source: SheetSource = { id: derivedId('source'), kind: 'sheet', path, grid }
  const slices = rows.map(({ frames }, row) =>
    sheetSlices(
      source,
      image,
      frames.map((_, column) => cellRect(grid, column, row)),
    ),
  )
  const animations = rows.map((drawn, row) => animationOf(drawn, slices[row] ?? []))
  return {
    image,
    sprite: createSprite({ sources: [source], slices: slices.flat(), directions: [RIGHT, LEFT], pivot, animations }),
  }
}

function animationOf({ name, mode, durationMs, frames, notifies = [] }: DrawnAnimation, slices: Slice[]): Animation {
  const frameId = (index: number): string => derivedId(name, 'frame', index)
  const withId = <Part extends { name: string }>(part: Part): Part & { id: string } => ({
    ...part,
    id: derivedId(part.name),
  })
  return createAnimation({
    id: derivedId(name),
    name,
    mode,
    defaultDurationMs: durationMs,
    frames: slices.map((slice, index) => {
      const { durationMs, boxes, sockets } = frames[index] ?? {}
      const pose = { direction: RIGHT.id, slice: slice.id, boxes: boxes?.map(withId), sockets: sockets?.map(withId) }
      return { id: frameId(index), durationMs, poses: [pose] }
    }),
    notifies: notifies.map(({ frame, lastFrame, ...notify }, index) => ({
      ...notify,
      id: derivedId(name, 'notify', index),
      frame: frameId(frame),
      lastFrame: lastFrame === undefined ? undefined : frameId(lastFrame),
    })),
  })
}
