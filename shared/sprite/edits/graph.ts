import { isUndefined, omitBy, without } from 'es-toolkit'
import { idsOf, namesOf } from '../../base/collections'
import { derivedId, newId } from '../../base/ids'
import { findNamed, uniqueName } from '../../base/names'
import { changeById, patched } from '../../base/patching'
import { isSame } from '../../document/merge'
import type { ParameterValue } from '../../runtime/spriteData'
import {
  cancelsOf,
  EMPTY_GRAPH,
  graphOf,
  isEmptyGraph,
  isThenPlay,
  leaves,
  rangeNamesOf,
  sourcesOf,
  startOf,
  thenPlayOf,
} from '../graph'
import type { Animation, AnimationId, Graph, Parameter, Sprite, Transition, Trigger } from '../model'
import { guessAnimations, moveNameOf, namesAnAttack, namesAnEnding } from '../motionNames'
import { CANCEL_RANGE, usualCancelEnds } from './cancelRange'

/** Nine frames at 60 fps: a press that comes a little early still counts. */
const USUAL_BUFFER_MS = 150

/** A new graph starts in the idle animation, and one with nothing left in it goes. */
export function editGraph(sprite: Sprite, change: (graph: Graph) => Partial<Graph>): Sprite {
  const before = sprite.graph ?? { start: idleOf(sprite), ...EMPTY_GRAPH }
  const graph = withoutBlanks({ ...before, ...change(before) })
  if (isSame(graph, before)) return sprite
  return patched(sprite, { graph: isEmptyGraph(graph) ? undefined : graph })
}

function idleOf({ animations }: Sprite): AnimationId | undefined {
  const { idle } = guessAnimations(namesOf(animations))
  return animations.find(({ name }) => name === idle)?.id
}

function withoutBlanks<Of extends object>(item: Of): Of {
  return omitBy(item, (value) => isUndefined(value)) as Of
}

/** Each becomes none, one or several. One that is left with no source goes. */
export function editTransitions(sprite: Sprite, change: (transition: Transition) => Transition | Transition[]): Sprite {
  return editGraph(sprite, ({ transitions }) => ({
    transitions: transitions.flatMap((each) => change(each)).filter(({ from }) => from?.length !== 0),
  }))
}

export function setStart(sprite: Sprite, start: AnimationId): Sprite {
  return editGraph(sprite, () => ({ start }))
}

/** Says whether the game's own code starts and ends these animations, so that `check` need not. */
export function setManual(sprite: Sprite, ids: AnimationId[], isManual: boolean): Sprite {
  return editGraph(sprite, ({ manual = [] }) => {
    const now = [...without(manual, ...ids), ...(isManual ? ids : [])]
    return { manual: now.length > 0 ? now : undefined }
  })
}

/** Into the gap before the one at `gap`; by default, last. */
export function addTransition(sprite: Sprite, transition: Transition, gap = Infinity): Sprite {
  return editGraph(sprite, ({ transitions }) => ({
    transitions: transitions.toSpliced(gap, 0, withoutBlanks(transition)),
  }))
}

export function changeTransition(sprite: Sprite, id: string, changes: Partial<Omit<Transition, 'id'>>): Sprite {
  return editTransitions(sprite, (each) => {
    if (each.id !== id) return each
    const changed = { ...each, ...changes }
    const { atEnd, when } = changed
    return withoutBlanks({ ...changed, atEnd: atEnd ? true : undefined, when: when?.length ? when : undefined })
  })
}

export function removeTransition(sprite: Sprite, id: string): Sprite {
  return editTransitions(sprite, (each) => (each.id === id ? [] : each))
}

/** Puts it into the gap before the transition that is now at `gap`. */
export function moveTransition(sprite: Sprite, id: string, gap: number): Sprite {
  return editGraph(sprite, ({ transitions }) => {
    const others = (part: Transition[]): Transition[] => part.filter((each) => each.id !== id)
    const [before, after] = [transitions.slice(0, Math.max(gap, 0)), transitions.slice(Math.max(gap, 0))]
    return { transitions: [...others(before), ...transitions.filter((each) => each.id === id), ...others(after)] }
  })
}

type Input = Parameter | Trigger

/** It comes from what the thing is, so that two branches which both add `attack` have added one thing. */
export function freeId(others: { id: string }[], ...parts: string[]): string {
  const id = derivedId(...parts)
  return idsOf(others).includes(id) ? newId() : id
}

function newInput(kind: 'parameter' | 'trigger', inputs: Input[], wanted: string): Pick<Input, 'id' | 'name'> {
  const name = uniqueName(wanted, namesOf(inputs))
  return { id: freeId(inputs, kind, name), name }
}

/** Last, under a name that is free. */
export function addParameter(sprite: Sprite, name: string, value: ParameterValue): Sprite {
  return editGraph(sprite, ({ parameters }) => ({
    parameters: [...parameters, { ...newInput('parameter', parameters, name), value }],
  }))
}

