import { AnimationGraph } from '#shared/runtime/index'
import { animatorOf, compileSprite } from '#shared/sprite/compile'
import { createAnimation, DEFAULT_DIRECTION } from '#shared/sprite/create'
import { defaultModeOf } from '#shared/sprite/stateNames'
import { lettered } from './lettered'

/** A sprite with an animation of four 100 ms frames for each name, which is also its id. */
export function withStates(...names: string[]) {
  const animations = names.map((name) => {
    const frames = ['a', 'b', 'c', 'd'].map((slice) => ({
      id: `${name} ${slice}`,
      poses: [{ direction: DEFAULT_DIRECTION.id, slice }],
    }))
    return createAnimation({ id: name, name, mode: defaultModeOf(name), frames })
  })
  return { ...lettered('abcd'), animations }
}

/** The exported transitions, a line each. */
export function tableOf(sprite) {
  return (compileSprite(sprite).graph?.transitions ?? []).map(({ from, to, trigger, during, atEnd, when = [] }) => {
    const needs = [trigger, during && `during ${during}`, atEnd && 'at end']
    const conditions = when.map(({ parameter, op, value }) => `${parameter} ${op} ${value}`)
    return `${from?.join(' ') ?? '*'} > ${to}: ${[...needs, ...conditions].filter(Boolean).join(', ')}`
  })
}

/** The states that it goes through. A number is time, a string a trigger, and an object sets parameters. */
export function statesAfter(sprite, ...inputs) {
  const compiled = compileSprite(sprite)
  const graph = new AnimationGraph(animatorOf(compiled.animations, compiled.graph))
  const states = [graph.animator.animation.name]
  graph.on('transition', ({ to }) => states.push(to))
  for (const input of inputs) {
    if (typeof input === 'string') graph.trigger(input)
    else if (typeof input === 'object') for (const [name, value] of Object.entries(input)) graph.set(name, value)
    graph.update(typeof input === 'number' ? input : 0)
  }
  return states
}
