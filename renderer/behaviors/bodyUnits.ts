import type { BodySettings } from '#shared/runtime/index'

export type BodyAmount = Exclude<keyof BodySettings, 'topDown'>

export const BODY_UNITS: Record<BodyAmount, string> = {
  jumpHeight: 'px',
  runSpeed: 'px/s',
  airJumps: '',
  wallSlideSpeed: 'px/s',
  wallJumpSpeed: 'px/s',
  dashSpeed: 'px/s',
  dashMs: 'ms',
  width: 'px',
  height: 'px',
  gravity: 'px/s²',
  fallGravity: 'px/s²',
  apexGravity: 'px/s²',
  apexSpeed: 'px/s',
  maxFallSpeed: 'px/s',
  acceleration: 'px/s²',
  deceleration: 'px/s²',
  airAcceleration: 'px/s²',
  climbSpeed: 'px/s',
  cornerNudge: 'px',
  coyoteMs: 'ms',
  jumpBufferMs: 'ms',
}
