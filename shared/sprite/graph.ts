// Questions about a sprite's graph. The pickers are answers to these, and store nothing of their own.

import { idsOf } from '../base/collections'
import { listOfNames } from '../base/names'
import { t } from '../messages/translate'
import type { Operator, TransitionData } from '../runtime/spriteData'
import type { Animation, AnimationId, Graph, Sprite, Transition } from './model'

export const EMPTY_GRAPH: Graph = { parameters: [], triggers: [], transitions: [] }

export function graphOf({ graph }: Sprite): Graph {
  return graph ?? EMPTY_GRAPH
}

export function isEmptyGraph({ parameters, triggers, transitions }: Graph): boolean {
  return parameters.length + triggers.length + transitions.length === 0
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

/** It leaves any state, or nearly: being hurt leaves all but a death, and restarts itself. */
export function isFromAny({ animations }: Sprite, { from, to }: Transition): boolean {
  return !from || (from.includes(to) && from.length > 2 * Math.max(animations.length - from.length, 1))
}

/** The transitions that single this animation out, and cut it short on a trigger. */
export function cancelsOf(sprite: Sprite, animation: AnimationId): Transition[] {
  return graphOf(sprite).transitions.filter(
    (each) => each.trigger !== undefined && !each.atEnd && leaves(each, animation) && !isFromAny(sprite, each),
  )
}

export function rangeNamesOf({ notifies }: Animation): string[] {
  return notifies.flatMap(({ name, lastFrame }) => (lastFrame === undefined ? [] : name))
}

/** Of an animation, a parameter or a trigger, which may be gone. */
export function nameAmong(items: { id: string; name: string }[], id: string | undefined): string {
  return items.find((each) => each.id === id)?.name ?? t('graph.missing')
}

export function describeSources({ animations }: Sprite, { from }: Transition): string {
  if (!from) return t('graph.any')
  const others = animations.filter(({ id }) => !from.includes(id))
  if (others.length > 0 && others.length * 3 < from.length) return t('graph.allBut', { names: listOfNames(others) })
  return listOfNames(from.map((id) => ({ name: nameAmong(animations, id) })))
}

/** `idle, run → jump` */
export function describeEnds(sprite: Sprite, transition: Transition): string {
  return `${describeSources(sprite, transition)} → ${nameAmong(sprite.animations, transition.to)}`
}

/** What a transition waits for: `on attack, during cancel`. */
export function describeCause(transition: Pick<TransitionData, Requirement>): string {
  const { trigger, during, atEnd, when = [] } = transition
  const parts = [
    trigger && t('graph.onTrigger', { name: trigger }),
    during && t('graph.duringRange', { name: during }),
    atEnd && t('graph.atItsEnd'),
    ...when.map(({ parameter, op, value }) => {
      if (typeof value !== 'boolean' || op !== '==') return `${parameter} ${OPERATOR_SIGNS[op]} ${value}`
      return value ? parameter : t('graph.not', { name: parameter })
    }),
  ]
  return parts.filter(Boolean).join(', ') || t('graph.atOnce')
}

export const OPERATOR_SIGNS: Record<Operator, string> = {
  '==': '=',
  '!=': '≠',
  '<': '<',
  '<=': '≤',
  '>': '>',
  '>=': '≥',
}

/** `describeCause`, for a transition of the document. */
export function describeRequirements(sprite: Sprite, transition: Transition): string {
  const { parameters, triggers } = graphOf(sprite)
  return describeCause({
    ...transition,
    trigger: transition.trigger && nameAmong(triggers, transition.trigger),
    when: transition.when?.map((each) => ({ ...each, parameter: nameAmong(parameters, each.parameter) })),
  })
}
