import { maxBy, range } from 'es-toolkit'
import { IDENTITY, shifted } from '#shared/adapters/transform'
import { contains, minus, plus, type Point, type Rect, type Size } from '#shared/base/geometry'
import type { PoseData } from '#shared/runtime/spriteData'
import type { Direction, Slice } from '#shared/sprite/model'
import { frameNow } from '../../canvas/frames'
import type { PlacedFrame } from '../../spriteDrawing/placedFrames'
import { compiledOf } from '../../spriteDrawing/playback'
import { placedLayers } from '../../spriteDrawing/RigScene'
import { playback, playerOf } from '../playback/Player'
import { compiledAnimation, currentDirection, type SpriteTab } from '../view'
import { scenesOf, shownDirections } from './scenes'
import { shownTrail, travelAt, travelBefore, type TrailSegment } from './travel'
import { previewView } from './view'

/** One direction of the current animation, standing in the preview. */
export interface Figure {
  direction: Direction
  isCurrent: boolean
  /** Where its pivot is at the start of a pass, and where it is now. They differ only while it travels. */
  home: Point
  origin: Point
  trail: TrailSegment[]
  poses: PoseData[]
  /** The one on screen. */
  pose: PoseData
}

export function figuresOf(tab: SpriteTab, { origins }: FigureLayout): Figure[] {
  const current = currentDirection(tab)
  const played = compiledAnimation(tab)?.directions ?? []
  const { frame } = playback(tab).getState()
  const { pivotShift } = previewView(tab).getState()
  return shownDirections(tab).flatMap((direction, index) => {
    const poses = played.find(({ name }) => name === direction.name)?.frames ?? []
    const [pose, place] = [poses[frame], origins[index]]
    if (!pose || !place) return []
    const [home, trail] = [plus(place, pivotShift), shownTrail(tab, direction.name)]
    const origin = plus(home, travelAt(trail, playerOf(tab).passTimeMs))
    return [{ direction, isCurrent: direction === current, home, origin, trail, poses, pose }]
  })
}

export function figureAt(tab: SpriteTab, layout: FigureLayout, point: Point): Figure | undefined {
  const figures = figuresOf(tab, layout)
  const under = figures.find(({ home }) => contains(layout.cell, minus(point, home)))
  return under ?? figures.find(({ isCurrent }) => isCurrent)
}

export function fromPivot<Of extends Point>({ origin }: Figure, point: Of): Of {
  return { ...point, ...minus(point, origin) }
}

/** Where each direction's pivot stands in the preview. */
export interface FigureLayout {
  /** The room for one direction, measured from its pivot. */
  cell: Rect
  origins: Point[]
  bounds: Rect
}

/** Of the art's height, left under each direction for its name. */
const CAPTION_SHARE = 0.16

/** Rows and columns in reading order, as many of each as show the art largest. */
export function layOut(area: Rect, count: number, viewport: Size = area): FigureLayout {
  const caption = count > 1 ? area.height * CAPTION_SHARE : 0
  const cell = { ...area, width: Math.ceil(area.width), height: Math.ceil(area.height + caption) }
  const sizeWith = (columns: number): Size => ({
    width: columns * cell.width,
    height: Math.ceil(count / columns) * cell.height,
  })
  const zoomWith = (columns: number): number =>
    Math.min(viewport.width / sizeWith(columns).width, viewport.height / sizeWith(columns).height)
  const columns = maxBy(range(1, count + 1), zoomWith) ?? 1
  const origins = range(count).map((index) => ({
    x: (index % columns) * cell.width,
    y: Math.floor(index / columns) * cell.height,
  }))
  return { cell, origins, bounds: { ...cell, ...sizeWith(columns) } }
}

/** Bottom first. */
export function placedFramesOf(tab: SpriteTab, figures: Figure[]): PlacedFrame[] {
  const { slices } = compiledOf(tab.content)
  const { frame } = playback(tab).getState()
  const { showsOnionSkin } = previewView(tab).getState()
  const loops = compiledAnimation(tab)?.mode === 'loop'

  return figures.flatMap(({ direction, home, origin, trail, pose, poses }) => {
    const ghost = (side: PlacedFrame['ghost'], index: number): PlacedFrame[] => {
      const neighbour = poses[loops ? (index + poses.length) % poses.length : index]
      const place = { origin: plus(home, travelBefore(trail, index)), ghost: side }
      return showsOnionSkin && neighbour !== pose ? placedFrameOf(neighbour, slices, place) : []
    }
    const { x, y } = minus(origin, home)
    const layers =
      scenesOf(tab)
        .of(direction.name)
        ?.layers(shifted(IDENTITY, x, y)) ?? []
    return [...ghost('before', frame - 1), ...ghost('after', frame + 1), ...placedLayers(layers, home)]
  })
}

type Placement = Pick<PlacedFrame, 'origin' | 'ghost'>

function placedFrameOf(pose: PoseData | undefined, slices: Slice[], place: Placement): PlacedFrame[] {
  const slice = pose && slices[pose.image]
  if (!slice) return []
  const loaded = frameNow(slice.picture)
  return [{ ...place, pose, slice, bitmap: loaded && loaded.bitmap }]
}
