import { union, type Point, type Rect, type Size } from '../../base/geometry'
import { nameAllocator } from '../../base/names'
import { covers, layOutClip, type Step } from '../../runtime/clip'
import type { AnimationData, DirectionData, ImageData, NotifyData, PoseData } from '../../runtime/spriteData'
import type { PackedSprite } from './packSprites'

/** A picture that an engine draws as it is. */
export interface FlatFrame {
  /** Unique in its sprite: `run_0`, `run_left_0`. */
  name: string
  /** The mirrored copy, for a pose that is flipped. */
  image: ImageData
  /** In that image's source frame, and so mirrored with it. */
  pivot: Point
}

/** One showing of a frame. A ping-pong shows its inner frames twice. */
export interface FlatStep {
  frame: FlatFrame
  /** Which of the animation's frames it is, as notifies count them. */
  index: number
  pose: PoseData
  /** With the animation's speed applied. It may be fractional. */
  durationMs: number
}

/** One direction of one animation, as a list that is played from first to last. */
export interface FlatClip {
  /** Unique in its sprite, ignoring case: `run`, or `run_left` where the animation has several directions. */
  name: string
  animation: AnimationData
  direction: DirectionData
  loops: boolean
  steps: FlatStep[]
}

/**
 * A sprite without directions, reverse, ping-pong, speed or flips. It must have been packed with mirrored copies.
 * Each frame is listed once. A sprite without animations has its images, named by number.
 */
export function flatten(sprite: PackedSprite): { frames: FlatFrame[]; clips: FlatClip[] } {
  const { animations, images } = sprite.data
  if (animations.length === 0) return { frames: images.map(plainFrame), clips: [] }

  const clips = namedClips(animations).map(({ name, animation, direction }) => {
    const frames = direction.frames.map((pose, index) => flatFrame(`${name}_${index}`, pose, sprite))
    const steps = passOf(animation).flatMap(({ frame: index, durationMs }) => {
      const [pose, frame] = [direction.frames[index], frames[index]]
      return pose && frame ? [{ pose, frame, index, durationMs: durationMs / (animation.speed || 1) }] : []
    })
    return { name, animation, direction, loops: animation.mode !== 'once', steps }
  })
  return { frames: [...new Set(clips.flatMap(({ steps }) => steps.map(({ frame }) => frame)))], clips }
}

export function namedClips<Animation extends { name: string; directions: { name: string }[] }>(
  animations: Animation[],
): { name: string; animation: Animation; direction: Animation['directions'][number] }[] {
  // An animation's own name is never given to another's direction.
  const unique = nameAllocator(animations.map(({ name }) => name))
  return animations.flatMap((animation) =>
    animation.directions.map((direction) => {
      const isAlone = animation.directions.length === 1
      return { name: isAlone ? animation.name : unique(`${animation.name}_${direction.name}`), animation, direction }
    }),
  )
}

/** At a speed of 0 the first frame is all that ever shows. */
function passOf(animation: AnimationData): Step[] {
  const { first, speed } = layOutClip(animation)
  const steps = [first]
  for (let step = first.next; step && speed > 0; step = step.next) steps.push(step)
  return steps
}

function flatFrame(name: string, { image: index, pivot: [x, y], flipX }: PoseData, sprite: PackedSprite): FlatFrame {
  const image = flipX ? sprite.mirrored.get(index) : sprite.data.images[index]
  if (!image) throw new Error(`The pages lack the image of ${name}`)
  return { name, image, pivot: { x: flipX ? image.sourceWidth - x : x, y } }
}

function plainFrame(image: ImageData, index: number): FlatFrame {
  return { name: String(index), image, pivot: { x: image.sourceWidth / 2, y: image.sourceHeight } }
}

/**
 * A clip's notifies in firing order, with `frame` and `lastFrame` counting its steps. One that a ping-pong passes
 * twice is there twice.
 */
export function stepNotifies({ animation, steps }: FlatClip): NotifyData[] {
  return steps.flatMap((_, step) =>
    animation.notifies.flatMap((notify) => {
      const isOn = (at: number): boolean => covers(notify, steps[at]?.index ?? -1)
      if (!isOn(step)) return []
      if (notify.lastFrame === undefined) return { ...notify, frame: step }
      if (isOn(step - 1)) return []
      let lastFrame = step
      while (isOn(lastFrame + 1)) lastFrame++
      return { ...notify, frame: step, lastFrame }
    }),
  )
}

/**
 * Makes each duration a multiple of `unitMs`, and at least `leastMs`. The running total is what is rounded, so that
 * errors never add up: what one frame gains, the next ones give back.
 */
export function roundDurations<Timed extends { durationMs: number }>(
  steps: readonly Timed[],
  unitMs = 1,
  leastMs = unitMs,
): Timed[] {
  let exactMs = 0
  let writtenMs = 0
  return steps.map((step) => {
    exactMs += step.durationMs
    const durationMs = Math.max(leastMs, Math.round(exactMs / unitMs) * unitMs - writtenMs)
    writtenMs += durationMs
    return { ...step, durationMs }
  })
}

/** For formats whose frames all have one size and one pivot. */
export interface Canvas extends Size {
  pivot: Point
}

/** The smallest that holds every source frame with their pivots together. Frames that agree keep their size. */
export function canvasAround(frames: FlatFrame[]): Canvas {
  const pivot = frames[0]?.pivot ?? { x: 0, y: 0 }
  const areas = frames.map((frame): Rect => {
    return { ...shiftTo(pivot, frame), width: frame.image.sourceWidth, height: frame.image.sourceHeight }
  })
  const { x, y, width, height } = areas.reduce(union, { x: 0, y: 0, width: 1, height: 1 })
  return { width, height, pivot: { x: pivot.x - x, y: pivot.y - y } }
}

/** The frame's image, with the canvas for its source frame. */
export function placeOn({ width, height, pivot }: Canvas, frame: FlatFrame): ImageData {
  const { image } = frame
  const { x, y } = shiftTo(pivot, frame)
  return { ...image, offsetX: image.offsetX + x, offsetY: image.offsetY + y, sourceWidth: width, sourceHeight: height }
}

/** In whole pixels. Halves go up even where adding to a pivot has left them a hair short. */
function shiftTo(pivot: Point, frame: FlatFrame): Point {
  const whole = (distance: number): number => Math.round(distance + 1e-6)
  return { x: whole(pivot.x - frame.pivot.x), y: whole(pivot.y - frame.pivot.y) }
}
