import { omit } from 'es-toolkit'
import { mapKeeping, patched } from '../../base/patching'
import { mapPoses, notifySpan, posesIn } from '../lookup'
import type { Animation, Attachment, Notify, Pose, Sprite } from '../model'
import { isSocket, type PoseItemKey } from '../poseItems'
import { changePoseItem, type PoseTarget } from './poses'

export function attachmentOn({ attachments }: Sprite, socket: string): Attachment | undefined {
  return attachments?.find((attachment) => attachment.socket === socket)
}

/** Those of the `offered` for which it has a socket. */
export function attachmentsFitting({ animations }: Sprite, offered: Attachment[] = []): Attachment[] {
  return offered.filter(({ socket }) => hasSocket(animations.flatMap(posesIn), socket))
}

/** Replaces what the sockets of that name hold. */
export function attach(sprite: Sprite, socket: string, held: Omit<Attachment, 'socket'> | undefined): Sprite {
  const { attachments: before = [], ...bare } = sprite
  const [place, added] = [before.findIndex((each) => each.socket === socket), held ? [{ ...held, socket }] : []]
  const attachments = place < 0 ? [...before, ...added] : before.toSpliced(place, 1, ...added)
  return attachments.length > 0 ? { ...bare, attachments } : bare
}

/** Has an attachment exported, looking as it did in the preview. */
export function shipAttachment(sprite: Sprite, socket: string): Sprite {
  const spread = spreadBehind(sprite, socket)
  const held = attachmentOn(spread, socket)
  return held && !held.ships ? attach(spread, socket, { ...held, ships: true }) : spread
}

/** Puts what the sockets of that name hold behind the sprite, or in front of it, on the target's frames. */
export function setBehind(
  sprite: Sprite,
  target: PoseTarget,
  key: PoseItemKey,
  socket: string,
  isBehind: boolean,
): Sprite {
  return changePoseItem(spreadBehind(sprite, socket), target, key, (item) =>
    isSocket(item) ? patched(item, { behind: isBehind || undefined }) : item,
  )
}

/** As the preview shows it. */
export function withAllShipped(sprite: Sprite): Sprite {
  return (sprite.attachments ?? []).reduce((shipped, { socket }) => shipAttachment(shipped, socket), sprite)
}

/** Moves an attachment's own `behind` onto each of its sockets, where it can differ from frame to frame. */
function spreadBehind(sprite: Sprite, socket: string): Sprite {
  const held = attachmentOn(sprite, socket)
  if (held?.behind === undefined) return sprite
  const bare = attach(sprite, socket, omit(held, ['behind']))
  if (!held.behind || held.ships) return bare
  const inPose = (pose: Pose): Pose =>
    patched(pose, { sockets: pose.sockets?.map((each) => (each.name === socket ? { ...each, behind: true } : each)) })
  return { ...bare, animations: bare.animations.map((animation) => mapPoses(animation, inPose)) }
}

/**
 * After a socket has been renamed on some frames: copies its attachment to the new name, unless that name has one. The
 * old name keeps it while any frame uses that name. An effect follows the socket of its own frame.
 */
export function carryAttachment(renamed: Sprite, from: string, to: string): Sprite {
  const animations = mapKeeping(renamed.animations, (animation) => carryEffects(animation, from, to))
  const sprite = patched(renamed, { animations })
  const held = attachmentOn(sprite, from)
  if (!held) return sprite
  const carried = attachmentOn(sprite, to) ? sprite : attach(sprite, to, held)
  return hasSocket(animations.flatMap(posesIn), from) ? carried : attach(carried, from, undefined)
}

export function withEffectMoved(notify: Notify, from: string, to: string): Notify {
  const { effect } = notify
  return effect?.socket === from ? patched(notify, { effect: patched(effect, { socket: to }) }) : notify
}

function carryEffects(animation: Animation, from: string, to: string): Animation {
  const notifies = mapKeeping(animation.notifies, (notify) => {
    const poses = animation.frames[notifySpan(animation, notify).first]?.poses ?? []
    return hasSocket(poses, to) && !hasSocket(poses, from) ? withEffectMoved(notify, from, to) : notify
  })
  return patched(animation, { notifies })
}

function hasSocket(poses: Pose[], name: string): boolean {
  return poses.some(({ sockets }) => sockets?.some((socket) => socket.name === name))
}
