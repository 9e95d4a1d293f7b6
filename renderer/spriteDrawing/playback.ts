import weakMemoize from '@emotion/weak-memoize'
import { clamp } from 'es-toolkit'
import type { Shown } from '#shared/adapters/mount'
import type { Rect } from '#shared/base/geometry'
import { foldName } from '#shared/base/names'
import { boundsOf } from '#shared/imaging/image'
import type { Shape } from '#shared/map/model'
import { withResolvedValues } from '#shared/project/instances'
import { layOutClip, stepAt, type Clip } from '#shared/runtime/clip'
import type { Animator } from '#shared/runtime/index'
import type { AnimationData } from '#shared/runtime/spriteData'
import { animatorOf, compileSprite, type CompiledSprite } from '#shared/sprite/compile'
import type { Slice, Sprite } from '#shared/sprite/model'
import type { ProjectTypes } from '#shared/types/model'
import { pictureNow } from '../canvas/images'
import { linkedTypes } from '../documents/projectTypes'
import { shownRect } from './placedFrames'

/** What an export of this sprite would hold, which is all that the preview is allowed to show. */
export function compiledOf(sprite: Sprite): CompiledSprite {
  return compilerOf(sprite)(linkedTypes(sprite))
}

const compilerOf = weakMemoize((sprite: Sprite) =>
  weakMemoize((types: ProjectTypes) => compileSprite(withResolvedValues(sprite, () => types))),
)

export function startAnimator(animation: AnimationData): Animator {
  const animator = animatorOf([animation])
  animator.play(animation.name)
  return animator
}

export type SpriteShape = Extract<Shape, { kind: 'sprite' }>

export interface ShownPose extends Shown {
  slice: Slice
  /** Measured from the pivot, and mirrored already. */
  box: Rect
  isMirrored: boolean
  /** Since the pass began. */
  playedMs: number
  /** When it next looks different. */
  untilMs: number
}

/** When each was first drawn moving. */
let startsMs = new WeakMap<AnimationData, number>()

/** As when a game enters a room: what plays once does so again. */
export function restartPlacedSprites(): void {
  startsMs = new WeakMap()
}

function sinceStart(animation: AnimationData, timeMs: number): number {
  const startMs = startsMs.get(animation) ?? timeMs
  startsMs.set(animation, startMs)
  return timeMs - startMs
}

const playerOf = weakMemoize((animation: AnimationData): { animator: Animator; clip: Clip } => ({
  animator: startAnimator(animation),
  clip: layOutClip(animation),
}))

/** The named animation or, failing that, the first. */
export function animationOf(sprite: Sprite, name = ''): AnimationData | undefined {
  const { animations } = compiledOf(sprite)
  return animations.find((each) => foldName(each.name) === foldName(name)) ?? animations[0]
}

/** Asks for every picture that it will show, or each would blink the first time. */
export function loadAhead(sprite: Sprite, shape: SpriteShape): void {
  const animation = animationOf(sprite, shape.animation)
  for (const { image } of animation ? playerOf(animation).animator.direction.frames : []) {
    const slice = compiledOf(sprite).slices[image]
    if (slice) pictureNow(slice.picture)
  }
}

/** What the runtime shows at a time. At 0 it stands on its first frame, and one that plays once then holds its last. */
export function poseAt(sprite: Sprite, shape: SpriteShape, timeMs: number): ShownPose | undefined {
  const animation = animationOf(sprite, shape.animation)
  if (!animation) return undefined
  const { animator, clip } = playerOf(animation)
  const isOnce = clip.mode === 'once' && timeMs > 0
  const playedMs = isOnce
    ? clamp(sinceStart(animation, timeMs) * clip.speed, 0, clip.passMs)
    : (timeMs * clip.speed) % clip.passMs
  animator.seek(playedMs)
  const { image, pivot, flipX = false } = animator.pose
  const slice = compiledOf(sprite).slices[image]
  if (!slice) return undefined

  const leftMs = (stepAt(clip, playedMs).next?.startMs ?? (isOnce ? Infinity : clip.passMs)) - playedMs
  const isMirrored = flipX !== (shape.flipX ?? false)
  return {
    animation,
    direction: animator.direction,
    frame: animator.frame,
    slice,
    box: shownRect({ image, pivot, flipX: isMirrored }, boundsOf(slice)),
    isMirrored,
    playedMs: playedMs / (clip.speed || 1),
    untilMs: clip.first.next ? timeMs + leftMs / clip.speed : Infinity,
  }
}
