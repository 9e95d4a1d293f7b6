import { layOutClip, stepAt, type Clip } from '#shared/runtime/clip'
import type { AnimationData, DirectionData, PoseData } from '#shared/runtime/spriteData'
import { foldName } from '#shared/names'
import type { Slice, Sprite } from '#shared/sprite/model'
import { defineView } from '../../documents/Tab'
import { tabsOfKind, useTabs } from '../../documents/tabs'
import { compiledAnimation, compiledOf } from '../playback/compiled'
import type { SpriteTab } from '../view'
import type { Mount } from './placement'

/** Another sprite, shown on every socket of one name. It is only for looking at: nothing of it is saved. */
export interface Attachment {
  socket: string
  /** For a file of the workspace that is not open, a tab that is never shown. */
  source: SpriteTab
  /** Without one, it plays its namesake of the holder's animation, or else its first. */
  animation?: string
  isBehind: boolean
}

/** An attachment, ready to draw. */
export interface Attached {
  attachment: Attachment
  slices: Slice[]
  animation: AnimationData
  direction: DirectionData
  /** It was drawn frame for frame with the holder's animation. */
  isInStep: boolean
}

export const attachmentView = defineView<Sprite, { attachments: Attachment[] }>(() => ({ attachments: [] }))

const clips = new WeakMap<AnimationData, Clip>()

export function attach(tab: SpriteTab, socket: string, attachment: Omit<Attachment, 'socket'> | undefined): void {
  attachmentView(tab).setState(({ attachments }) => ({
    attachments: [
      ...attachments.filter((other) => other.socket !== socket),
      ...(attachment ? [{ ...attachment, socket }] : []),
    ],
  }))
}

/** Once its file is open, an attachment shows the edits made there. */
export function attachedSprite({ source }: Attachment): Sprite {
  const { file } = source.document
  const open = tabsOfKind(useTabs.getState().tabs, 'sprite').find((tab) => file !== null && tab.document.file === file)
  return (open ?? source).content
}

export function attachedTo(tab: SpriteTab): Attached[] {
  const held = compiledAnimation(tab)
  return attachmentView(tab)
    .getState()
    .attachments.flatMap((attachment) => {
      const { slices, animations } = compiledOf(attachedSprite(attachment))
      const wanted = foldName(attachment.animation ?? held?.name ?? '')
      const animation = animations.find(({ name }) => foldName(name) === wanted) ?? animations[0]
      const direction = animation?.directions.find(({ angle }) => angle === 0) ?? animation?.directions[0]
      if (!animation || !direction) return []
      const isInStep =
        foldName(animation.name) === foldName(held?.name ?? '') && animation.durations.length === held?.durations.length
      return [{ attachment, slices, animation, direction, isInStep }]
    })
}

export function mountOf({ attachment, direction: { angle = 0 } }: Attached, holder: PoseData): Mount | undefined {
  const socket = holder.sockets?.find(({ name }) => name === attachment.socket)
  const isMirrored = holder.flipX ?? false
  return socket && { x: socket.x, y: socket.y, degrees: socket.angle - (isMirrored ? -angle : angle), isMirrored }
}

/** Whatever its mode, an animation that keeps its own time plays over and over. */
export function attachedPose(attached: Attached, holderFrame: number, playedMs: number): PoseData | undefined {
  const { animation, direction, isInStep } = attached
  if (isInStep) return direction.frames[holderFrame]
  let clip = clips.get(animation)
  if (!clip) clips.set(animation, (clip = layOutClip(animation)))
  return direction.frames[stepAt(clip, (playedMs * clip.speed) % clip.passMs).frame]
}
