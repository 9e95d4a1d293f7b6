import { memoize } from 'es-toolkit'
import type { Rect } from '../../base/geometry'
import {
  RULE_REACH,
  type CellTest,
  type CellValue,
  type Rule,
  type RuleGroup,
  type RuleLayer,
  type RuleSet,
} from '../ruleModel'
import { noiseAt, randomAt } from './random'
import { WINDOW_SIDE } from './valueWindow'

/** Bit 0 mirrors across, and bit 1 down. */
export type Flips = 0 | 1 | 2 | 3

/** One cell of a window of values. */
export interface WindowCell {
  values: Uint32Array
  index: number
  x: number
  y: number
}

/** A rule laid out for testing. */
export interface CompiledRule {
  rule: Rule
  /** Its place among all of the set's rules. */
  order: number
  /** Without the test of the rule's own cell, which chooses the candidates. */
  patterns: { flips: Flips; tests: Test[] }[]
}

interface Test {
  dx: number
  dy: number
  /** In a window's indexes. */
  step: number
  holds: (value: number) => boolean
}

export function rulesOf({ groups }: RuleSet): Rule[] {
  return groups.flatMap(({ rules }) => rules)
}

/** A rule has no name of its own, and goes by its group's and its place there. */
export function namedRules({ groups }: Pick<RuleSet, 'groups'>): { rule: Rule; name: string }[] {
  return groups.flatMap(({ name, rules }) => rules.map((rule, index) => ({ rule, name: `${name} #${index + 1}` })))
}

export function nameOfRule({ groups }: RuleSet, id: string): string | undefined {
  const around = groups.filter(({ rules }) => rules.some((rule) => rule.id === id))
  return namedRules({ groups: around }).find(({ rule }) => rule.id === id)?.name
}

export function appliesIn(
  group: RuleGroup,
  { biomes = [], optionalGroups = [] }: Pick<RuleLayer, 'biomes' | 'optionalGroups'>,
): boolean {
  if (group.off) return false
  const isHere = (biome: string): boolean => biomes.includes(biome)
  if (group.biomes?.length) return group.allBiomes ? group.biomes.every(isHere) : group.biomes.some(isHere)
  return !group.optional || optionalGroups.includes(group.id)
}

/** Gives the rules that can match in a cell of some value, in their order. `values` are those that the layer reads. */
export function candidatesOf(
  ruleSet: RuleSet,
  values: CellValue[],
  layer: RuleLayer,
): (value: number) => CompiledRule[] {
  const applied = new Set(ruleSet.groups.filter((group) => appliesIn(group, layer)).flatMap(({ rules }) => rules))
  const isOwn = ({ x, y }: CellTest): boolean => x === 0 && y === 0
  const all = rulesOf(ruleSet).flatMap((rule, order) => {
    if (!applied.has(rule) || rule.off || rule.choices.length === 0) return []
    const around = rule.pattern.filter((test) => !isOwn(test))
    const patterns = flipsOf(rule).map((flips) => ({ flips, tests: around.map((test) => layOut(test, flips, values)) }))
    return {
      candidate: { rule, order, patterns },
      own: rule.pattern.filter(isOwn).map((test) => predicateOf(test, values)),
    }
  })
  return memoize((value) =>
    all.filter(({ own }) => own.every((holds) => holds(value))).map(({ candidate }) => candidate),
  )
}

function flipsOf({ flipX, flipY }: Rule): Flips[] {
  return ([0, 1, 2, 3] as const).filter((flips) => (flipX || !(flips & 1)) && (flipY || !(flips & 2)))
}

function layOut(test: CellTest, flips: Flips, values: CellValue[]): Test {
  const [dx, dy] = [flips & 1 ? -test.x : test.x, flips & 2 ? -test.y : test.y]
  return { dx, dy, step: dy * WINDOW_SIDE + dx, holds: predicateOf(test, values) }
}

function predicateOf({ value: wanted, group, not = false }: CellTest, values: CellValue[]): (value: number) => boolean {
  if (wanted !== undefined) return (value) => (value === wanted) !== not
  if (group === undefined) return (value) => (value !== 0) !== not
  const members = new Set(values.flatMap((each) => (each.group === group ? each.number : [])))
  return (value) => members.has(value) !== not
}

export function matches({ outside }: Rule, tests: Test[], { values, index, x, y }: WindowCell, bounds: Rect): boolean {
  const [column, row] = [x - bounds.x, y - bounds.y]
  const isNearEdge = Math.min(column, row, bounds.width - 1 - column, bounds.height - 1 - row) < RULE_REACH
  const minds = outside !== undefined && isNearEdge
  for (const { dx, dy, step, holds } of tests) {
    const isOutside =
      minds && (column + dx < 0 || row + dy < 0 || column + dx >= bounds.width || row + dy >= bounds.height)
    const value = isOutside ? outside : values[index + step]
    if (typeof value !== 'number' || !holds(value)) return false
  }
  return true
}

/** Whether its modulo, chance and noise let a rule draw in a cell. */
export function isAllowedAt(rule: Rule, seed: number, x: number, y: number): boolean {
  const { modulo, phase, stagger, chance = 1, noise } = rule
  if (modulo) {
    const across = stagger === 'rows' ? x + (Math.floor(y / modulo.y) & 1) : x - (phase?.x ?? 0)
    const down = stagger === 'columns' ? y + (Math.floor(x / modulo.x) & 1) : y - (phase?.y ?? 0)
    if (across % modulo.x !== 0 || down % modulo.y !== 0) return false
  }
  if (chance < 1 && randomAt(seed + rule.seed, x, y, 100) >= chance * 100) return false
  return !noise || noiseAt(noise, seed, x, y) >= 0
}
