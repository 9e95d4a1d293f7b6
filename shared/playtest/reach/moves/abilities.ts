// Air jumps, wall jumps and dashes change nothing until they are used. So bodies that differ only in those share their
// places, and every move that uses no more than they have.

import type { PlayState } from '../../../runtime/course'
import type { BodySettings } from '../../../runtime/index'
import type { Progress } from '../../../runtime/progress'
import type { Room } from '../../../runtime/rooms'

export const ABILITY_SETTINGS = ['airJumps', 'wallJumpSpeed', 'dashSpeed', 'dashMs'] as const
type AbilitySetting = (typeof ABILITY_SETTINGS)[number]

/** A setting that a move relies on, in the room where it does. */
export interface Use {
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
export function withUses(uses: readonly Use[], { body, settings, scene: { room } }: PlayState): readonly Use[] {
  if (body.airJumpsUsed === 0 && body.wallJumpTicks === 0 && !body.dashUsed) return uses
  let all = uses
  function note(setting: AbilitySetting, value: number): void {
    if (all.some((each) => each.setting === setting && each.value >= value)) return
    // The greater takes the place of the lesser, or each of a thousand air jumps would be looked at in every tick.
    all = [...all.filter((each) => each.setting !== setting || each.room !== room), { room, setting, value }]
  }
  if (body.airJumpsUsed > 0) note('airJumps', body.airJumpsUsed)
  if (body.wallJumpTicks > 0) note('wallJumpSpeed', settings.wallJumpSpeed)
  if (body.dashUsed) note('dashSpeed', settings.dashSpeed)
  if (body.dashUsed) note('dashMs', settings.dashMs)
  return all
}

export function allows(progress: Progress, uses: readonly Use[]): boolean {
  for (const { room, setting, value } of uses) {
    const own = progress.settingsIn(room)[setting]
    if (setting === 'airJumps' ? own < value : own !== value) return false
  }
  return true
}
