// What an attachment or an effect shows, and where. The adapters and the editor both go by these rules.

import type { AnimationData, DirectionData, PoseData, SocketData, SpriteData } from '../runtime/index.js'
import { findNamed } from '../runtime/nameTable.js'
import { IDENTITY, mirroredIf, shifted, turned, type Transform } from './transform.js'

/** One frame of a sprite, as an animator has it. */
export interface Shown {
  readonly animation: AnimationData
  readonly direction: DirectionData
  readonly frame: number
}

export function shownPose({ direction: { frames }, frame }: Shown): PoseData | undefined {
  return frames[frame] ?? frames.at(-1)
}

export function socketOf(shown: Shown, name: string | undefined): SocketData | undefined {
  return shownPose(shown)?.sockets?.find((socket) => socket.name === name)
}

/** The one that was chosen for it, or else the one that is named like its holder's, or else its first. */
export function attachedAnimation(
  { animations }: SpriteData,
  chosen: string | undefined,
  held: AnimationData,
): AnimationData | undefined {
  return findNamed(animations, chosen ?? held.name) ?? animations[0]
}

/**
 * An attachment's frame for each of its holder's, if it has one for each frame or else for each drawing. The parts of a
 * frame that was split are one drawing.
 */
export function stepsOf({ durations: { length } }: AnimationData, held: AnimationData): number[] | undefined {
  const frames = [...held.durations.keys()]
  if (length === frames.length) return frames
  const isRedrawn = (frame: number): boolean =>
    held.directions.some(({ frames: poses }) => poses[frame]?.image !== poses[frame - 1]?.image)
  let drawing = -1
  const drawings = frames.map((frame) => (isRedrawn(frame) ? ++drawing : drawing))
  return length > 1 && length === drawing + 1 ? drawings : undefined
}

/** Its own view from the holder's direction, if it has one of that name. Otherwise its plain one, which is turned. */
export function mountedDirection(animation: AnimationData, holder: Shown): DirectionData | undefined {
  return findNamed(animation.directions, holder.direction.name) ?? plainDirection(animation)
}

/** From the space of what is mounted to its holder's. Without a socket, it stands upright on the pivot. */
export function mountOf(mounted: Omit<Shown, 'frame'>, holder: Shown, socket: SocketData | undefined): Transform {
  const { animation, direction } = mounted
  const isFlipped = shownPose(holder)?.flipX ?? false
  // A view that was drawn for this direction is mirrored already.
  const mirrors = isFlipped && direction === plainDirection(animation)
  if (!socket) return mirroredIf(mirrors, IDENTITY)
  const drawnAngle = direction.angle ?? (isFlipped && !mirrors ? 180 : 0)
  const turn = socket.angle - (mirrors ? 180 - drawnAngle : drawnAngle)
  return mirroredIf(mirrors, turned(shifted(IDENTITY, socket.x, socket.y), turn))
}

/** From the pixels of a pose's source frame, given where its pivot is. */
export function pictureTransform({ pivot, flipX }: PoseData, transform: Transform): Transform {
  return shifted(mirroredIf(flipX, transform), -pivot[0], -pivot[1])
}

function plainDirection({ directions }: AnimationData): DirectionData | undefined {
  return directions.find(({ angle }) => angle === 0) ?? directions[0]
}
