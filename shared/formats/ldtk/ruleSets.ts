// A layer's definition as a rule set. What has its usual value is left out, as the rule editor leaves it out.

import { clamp, omitBy } from 'es-toolkit'
import type { Point } from '../../base/geometry'
import { derivedId } from '../../base/ids'
import { MAX_VALUE, type CellTest, type Rule, type RuleGroup, type RuleSet } from '../../map/ruleModel'
import type { LayerDefinition, LdtkRule, LdtkRuleGroup } from './schema'
import { keyOfId, opaqueTilesOf, type LdtkSheet } from './sheets'
import { groupNamesOf, toValues, type Floors } from './values'

const ANY_VALUE = 1_000_001
/** A pattern asks for a group by a multiple of this. The first is that of the values in none. */
const GROUP_STEP = 1000
const UNGROUPED = '0'
const MOST_OCTAVES = 8
const SMALLEST_SCALE = 0.01

export const ruleSetId = (layerUid: number): string => derivedId('rule set', layerUid)
export const ruleGroupId = (uid: number): string => derivedId('rule group', uid)
export const ruleId = (uid: number): string => derivedId('rule', uid)

/** Without a sheet to draw from, it has only its values. */
export function toRuleSet(
  layer: LayerDefinition,
  layers: LayerDefinition[],
  floors: Floors,
  sheet?: LdtkSheet,
): RuleSet {
  const source = intGridOf(layer, layers) ?? layer
  const groupNames = groupNamesOf(source)
  const readers = layers.filter((each) => intGridOf(each, layers) === source)
  const patterns = readers.flatMap((each) => rulesIn(each).flatMap(({ pattern }) => pattern))
  if (patterns.some((wanted) => Math.abs(wanted) === GROUP_STEP)) groupNames.set(0, UNGROUPED)
  const ruleSet = { id: ruleSetId(layer.uid), name: layer.identifier, values: toValues(layer, groupNames, floors) }
  if (!sheet) return { ...ruleSet, groups: [] }

  const groups = layer.autoRuleGroups.map((group) => ({
    ...settingsOf(group, layer),
    rules: group.rules.map((rule) => toRule(rule, layer, sheet, groupNames)),
  }))
  const opaque = opaqueTilesOf(sheet)
  const drawn = groups.flatMap(({ rules }) => rules.flatMap(({ choices }) => choices.flat()))
  const opaqueTiles = [...new Set(drawn)].filter((key) => opaque.has(key)).sort((a, b) => a - b)
  return { ...ruleSet, groups, ...(opaqueTiles.length > 0 && { opaqueTiles }) }
}

/** The IntGrid layer whose values it draws. */
export function intGridOf(layer: LayerDefinition, layers: LayerDefinition[]): LayerDefinition | undefined {
  if (layer.type === 'IntGrid') return layer
  if (layer.type !== 'AutoLayer') return undefined
  return layers.find(({ uid, type }) => uid === layer.autoSourceLayerDefUid && type === 'IntGrid')
}

function rulesIn({ autoRuleGroups }: LayerDefinition): LdtkRule[] {
  return autoRuleGroups.flatMap(({ rules }) => rules)
}

/** From a cell's top left to that of a tile of another size, which the layer's pivot holds in it. */
export function pivotShift({ gridSize, tilePivotX, tilePivotY }: LayerDefinition, { tileGridSize }: LdtkSheet): Point {
  const room = gridSize - tileGridSize
  return { x: Math.round(tilePivotX * room) + 0, y: Math.round(tilePivotY * room) + 0 }
}

/** A level may turn an optional group on even though it is not `active`. */
function settingsOf(group: LdtkRuleGroup, layer: LayerDefinition): Omit<RuleGroup, 'rules'> {
  const { uid, name, active, isOptional, requiredBiomeValues: biomes } = group
  const hasBiomes = biomes.length > 0 && layer.biomeFieldUid !== undefined && (active || !isOptional)
  return withoutUnset({
    id: ruleGroupId(uid),
    name,
    off: !active && !isOptional,
    optional: isOptional,
    biomes: hasBiomes ? biomes : undefined,
    allBiomes: hasBiomes && group.biomeRequirementMode === 1,
  })
}

