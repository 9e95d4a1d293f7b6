// Takes boxes and sockets to other frames, animations and directions.

import { idsOf } from '../../base/collections'
import { changeById } from '../../base/patching'
import { mirrorAngle } from '../../runtime/mirror'
import { withTypesOf } from '../../types/links'
import type { UsesTypes } from '../../types/model'
import { areOppositeSides, facedAngle, normalAngle } from '../angles'
import { withHitsOnBoxes } from '../hitData'
import { drawnDirections } from '../lookup'
import type { FrameId, Sprite } from '../model'
import { isBox, mirrorItem, type KeyedItems, type PoseItem, type PoseItemKey } from '../poseItems'
import { gatherHitData } from './hits'
import {
  editItems,
  editItemsByFrame,
  shownPoseItems,
  wholeTarget,
  withCopies,
  type AnimationDirection,
  type PoseTarget,
} from './poses'

export interface CopiedItems extends UsesTypes {
  /** From the first frame that was copied to the last. */
  frames: KeyedItems[]
  /** Of the first. */
  index: number
  /** The way that they faced. */
  angle: number
}

/** Some items of the target's frames, or all of them. */
export function copyItems(sprite: Sprite, target: PoseTarget, only?: PoseItemKey[]): CopiedItems {
  const whole = wholeTarget(sprite, target)
  const isCopied = whole.frames.map((id) => target.frames.includes(id))
  const animations = changeById(sprite.animations, target.animation, (each) => withHitsOnBoxes(sprite, each))
  const frames = shownPoseItems({ ...sprite, animations }, whole).map((items, index) =>
    [...items].filter(([key]) => isCopied[index] && (only?.includes(key) ?? true)),
  )
  const index = isCopied.indexOf(true)
  const angle = facedAngle(sprite, target.direction)
  const isTyped = frames.flat().some(([, item]) => isBox(item) && item.type !== undefined)
  const typesFile = isTyped ? sprite.typesFile : undefined
  return { frames: frames.slice(index, isCopied.lastIndexOf(true) + 1), index, angle, typesFile }
}

/**
 * One frame's items go to each of the target's frames; several frames' go frame for frame, from its first. They are
 * mirrored where it faces the other side, and sockets turn with the way that it faces.
 */
export function pasteCopiedItems(sprite: Sprite, target: PoseTarget, copied: CopiedItems): Sprite {
  const [only, another] = framesFor(sprite, target, copied)
  const start = wholeTarget(sprite, target).frames.findIndex((id) => target.frames.includes(id))
  if (!only || start < 0) return sprite
  const pasted = another
    ? layItems(sprite, target, { ...copied, index: start })
    : editItems(sprite, target, (items) => withCopies(items, only))
  return withTypesOf(gatherHitData(pasted), copied)
}

/** One frame's items go to every frame; several frames' go to the frames of the same numbers. */
export function pasteIntoAnimation(sprite: Sprite, facing: AnimationDirection, copied: CopiedItems): Sprite {
  const whole = wholeTarget(sprite, facing)
  const frames = whole.frames.slice(copied.frames.length > 1 ? copied.index : 0)
  return pasteCopiedItems(sprite, { ...whole, frames }, copied)
}

/** Gives an animation's other directions some items of this one, or all of them, frame for frame. */
export function copyItemsToDirections(sprite: Sprite, facing: AnimationDirection, only?: PoseItemKey[]): Sprite {
  const copied = copyItems(sprite, wholeTarget(sprite, facing), only)
  return gatherHitData(otherFacings(sprite, facing).reduce((result, other) => layItems(result, other, copied), sprite))
}

/** The animation in each direction that shows other poses than this one does. Mirrors follow by themselves. */
export function otherFacings(sprite: Sprite, facing: AnimationDirection): AnimationDirection[] {
  const animation = sprite.animations.find(({ id }) => id === facing.animation)
  const drawn = animation ? idsOf(drawnDirections(sprite, animation)) : []
  const own = drawn.includes(facing.direction)
    ? facing.direction
    : sprite.directions.find(({ id }) => id === facing.direction)?.mirrorOf
  return drawn.filter((id) => id !== own).map((direction) => ({ animation: facing.animation, direction }))
}

interface ItemName {
  kind: 'box' | 'socket'
  name: string
}

/**
 * Gives it to the target's frames that lack it, as the last frame before them has it, or else the first after. In an
 * animation that has it nowhere, they get `otherwise`.
 */
export function fillItem(
  sprite: Sprite,
  target: PoseTarget,
  { kind, name }: ItemName,
  otherwise: KeyedItems = [],
): Sprite {
  const isIt = (item: PoseItem): boolean => item.name === name && isBox(item) === (kind === 'box')
  const whole = wholeTarget(sprite, target)
  const own = shownPoseItems(sprite, whole).map((items) => [...items].filter(([, item]) => isIt(item)))
  const isTargeted = new Set<FrameId | undefined>(target.frames)
  let nearest = own.find((items) => items.length > 0) ?? otherwise
  const filled = own.map((items) => (nearest = items.length > 0 ? items : nearest))
  return editItemsByFrame(sprite, target, (items, index) =>
    withCopies(items, (isTargeted.has(whole.frames[index]) && filled[index]) || []),
  )
}

/** Fills a whole animation with the first item that was copied, which is itself used only where there is none to go by. */
export function fillWithCopy(sprite: Sprite, facing: AnimationDirection, copied: CopiedItems): Sprite {
  const items = copied.frames.find(({ length }) => length > 0) ?? []
  const item = items[0]?.[1]
  if (!item) return sprite
  const name: ItemName = { kind: isBox(item) ? 'box' : 'socket', name: item.name }
  return withTypesOf(gatherHitData(fillItem(sprite, wholeTarget(sprite, facing), name, items)), copied)
}

function layItems(sprite: Sprite, facing: AnimationDirection, copied: CopiedItems): Sprite {
  const frames = framesFor(sprite, facing, copied)
  return editItemsByFrame(sprite, facing, (items, index) => withCopies(items, frames[index - copied.index] ?? []))
}

function framesFor(sprite: Sprite, { direction }: AnimationDirection, { frames, angle }: CopiedItems): KeyedItems[] {
  const faced = facedAngle(sprite, direction)
  const mirrors = areOppositeSides(angle, faced)
  const turn = faced - (mirrors ? mirrorAngle(angle) : angle)
  function adapted(original: PoseItem): PoseItem {
    const item = mirrors ? mirrorItem(original) : original
    // What it holds would otherwise point sideways when its holder faces up.
    return isBox(item) || turn === 0 ? item : { ...item, angle: normalAngle(item.angle + turn) }
  }
  return frames.map((items) => items.map(([key, item]) => [key, adapted(item)]))
}
