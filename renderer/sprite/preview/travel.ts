import weakMemoize from '@emotion/weak-memoize'
import { plus, type Point } from '#shared/base/geometry'
import { layOutClip } from '#shared/runtime/clip'
import type { AnimationData, DirectionData } from '#shared/runtime/spriteData'
import { startAnimator } from '../../spriteDrawing/playback'
import { compiledAnimation, type SpriteTab } from '../view'
import { previewView } from './view'

/** Where one visit to a frame takes the sprite, measured from where the pass began. */
export interface TrailSegment {
  frame: number
  startMs: number
  durationMs: number
  from: Point
  to: Point
}

const START: Point = { x: 0, y: 0 }

/** One pass of the current animation, in the order that it plays. Empty unless the preview shows motion. */
export function shownTrail(tab: SpriteTab, directionName: string): TrailSegment[] {
  const animation = previewView(tab).getState().showsMotion ? compiledAnimation(tab) : undefined
  const direction = animation?.directions.find(({ name }) => name === directionName)
  return animation && direction ? trailsOf(animation)(direction) : []
}

const trailsOf = weakMemoize((animation: AnimationData) =>
  weakMemoize((direction: DirectionData): TrailSegment[] => {
    // Timing does not change where a frame ends up, so each is played in one update of 1 ms.
    const durations = animation.durations.map(() => 1)
    const animator = startAnimator({ ...animation, speed: 1, durations, directions: [direction] })
    let to = START
    return layOutClip(animation).steps.map(({ frame, startMs, durationMs }) => {
      const from = to
      animator.update(1)
      to = plus(from, { x: animator.motionX, y: animator.motionY })
      return { frame, startMs, durationMs, from, to }
    })
  }),
)

export function travelAt(trail: TrailSegment[], passTimeMs: number): Point {
  const segment = trail.findLast(({ startMs }) => startMs <= passTimeMs)
  if (!segment) return START
  const { from, to, startMs, durationMs } = segment
  const share = Math.min(1, (passTimeMs - startMs) / durationMs)
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }
}

/** Where the sprite is when a frame is first entered. One past either end is in the next pass of a loop, or the last. */
export function travelBefore(trail: TrailSegment[], index: number): Point {
  const frames = 1 + Math.max(-1, ...trail.map(({ frame }) => frame))
  const passes = Math.floor(index / frames)
  const segment = trail.find(({ frame }) => frame === index - passes * frames)
  const { x, y } = trail.at(-1)?.to ?? START
  const way = trail[0]?.frame === 0 ? passes : -passes
  return segment ? plus(segment.from, { x: x * way, y: y * way }) : START
}
