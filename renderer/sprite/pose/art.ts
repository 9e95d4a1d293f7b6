import pMap from 'p-map'
import type { Point, Rect } from '#shared/base/geometry'
import { ALIGNMENTS, feetOf, type FrameAlignment } from '#shared/imaging/alignment'
import { boundsOf, visibleBounds } from '#shared/imaging/image'
import { t } from '#shared/messages/translate'
import type { PoseData } from '#shared/runtime/spriteData'
import { alignFrames, targetPoses } from '#shared/sprite/edits/poses'
import { sliceOf } from '#shared/sprite/lookup'
import type { Slice, Sprite } from '#shared/sprite/model'
import type { Action } from '../../actions/action'
import { frameNow } from '../../canvas/frames'
import { readPicture } from '../../canvas/images'
import { showStatus } from '../../notices/notices'
import { shownRect } from '../../spriteDrawing/placedFrames'
import { compiledOf } from '../../spriteDrawing/playback'
import { selectedFrames } from '../playback/selection'
import { compiledAnimation, currentAnimation, currentDirection, type SpriteTab } from '../view'
import { leadingIndex, poseTarget } from './view'

// Actions and measurements that read the frames' pixels.

const READS_AT_ONCE = 8

export const ALIGN_ACTIONS = ALIGNMENTS.map((alignment): Action<SpriteTab> => ({
  label: `pose.align_${alignment}`,
  menu: alignment === 'pixels' ? 'editor' : undefined,
  enabled: (tab) => (compiledAnimation(tab)?.durations.length ?? 0) > 1,
  run: (tab) => align(tab, alignment),
}))

/** What is visible of a slice; all of it when it is blank or not loaded. */
function artIn(slice: Slice): Rect {
  return frameNow(slice.picture)?.visible ?? boundsOf(slice)
}

export async function feetIn({ picture }: Slice): Promise<Point> {
  const pixels = await readPicture(picture)
  const feet = feetOf(pixels, visibleBounds(pixels) ?? boundsOf(pixels))
  return { x: Math.round(feet.x), y: feet.y }
}

/** The art of the frame being edited, measured from the pivot. */
export function shownArt(tab: SpriteTab): Rect {
  const direction = compiledAnimation(tab)?.directions.find(({ name }) => name === currentDirection(tab)?.name)
  const pose = direction?.frames[leadingIndex(tab)]
  return artOfPose(tab.content, pose)
}

export function artOfPose(sprite: Sprite, pose: PoseData | undefined): Rect {
  const slice = pose && compiledOf(sprite).slices[pose.image]
  return slice ? shownRect(pose, artIn(slice)) : boundsOf({ width: 1, height: 1 })
}

/** The selected frames if there are several, or else the whole animation. */
async function align(tab: SpriteTab, alignment: FrameAlignment): Promise<void> {
  const selected = selectedFrames(tab)
  const target = poseTarget(tab, selected.length > 1 ? selected : currentAnimation(tab)?.frames)
  const slices = Array.from(targetPoses(tab.content, target).poses.values(), ({ slice }) => sliceOf(tab.content, slice))
  const images = await pMap(slices, async ({ id, picture }) => [id, await readPicture(picture)] as const, {
    concurrency: READS_AT_ONCE,
  })
  const before = targetPoses(tab.content, target).poses
  tab.edit((sprite) => alignFrames(sprite, target, alignment, new Map(images)))
  const count = [...targetPoses(tab.content, target).poses].filter(([id, pose]) => pose !== before.get(id)).length
  showStatus(count === 0 ? t('pose.alreadyAligned') : t('pose.aligned', { count }))
}
