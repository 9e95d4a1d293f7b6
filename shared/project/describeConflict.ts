import weakMemoize from '@emotion/weak-memoize'
import { isPlainObject } from 'es-toolkit'
import { basename } from 'pathe'
import { ellipsize } from '../base/names'
import { idAt, labelOf, otherSide, type Conflict, type Side } from '../document/merge'
import { fromStoredConflict, type StoredConflict } from '../document/storedConflicts'
import { columnOf, rowOf, type TileKey } from '../map/cell'
import { forEachCell } from '../map/cellGrid'
import type { CellTest } from '../map/ruleModel'
import { describeTest } from '../map/rules/describeTest'
import { formatCell } from '../map/stored/cellText'
import { patchOf } from '../map/stored/mergeCells'
import { en } from '../messages/en/index'
import { t, type MessageKey } from '../messages/translate'
import type { Content } from './documents'

const LONGEST_VALUE = 120

/** In the user's words: what it is about, from the outside in, and what each side has. */
export function describeConflict(stored: StoredConflict, content: Content): Record<'what' | Side, string> {
  const conflict = fromStoredConflict(stored, basename)
  const what = stepsOf(conflict, content).join(' › ')
  const valueOf = (side: Side): string => ellipsize(describeSide(conflict, side, content), LONGEST_VALUE)
  return {
    what: conflict.isClash ? t('merge.clash', { what }) : what,
    ours: valueOf('ours'),
    theirs: valueOf('theirs'),
  }
}

function stepsOf({ path, fields }: Conflict, content: Content): string[] {
  const payload = path.indexOf('payload')
  const steps = path.flatMap((step, index) => {
    const next = path[index + 1]
    if (typeof step !== 'string' || step === 'tileset') return []
    // The user chose a payload's keys.
    if (payload >= 0 && index > payload) return typeof next === 'object' ? [step, next.name] : step
    if (typeof next !== 'object') return fieldName(step)
    if (step === 'poses' && content.kind === 'sprite' && content.directions.length === 1) return []
    const name = step === 'poses' ? (namesIn(content).get(idAt(path, index + 1)) ?? next.name) : next.name
    return t(knownKey(`item_${step}`) ?? 'merge.item', { list: step, name })
  })
  return fields ? [...steps, fields.map(fieldName).join(', ')] : steps
}

function describeSide(conflict: Conflict, side: Side, content: Content): string {
  const { path, heldBack, fields, isClash, [side]: value } = conflict
  const field = path.at(-1)
  const patch = patchOf(conflict)
  if (patch) {
    let count = 0
    forEachCell(patch[side], () => count++)
    return count > 0 ? t('merge.painted', { count }) : t('merge.erased')
  }
  if (isClash && field === 'name') return t(`merge.keepsIt_${side}`)
  if (isClash && path.at(-2) === 'numbers') {
    return t('merge.keepsNumber', { name: textOf(value, content), other: textOf(conflict[otherSide(side)], content) })
  }
  const isOfRule = path.at(-5) === 'ruleSets' && path.at(-3) === 'rules'
  if (isOfRule && field === 'pattern') return describePattern(value as CellTest[], idAt(path, -4), content)
  if (isOfRule && field === 'choices')
    return (value as TileKey[][]).map((keys) => keys.map(placeOfTile).join(' + ')).join('; ')
  if (heldBack && value === undefined) {
    return t(side === heldBack ? 'merge.deleted' : field === 'file' ? 'merge.embedded' : 'merge.kept')
  }
  if (field === 'cell' && typeof value === 'number') return formatCell(value)
  const isList = fields !== undefined || path.at(-2) === 'marks'
  return textOf(isList && isPlainObject(value) ? Object.values(value) : value, content)
}

const placeOfTile = (key: TileKey): string => `${columnOf(key)},${rowOf(key)}`

function describePattern(pattern: CellTest[], setId: string, content: Content): string {
  const tilesets =
    content.kind === 'map'
      ? content.tilesets.map(({ tileset }) => tileset)
      : content.kind === 'tileset'
        ? [content]
        : []
  const values = tilesets.flatMap(({ ruleSets = [] }) => ruleSets).find(({ id }) => id === setId)?.values ?? []
  return pattern.map((test) => `${test.x},${test.y} ${describeTest(test, values)}`).join('; ') || t('merge.none')
}

function textOf(value: unknown, content: Content): string {
  if (value === undefined || value === null || value === '') return t('merge.none')
  if (typeof value === 'boolean') return t(value ? 'merge.on' : 'merge.off')
  if (typeof value === 'string') return namesIn(content).get(value) ?? value
  if (Array.isArray(value)) return value.map((item) => textOf(item, content)).join(', ')
  if (!isPlainObject(value)) return JSON.stringify(value)
  if ('id' in value && 'name' in value) return textOf(value.name, content)
  const members = Object.entries(value).map(([key, member]) => `${key} ${textOf(member, content)}`)
  return `(${members.join(', ')})`
}

function fieldName(field: string): string {
  const key = knownKey(`field_${field}`)
  return key ? t(key) : field
}

function knownKey(name: string): MessageKey | undefined {
  return name in en.merge ? (`merge.${name}` as MessageKey) : undefined
}

/** By id, what everything in a document is called. */
const namesIn = weakMemoize((content: Content): Map<string, string> => {
  const names = new Map<string, string>()
  function walk(value: unknown, index: number): void {
    if (Array.isArray(value)) return value.forEach(walk)
    if (!isPlainObject(value)) return
    if (typeof value.id === 'string' && !names.has(value.id)) names.set(value.id, labelOf(value, index))
    for (const [key, member] of Object.entries(value)) if (key !== 'mergeConflicts') walk(member, 0)
  }
  walk(content, 0)
  return names
})
