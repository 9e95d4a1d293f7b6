import type { Rect } from '../base/geometry'
import { derivedId, newId } from '../base/ids'
import { crop, withoutColor, type RgbaImage } from '../imaging/image'
import { formatSignature, signatureOf } from '../imaging/signature'
import { hashImage } from '../imaging/trim'
import { hasFrameMetadata } from './fields'
import {
  DEFAULT_DURATION_MS,
  type Animation,
  type Direction,
  type DirectionId,
  type FrameId,
  type SheetSource,
  type Slice,
  type SliceId,
  type SourceId,
  type Sprite,
} from './model'

export const DEFAULT_DIRECTION: Direction = { id: derivedId('direction', 'default'), name: 'default' }

export function createSprite(parts: Partial<Sprite> = {}): Sprite {
  return { kind: 'sprite', sources: [], slices: [], directions: [DEFAULT_DIRECTION], animations: [], ...parts }
}

export function createAnimation(parts: Pick<Animation, 'id' | 'name'> & Partial<Animation>): Animation {
  const timing = { mode: 'once', reverse: false, speed: 1, defaultDurationMs: DEFAULT_DURATION_MS } as const
  return { ...timing, frames: [], notifies: [], ...parts }
}

/**
 * One slice for each frame. `image` may have the source's colour key removed already, or not. Signing is slow, and only
 * for slices that may be saved.
 */
export function sheetSlices(
  { id, path, colorKey }: SheetSource,
  image: RgbaImage,
  frames: Rect[],
  { signed = false } = {},
): Slice[] {
  return frames.map(({ x, y, width, height }) => {
    const rect = { x, y, width, height }
    const pixels = colorKey ? withoutColor(crop(image, rect), colorKey) : crop(image, rect)
    const slice = {
      id: sheetSliceId(id, rect),
      source: id,
      picture: { file: path, ...(colorKey && { colorKey }), rect },
      width,
      height,
      hash: hashImage(pixels),
    }
    return signed ? signedSlice(slice, pixels) : slice
  })
}

export function sheetSliceId(source: SourceId, { x, y, width, height }: Rect): SliceId {
  return derivedId('slice', source, x, y, width, height)
}

export function signedSlice(slice: Slice, pixels: RgbaImage): Slice {
  return { ...slice, signature: formatSignature(signatureOf(pixels)) }
}

const STARTER_ID = derivedId('animation', 'all')

/** What a freshly sliced sheet plays: every slice once, in a loop. */
export function starterAnimation(slices: Slice[], direction: DirectionId = DEFAULT_DIRECTION.id): Animation {
  const frames = slices.map(({ id }) => ({ id: derivedId('frame', 'all', id), poses: [{ direction, slice: id }] }))
  return createAnimation({ id: STARTER_ID, name: 'all', mode: 'loop', frames })
}

/** Whether it still just lists these slices, with no metadata, so that it can be rebuilt. */
export function isUntouchedStarter({ id, frames, notifies }: Animation, slices: Slice[]): boolean {
  if (id !== STARTER_ID || notifies.length > 0 || frames.length !== slices.length) return false
  return frames.every(
    (frame, index) =>
      frame.poses.length === 1 && frame.poses[0]?.slice === slices[index]?.id && !hasFrameMetadata(frame),
  )
}

/**
 * Removes an untouched starter animation, which would otherwise be exported, and be the one that a game shows first.
 */
export function withoutStarter(sprite: Sprite): Sprite {
  const [only, ...others] = sprite.animations
  if (!only || others.length > 0 || !isUntouchedStarter(only, sprite.slices)) return sprite
  const fresh = starterAnimation([])
  const settings = ['name', 'mode', 'reverse', 'speed', 'defaultDurationMs'] as const
  return settings.every((setting) => only[setting] === fresh[setting]) ? { ...sprite, animations: [] } : sprite
}

type Timeline = Pick<Animation, 'frames' | 'notifies'>

/** The frames and notifies get new ids. */
export function copyTimeline(original: Timeline): Timeline {
  const ids = new Map(original.frames.map(({ id }) => [id, newId()]))
  const copyOf = (frame: FrameId): FrameId => ids.get(frame) ?? frame
  const notifies = original.notifies.map((notify) => {
    const { frame, lastFrame } = notify
    return { ...notify, id: newId(), frame: copyOf(frame), lastFrame: lastFrame && copyOf(lastFrame) }
  })
  return { frames: original.frames.map((frame) => ({ ...frame, id: copyOf(frame.id) })), notifies }
}
