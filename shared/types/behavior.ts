// What a type's objects do in play, and what an object says differently.

import { pick, pickBy } from 'es-toolkit'
import { stemOf } from '../base/names'
import { isSame, mergeSparse, mergeValue, SIDES, type Merge } from '../document/merge'
import type { Behavior } from '../runtime/mapData'
import { BEHAVIOR_KEYS, type BehaviorKind, type BehaviorSettings } from './behaviorModel'

/** What holds where neither an object nor its type says anything. */
const USUAL: { [Kind in BehaviorKind]: Behavior & { kind: Kind } } = {
  pickup: { kind: 'pickup', gives: '' },
  lock: { kind: 'lock', needs: '' },
  door: { kind: 'door', to: '' },
  checkpoint: { kind: 'checkpoint' },
  spring: { kind: 'spring', height: 96 },
  mover: { kind: 'mover', acts: 'oneWay', path: [[64, 0]], periodMs: 4000 },
  goal: { kind: 'goal' },
}

/** An object's settings over its type's, with all that their kind needs and nothing else. Undefined if it does nothing. */
export function resolveBehavior(own: BehaviorSettings = {}, ofType: BehaviorSettings = {}): Behavior | undefined {
  const kind = own.kind ?? ofType.kind
  if (!kind) return undefined
  const settings = { ...USUAL[kind], ...(ofType.kind === kind && stated(ofType)), ...stated(own), kind }
  return pick(settings, ['kind', ...BEHAVIOR_KEYS[kind]]) as Behavior
}

/** As a game gets it, which knows a room by its name. */
export function compileBehavior(settings: BehaviorSettings | undefined): Behavior | undefined {
  const behavior = resolveBehavior(settings)
  return behavior?.kind === 'door' && behavior.room ? { ...behavior, room: stemOf(behavior.room) } : behavior
}

/** With these changes, where undefined takes a setting away. Undefined when none is left. */
export function withSettings(
  settings: BehaviorSettings | undefined,
  changes: BehaviorSettings,
): BehaviorSettings | undefined {
  const changed = stated({ ...settings, ...changes })
  if (isSame(changed, settings ?? {})) return settings
  return Object.keys(changed).length > 0 ? changed : undefined
}

/** For a kind that has just been chosen: a pickup gives what it is called, and a lock needs an item that is `known`. */
export function firstSettings(kind: BehaviorKind, name: string | undefined, known: string[]): BehaviorSettings {
  if (kind === 'pickup') return { kind, gives: name || 'key' }
  return kind === 'lock' ? { kind, needs: known[0] ?? 'key' } : { kind }
}

/** The items that it gives or asks for. */
export function itemsNamedBy({ gives, needs, after = [] }: BehaviorSettings = {}): string[] {
  return [gives, needs, ...after].flatMap((item) => item || [])
}

/** Setting by setting, unless the sides disagree on its kind or on where it leads, which is a room and an id together. */
export const mergeBehavior: Merge<BehaviorSettings | undefined> = (versions, at) => {
  const { base, ours, theirs } = versions
  const targetOf = (each?: BehaviorSettings): unknown => [each?.to, each?.room]
  const isRetargeted = SIDES.every((side) => !isSame(targetOf(versions[side]), targetOf(base)))
  const isWhole = ours?.kind !== theirs?.kind || (isRetargeted && !isSame(targetOf(ours), targetOf(theirs)))
  return isWhole ? mergeValue(versions, at) : mergeSparse(versions, { ...at, rules: {} })
}

function stated(settings: BehaviorSettings): BehaviorSettings {
  return pickBy(settings, (value) => value !== undefined)
}
