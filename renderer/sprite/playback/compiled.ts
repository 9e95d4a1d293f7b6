import weakMemoize from '@emotion/weak-memoize'
import { Animator } from '#shared/runtime/index'
import type { AnimationData } from '#shared/runtime/spriteData'
import { compileSprite, type CompiledSprite } from '#shared/sprite/compile'
import type { Sprite } from '#shared/sprite/model'
import { currentAnimation, type SpriteTab } from '../view'

/** What an export of this sprite would hold, which is all that the preview is allowed to show. */
export const compiledOf = weakMemoize((sprite: Sprite): CompiledSprite => compileSprite(sprite))

/** Undefined while the current animation has no frames. */
export function compiledAnimation(tab: SpriteTab): AnimationData | undefined {
  const name = currentAnimation(tab)?.name
  return compiledOf(tab.content).animations.find((animation) => animation.name === name)
}

export function canPlay(tab: SpriteTab): boolean {
  return compiledAnimation(tab) !== undefined
}

export function startAnimator(animation: AnimationData): Animator {
  const sprite = { format: 'framefall.sprite', version: 1, name: 'preview' } as const
  const animator = new Animator({ ...sprite, pages: [], images: [], animations: [animation] })
  animator.play(animation.name)
  return animator
}
