// Questions about a sprite's graph. The pickers are answers to these, and store nothing of their own.

import { idsOf } from '../base/collections'
import { t } from '../messages/translate'
import type { Animation, AnimationId, Graph, Sprite, Transition } from './model'

export const EMPTY_GRAPH: Graph = { parameters: [], triggers: [], transitions: [] }

export function graphOf({ graph }: Sprite): Graph {
  return graph ?? EMPTY_GRAPH
}

export function startOf({ animations, graph }: Sprite): Animation | undefined {
  return animations.find(({ id }) => id === graph?.start) ?? animations[0]
}

export function leaves({ from, to }: Pick<Transition, 'from' | 'to'>, animation: AnimationId): boolean {
  return from?.includes(animation) ?? animation !== to
}

export function sourcesOf({ animations }: Sprite, transition: Pick<Transition, 'from' | 'to'>): AnimationId[] {
  return idsOf(animations).filter((id) => leaves(transition, id))
}

/** It waits for the end, and for nothing else. */
export function isThenPlay({ atEnd, trigger, during, when }: Pick<Transition, Requirement>): boolean {
  return Boolean(atEnd) && trigger === undefined && during === undefined && !when?.length
}

export type Requirement = 'trigger' | 'during' | 'atEnd' | 'when'

export function thenPlayOf(sprite: Sprite, animation: AnimationId): Transition | undefined {
  return graphOf(sprite).transitions.find((each) => isThenPlay(each) && leaves(each, animation))
}

/** The transitions that name this animation, and cut it short on a trigger. */
export function cancelsOf(sprite: Sprite, animation: AnimationId): Transition[] {
  return graphOf(sprite).transitions.filter(
    ({ from, trigger, atEnd }) => from?.includes(animation) && trigger !== undefined && !atEnd,
  )
}

export function rangeNamesOf({ notifies }: Animation): string[] {
  return notifies.flatMap(({ name, lastFrame }) => (lastFrame === undefined ? [] : name))
}

/** Of an animation, a parameter or a trigger, which may be gone. */
export function nameAmong(items: { id: string; name: string }[], id: string | undefined): string {
  return items.find((each) => each.id === id)?.name ?? t('graph.missing')
}
