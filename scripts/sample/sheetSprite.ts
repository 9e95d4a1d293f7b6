import type { Point } from '#shared/base/geometry'
import { derivedId } from '#shared/base/ids'
import { cellRect } from '#shared/imaging/grid'
import type { RgbaImage } from '#shared/imaging/image'
import { createAnimation, createSprite, sheetSlices } from '#shared/sprite/create'
import type { Animation, Direction, SheetSource, Slice, Sprite } from '#shared/sprite/model'
import { sheetOf } from './Drawing'
import { marksOf, timed, type DrawnAnimation } from './drawn'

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

function animationOf(drawn: DrawnAnimation, slices: Slice[]): Animation {
  const frames = slices.map((slice, index) => ({
    id: derivedId(drawn.name, 'frame', index),
    poses: [{ direction: RIGHT.id, slice: slice.id, ...marksOf(drawn.frames[index]) }],
  }))
  return createAnimation({ id: derivedId(drawn.name), ...timed(frames, drawn) })
}
