import { namesOf } from '../../base/collections'
import { newId } from '../../base/ids'
import { uniqueName } from '../../base/names'
import { mapKeeping, patched } from '../../base/patching'
import { mirrorAngle } from '../../runtime/mirror'
import { angleInName, anglesAround, mirroredName, nameOfAngle, normalAngle } from '../angles'
import { DEFAULT_DIRECTION } from '../create'
import { mirrorPose, pickFields, POSE_FIELDS } from '../fields'
import { mapPoses, poseOf } from '../lookup'
import type { Direction, DirectionId, Frame, Pose, Sprite } from '../model'
import { withoutEmptyFrames } from './slices'

/** Adds it last, under a name that is free. */
export function addDirection(sprite: Sprite, { name, ...rest }: Omit<Direction, 'id'>): Sprite {
  const added = { id: newId(), name: uniqueName(name, namesOf(sprite.directions)), ...rest }
  return { ...sprite, directions: [...sprite.directions, added] }
}

/** A direction that has no angle yet gets the one in its new name. */
export function renameDirection(sprite: Sprite, id: DirectionId, name: string): Sprite {
  return changeDirection(sprite, id, ({ angle }) => ({ name, angle: angle ?? angleInName(name) }))
}

/** Its mirrors turn with it. */
export function setDirectionAngle(sprite: Sprite, id: DirectionId, degrees: number | undefined): Sprite {
  const angle = degrees === undefined ? undefined : normalAngle(degrees)
  return mapDirections(sprite, (direction) => {
    if (direction.id === id) return { angle }
    return direction.mirrorOf === id && angle !== undefined ? { angle: mirrorAngle(angle) } : {}
  })
}

/** One angle for each direction, in their order. */
export function setDirectionAngles(sprite: Sprite, angles: number[]): Sprite {
  return mapDirections(sprite, (direction) => ({ angle: angles[sprite.directions.indexOf(direction)] }))
}

/** A mirror shows another direction's own poses, so mirrors cannot be chained. */
export function possibleOriginals({ directions }: Sprite, id: DirectionId): Direction[] {
  if (directions.some(({ mirrorOf }) => mirrorOf === id)) return []
  return directions.filter((other) => other.id !== id && other.mirrorOf === undefined)
}

/** The direction's own poses are kept, and show again when it stops being a mirror. */
export function setMirrorOf(sprite: Sprite, id: DirectionId, mirrorOf: DirectionId | undefined): Sprite {
  const faced = sprite.directions.find((direction) => direction.id === mirrorOf)?.angle
  return changeDirection(sprite, id, ({ angle }) => ({
    mirrorOf,
    angle: angle ?? (faced === undefined ? undefined : mirrorAngle(faced)),
  }))
}

/** False for a direction that faces straight up or down, is a mirror, or has one. */
export function canAddMirror({ directions }: Sprite, { id, angle = 0, mirrorOf }: Direction): boolean {
  return mirrorOf === undefined && mirrorAngle(angle) !== angle && directions.every((other) => other.mirrorOf !== id)
}

/** A direction with no angle is taken to face right. One that already faces the other way becomes the mirror. */
export function addMirroredDirection(sprite: Sprite, id: DirectionId): Sprite {
  const faced = faceIfUnset(sprite, id, 0)
  const original = faced.directions.find((direction) => direction.id === id)
  if (!original || !canAddMirror(faced, original)) return sprite
  const angle = mirrorAngle(original.angle ?? 0)
  const opposite = faced.directions.find(
    (other) => other.angle === angle && possibleOriginals(faced, other.id).length > 0,
  )
  if (opposite) return setMirrorOf(faced, opposite.id, id)
  return addDirection(faced, { name: mirroredName(original), angle, mirrorOf: id })
}

/**
 * Makes sure that a direction faces each of `count` evenly spread angles. Directions without an angle are used first.
 */
export function completeWays(sprite: Sprite, count: number): Sprite {
  const faced = sprite.directions.map(({ angle }) => angle)
  const free = anglesAround(count, 0, 'clockwise').filter((way) => !faced.includes(way))
  return free.reduce((result, angle) => {
    const unset = result.directions.find((direction) => direction.angle === undefined)
    return unset ? faceIfUnset(result, unset.id, angle) : addDirection(result, { name: nameOfAngle(angle), angle })
  }, sprite)
}

export function moveDirection(sprite: Sprite, id: DirectionId, step: 1 | -1): Sprite {
  const { directions } = sprite
  const from = directions.findIndex((direction) => direction.id === id)
  const [moved, displaced] = [directions[from], directions[from + step]]
  if (!moved || !displaced) return sprite
  return { ...sprite, directions: directions.with(from, displaced).with(from + step, moved) }
}

/** Also removes its poses, and the frames that this leaves empty. Its mirrors get mirrored copies of those poses. */
export function removeDirection(sprite: Sprite, id: DirectionId): Sprite {
  if (sprite.directions.length < 2) return sprite
  const mirrors = sprite.directions.filter(({ mirrorOf }) => mirrorOf === id).map((each) => each.id)
  function bake(pose: Pose, frame: Frame): Pose[] {
    if (pose.direction !== id) return mirrors.includes(pose.direction) && poseOf(frame, id) ? [] : [pose]
    return mirrors.map((direction) => ({ direction, slice: pose.slice, ...pickFields(POSE_FIELDS, mirrorPose(pose)) }))
  }
  const { directions } = mirrors.reduce((result, mirror) => setMirrorOf(result, mirror, undefined), sprite)
  const animations = sprite.animations.map((animation) => mapPoses(animation, bake))
  return withoutEmptyFrames({ ...sprite, animations, directions: directions.filter((each) => each.id !== id) })
}

// A lone "default" is renamed for its angle, since it would read oddly beside "left".
function faceIfUnset(sprite: Sprite, id: DirectionId, assumed: number): Sprite {
  return changeDirection(sprite, id, ({ name, angle = assumed }) => {
    const isUnnamed = name === DEFAULT_DIRECTION.name && sprite.directions.length === 1
    return { name: isUnnamed ? nameOfAngle(angle) : name, angle }
  })
}

function changeDirection(sprite: Sprite, id: DirectionId, change: (old: Direction) => Partial<Direction>): Sprite {
  return mapDirections(sprite, (direction) => (direction.id === id ? change(direction) : {}))
}

function mapDirections(sprite: Sprite, change: (old: Direction) => Partial<Direction>): Sprite {
  return patched(sprite, { directions: mapKeeping(sprite.directions, (old) => patched(old, change(old))) })
}
