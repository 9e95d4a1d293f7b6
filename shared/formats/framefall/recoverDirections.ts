import { derivedId } from '../../base/ids'
import { DEFAULT_DIRECTION } from '../../sprite/create'
import { mirrorPose } from '../../sprite/fields'
import type { Direction } from '../../sprite/model'
import type { ExportedAnimation, ExportedPose } from './exportedSpriteSchema'

/** An export lists directions in each animation, with mirrors written out. A document lists them once. */
export function recoverDirections(animations: ExportedAnimation[]): Direction[] {
  const directions = mergeDirections(animations)
  if (directions.length === 0) return [DEFAULT_DIRECTION]
  return directions.map((direction) => {
    const original = directions.find(({ name }) => isMirrorOf(direction.name, name, animations))
    return original ? { ...direction, mirrorOf: original.id } : direction
  })
}

export function posesIn({ directions }: ExportedAnimation, direction: string): ExportedPose[] | undefined {
  return directions.find(({ name }) => name === direction)?.frames
}

/** Keeps each animation's own order, since its first direction stands in for those that it lacks. */
function mergeDirections(animations: ExportedAnimation[]): Direction[] {
  const lists = animations.map(({ directions }) => directions)
  const merged: Direction[] = []
  for (;;) {
    const waiting = lists.map((list) => list.filter(({ name }) => !merged.some((done) => done.name === name)))
    const heads = waiting.flatMap((list) => list.slice(0, 1))
    const followers = new Set(waiting.flatMap((list) => list.slice(1).map(({ name }) => name)))
    const next = heads.find(({ name }) => !followers.has(name)) ?? heads[0]
    if (!next) return merged
    const { name, angle } = next
    merged.push({ id: derivedId('direction', name), name, ...(angle !== undefined && { angle }) })
  }
}

function isMirrorOf(mirror: string, original: string, animations: ExportedAnimation[]): boolean {
  const pairs = animations.flatMap((animation) => {
    const poses = posesIn(animation, original)
    return poses ? { poses, mirrored: posesIn(animation, mirror) } : []
  })
  return pairs.every(({ poses, mirrored }) => {
    if (!mirrored?.[0]?.flipX || poses.some(({ flipX }) => flipX)) return false
    return JSON.stringify(poses.map(mirrorPose)) === JSON.stringify(mirrored)
  })
}
