// A role belongs to a box's name, and hit data to that name in one animation. Each box gets both when it is compiled.

import weakMemoize from '@emotion/weak-memoize'
import { wordsOf } from '../base/names'
import type { BoxRole } from '../runtime/spriteData'
import type { Instance } from '../types/model'
import { mapPoses, posesIn } from './lookup'
import type { Animation, PoseBox, Sprite } from './model'

/** What the runtime's arena reads from a hit box's payload. */
export const HIT_FIELDS = ['damage', 'hitStopMs', 'stunMs'] as const

const ROLE_WORDS: [BoxRole, RegExp][] = [
  ['hurt', /^(hurt|body|vulnerable|피격|허트|몸|몸통)(box|박스|판정)?$/],
  ['hit', /^(hit|attack|atk|strike|공격|타격|히트)(box|박스|판정)?$/],
]

export function roleInName(name: string): BoxRole | undefined {
  return ROLE_WORDS.find(([, word]) => wordsOf(name).some((each) => word.test(each)))?.[0]
}

export function boxesIn(animation: Animation): PoseBox[] {
  return posesIn(animation).flatMap(({ boxes = [] }) => boxes)
}

/** By every box's name. One box with a role gives it to those that a merge or the artist has added without. */
export const rolesOf = weakMemoize(({ animations }: Pick<Sprite, 'animations'>): Map<string, BoxRole | undefined> => {
  const roles = new Map<string, BoxRole | undefined>()
  for (const { name, role } of animations.flatMap(boxesIn)) roles.set(name, roles.get(name) ?? role)
  return roles
})

export function hasHitBox(sprite: Sprite): boolean {
  return [...rolesOf(sprite).values()].includes('hit')
}

export function hasData({ type, payload }: Instance): boolean {
  return type !== undefined || payload !== undefined
}

export function dataOf({ type, payload }: Instance): Instance {
  return { ...(type !== undefined && { type }), ...(payload && { payload }) }
}

export function withData({ type: _type, payload: _payload, ...box }: PoseBox, data: Instance): PoseBox {
  return { ...box, ...dataOf(data) }
}

/**
 * With the role and the hit data written on each box, to play or to copy. Until the designer declares hit data, it is
 * what the artist's file has put on the boxes.
 */
export function withHitsOnBoxes(sprite: Sprite, animation: Animation): Animation {
  const roles = rolesOf(sprite)
  const boxes = boxesIn(animation)
  if (!boxes.some(({ name }) => roles.get(name))) return animation
  const given = boxes.filter(hasData)
  function completed(box: PoseBox): PoseBox {
    const role = box.role ?? roles.get(box.name)
    if (role !== 'hit') return role ? { ...box, role } : box
    const isNamesake = ({ name }: { name: string }): boolean => name === box.name
    const data = animation.hits?.find(isNamesake) ?? (hasData(box) ? box : given.find(isNamesake))
    return withData({ ...box, role }, data ?? {})
  }
  return mapPoses(animation, (pose) => (pose.boxes ? { ...pose, boxes: pose.boxes.map(completed) } : pose))
}