/** Last, under a name that is free. */
export function addTrigger(sprite: Sprite, name: string, bufferMs = USUAL_BUFFER_MS): Sprite {
  return editGraph(sprite, ({ triggers }) => ({
    triggers: [...triggers, { ...newInput('trigger', triggers, name), ...(bufferMs > 0 && { bufferMs }) }],
  }))
}

export function withTrigger(sprite: Sprite, name: string, bufferMs?: number): Sprite {
  return findNamed(graphOf(sprite).triggers, name) ? sprite : addTrigger(sprite, name, bufferMs)
}

function changeInput<Of extends Input>(inputs: Of[], id: string, changes: Partial<Of>): Of[] {
  const { name } = changes
  const isRefused = name !== undefined && (name === '' || (findNamed(inputs, name)?.id ?? id) !== id)
  return isRefused ? inputs : changeById(inputs, id, (input) => withoutBlanks({ ...input, ...changes }))
}

export function changeParameter(sprite: Sprite, id: string, changes: Partial<Parameter>): Sprite {
  return editGraph(sprite, ({ parameters }) => ({ parameters: changeInput(parameters, id, changes) }))
}

export function changeTrigger(sprite: Sprite, id: string, changes: Partial<Trigger>): Sprite {
  return editGraph(sprite, ({ triggers }) => ({ triggers: changeInput(triggers, id, changes) }))
}

/** Its conditions go with it. So does a transition that had no others, which would now be taken too often. */
export function removeParameter(sprite: Sprite, id: string): Sprite {
  const cleared = editTransitions(sprite, (each) => {
    if (!each.when?.some(({ parameter }) => parameter === id)) return each
    const when = each.when.filter(({ parameter }) => parameter !== id)
    if (when.length > 0) return { ...each, when }
    return each.trigger === undefined ? [] : withoutBlanks({ ...each, when: undefined })
  })
  return editGraph(cleared, ({ parameters }) => ({ parameters: parameters.filter((each) => each.id !== id) }))
}

/** Its transitions go with it. */
export function removeTrigger(sprite: Sprite, id: string): Sprite {
  return editGraph(sprite, ({ triggers, transitions }) => ({
    triggers: triggers.filter((each) => each.id !== id),
    transitions: transitions.filter(({ trigger }) => trigger !== id),
  }))
}

function notFrom(sprite: Sprite, transition: Transition, id: AnimationId): Transition {
  return leaves(transition, id) ? { ...transition, from: without(sourcesOf(sprite, transition), id) } : transition
}

/** Undefined holds the last frame, or goes on looping. */
export function setThenPlay(sprite: Sprite, id: AnimationId, to: AnimationId | undefined): Sprite {
  if (thenPlayOf(sprite, id)?.to === to) return sprite
  return editGraph(sprite, (graph) => {
    const transitions = graph.transitions
      .map((each) => (isThenPlay(each) ? notFrom(sprite, each, id) : each))
      .filter(({ from }) => from?.length !== 0)
    if (to === undefined) return { transitions }
    // It shares a row with the others that end there, if every other way out is tested before that row.
    const lastExit = transitions.findLastIndex((each) => leaves(each, id))
    const at = transitions.findLastIndex((each) => each.from && each.to === to && isThenPlay(each))
    const shared = at > lastExit ? transitions[at] : undefined
    if (shared?.from) return { transitions: transitions.with(at, { ...shared, from: [...shared.from, id] }) }
    return { transitions: [...transitions, { id: newId(), from: [id], to, atEnd: true }] }
  })
}

/**
 * Lets a trigger cut `id` short, for `to`. A `once` animation gets a `cancel` range for that, and a looping one may be
 * left at any time. Either of the two that would freeze at its end then plays the start.
 */
export function addCancel(sprite: Sprite, id: AnimationId, to: AnimationId): Sprite {
  const [source, target] = [id, to].map((wanted) => sprite.animations.find((each) => each.id === wanted))
  if (!source || !target) return sprite
  const name = triggerNameFor(sprite, id, target)
  const isTimed = source.mode === 'once' && source.frames.length > 0 && id !== (sprite.graph?.start ?? idleOf(sprite))
  const ready = withTrigger(isTimed ? withCancelRange(sprite, id) : sprite, name)
  const { triggers, transitions } = graphOf(ready)
  const [trigger, during] = [findNamed(triggers, name)?.id, isTimed ? CANCEL_RANGE : undefined]
  const gap = transitions.findIndex((each) => leaves(each, id) && each.trigger === undefined)
  const linked = addTransition(ready, { id: newId(), from: [id], to, trigger, during }, gap < 0 ? Infinity : gap)
  return [source, target].reduce(withWayBack, linked)
}

/** The trigger that leads there already, or else one named for the move. No two ways out of `id` share one. */
function triggerNameFor(sprite: Sprite, id: AnimationId, target: Animation): string {
  const { triggers, transitions } = graphOf(sprite)
  const namesOn = (some: Transition[]): string[] =>
    namesOf(triggers.filter((each) => some.some(({ trigger }) => trigger === each.id)))
  const taken = namesOn(transitions.filter((each) => leaves(each, id)))
  const wanted = [
    ...namesOn(transitions.filter(({ to }) => to === target.id)),
    ...(namesAnAttack(target.name) ? ['attack'] : []),
    moveNameOf(target.name),
  ]
  return wanted.find((name) => uniqueName(name, taken) === name) ?? uniqueName(target.name, taken)
}