function toRule(rule: LdtkRule, layer: LayerDefinition, sheet: LdtkSheet, groupNames: Map<number, string>): Rule {
  const isStamp = rule.tileMode === 'Stamp'
  const { tileIds, tileRectsIds } = rule
  const listed = tileIds ? (isStamp ? [tileIds] : tileIds.map((id) => [id])) : tileRectsIds
  const choices = listed.filter((ids) => ids.length > 0).map((ids) => ids.map((id) => keyOfId(sheet, id)))
  const shift = pivotShift(layer, sheet)
  // LDtk moves a stamp by the layer's pivot once more.
  const ofStamp = (pivot: number): number => (isStamp ? Math.trunc(pivot * layer.gridSize) : 0)
  const [xs, ys] = [
    [rule.tileRandomXMin, rule.tileRandomXMax],
    [rule.tileRandomYMin, rule.tileRandomYMax],
  ]
  const jitter = {
    min: { x: Math.min(...xs), y: Math.min(...ys) },
    max: { x: Math.max(...xs), y: Math.max(...ys) },
  }
  const noise = {
    seed: rule.perlinSeed,
    scale: Math.max(rule.perlinScale, SMALLEST_SCALE),
    octaves: clamp(Math.trunc(rule.perlinOctaves), 1, MOST_OCTAVES),
  }
  const modulo = unless(1, rule.xModulo, rule.yModulo)
  return withoutUnset({
    id: ruleId(rule.uid),
    seed: rule.uid,
    off: !rule.active,
    pattern: patternOf(rule, groupNames),
    outside: rule.outOfBoundsValue ?? 'fails',
    flipX: rule.flipX,
    flipY: rule.flipY,
    goesOn: !rule.breakOnMatch,
    chance: rule.chance < 1 ? Math.max(0, rule.chance) : undefined,
    modulo,
    phase: modulo && unless(0, rule.xOffset, rule.yOffset),
    stagger: modulo && ({ None: undefined, Horizontal: 'rows', Vertical: 'columns' } as const)[rule.checker],
    noise: rule.perlinActive ? noise : undefined,
    choices,
    pivot: isStamp ? unless(0, rule.pivotX, rule.pivotY) : undefined,
    offset: unless(
      0,
      rule.tileXOffset + shift.x + ofStamp(layer.tilePivotX),
      rule.tileYOffset + shift.y + ofStamp(layer.tilePivotY),
    ),
    jitter: [...xs, ...ys].some(Boolean) ? jitter : undefined,
    opacity: rule.alpha < 1 ? rule.alpha : undefined,
  })
}

function patternOf({ size, pattern }: LdtkRule, groupNames: Map<number, string>): CellTest[] {
  const reach = (size - 1) / 2
  return pattern.flatMap((signed, index): CellTest | [] => {
    if (signed === 0) return []
    const test = { x: (index % size) - reach, y: Math.floor(index / size) - reach, ...(signed < 0 && { not: true }) }
    const wanted = Math.abs(signed)
    if (wanted === ANY_VALUE) return test
    if (wanted < GROUP_STEP) return { ...test, value: wanted }
    const group = groupNames.get(Math.floor(wanted / GROUP_STEP) - 1)
    // No cell is in a group that has been deleted.
    return group === undefined ? { ...test, value: MAX_VALUE } : { ...test, group }
  })
}

function unless(usual: number, x: number, y: number): Point | undefined {
  return x === usual && y === usual ? undefined : { x, y }
}

function withoutUnset<Of extends object>(record: Of): Of {
  return omitBy(record, (value) => value === undefined || value === false) as Of
}
