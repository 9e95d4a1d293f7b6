import { omit } from 'es-toolkit'
import { changeById, mapKeeping, patched } from '../../base/patching'
import { isSame } from '../../document/merge'
import type { BoxRole } from '../../runtime/spriteData'
import type { Instance } from '../../types/model'
import { boxesIn, dataOf, hasData, roleInName, rolesOf, withData, withHitsOnBoxes } from '../hitData'
import { artPayloadTest } from '../instances'
import type { Animation, AnimationId, HitData, PoseBox, Sprite } from '../model'
import { withCancelsAfterHits } from './cancelRange'

/** For every box of that name. What they export as their payload stays as it is. */
export function setBoxRole(sprite: Sprite, name: string, role: BoxRole | undefined): Sprite {
  const before = rolesOf(sprite).get(name)
  const animations = mapKeeping(sprite.animations, (animation) => {
    const declared = before === 'hit' && role !== 'hit' ? hitNamed(animation, name) : undefined
    const changed = mapBoxes(animation, name, (box) => patched(declared ? withData(box, declared) : box, { role }))
    return declared ? withHit(changed, name, undefined) : changed
  })
  return withCancelsAfterHits(sprite, gatherHitData(patched(sprite, { animations })))
}

/** Names every box of that name for the role, as `hit` or `hurt`, and gives it that role. */
export function nameBoxForRole(sprite: Sprite, name: string, role: BoxRole): Sprite {
  const plain = setBoxRole(sprite, name, undefined)
  const animations = mapKeeping(plain.animations, (each) => mapBoxes(each, name, (box) => ({ ...box, name: role })))
  return withCancelsAfterHits(sprite, setBoxRole({ ...plain, animations }, role, role))
}

/** By name, for the boxes without a role whose names suggest one. */
export function suggestedRoles(sprite: Sprite): Map<string, BoxRole> {
  return new Map(
    [...rolesOf(sprite)].flatMap(([name, role]) => {
      const suggested = role ? undefined : roleInName(name)
      return suggested ? [[name, suggested] as const] : []
    }),
  )
}

export function takeSuggestedRoles(sprite: Sprite): Sprite {
  return [...suggestedRoles(sprite)].reduce((result, [name, role]) => setBoxRole(result, name, role), sprite)
}

/** What the animation's hit boxes of that name play with, one for each. */
export function hitDataIn(sprite: Sprite, animation: Animation, name: string): Instance[] {
  return boxesIn(withHitsOnBoxes(sprite, animation)).flatMap((box) => (box.name === name ? dataOf(box) : []))
}

export function changeHitData(
  sprite: Sprite,
  id: AnimationId,
  name: string,
  change: (data: Instance) => Instance,
): Sprite {
  const animations = changeById(sprite.animations, id, (animation) => {
    const [data] = hitDataIn(sprite, animation, name)
    return data ? declare(animation, { name, ...dataOf(change(data)) }, artPayloadTest(sprite)) : animation
  })
  return patched(sprite, { animations })
}

/**
 * Moves to their animations the data that hit boxes have brought with them, as pasted ones do. A swing that they only
 * extend keeps its own. Boxes that disagree with each other are left for the designer to settle.
 */
export function gatherHitData(sprite: Sprite): Sprite {
  const names = [...rolesOf(sprite)].flatMap(([name, role]) => (role === 'hit' ? name : []))
  if (names.length === 0) return sprite
  const isFromArt = artPayloadTest(sprite)
  function gather(animation: Animation, name: string): Animation {
    const boxes = boxesIn(animation).filter((box) => box.name === name)
    const brought = boxes.filter((box) => hasData(box) && !isFromArt(box)).map(dataOf)
    if (brought.length === 0) return animation
    const kept = brought.length < boxes.length ? hitNamed(animation, name) : undefined
    const agreed = brought.every((data) => isSame(data, brought[0])) ? { name, ...brought[0] } : undefined
    const hit = kept ?? agreed ?? hitNamed(animation, name)
    return hit ? declare(animation, hit, isFromArt) : animation
  }
  return patched(sprite, { animations: mapKeeping(sprite.animations, (each) => names.reduce(gather, each)) })
}

/** A payload from the artist's file stays on its box, which would no longer follow that file if it were rewritten. */
function declare(animation: Animation, hit: HitData, isFromArt: (box: PoseBox) => boolean): Animation {
  const bare = mapBoxes(animation, hit.name, (box) => (hasData(box) && !isFromArt(box) ? withData(box, {}) : box))
  return isSame(hitNamed(bare, hit.name), hit) ? bare : withHit(bare, hit.name, hit)
}

/** With its hit data on its boxes, for frames that are to become part of another animation. */
export function scatterHitData(sprite: Sprite, animation: Animation): Animation {
  return animation.hits ? omit(withHitsOnBoxes(sprite, animation), ['hits']) : animation
}

export function hitNamed({ hits }: Animation, name: string): HitData | undefined {
  return hits?.find((hit) => hit.name === name)
}

export function withHit({ hits: before = [], ...bare }: Animation, name: string, hit: HitData | undefined): Animation {
  const [place, added] = [before.findIndex((each) => each.name === name), hit ? [hit] : []]
  const hits = place < 0 ? [...before, ...added] : before.toSpliced(place, 1, ...added)
  return hits.length > 0 ? { ...bare, hits } : bare
}

function mapBoxes(animation: Animation, name: string, change: (box: PoseBox) => PoseBox): Animation {
  const frames = mapKeeping(animation.frames, (frame) => {
    const poses = mapKeeping(frame.poses, (pose) =>
      patched(pose, { boxes: pose.boxes && mapKeeping(pose.boxes, (box) => (box.name === name ? change(box) : box)) }),
    )
    return patched(frame, { poses })
  })
  return patched(animation, { frames })
}
