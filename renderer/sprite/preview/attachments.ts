import weakMemoize from '@emotion/weak-memoize'
import { foldName } from '#shared/base/names'
import { layOutClip, stepAt } from '#shared/runtime/clip'
import type { AnimationData, DirectionData, PoseData } from '#shared/runtime/spriteData'
import type { Attachment, Slice } from '#shared/sprite/model'
import { spriteNow } from '../../documents/referredDocuments'
import type { Mount } from '../../spriteDrawing/placedFrames'
import { animationOf, compiledOf } from '../../spriteDrawing/playback'
import { compiledAnimation, type SpriteTab } from '../view'

/** An attachment, ready to draw. */
interface Attached {
  attachment: Attachment
  slices: Slice[]
  animation: AnimationData
  direction: DirectionData
  /** It was drawn frame for frame with the holder's animation. */
  isInStep: boolean
}

const clipOf = weakMemoize(layOutClip)

export function attachedTo(tab: SpriteTab): Attached[] {
  const held = compiledAnimation(tab)
  return (tab.content.attachments ?? []).flatMap((attachment) => {
    const sprite = spriteNow(attachment.file)
    if (!sprite) return []
    const { slices } = compiledOf(sprite)
    const animation = animationOf(sprite, attachment.animation ?? held?.name)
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
  const clip = clipOf(animation)
  return direction.frames[stepAt(clip, (playedMs * clip.speed) % clip.passMs).frame]
}
