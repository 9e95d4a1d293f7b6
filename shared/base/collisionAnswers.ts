import { z } from 'zod'

/** What a whole layer may act as. */
export const LAYER_COLLISIONS = ['blocked', 'oneWay', 'ladder', 'hazard'] as const
export type LayerCollision = (typeof LAYER_COLLISIONS)[number]

/** What a name in an imported map means. `auto` says nothing, and leaves a tile or an object to its other names. */
export const COLLISION_ANSWERS = [...LAYER_COLLISIONS, 'none', 'auto'] as const
export type CollisionAnswer = (typeof COLLISION_ANSWERS)[number]

/** By name. One such as `class:Platform` says what sort of thing it names. */
export const collisionAnswers = z.record(z.string(), z.enum(COLLISION_ANSWERS))
export type CollisionAnswers = z.infer<typeof collisionAnswers>
