import { newId } from '../../ids'
import { byMarkKey, marksOn, mirrorMark, type Mark, type MarkKey } from '../marks'
import type { FrameId, Sprite } from '../model'
import { editPoses, targetPoses, withMarks, type PoseTarget } from './poses'

// Everything here takes and gives marks as the target's direction shows them, mirrored or not.

/** One table for each of the target's frames. */
export function shownMarks(sprite: Sprite, target: PoseTarget): Map<MarkKey, Mark>[] {
  const { poses, mirrored } = targetPoses(sprite, target)
  return Array.from(poses.values(), (pose) => byMarkKey(mirrored ? marksOn(pose).map(mirrorMark) : marksOn(pose)))
}

export function addMark(sprite: Sprite, target: PoseTarget, mark: Mark): Sprite {
  return editMarks(sprite, target, (marks) => [...marks.values(), mark])
}

/** Frames that lack the mark are left alone. */
export function changeMark(sprite: Sprite, target: PoseTarget, key: MarkKey, change: (mark: Mark) => Mark): Sprite {
  return editMarks(sprite, target, (marks) => Array.from(marks, ([each, mark]) => (each === key ? change(mark) : mark)))
}

export function removeMark(sprite: Sprite, target: PoseTarget, key: MarkKey): Sprite {
  return editMarks(sprite, target, (marks) => [...marks].flatMap(([each, mark]) => (each === key ? [] : [mark])))
}

/** Gives the target's frames one mark of the frame `from`, or all of them. Each replaces its counterpart there. */
export function copyMarks(sprite: Sprite, target: PoseTarget, from: FrameId, only?: MarkKey): Sprite {
  const [original = []] = shownMarks(sprite, { ...target, frames: [from] })
  const copies = [...original].filter(([key]) => only === undefined || key === only)
  return editMarks(sprite, { ...target, frames: target.frames.filter((id) => id !== from) }, (marks) => {
    for (const [key, copy] of copies) {
      // A duplicated frame's mark may have kept this id under another name.
      const isIdTaken = [...marks.values()].some(({ id }) => id === copy.id)
      marks.set(key, { ...copy, id: marks.get(key)?.id ?? (isIdTaken ? newId() : copy.id) })
    }
    return [...marks.values()]
  })
}

function editMarks(sprite: Sprite, target: PoseTarget, change: (marks: Map<MarkKey, Mark>) => Mark[]): Sprite {
  return editPoses(sprite, target, (pose, mirrored) => {
    if (!mirrored) return withMarks(pose, change(byMarkKey(marksOn(pose))))
    // Mirroring twice would rewrite the untouched ones: an angle of -30 would come back as 330.
    const originals = new Map(marksOn(pose).map((mark) => [mirrorMark(mark), mark]))
    const changed = change(byMarkKey([...originals.keys()]))
    return withMarks(
      pose,
      changed.map((mark) => originals.get(mark) ?? mirrorMark(mark)),
    )
  })
}
