import { newId } from '../../base/ids'
import { byMarkKey, marksOn, mirrorMark, type Mark, type MarkKey } from '../marks'
import type { DirectionId, FrameId, Sprite } from '../model'
import { editPoses, targetPoses, withMarks, type PoseTarget } from './poses'

// Everything here works on boxes and sockets as the target's direction shows them, so mirrored if it is a mirror.

/** One table for each of the target's frames. */
export function shownMarks(sprite: Sprite, target: PoseTarget): Map<MarkKey, Mark>[] {
  const { poses, mirrored } = targetPoses(sprite, target)
  return Array.from(poses.values(), (pose) => byMarkKey(mirrored ? marksOn(pose).map(mirrorMark) : marksOn(pose)))
}

/** One target for each animation, with all its frames. */
export function wholeAnimations({ animations }: Sprite, direction: DirectionId): PoseTarget[] {
  return animations.map(({ id, frames }) => ({ animation: id, direction, frames: frames.map((frame) => frame.id) }))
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
  const copies = marksToCopy(sprite, target, from, only)
  return pasteMarks(sprite, { ...target, frames: target.frames.filter((id) => id !== from) }, copies)
}

/** As `copyMarks`, to every frame of every animation that has the target's direction. */
export function copyMarksEverywhere(sprite: Sprite, target: PoseTarget, from: FrameId, only?: MarkKey): Sprite {
  const copies = marksToCopy(sprite, target, from, only)
  return wholeAnimations(sprite, target.direction).reduce((result, each) => pasteMarks(result, each, copies), sprite)
}

function marksToCopy(sprite: Sprite, target: PoseTarget, from: FrameId, only?: MarkKey): [MarkKey, Mark][] {
  const [original = []] = shownMarks(sprite, { ...target, frames: [from] })
  return [...original].filter(([key]) => only === undefined || key === only)
}

function pasteMarks(sprite: Sprite, target: PoseTarget, copies: [MarkKey, Mark][]): Sprite {
  return editMarks(sprite, target, (marks) => {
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
    const unmirrored = changed.map((mark) => originals.get(mark) ?? mirrorMark(mark))
    return withMarks(pose, unmirrored)
  })
}
