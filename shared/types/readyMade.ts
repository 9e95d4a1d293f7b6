// The types that every project is offered, and what a behaviour looks like where no type says.

import { STAND_INS, standInKindOf } from '../adapters/standInLooks'
import type { Size } from '../base/geometry'
import { derivedId } from '../base/ids'
import { uniqueName } from '../base/names'
import type { Behavior, BodySettings } from '../runtime/mapData'
import { takenNames } from './edits'
import { findDefinition } from './lookup'
import type { ProjectTypes, TypeDefinition } from './model'

/** The body settings that give each move, at speeds that suit the default body. */
export const MOVES = {
  doubleJump: { airJumps: 1 },
  wallJump: { wallSlideSpeed: 60, wallJumpSpeed: 160 },
  dash: { dashSpeed: 360, dashMs: 160 },
} satisfies Record<string, Partial<BodySettings>>

type Looks = Required<Pick<TypeDefinition, 'color' | 'icon'>>

const ICONS: Record<keyof typeof STAND_INS, Looks['icon']> = {
  pickup: 'key',
  ability: 'footprints',
  lock: 'lock',
  door: 'door',
  checkpoint: 'flag',
  spring: 'spring',
  mover: 'mover',
  hazard: 'warning',
  goal: 'trophy',
}

export function looksOfBehavior(behavior: Behavior): Looks {
  const kind = standInKindOf(behavior)
  return { color: STAND_INS[kind].color, icon: ICONS[kind] }
}

/** A goal is not among them, since it has a tool of its own and needs no type. */
export const READY_MADE = ['key', 'lock', 'boots', 'door', 'checkpoint', 'spring', 'platform'] as const
export type ReadyMade = (typeof READY_MADE)[number]

/** For a map with cells of this size. Its id is derived, so that two branches that each make it agree. */
export function readyMadeType(name: ReadyMade, { width, height }: Size): TypeDefinition {
  const standing = (cells: number): Partial<TypeDefinition> => ({
    size: { width, height: Math.ceil(cells * height) },
    pivot: { x: 0.5, y: 1 },
  })
  const parts: Record<ReadyMade, [Behavior, Partial<TypeDefinition>?]> = {
    key: [{ kind: 'pickup', gives: 'key' }],
    lock: [{ kind: 'lock', needs: 'key', consumes: true }, standing(2)],
    boots: [{ kind: 'pickup', gives: 'boots', body: MOVES.doubleJump }],
    door: [{ kind: 'door', to: '' }, standing(2)],
    checkpoint: [{ kind: 'checkpoint' }, standing(2)],
    spring: [{ kind: 'spring', height: 6 * height }, standing(0.5)],
    platform: [
      { kind: 'mover', acts: 'oneWay', path: [[5 * width, 0]], periodMs: 4000 },
      { size: { width: 3 * width, height: Math.ceil(height / 2) }, pivot: { x: 0.5, y: 0 } },
    ],
  }
  const [does, box] = parts[name]
  // Each door has a target of its own.
  const behavior = does.kind === 'door' ? { kind: does.kind } : does
  return { id: idOf(name), name, ...looksOfBehavior(does), ...box, behavior, fields: [] }
}

/** Those that the project has not made yet, nor has a type of its own for. */
export function readyMadeFor({ types }: ProjectTypes): ReadyMade[] {
  return READY_MADE.filter(
    (name) => !types.some(({ id }) => id === idOf(name)) && !findDefinition(types, name)?.behavior,
  )
}

/** Under a free name. `taken` are the free-text types in use, whose objects must not start to act. */
export function addReadyMade(types: ProjectTypes, type: TypeDefinition, taken: string[]): ProjectTypes {
  if (types.types.some(({ id }) => id === type.id)) return types
  const name = uniqueName(type.name, [...takenNames(types), ...taken])
  return { ...types, types: [...types.types, { ...type, name }] }
}

function idOf(name: ReadyMade): string {
  return derivedId('ready-made', name)
}
