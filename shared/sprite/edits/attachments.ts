import { posesIn } from '../lookup'
import type { Attachment, Sprite } from '../model'

export function attachmentOn({ attachments }: Sprite, socket: string): Attachment | undefined {
  return attachments?.find((attachment) => attachment.socket === socket)
}

/** Replaces what the sockets of that name hold. */
export function attach(sprite: Sprite, socket: string, held: Omit<Attachment, 'socket'> | undefined): Sprite {
  const { attachments: before = [], ...bare } = sprite
  const [place, added] = [before.findIndex((each) => each.socket === socket), held ? [{ ...held, socket }] : []]
  const attachments = place < 0 ? [...before, ...added] : before.toSpliced(place, 1, ...added)
  return attachments.length > 0 ? { ...bare, attachments } : bare
}

/**
 * Copies an attachment to a socket's new name, unless that name has one. The old name keeps it while any frame uses
 * that name.
 */
export function carryAttachment(sprite: Sprite, from: string, to: string): Sprite {
  const held = attachmentOn(sprite, from)
  if (!held) return sprite
  const carried = attachmentOn(sprite, to) ? sprite : attach(sprite, to, held)
  const poses = sprite.animations.flatMap(posesIn)
  const isInUse = poses.some(({ sockets }) => sockets?.some(({ name }) => name === from))
  return isInUse ? carried : attach(carried, from, undefined)
}
