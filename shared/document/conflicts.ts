// A merge that loses nothing. Where two values conflict, the document has ours and its list of conflicts has both.
// A deletion that conflicts is not made, so all that would have gone with it is still there. Taking that side makes it.

import { differenceBy, partition, uniqBy } from 'es-toolkit'
import { groupBy } from '../base/collections'
import { InputError } from '../base/problems'
import type { KindDescriptor } from './gate'
import {
  isSame,
  keyOfStep,
  mergeChanged,
  otherSide,
  swapped,
  type Choices,
  type Conflict,
  type Side,
  type PathSegment,
  type Versions,
} from './merge'
import { listReferences } from './references'
import {
  conflictsOf,
  fromStoredConflict,
  identityOf,
  toStoredConflicts,
  withConflicts,
  type StoredConflict,
} from './storedConflicts'

/** Half of one side's position and half of the other's is nobody's. */
const GEOMETRY: PathSegment[] = ['x', 'y', 'width', 'height']

/** Where the sides conflict, ours holds. */
export function mergeOnce<Content>(
  { merge }: KindDescriptor<Content>,
  versions: Versions<Content>,
  choices?: Choices,
): { content: Content; conflicts: Conflict[] } {
  const conflicts: Conflict[] = []
  const content = mergeChanged(versions, { path: [], conflicts, rules: {}, choices }, merge)
  return { content, conflicts }
}

export function mergeKeepingBoth<Content extends object>(
  kind: KindDescriptor<Content>,
  base: Content | null,
  ours: Content,
  theirs: Content,
): Content {
  const original = { base: base ?? emptied(ours), ours, theirs }
  const [held, reopened] = partition(settledDifferently(kind, original), ({ heldBack }) => heldBack !== undefined)
  for (;;) {
    const versions = withoutHeldBack(kind, original, held)
    const { content, conflicts } = mergeOnce(kind, versions)
    if (conflicts.some(({ path }) => path.length === 0)) throw new InputError('', 'merge.impossible')
    // Their values may use something that we deleted, which shows only in a merge where theirs holds.
    const reversed = conflicts.length > 0 ? mergeOnce(kind, swapped(versions)).conflicts.map(withSidesSwapped) : []
    const [deletions, values] = partition(conflicts, ({ heldBack }) => heldBack !== undefined)
    const found = differenceBy([...deletions, ...reversed.filter(({ heldBack }) => heldBack)], held, keyOfPath)
    held.push(...uniqBy(found, keyOfPath))
    if (found.length > 0) continue

    const added = [...held, ...reopened, ...withGeometryGathered(values)]
    if (added.length === 0) return content
    const references = [ours, theirs].flatMap((side) => listReferences(side, kind.visitReferences))
    return withConflicts(
      content,
      uniqBy([...conflictsOf(content), ...toStoredConflicts(added, references)], identityOf),
    )
  }
}

/** Refuses a side that no longer fits, as when it names a frame that has been deleted since. */
export function settle<Content extends object>(
  kind: KindDescriptor<Content>,
  content: Content,
  conflicts: StoredConflict[],
  side?: Side,
): Content {
  const rest = withConflicts(content, differenceBy(conflictsOf(content), conflicts, identityOf))
  if (!side) return rest
  try {
    const settled = takeSide(
      kind,
      rest,
      conflicts.map((each) => fromStoredConflict(each)),
      side,
    )
    kind.schema.encode(kind.withoutBulk?.(settled) ?? settled)
    return settled
  } catch {
    throw new InputError('', 'merge.doesNotFit')
  }
}

/** Values come first, since one of them may move something off what is then deleted. */
function takeSide<Content>(kind: KindDescriptor<Content>, content: Content, all: Conflict[], side: Side): Content {
  for (const heldBack of [undefined, side]) {
    const choices: Choices = { below: new Map() }
    for (const conflict of all.filter((each) => each.heldBack === heldBack)) {
      const { path, fields, [side]: value } = conflict
      const taken = kind.takeSide?.(content, conflict, side)
      if (taken) content = taken
      else if (!fields) choose(choices, path, value)
      else for (const field of fields) choose(choices, [...path, field], Reflect.get(value as object, field))
    }
    if (choices.below.size > 0)
      content = mergeOnce(kind, { base: content, ours: content, theirs: content }, choices).content
  }
  return content
}

function choose(choices: Choices, [step, ...rest]: PathSegment[], value: unknown): void {
  if (step === undefined) return void (choices.chosen = { value })
  const below = choices.below.get(keyOfStep(step)) ?? { step, below: new Map() }
  choices.below.set(keyOfStep(step), below)
  choose(below, rest, value)
}

/** Each side without its held-back changes: an animation that it deleted is back, as the base had it. */
function withoutHeldBack<Content>(
  kind: KindDescriptor<Content>,
  versions: Versions<Content>,
  held: Conflict[],
): Versions<Content> {
  const { base } = versions
  const restored = (side: Side): Content =>
    mergeOnce(kind, { base: takeSide(kind, base, held, side), ours: versions[side], theirs: base }).content
  return held.length === 0 ? versions : { base, ours: restored('ours'), theirs: restored('theirs') }
}

/** The base's own conflicts, where each side took a different side of them. One of the two then looks unchanged. */
function settledDifferently<Content extends object>(
  kind: KindDescriptor<Content>,
  versions: Versions<Content>,
): Conflict[] {
  const open = [versions.ours, versions.theirs].flatMap(conflictsOf)
  return differenceBy(conflictsOf(versions.base), open, identityOf).flatMap((stored) => {
    const conflict = fromStoredConflict(stored)
    const change = conflict.heldBack ?? 'theirs'
    const took = (side: Side): boolean => isSame(takeSide(kind, versions[side], [conflict], change), versions[side])
    if (took('ours') === took('theirs')) return []
    return took(change) ? conflict : withSidesSwapped(conflict)
  })
}

function withGeometryGathered(conflicts: Conflict[]): Conflict[] {
  const groups = groupBy(conflicts, ({ path }) =>
    GEOMETRY.includes(path.at(-1) ?? '') ? keyOfPath({ path: path.slice(0, -1) }) : path,
  )
  return Array.from(groups.values(), (group): Conflict => {
    if (group.length === 1) return group[0]
    const fields = group.map(({ path }) => path.at(-1) as string)
    const valuesOf = (side: Side): object => Object.fromEntries(fields.map((field, at) => [field, group[at]?.[side]]))
    return { path: group[0].path.slice(0, -1), fields, ours: valuesOf('ours'), theirs: valuesOf('theirs') }
  })
}

function withSidesSwapped({ ours, theirs, heldBack, ...rest }: Conflict): Conflict {
  return { ...rest, ours: theirs, theirs: ours, heldBack: heldBack && otherSide(heldBack) }
}

function keyOfPath({ path }: Conflict): string {
  return JSON.stringify(path.map(keyOfStep))
}

/** A base to which both sides added everything. */
function emptied<Content extends object>(content: Content): Content {
  const lists = Object.entries(content).filter(([, value]) => Array.isArray(value))
  return Object.fromEntries(lists.map(([key]) => [key, []])) as Content
}
