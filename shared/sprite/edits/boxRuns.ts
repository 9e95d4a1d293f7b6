import { clamp } from 'es-toolkit'
import { holesIn, type BoxRun } from '../boxRuns'
import { idsIn, type Span } from '../lookup'
import type { AnimationId, Sprite } from '../model'
import { isBox, type KeyedItems } from '../poseItems'
import { fillItem } from './copyItems'
import { editItemsByFrame, shownPoseItems, wholeTarget, withCopies, type AnimationDirection } from './poses'

/** A run stops at the animation's ends, and at the next frame that has such a box. */
export function allowedShift(sprite: Sprite, facing: AnimationDirection, run: BoxRun, frames: number): number {
  const boxes = boxesNamed(sprite, facing, run.name)
  const before = boxes.findLastIndex((some, index) => index < run.first && some.length > 0)
  const after = boxes.findIndex((some, index) => index > run.last && some.length > 0)
  return clamp(frames, before + 1 - run.first, (after < 0 ? boxes.length : after) - 1 - run.last)
}

/** Each frame's boxes go along. */
export function moveBoxRun(sprite: Sprite, facing: AnimationDirection, run: BoxRun, frames: number): Sprite {
  const boxes = boxesNamed(sprite, facing, run.name)
  const shift = allowedShift(sprite, facing, run, frames)
  return setBoxes(sprite, facing, run.name, (index) => {
    if (covers(run, index - shift)) return boxes[index - shift]
    return covers(run, index) ? [] : undefined
  })
}

/** Not past the other end. The frames that it gains take the boxes of that end, unless they have their own. */
export function setBoxRunEnd(
  sprite: Sprite,
  facing: AnimationDirection,
  run: BoxRun,
  end: keyof Span,
  frame: number,
): Sprite {
  const boxes = boxesNamed(sprite, facing, run.name)
  const wanted = { ...run, [end]: end === 'first' ? Math.min(frame, run.last) : Math.max(frame, run.first) }
  return setBoxes(sprite, facing, run.name, (index) => {
    if (covers(wanted, index)) return boxes[index]?.length ? undefined : boxes[run[end]]
    return covers(run, index) ? [] : undefined
  })
}

export function removeBoxRun(sprite: Sprite, facing: AnimationDirection, run: BoxRun): Sprite {
  return setBoxes(sprite, facing, run.name, (index) => (covers(run, index) ? [] : undefined))
}

/** In every direction. */
export function fillHoles(sprite: Sprite, id: AnimationId, name: string): Sprite {
  const animation = sprite.animations.find((each) => each.id === id)
  if (!animation) return sprite
  return (holesIn(sprite, animation).get(name) ?? []).reduce((result, hole) => {
    const target = { animation: id, direction: hole.direction.id, frames: idsIn(animation, hole) }
    return fillItem(result, target, { kind: 'box', name })
  }, sprite)
}

function covers({ first, last }: Span, index: number): boolean {
  return first <= index && index <= last
}

/** One list for each frame. */
function boxesNamed(sprite: Sprite, facing: AnimationDirection, name: string): KeyedItems[] {
  const frames = shownPoseItems(sprite, wholeTarget(sprite, facing))
  return frames.map((items) => [...items].filter(([, item]) => isBox(item) && item.name === name))
}

/** Where `boxesAt` gives undefined, the frame keeps what it has. */
function setBoxes(
  sprite: Sprite,
  facing: AnimationDirection,
  name: string,
  boxesAt: (index: number) => KeyedItems | undefined,
): Sprite {
  return editItemsByFrame(sprite, facing, (items, index) => {
    const wanted = boxesAt(index)
    if (!wanted) return [...items.values()]
    const kept = [...items].filter(
      ([key, item]) => !isBox(item) || item.name !== name || wanted.some(([each]) => each === key),
    )
    return withCopies(new Map(kept), wanted)
  })
}
