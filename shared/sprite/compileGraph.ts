import { byId } from '../base/collections'
import type { AnimationData, GraphData, TransitionData } from '../runtime/spriteData'
import type { Sprite, Transition } from './model'

/** Turns ids into names. A transition that refers to what is gone, or is not among the `played`, is left out. */
export function compileGraph(sprite: Sprite, played: AnimationData[]): GraphData | undefined {
  const { graph } = sprite
  const [first] = played
  if (!graph || !first) return undefined
  const compile = transitionCompiler(sprite, played)
  return {
    start: stateNames(sprite, played).get(graph.start) ?? first.name,
    parameters: Object.fromEntries(graph.parameters.map(({ name, value }) => [name, value])),
    triggers: Object.fromEntries(graph.triggers.map(({ name, bufferMs }) => [name, bufferMs ? { bufferMs } : {}])),
    transitions: graph.transitions.flatMap((transition) => compile(transition) ?? []),
  }
}

/** The document's transitions that `compileGraph` keeps, in its order. */
export function keptTransitions(sprite: Sprite, played: AnimationData[]): Transition[] {
  return sprite.graph?.transitions.filter(transitionCompiler(sprite, played)) ?? []
}

function transitionCompiler(
  sprite: Sprite,
  played: AnimationData[],
): (transition: Transition) => TransitionData | undefined {
  const [states, parameters, triggers] = [
    stateNames(sprite, played),
    byId(sprite.graph?.parameters ?? []),
    byId(sprite.graph?.triggers ?? []),
  ]
  return (transition) => {
    const { during, atEnd, when: conditions = [] } = transition
    const from = transition.from?.flatMap((id) => states.get(id) ?? [])
    const to = states.get(transition.to)
    const trigger = transition.trigger && triggers.get(transition.trigger)?.name
    const when = conditions.flatMap(({ parameter, op, value }) => {
      const name = parameters.get(parameter)?.name
      return name === undefined ? [] : { parameter: name, op, value }
    })
    if (!to || from?.length === 0 || (transition.trigger && !trigger) || when.length < conditions.length)
      return undefined
    return {
      ...(from && { from }),
      to,
      ...(trigger && { trigger }),
      ...(during && { during }),
      ...(atEnd && { atEnd }),
      ...(when.length > 0 && { when }),
    }
  }
}

function stateNames({ animations }: Sprite, played: AnimationData[]): Map<string | undefined, string> {
  const names = new Set(played.map(({ name }) => name))
  return new Map(animations.filter(({ name }) => names.has(name)).map(({ id, name }) => [id, name]))
}
