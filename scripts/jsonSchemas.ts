import { z } from 'zod'
import { payload } from '#shared/document/fields'
import { publishedMapSchema, publishedWorldSchema, tileIds } from '#shared/formats/framefall/exportedMapSchema'
import { exportedRoomsSchema } from '#shared/formats/framefall/exportedRoomsSchema'
import { publishedSpriteSchema } from '#shared/formats/framefall/exportedSpriteSchema'
import { parameterValueSchema } from '#shared/sprite/fields'
import { storedTypes, typesKind } from '#shared/types/kind'

type JsonSchema = z.core.JSONSchema.BaseSchema

/** What our own checks mean, which zod cannot see into. */
const CUSTOM_CHECKS = new Map<unknown, JsonSchema>([
  [payload, { type: 'object' }],
  // Strict validators refuse a list of types.
  [parameterValueSchema, { anyOf: undefined, oneOf: [{ type: 'number' }, { type: 'boolean' }] }],
  [tileIds, { type: 'array', items: { type: 'integer', minimum: 0, maximum: 2 ** 32 - 1 } }],
])

/** The files in `schemas/`, which `npm run schemas` writes. */
export const JSON_SCHEMAS = {
  sprite: toJsonSchema('framefall.sprite', 'A sprite exported by Framefall', publishedSpriteSchema, [1, 2]),
  map: toJsonSchema('framefall.map', 'A map, or a chunk of a world, exported by Framefall', publishedMapSchema, [1, 2]),
  world: toJsonSchema(
    'framefall.world',
    'The index of a map exported by Framefall in chunks',
    publishedWorldSchema,
    [1, 2],
  ),
  rooms: toJsonSchema('framefall.rooms', 'A world of rooms exported by Framefall', exportedRoomsSchema),
  types: toJsonSchema(typesKind.format, 'The types of a Framefall project', storedTypes),
}

function toJsonSchema(format: string, title: string, { shape }: z.ZodObject, versions = [1]): JsonSchema {
  const tagged = z.object({ format: z.literal(format), version: z.literal(versions), ...shape }).meta({ title })
  return z.toJSONSchema(tagged, {
    // The draft that every validator and editor reads.
    target: 'draft-7',
    // What a reader accepts: unknown keys are allowed, and one with a default may be absent.
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      Object.assign(jsonSchema, CUSTOM_CHECKS.get(zodSchema))
      // Only the model has it.
      delete jsonSchema.properties?.unknownKeys
      // zod spells out the range of JavaScript's integers, which says nothing about the format.
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
    },
  })
}
