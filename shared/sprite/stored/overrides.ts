// What a variant's designer has made differ from its original. The palette does not count: it is the variant's look.

import { byId } from '../../base/collections'
import { isSame } from '../../document/merge'
import type { Animation, AnimationId, Design, Sprite } from '../model'
import { designOf } from '../variant'
import { withDesign } from './merge'

export interface Overrides {
  /** Those that were changed, added or deleted here. */
  animations: Animation[]
  /** Anything outside the animations, such as the pivot or the transitions. */
  hasOthers: boolean
}

export function overridesOf(sprite: Sprite): Overrides {
  const design = designOf(sprite)
  const seen = sprite.variantOf?.seen ?? design
  const [own, inherited] = [byId(design.animations), byId(seen.animations)]
  return {
    animations: [...new Map([...inherited, ...own]).values()].filter(
      ({ id }) => !isSame(own.get(id), inherited.get(id)),
    ),
    hasOthers: !isSame(design, { ...seen, animations: design.animations, palette: design.palette }),
  }
}

export function resetAnimation(sprite: Sprite, id: AnimationId): Sprite {
  const own = sprite.animations.filter((animation) => animation.id === id)
  return withoutOverride(sprite, (seen) => {
    const others = seen.animations.filter((animation) => animation.id !== id)
    return {
      ...seen,
      animations: others.toSpliced(
        sprite.animations.findIndex((each) => each.id === id),
        0,
        ...own,
      ),
    }
  })
}

export function resetOthers(sprite: Sprite): Sprite {
  return withoutOverride(sprite, ({ animations, palette }) => ({ ...designOf(sprite), animations, palette }))
}

/** A change is given up by pretending that the original had it, and has now taken it back. */
function withoutOverride(sprite: Sprite, pretend: (seen: Design) => Design): Sprite {
  const { variantOf } = sprite
  return variantOf
    ? withDesign({ ...sprite, variantOf: { ...variantOf, seen: pretend(variantOf.seen) } }, variantOf.seen)
    : sprite
}
