import { changeById } from '../../base/patching'
import { boxesIn, roleInName, rolesOf, withData } from '../hitData'
import type { Sprite } from '../model'
import { isBox, type PoseItemKey } from '../poseItems'
import { withCancelsAfterHits } from './cancelRange'
import { gatherHitData, hitNamed, withHit } from './hits'
import { changePoseItem, shownPoseItems, type PoseTarget } from './poses'

/**
 * In the target's frames. The box takes the role of those that have its new name already. If there are none, it takes
 * the role that the name suggests, or keeps its own. Its hit data goes with it.
 */
export function renameBox(sprite: Sprite, target: PoseTarget, key: PoseItemKey, name: string): Sprite {
  const animation = sprite.animations.find(({ id }) => id === target.animation)
  const [box] = shownPoseItems(sprite, target).flatMap((items) => items.get(key) ?? [])
  if (!animation || !box || !isBox(box) || box.name === name) return sprite
  const from = box.name
  const roles = rolesOf(sprite)
  const role = roles.has(name) ? roles.get(name) : (roleInName(name) ?? roles.get(from))
  const hit = roles.get(from) === 'hit' ? hitNamed(animation, from) : undefined
  const renamed = changePoseItem(sprite, target, key, (item) =>
    isBox(item) ? { ...(hit ? withData(item, hit) : item), name, role } : item,
  )
  const animations = changeById(renamed.animations, animation.id, (each) =>
    boxesIn(each).some((other) => other.name === from) ? each : withHit(each, from, undefined),
  )
  return withCancelsAfterHits(sprite, gatherHitData({ ...renamed, animations }))
}
