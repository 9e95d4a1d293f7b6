import { z } from 'zod'
import { because } from '../../base/text/causes'
import { id, point } from '../../document/fields'

// A test is run on every edit, so a file must not be able to ask for days of play.
export const LONGEST_RUN_MS = 3_600_000

const axis = z.number().min(-1).max(1)
const ms = z.number().min(0).max(LONGEST_RUN_MS)

const items = z.array(z.string()).optional()

const start = {
  ...point.shape,
  items,
  used: z.array(z.object({ object: id, room: id.optional() })).optional(),
  roomTicks: z.int().min(0).optional(),
  facing: z.object({ x: axis, y: axis }).optional(),
}

const drop = z.object({
  kind: z.literal('drop'),
  ...start,
  vx: z.number(),
  vy: z.number(),
  frameMs: ms.min(1),
  spike: z.object({ frame: z.int().min(0), ms }).optional(),
})

const run = z.object({
  kind: z.literal('run'),
  ...start,
  route: z
    .array(
      z.object({
        ms,
        move: axis,
        moveY: axis.optional(),
        jump: z.boolean(),
        drop: z.boolean(),
        dash: z.boolean().optional(),
        motion: point.optional(),
      }),
    )
    .refine((steps) => steps.reduce((sum, step) => sum + step.ms, 0) <= LONGEST_RUN_MS, because('causes.anHour')),
  played: z.record(id, z.string()).optional(),
})

export const landingTest = z.object({
  id,
  name: z.string(),
  ends: point,
  endsIn: id.optional(),
  endsWith: items,
  withinPx: z.number().min(0),
  trial: z.discriminatedUnion('kind', [drop, run]),
})
