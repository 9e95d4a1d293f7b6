import type { Point } from '#shared/base/geometry'
import type { PoseData } from '#shared/runtime/spriteData'
import type { Slice } from '#shared/sprite/model'
import { pictureNow } from '../../canvas/images'
import { compiledAnimation, compiledOf } from '../playback/compiled'
import { playback } from '../playback/Player'
import type { SpriteTab } from '../view'
import { attachedPose, attachedTo, mountOf } from './attachments'
import type { Figure } from './figures'
import type { Mount } from './placement'
import { previewView } from './view'

/** One picture on the canvas. */
export interface PlacedFrame {
  origin: Point
  pose: PoseData
  slice: Slice
  /** Undefined while it loads, and null when it is missing. */
  bitmap: ImageBitmap | null | undefined
  mount?: Mount
  /** For the onion skin: whether it is the frame before or the one after. */
  ghost?: 'before' | 'after'
}

/** Bottom first. `playedMs` is the clock of the attachments that keep their own time. */
export function placedFramesOf(tab: SpriteTab, figures: Figure[], playedMs: number): PlacedFrame[] {
  const { slices } = compiledOf(tab.content)
  const { frame } = playback(tab).getState()
  const { showsOnionSkin } = previewView(tab).getState()
  const loops = compiledAnimation(tab)?.mode === 'loop'
  const attached = attachedTo(tab)

  return figures.flatMap(({ origin, pose, poses }) => {
    const ghost = (side: PlacedFrame['ghost'], index: number): PlacedFrame[] => {
      const neighbour = poses[loops ? (index + poses.length) % poses.length : index]
      return showsOnionSkin && neighbour !== pose ? placedFrameOf(neighbour, slices, { origin, ghost: side }) : []
    }
    const held = (isBehind: boolean): PlacedFrame[] =>
      attached.flatMap((each) => {
        const mount = Boolean(each.attachment.behind) === isBehind && mountOf(each, pose)
        return mount ? placedFrameOf(attachedPose(each, frame, playedMs), each.slices, { origin, mount }) : []
      })
    const own = placedFrameOf(pose, slices, { origin })
    return [...ghost('before', frame - 1), ...ghost('after', frame + 1), ...held(true), ...own, ...held(false)]
  })
}

function placedFrameOf(
  pose: PoseData | undefined,
  slices: Slice[],
  place: Pick<PlacedFrame, 'origin' | 'mount' | 'ghost'>,
): PlacedFrame[] {
  const slice = pose && slices[pose.image]
  if (!slice) return []
  const loaded = pictureNow(slice.picture)
  return [{ ...place, pose, slice, bitmap: loaded && loaded.bitmap }]
}
