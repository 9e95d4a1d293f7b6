import { z } from 'zod'
import { bodySettings, measure, path } from '../document/fields'
import { BEHAVIOR_KINDS, MOVER_ACTS } from '../runtime/rooms'

export type BehaviorKind = (typeof BEHAVIOR_KINDS)[number]

/** The keys of every kind of the runtime's `Behavior`, which says what they mean. */
export const behaviorKeys = z.object({
  kind: z.enum(BEHAVIOR_KINDS),
  gives: z.string(),
  body: bodySettings,
  needs: z.string(),
  consumes: z.boolean(),
  to: z.string(),
  room: path,
  height: measure.min(0),
  acts: z.enum(MOVER_ACTS),
  path: z.array(z.tuple([measure, measure])),
  periodMs: measure.min(1),
  after: z.array(z.string()),
})

export const behaviorSettings = behaviorKeys.partial()

/**
 * A type's are the defaults of its objects, and an object's are what it overrules: its `kind` too, if it has one.
 * A door's `room` is the file of that map.
 */
export type BehaviorSettings = z.infer<typeof behaviorSettings>

/** In the order in which they are exported. */
export const BEHAVIOR_KEYS: Record<BehaviorKind, (keyof BehaviorSettings)[]> = {
  pickup: ['gives', 'body'],
  lock: ['needs', 'consumes'],
  door: ['to', 'room'],
  checkpoint: [],
  spring: ['height'],
  mover: ['acts', 'path', 'periodMs'],
  goal: ['after'],
}
