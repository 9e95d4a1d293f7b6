import type { Cells } from './cells.js'
import { checkAtLeast } from './checks.js'
import type { BodySettings } from './mapData.js'

export const DEFAULT_BODY_SETTINGS: Readonly<BodySettings> = {
  width: 12,
  height: 24,
  gravity: 1200,
  maxFallSpeed: 600,
  runSpeed: 120,
  jumpHeight: 56,
  acceleration: 0,
  coyoteMs: 0,
  jumpBufferMs: 0,
  climbSpeed: 60,
  topDown: false,
  fallGravity: 0,
  apexGravity: 0,
  apexSpeed: 0,
  deceleration: 0,
  airAcceleration: 0,
  cornerNudge: 0,
  airJumps: 0,
  wallSlideSpeed: 0,
  wallJumpSpeed: 0,
  dashSpeed: 0,
  dashMs: 0,
}

/** Every setting, checked. Other keys are left out. */
export function withDefaults(options: Partial<BodySettings>, { isTopDown }: Cells): BodySettings {
  const settings = { ...DEFAULT_BODY_SETTINGS }
  settings.topDown = isTopDown || (options.topDown ?? false)
  for (const key of Object.keys(settings) as (keyof BodySettings)[]) {
    if (key === 'topDown') continue
    const value = options[key] ?? settings[key]
    if (value === Infinity && key === 'acceleration') settings[key] = 0
    else if (value === Infinity && key === 'maxFallSpeed') settings[key] = Infinity
    else settings[key] = checkAtLeast(key, value, 0)
  }
  return settings
}

/** How fast the running speed changes. 0 is instant. */
export function accelerationOf(settings: BodySettings, isSteered: boolean, isOnGround: boolean): number {
  return (!isOnGround && settings.airAcceleration) || (!isSteered && settings.deceleration) || settings.acceleration
}
