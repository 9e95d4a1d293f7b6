import { idsOf } from '../base/collections'
import { listOfNames } from '../base/names'
import type { Problem } from '../base/problems'
import type { ParameterValue } from '../runtime/spriteData'
import { meets, valuesMeeting } from '../sprite/conditions'
import { describeEnds, graphOf, isFromAny, leaves, rangeNamesOf, startOf } from '../sprite/graph'
import { posesIn } from '../sprite/lookup'
import type { Animation, AnimationId, Condition, Graph, Sprite, Transition } from '../sprite/model'
import { namesAnEnding } from '../sprite/motionNames'

/** About one transition, or about some states. */
export interface GraphProblem extends Pick<Problem, 'key' | 'values'> {
  transition?: string
  states?: AnimationId[]
}

/** Why a transition is never taken out of a state. */
type Reason = Pick<GraphProblem, 'key' | 'values'>

/** Transitions that are never taken, and states with no way in or out. */
export function checkGraph(whole: Sprite): GraphProblem[] {
  const graph = graphOf(whole)
  const sprite = { ...whole, animations: whole.animations.filter((animation) => posesIn(animation).length > 0) }
  const exits = new Map(sprite.animations.map(({ id }): [AnimationId, Transition[]] => [id, []]))

  const problems = graph.transitions.flatMap((transition, index): GraphProblem[] => {
    const sources = sprite.animations.filter(({ id }) => leaves(transition, id))
    const fault = faultOf(transition, sprite)
    const blocked = sources.flatMap((source) => {
      const earlier = exits.get(source.id) ?? []
      const reason = fault ?? reasonIn(source, transition, earlier, graph)
      if (!reason) earlier.push(transition)
      return reason ? { ...reason, source } : []
    })
    // One that leaves several states is still of use while it can leave any of them.
    const reason = fault ?? (blocked.length === sources.length ? blocked[0] : undefined)
    if (!reason) return []
    const values = { number: index + 1, ends: describeEnds(whole, transition), ...reason.values }
    return [{ key: reason.key, values, transition: transition.id }]
  })
  // With no parameter or trigger, the game can only be playing animations by name.
  const isDriven = graph.parameters.length + graph.triggers.length > 0 && graph.transitions.length > 0
  return isDriven ? [...problems, ...stateProblems(sprite, exits)] : problems
}

function faultOf({ from, to, trigger, when = [] }: Transition, sprite: Sprite): Reason | undefined {
  const graph = graphOf(sprite)
  const states = idsOf(sprite.animations)
  const isWhole =
    states.includes(to) &&
    (from?.some((id) => states.includes(id)) ?? true) &&
    (trigger === undefined || idsOf(graph.triggers).includes(trigger)) &&
    when.every(({ parameter }) => idsOf(graph.parameters).includes(parameter))
  if (!isWhole) return { key: 'graph.never_gone' }
  const isPossible = when.every(({ parameter }) => valuesAllowed(when, parameter, [], graph).length > 0)
  return isPossible ? undefined : { key: 'graph.never_conditions' }
}

function reasonIn(source: Animation, transition: Transition, earlier: Transition[], graph: Graph): Reason | undefined {
  const { during, atEnd } = transition
  if (during !== undefined && !rangeNamesOf(source).includes(during))
    return { key: 'graph.never_range', values: { range: during } }
  if (during !== undefined && atEnd && source.mode !== 'pingpong') return { key: 'graph.never_rangeAtEnd' }
  const rival = earlier.find((each) => holdsWhenever(each, transition, graph))
  return rival && { key: 'graph.never_shadowed', values: { other: graph.transitions.indexOf(rival) + 1 } }
}

function holdsWhenever(first: Transition, second: Transition, graph: Graph): boolean {
  const isAsked = (key: 'trigger' | 'during' | 'atEnd'): boolean => !first[key] || first[key] === second[key]
  const follows = (condition: Condition): boolean =>
    valuesAllowed(second.when ?? [], condition.parameter, [condition], graph).every((value) => meets(value, condition))
  return isAsked('trigger') && isAsked('during') && isAsked('atEnd') && (first.when ?? []).every(follows)
}

function valuesAllowed(when: Condition[], parameter: string, others: Condition[], graph: Graph): ParameterValue[] {
  const own = when.filter((each) => each.parameter === parameter)
  return valuesMeeting(own, graph.parameters.find(({ id }) => id === parameter)?.value ?? 0, others)
}

function stateProblems(sprite: Sprite, exits: Map<AnimationId, Transition[]>): GraphProblem[] {
  const { manual = [] } = graphOf(sprite)
  const start = startOf(sprite)
  if (!start) return []
  const reached = new Set([start.id, ...manual])
  for (const id of reached) for (const { to } of exits.get(id) ?? []) reached.add(to)

  const unreached = sprite.animations.filter(({ id }) => !reached.has(id))
  const stuck = sprite.animations.filter((animation) => {
    const { id, name } = animation
    if (!reached.has(id) || manual.includes(id) || namesAnEnding(name)) return false
    return !exits.get(id)?.some((exit) => id === start.id || isWayOut(exit, animation, sprite))
  })
  const about = (key: GraphProblem['key'], states: Animation[]): GraphProblem[] =>
    states.length > 0 ? [{ key, values: { names: listOfNames(states), start: start.name }, states: idsOf(states) }] : []
  return [...about('graph.unreached', unreached), ...about('graph.stuck', stuck)]
}

/** An attack that has ended, and waits until its owner is hurt, is as stuck as one with no transition at all. */
function isWayOut(exit: Transition, { id, mode }: Animation, sprite: Sprite): boolean {
  if (exit.to === id) return false
  const interrupts = exit.trigger !== undefined && !exit.atEnd && isFromAny(sprite, exit)
  return mode !== 'once' || (exit.during === undefined && !interrupts)
}
