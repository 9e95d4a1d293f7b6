import { AnimationGraph } from '#shared/runtime/index'
import type { AnimationData, ParameterValue } from '#shared/runtime/spriteData'
import { animatorOf } from '#shared/sprite/compile'
import { keptTransitions } from '#shared/sprite/compileGraph'
import { describeCause, graphOf } from '#shared/sprite/graph'
import type { AnimationId, Parameter, Sprite } from '#shared/sprite/model'
import { defineView } from '../../documents/Tab'
import { compiledOf } from '../../spriteDrawing/playback'
import type { SpriteTab } from '../view'
import type { UpdateRecorder } from './events'

interface GraphPlayback {
  /** The graph chooses the current animation. */
  isLive: boolean
  /** By a parameter's id, what the user has set it to. */
  values: Record<string, ParameterValue>
  /** The last transition, and the state that it left. */
  taken?: { id: string; from: AnimationId }
}

export const graphPlayback = defineView<Sprite, GraphPlayback>(() => ({ isLive: false, values: {} }))

export function canPlayGraph(tab: SpriteTab): boolean {
  return compiledOf(tab.content).graph !== undefined
}

export function liveValueOf(tab: SpriteTab, { id, value }: Parameter): ParameterValue {
  const set = graphPlayback(tab).getState().values[id]
  return set !== undefined && typeof set === typeof value ? set : value
}

/** In the given state, which is where an edit has found it. */
export function startGraph(tab: SpriteTab, state: AnimationData): AnimationGraph {
  const { animations, graph: data } = compiledOf(tab.content)
  const graph = new AnimationGraph(animatorOf(animations, data))
  graph.animator.play(state.name)
  return graph
}

export function tuneGraph(tab: SpriteTab, graph: AnimationGraph): void {
  for (const parameter of graphOf(tab.content).parameters) graph.set(parameter.name, liveValueOf(tab, parameter))
}

export function listenToGraph(tab: SpriteTab, graph: AnimationGraph, recorder: UpdateRecorder): void {
  const sprite = tab.content
  const { animations, graph: data } = compiledOf(sprite)
  const kept = keptTransitions(sprite, animations)
  graph.on('transition', ({ from, to }, lateMs) => {
    const { transition } = graph
    const id = transition && kept[data?.transitions.indexOf(transition) ?? -1]?.id
    const left = sprite.animations.find(({ name }) => name === from)
    if (!transition || !id || !left) return
    recorder.onTransition(`${from} → ${to}`, describeCause(transition), lateMs)
    graphPlayback(tab).setState({ taken: { id, from: left.id } })
  })
}
