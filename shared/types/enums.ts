// An enum's value is stored by name, so that it outlives a change of order. Only an export has numbers.

import type { JsonValue } from '../runtime/spriteData'
import { findDefinition } from './lookup'
import type { EnumDefinition } from './model'

/** One name or, of flags, any number between commas. */
export function namesInValue(value: string, { flags }: EnumDefinition): string[] {
  return flags ? value.split(',').filter(Boolean) : [value]
}

export function isUsableName(name: string, { flags }: EnumDefinition): boolean {
  return !flags || !name.includes(',')
}

export function isValueOf(value: JsonValue, choices: EnumDefinition): value is string {
  return typeof value === 'string' && namesInValue(value, choices).every((name) => findDefinition(choices.values, name))
}

/** Flags with one more or one fewer, in the enum's order. */
export function toggled(value: string, name: string, choices: EnumDefinition): string {
  const chosen = namesInValue(value, choices)
  return choices.values.flatMap((each) => (chosen.includes(each.name) === (each.name === name) ? [] : each.name)).join()
}

/** The value's place in the enum or, of flags, a bit for each. */
export function numberOf(value: string, choices: EnumDefinition): number {
  const places = namesInValue(value, choices).map((name) => choices.values.findIndex((each) => each.name === name))
  return [...new Set(places)].reduce((sum, place) => sum + (choices.flags ? 2 ** place : place), 0)
}

/** The inverse of `numberOf`. Undefined for a number that the enum has no value for. */
export function valueNumbered(number: number, choices: EnumDefinition): string | undefined {
  if (!choices.flags) return choices.values[number]?.name
  const value = choices.values.flatMap(({ name }, place) => (Math.floor(number / 2 ** place) % 2 ? name : [])).join()
  return numberOf(value, choices) === number ? value : undefined
}
