import { contains, minus, plus, type Point } from '#shared/base/geometry'
import type { PoseData } from '#shared/runtime/spriteData'
import type { Direction } from '#shared/sprite/model'
import { compiledAnimation } from '../playback/compiled'
import { playback } from '../playback/Player'
import { currentDirection, type SpriteTab } from '../view'
import type { Layout } from './layout'
import { previewView } from './view'

/** One direction of the current animation, standing in the preview. */
export interface Figure {
  direction: Direction
  isCurrent: boolean
  origin: Point
  poses: PoseData[]
  /** The one on screen. */
  pose: PoseData
}

export function shownDirections(tab: SpriteTab): Direction[] {
  const current = currentDirection(tab)
  const played = compiledAnimation(tab)?.directions ?? []
  const { showsAllDirections } = previewView(tab).getState()
  return tab.content.directions.filter(
    (direction) => (showsAllDirections || direction === current) && played.some(({ name }) => name === direction.name),
  )
}

export function figuresOf(tab: SpriteTab, { origins }: Layout): Figure[] {
  const current = currentDirection(tab)
  const played = compiledAnimation(tab)?.directions ?? []
  const { frame } = playback(tab).getState()
  const { pivotShift } = previewView(tab).getState()
  return shownDirections(tab).flatMap((direction, index) => {
    const poses = played.find(({ name }) => name === direction.name)?.frames ?? []
    const [pose, place] = [poses[frame], origins[index]]
    if (!pose || !place) return []
    const origin = plus(place, pivotShift)
    return [{ direction, isCurrent: direction === current, origin, poses, pose }]
  })
}

export function figureAt(tab: SpriteTab, layout: Layout, point: Point): Figure | undefined {
  const figures = figuresOf(tab, layout)
  const under = figures.find((figure) => contains(layout.cell, fromPivot(figure, point)))
  return under ?? figures.find(({ isCurrent }) => isCurrent)
}

export function fromPivot<Of extends Point>({ origin }: Figure, point: Of): Of {
  return { ...point, ...minus(point, origin) }
}
