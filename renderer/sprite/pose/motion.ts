// Editing root motion on the preview.

import weakMemoize from '@emotion/weak-memoize'
import { minBy } from 'es-toolkit'
import { idsOf } from '#shared/base/collections'
import { alongOneAxis, plus, wholePixelsBetween, type Point } from '#shared/base/geometry'
import { addMotion } from '#shared/sprite/edits/motion'
import { posesIn } from '#shared/sprite/lookup'
import type { Animation } from '#shared/sprite/model'
import { asGesture, dragDetector, type Drag, type WorldPointer } from '../../canvas/drag'
import { playerOf } from '../playback/Player'
import { selectFrames, targetFrames } from '../playback/selection'
import type { Figure } from '../preview/figures'
import type { TrailSegment } from '../preview/travel'
import { currentAnimation, currentFrames, type SpriteTab } from '../view'
import { editTarget, leadingIndex, poseTarget, poseView } from './view'

/** In screen pixels. */
const DOT_REACH = 7

const hasMotion = weakMemoize((animation: Animation) => posesIn(animation).some(({ motion }) => motion))

export function isEditingMotion(tab: SpriteTab): boolean {
  return poseView(tab).getState().tool === 'motion'
}

/** Until then, nothing about root motion is on screen. */
export function usesMotion(tab: SpriteTab): boolean {
  return isEditingMotion(tab) || tab.content.animations.some(hasMotion)
}

export function editedIndexes(tab: SpriteTab): Set<number> {
  const edited = new Set(targetFrames(tab))
  return new Set(currentFrames(tab).flatMap((frame, index) => (edited.has(frame) ? index : [])))
}

/**
 * Drags the end of a frame: the dot under the pointer, or else the last edited frame's. The edited frames up to it share
 * the distance, and the rest of the trail goes along.
 */
export function dragMotion(tab: SpriteTab, figure: Figure, start: WorldPointer): Drag<WorldPointer> | undefined {
  const frames = currentFrames(tab)
  const segments = firstVisits(tab, figure)
  const grabbed = dotAt(tab, figure, start)
  if (grabbed && !editedIndexes(tab).has(grabbed.frame))
    selectFrames(tab, idsOf(frames.slice(grabbed.frame, grabbed.frame + 1)))
  const edited = editedIndexes(tab)
  const moved = segments.slice(0, grabbed && segments.indexOf(grabbed) + 1).filter(({ frame }) => edited.has(frame))
  const last = moved.at(-1)
  if (!last) return undefined
  // There, the sprite stands on the dot, and so follows the pointer.
  playerOf(tab).goToEnd(last.frame)

  const target = poseTarget(
    tab,
    moved.flatMap(({ frame }) => frames[frame] ?? []),
  )
  const [gesture, isDragging] = [tab.begin(), dragDetector(start)]
  return asGesture(gesture, {
    move(pointer) {
      const by = wholePixelsBetween(start, pointer)
      if (isDragging(pointer))
        gesture.preview((sprite) => addMotion(sprite, target, pointer.shift ? alongOneAxis(by) : by))
    },
  })
}

export function nudgeMotion(tab: SpriteTab, by: Point): void {
  editTarget(tab, (sprite, target) => addMotion(sprite, target, by), 'nudge motion')
  playerOf(tab).goToEnd(leadingIndex(tab))
}

/** Where dots lie on each other, as they all do at first, the last edited frame's is on top. */
function dotAt(tab: SpriteTab, figure: Figure, pointer: WorldPointer): TrailSegment | undefined {
  const edited = editedIndexes(tab)
  const distanceTo = ({ to }: TrailSegment): number => {
    const { x, y } = plus(figure.home, to)
    return Math.hypot(x - pointer.x, y - pointer.y) * pointer.zoom
  }
  const near = firstVisits(tab, figure).filter((segment) => distanceTo(segment) <= DOT_REACH)
  return minBy([...near.filter(({ frame }) => edited.has(frame)).reverse(), ...near], distanceTo)
}

/** The way back of a ping-pong only repeats frames. */
function firstVisits(tab: SpriteTab, { trail }: Figure): TrailSegment[] {
  return trail.slice(0, currentAnimation(tab)?.frames.length)
}