function withWayBack(sprite: Sprite, { id, name, mode }: Animation): Sprite {
  const start = startOf(sprite)?.id
  const hasWayOut = graphOf(sprite).transitions.some((each) => leaves(each, id) && each.trigger === undefined)
  return mode !== 'once' || hasWayOut || id === start || namesAnEnding(name) ? sprite : setThenPlay(sprite, id, start)
}

export function withCancelRange(sprite: Sprite, id: AnimationId): Sprite {
  const animations = changeById(sprite.animations, id, (animation) => {
    const ends = usualCancelEnds(sprite, animation)
    if (!ends || rangeNamesOf(animation).includes(CANCEL_RANGE)) return animation
    const range = { id: freeId(animation.notifies, id, CANCEL_RANGE), name: CANCEL_RANGE, ...ends }
    return { ...animation, notifies: [...animation.notifies, range] }
  })
  return patched(sprite, { animations })
}

/** Changes one of `cancelsOf` for this animation alone. */
export function changeCancel(
  sprite: Sprite,
  id: AnimationId,
  transitionId: string,
  changes: Partial<Pick<Transition, 'to' | 'trigger' | 'during'>>,
): Sprite {
  return editTransitions(sprite, (each) => {
    if (each.id !== transitionId || isSame(each, { ...each, ...changes })) return each
    if (each.from?.length === 1) return { ...each, ...changes }
    return [{ ...each, ...changes, id: newId(), from: [id] }, notFrom(sprite, each, id)]
  })
}

/** The trigger goes too if nothing else waits for it. The range stays on the timeline, where a game may listen for it. */
export function removeCancel(sprite: Sprite, id: AnimationId, transitionId: string): Sprite {
  const trigger = cancelsOf(sprite, id).find((each) => each.id === transitionId)?.trigger
  if (trigger === undefined) return sprite
  const unlinked = editTransitions(sprite, (each) => (each.id === transitionId ? notFrom(sprite, each, id) : each))
  const isUsed = graphOf(unlinked).transitions.some((each) => each.trigger === trigger)
  return isUsed ? unlinked : removeTrigger(unlinked, trigger)
}

/** Has the graph speak of other animations. What is left without one goes. */
export function withStatesMapped(sprite: Sprite, map: (id: AnimationId) => AnimationId | undefined): Sprite {
  if (!sprite.graph) return sprite
  const mapAll = (ids: AnimationId[]): AnimationId[] => [...new Set(ids.flatMap((id) => map(id) ?? []))]
  return editGraph(sprite, ({ start, manual = [], transitions }) => ({
    start: start && map(start),
    manual: mapAll(manual).length > 0 ? mapAll(manual) : undefined,
    transitions: transitions.flatMap((each) => {
      const [from, to] = [each.from && mapAll(each.from), map(each.to)]
      return to === undefined || from?.length === 0 ? [] : { ...each, ...(from && { from }), to }
    }),
  }))
}

/** Gives a sprite the graph of a `template`, as far as it has animations of the same names. */
export function withGraphOf(sprite: Sprite, template: Sprite): Sprite {
  if (!template.graph) return sprite
  const namesakes = new Map(template.animations.map(({ id, name }) => [id, findNamed(sprite.animations, name)?.id]))
  const graph = { ...template.graph, start: startOf(template)?.id }
  return withStatesMapped({ ...sprite, graph }, (id) => namesakes.get(id))
}

/** For animations that have been deleted. If the start was one, the idle animation takes over. */
export function withoutStates(sprite: Sprite, ids: AnimationId[]): Sprite {
  const pruned = withStatesMapped(sprite, (id) => (ids.includes(id) ? undefined : id))
  return pruned.graph?.start === sprite.graph?.start ? pruned : editGraph(pruned, () => ({ start: idleOf(pruned) }))
}

/** A copy of an animation is left in the same ways as the original. */
export function withExitsCopied(sprite: Sprite, id: AnimationId, copyId: AnimationId): Sprite {
  return editTransitions(sprite, (each) => {
    if (!each.from?.includes(id)) return each
    if (each.to === id) return [each, { ...each, id: newId(), from: [copyId], to: copyId }]
    return { ...each, from: [...each.from, copyId] }
  })
}

/** After ranges of `id` have been renamed. Other animations that have the old name go on waiting for that. */
export function followRangeRename(sprite: Sprite, id: AnimationId, from: string, to: string): Sprite {
  const holders = idsOf(sprite.animations.filter((each) => rangeNamesOf(each).includes(from)))
  if (holders.includes(id)) return sprite
  return editTransitions(sprite, (each) => {
    if (each.during !== from || !leaves(each, id)) return each
    if (!holders.some((holder) => leaves(each, holder))) return { ...each, during: to }
    return [{ ...each, id: newId(), from: [id], during: to }, notFrom(sprite, each, id)]
  })
}
