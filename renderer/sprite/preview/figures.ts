import weakMemoize from '@emotion/weak-memoize'
import { maxBy, range } from 'es-toolkit'
import { contains, minus, plus, type Point, type Rect, type Size } from '#shared/base/geometry'
import { foldName } from '#shared/base/names'
import { layOutClip, stepAt } from '#shared/runtime/clip'
import type { AnimationData, DirectionData, PoseData } from '#shared/runtime/spriteData'
import type { Attachment, Direction, Slice } from '#shared/sprite/model'
import { pictureNow } from '../../canvas/images'
import { spriteNow } from '../../documents/referredDocuments'
import type { Mount, PlacedFrame } from '../../spriteDrawing/placedFrames'
import { animationOf, compiledOf } from '../../spriteDrawing/playback'
import { playback, playerOf } from '../playback/Player'
import { compiledAnimation, currentDirection, type SpriteTab } from '../view'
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
    const [home, trail] = [plus(place, pivotShift), shownTrail(tab, direction.name)]
    const origin = plus(home, travelAt(trail, playerOf(tab).passTimeMs))
    return [{ direction, isCurrent: direction === current, home, origin, trail, poses, pose }]
  })
}

export function figureAt(tab: SpriteTab, layout: Layout, point: Point): Figure | undefined {
  const figures = figuresOf(tab, layout)
  const under = figures.find(({ home }) => contains(layout.cell, minus(point, home)))
  return under ?? figures.find(({ isCurrent }) => isCurrent)
}

export function fromPivot<Of extends Point>({ origin }: Figure, point: Of): Of {
  return { ...point, ...minus(point, origin) }
}

/** Where each direction's pivot stands in the preview. */
export interface Layout {
  /** The room for one direction, measured from its pivot. */
  cell: Rect
  origins: Point[]
  bounds: Rect
}

/** Of the art's height, left under each direction for its name. */
const CAPTION_SHARE = 0.16

/** Rows and columns in reading order, as many of each as show the art largest. */
export function layOut(area: Rect, count: number, viewport: Size = area): Layout {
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

/** Bottom first. `playedMs` is the clock of the attachments that keep their own time. */
export function placedFramesOf(tab: SpriteTab, figures: Figure[], playedMs: number): PlacedFrame[] {
  const { slices } = compiledOf(tab.content)
  const { frame } = playback(tab).getState()
  const { showsOnionSkin } = previewView(tab).getState()
  const loops = compiledAnimation(tab)?.mode === 'loop'
  const attached = attachedTo(tab)

  return figures.flatMap(({ home, origin, trail, pose, poses }) => {
    const ghost = (side: PlacedFrame['ghost'], index: number): PlacedFrame[] => {
      const neighbour = poses[loops ? (index + poses.length) % poses.length : index]
      const place = { origin: plus(home, travelBefore(trail, index)), ghost: side }
      return showsOnionSkin && neighbour !== pose ? placedFrameOf(neighbour, slices, place) : []
    }
    const held = (isBehind: boolean): PlacedFrame[] =>
      attached.flatMap((each) => {
        const mount = Boolean(each.attachment.behind) === isBehind && mountOf(each, pose)
        return mount ? placedFrameOf(attachedPose(each, frame, playedMs), each.slices, { origin, mount }) : []
      })
    const own = placedFrameOf(pose, slices, { origin })
    return [...ghost('before', frame - 1), ...ghost('after', frame + 1), ...held(true), ...own, ...held(false)]
  })
}

type Placement = Pick<PlacedFrame, 'origin' | 'mount' | 'ghost'>

export function placedFrameOf(pose: PoseData | undefined, slices: Slice[], place: Placement): PlacedFrame[] {
  const slice = pose && slices[pose.image]
  if (!slice) return []
  const loaded = pictureNow(slice.picture)
  return [{ ...place, pose, slice, bitmap: loaded && loaded.bitmap }]
}

/** An attachment, ready to draw. */
interface Attached {
  attachment: Attachment
  slices: Slice[]
  animation: AnimationData
  direction: DirectionData
  /** It was drawn frame for frame with the holder's animation. */
  isInStep: boolean
}

const clipOf = weakMemoize(layOutClip)

export function attachedTo(tab: SpriteTab): Attached[] {
  const held = compiledAnimation(tab)
  return (tab.content.attachments ?? []).flatMap((attachment) => {
    const sprite = spriteNow(attachment.file)
    if (!sprite) return []
    const { slices } = compiledOf(sprite)
    const animation = animationOf(sprite, attachment.animation ?? held?.name)
    const direction = animation?.directions.find(({ angle }) => angle === 0) ?? animation?.directions[0]
    if (!animation || !direction) return []
    const isInStep =
      foldName(animation.name) === foldName(held?.name ?? '') && animation.durations.length === held?.durations.length
    return [{ attachment, slices, animation, direction, isInStep }]
  })
}

export function mountOf({ attachment, direction: { angle = 0 } }: Attached, holder: PoseData): Mount | undefined {
  const socket = holder.sockets?.find(({ name }) => name === attachment.socket)
  const isMirrored = holder.flipX ?? false
  return socket && { x: socket.x, y: socket.y, degrees: socket.angle - (isMirrored ? -angle : angle), isMirrored }
}

/** Whatever its mode, an animation that keeps its own time plays over and over. */
function attachedPose(attached: Attached, holderFrame: number, playedMs: number): PoseData | undefined {
  const { animation, direction, isInStep } = attached
  if (isInStep) return direction.frames[holderFrame]
  const clip = clipOf(animation)
  return direction.frames[stepAt(clip, (playedMs * clip.speed) % clip.passMs).frame]
}
