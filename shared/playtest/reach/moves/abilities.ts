// Air jumps, wall jumps and dashes change nothing until they are used. So bodies that differ only in those share their
// places, and every move that uses no more than they have.

import { DEFAULT_BODY_SETTINGS } from '../../../runtime/bodySettings'
import type { PlayState } from '../../../runtime/course'
import type { BodySettings } from '../../../runtime/index'
import type { Room } from '../../../runtime/rooms'

export const ABILITY_SETTINGS = ['airJumps', 'wallJumpSpeed', 'dashSpeed', 'dashMs'] as const
type AbilitySetting = (typeof ABILITY_SETTINGS)[number]

/** A setting that a move relies on, in the room where it does. */
export interface AbilityUse {
  room: Room
  setting: AbilitySetting
  value: number
}

export function hasDash({ dashSpeed, dashMs }: BodySettings): boolean {
  return dashSpeed > 0 && dashMs > 0
}

export function hasAbilities(body: BodySettings): boolean {
  return body.airJumps > 0 || body.wallJumpSpeed > 0 || hasDash(body)
}

/** With what the last tick has used. The very same list if that is nothing new. */
export function withUses(
  uses: readonly AbilityUse[],
  { body, settings, scene: { room } }: PlayState,
): readonly AbilityUse[] {
  if (body.airJumpsUsed === 0 && body.wallJumpTicks === 0 && !body.dashUsed) return uses
  let all = uses
  if (body.airJumpsUsed > 0) all = withUse(all, room, 'airJumps', body.airJumpsUsed)
  if (body.wallJumpTicks > 0) all = withUse(all, room, 'wallJumpSpeed', settings.wallJumpSpeed)
  if (body.dashUsed) all = withUse(withUse(all, room, 'dashSpeed', settings.dashSpeed), room, 'dashMs', settings.dashMs)
  return all
}

function withUse(
  uses: readonly AbilityUse[],
  room: Room,
  setting: AbilitySetting,
  value: number,
): readonly AbilityUse[] {
  for (const use of uses) if (use.setting === setting && use.value >= value) return uses
  // The greater takes the place of the lesser, or each of a thousand air jumps would be looked at in every tick.
  return [...uses.filter((use) => use.setting !== setting || use.room !== room), { room, setting, value }]
}

/** Whether a body has what was used, given all that its pickups have changed. */
export function allows(changes: Partial<BodySettings>, uses: readonly AbilityUse[]): boolean {
  for (const { room, setting, value } of uses) {
    const own = changes[setting] ?? room.body[setting] ?? DEFAULT_BODY_SETTINGS[setting]
    if (setting === 'airJumps' ? own < value : own !== value) return false
  }
  return true
}
