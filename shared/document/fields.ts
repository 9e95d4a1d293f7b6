import { z } from 'zod'
import { LIMITS, MEGAPIXELS } from '../base/limits'
import { because } from '../base/text/causes'
import { isRecord } from '../base/text/parseJson'
import type { BodySettings } from '../runtime/mapData'
import type { JsonValue, Payload } from '../runtime/spriteData'

export const id = z.string().min(1)
export const path = z.string().min(1)
export const point = z.object({ x: z.number(), y: z.number() })
/** For other programs' files. Bounded, so that sums and products of these stay finite. */
export const measure = z.number().min(-1e12).max(1e12)
export const pixelRect = z
  .object({ x: z.int(), y: z.int(), width: z.int().min(1), height: z.int().min(1) })
  .refine(
    ({ width, height }) => width * height <= LIMITS.imagePixels,
    because('causes.megapixels', { most: MEGAPIXELS }),
  )
export const colorKey = z.string().regex(/^#[\da-f]{6}$/i, because('causes.color'))

const gap = z.object({ x: z.int().min(0), y: z.int().min(0) })
export const grid = z.object({ width: z.int().min(1), height: z.int().min(1), margin: gap, spacing: gap })

// Passed through whole, since `z.record` would drop a key named `__proto__`.
export const payload = z.custom<Payload>(isRecord, 'expected an object')
export const jsonValue = z.custom<JsonValue>((value) => value !== undefined, 'expected a value')

export const layerChoice = z.object({
  only: z.array(z.string()).min(1).optional(),
  without: z.array(z.string()).optional(),
})

const [positive, amount] = [z.number().positive(), z.number().min(0)]
export const bodySettings = z
  .object({
    width: positive,
    height: positive,
    gravity: amount,
    maxFallSpeed: amount,
    runSpeed: amount,
    jumpHeight: amount,
    acceleration: amount,
    coyoteMs: amount,
    jumpBufferMs: amount,
    climbSpeed: amount,
    topDown: z.boolean(),
    fallGravity: amount,
    apexGravity: amount,
    apexSpeed: amount,
    deceleration: amount,
    airAcceleration: amount,
    cornerNudge: amount,
    airJumps: amount.int(),
    wallSlideSpeed: amount,
    wallJumpSpeed: amount,
    dashSpeed: amount,
    dashMs: amount,
  } satisfies Record<keyof BodySettings, z.ZodType>)
  .partial()
