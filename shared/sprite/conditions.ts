import { holds } from '../runtime/graphRules'
import type { ConditionData, ParameterValue } from '../runtime/spriteData'

type Comparison = Pick<ConditionData, 'op' | 'value'>

export function meets(actual: ParameterValue, { op, value }: Comparison): boolean {
  return holds({ parameter: 0, op, value: Number(value) }, Float64Array.of(Number(actual)))
}

/**
 * Values of one parameter that meet all of these conditions: at least one from each stretch that they and the `others`
 * cut it into. `sample` is any of its values, which tells a number from a boolean.
 */
export function valuesMeeting(
  conditions: Comparison[],
  sample: ParameterValue,
  others: Pick<Comparison, 'value'>[] = [],
): ParameterValue[] {
  const cuts = [...conditions, ...others].map(({ value }) => Number(value))
  const around = cuts.flatMap((cut) => [cut - 1, cut + 1, ...cuts.map((other) => (cut + other) / 2)])
  const candidates: ParameterValue[] = typeof sample === 'boolean' ? [false, true] : around
  return candidates.filter((value) => conditions.every((condition) => meets(value, condition)))
}
