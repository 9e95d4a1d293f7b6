import { z } from 'zod'
import { because } from '../../base/text/causes'
import { id, point } from '../../document/fields'
import { keepsUnknownKeys } from '../../document/unknownKeys'
import { MAX_VALUE, RULE_REACH } from '../ruleModel'
import { valueGrid } from './gridSchema'
import { collisionKind, color, storedCell, tilePlace } from './objectSchema'

const flag = z.boolean().optional()
const share = z.number().min(0).max(1)
const valueNumber = z.int().min(1).max(MAX_VALUE)
const whole = z.object({ x: z.int(), y: z.int() })
const reach = z.int().min(-RULE_REACH).max(RULE_REACH)

const rule = z.object({
  id,
  seed: z.int(),
  off: flag,
  pattern: z.array(
    z.object({ x: reach, y: reach, value: valueNumber.optional(), group: z.string().optional(), not: flag }),
  ),
  outside: z.union([z.int().min(0), z.literal('fails')]).optional(),
  flipX: flag,
  flipY: flag,
  goesOn: flag,
  chance: share.optional(),
  modulo: z.object({ x: z.int().min(1), y: z.int().min(1) }).optional(),
  phase: whole.optional(),
  stagger: z.enum(['rows', 'columns']).optional(),
  noise: z.object({ seed: z.int(), scale: z.number().positive(), octaves: z.int().min(1).max(8) }).optional(),
  choices: z.array(z.array(tilePlace)),
  pivot: point.optional(),
  offset: whole.optional(),
  jitter: z
    .object({ min: whole, max: whole })
    .refine(({ min, max }) => min.x <= max.x && min.y <= max.y, because('causes.minAndMax'))
    .optional(),
  opacity: share.optional(),
})

export const ruleSet = z.object({
  id,
  name: z.string(),
  dualGrid: flag,
  values: z.array(
    z.object({
      id,
      number: valueNumber,
      name: z.string(),
      color,
      collision: collisionKind.optional(),
      group: z.string().optional(),
    }),
  ),
  groups: z.array(
    z.object({
      id,
      name: z.string(),
      off: flag,
      optional: flag,
      biomes: z.array(z.string()).optional(),
      allBiomes: flag,
      rules: z.array(rule),
    }),
  ),
  opaqueTiles: z.array(tilePlace).optional(),
  ...keepsUnknownKeys,
})

const pin = whole.extend({
  loose: z.literal(true).optional(),
  tiles: z.array(
    z.object({ cell: storedCell, offset: point.optional(), opacity: share.optional(), rule: id.optional() }),
  ),
})

/** What a rule layer has beside the fields of every layer. */
export const ruleLayerFields = {
  tileset: id,
  ruleSet: id.optional(),
  source: id.optional(),
  cellSize: z.int().min(1).optional(),
  seed: z.int(),
  optionalGroups: z.array(id).optional(),
  biomes: z.array(z.string()).optional(),
  hiddenBy: id.optional(),
  values: valueGrid,
  pins: z.array(pin).optional(),
}
