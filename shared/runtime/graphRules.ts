import { checkAtLeast, checkFinite, unknownName } from './checks.js'
import { NameTable } from './nameTable.js'
import type { AnimationData, GraphData, Operator, ParameterValue, SpriteData, TransitionData } from './spriteData.js'

export const OPERATORS = ['==', '!=', '<', '<=', '>', '>='] as const satisfies Operator[]

interface Parameter {
  name: string
  index: number
  initial: ParameterValue
}

interface Trigger {
  name: string
  index: number
  bufferMs: number
}

interface Condition {
  /** Its index. */
  parameter: number
  op: Operator
  /** False is 0, and true is 1. */
  value: number
}

/** One transition, out of one state. */
export interface Exit {
  transition: TransitionData
  to: State
  trigger: Trigger | undefined
  when: Condition[]
  /** What listeners are given. */
  names: { from: string; to: string }
}

interface State {
  animation: AnimationData
  index: number
  exits: Exit[]
}

/** A graph laid out for testing. */
export interface GraphRules {
  start: State
  states: Map<AnimationData, State>
  parameters: Parameter[]
  triggers: Trigger[]
  stateNames: NameTable<State>
  parameterNames: NameTable<Parameter>
  triggerNames: NameTable<Trigger>
}

const rulesBySprite = new WeakMap<SpriteData, GraphRules>()

export function rulesOf(sprite: SpriteData): GraphRules {
  if (!sprite.graph) throw new TypeError(`The sprite "${sprite.name}" has no graph. Play it with its Animator alone.`)
  const rules = rulesBySprite.get(sprite) ?? layOutGraph(sprite.graph, sprite.animations)
  rulesBySprite.set(sprite, rules)
  return rules
}

function layOutGraph(graph: GraphData, animations: AnimationData[]): GraphRules {
  const states = animations.map((animation, index): State => ({ animation, index, exits: [] }))
  const parameters = Object.entries(graph.parameters ?? {}).map(([name, initial], index) => ({ name, index, initial }))
  const triggers = Object.entries(graph.triggers ?? {}).map(([name, { bufferMs = 0 }], index) => {
    return { name, index, bufferMs: checkAtLeast(`The bufferMs of "${name}"`, bufferMs, 0) }
  })
  const stateNames = new NameTable(
    'animation',
    states.map((state) => [state.animation.name, state]),
  )
  const parameterNames = new NameTable(
    'parameter',
    parameters.map((each) => [each.name, each]),
  )
  const triggerNames = new NameTable(
    'trigger',
    triggers.map((each) => [each.name, each]),
  )

  for (const transition of graph.transitions ?? []) {
    const to = stateNames.get(transition.to)
    const trigger = transition.trigger === undefined ? undefined : triggerNames.get(transition.trigger)
    const when = (transition.when ?? []).map(({ parameter, op, value }): Condition => {
      if (!OPERATORS.includes(op)) throw unknownName('op', op, OPERATORS)
      return {
        parameter: parameterNames.get(parameter).index,
        op,
        value: checkFinite(`What "${parameter}" is compared with`, Number(value)),
      }
    })
    const sources = transition.from?.map((name) => stateNames.get(name)) ?? states.filter((state) => state !== to)
    for (const { animation, exits } of sources) {
      exits.push({ transition, to, trigger, when, names: { from: animation.name, to: to.animation.name } })
    }
  }
  const start = stateNames.get(graph.start)
  return {
    start,
    states: new Map(states.map((state) => [state.animation, state])),
    parameters,
    triggers,
    stateNames,
    parameterNames,
    triggerNames,
  }
}

export function holds({ parameter, op, value }: Condition, values: Float64Array): boolean {
  const actual = Number(values[parameter])
  if (actual === value) return op === '==' || op === '<=' || op === '>='
  return op === '!=' || (actual < value ? op === '<' || op === '<=' : op === '>' || op === '>=')
}
