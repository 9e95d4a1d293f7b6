import { z } from 'zod'
import { foldName } from '../../base/names'
import { because } from '../../base/text/causes'
import { storedTargets } from '../../document/commonFields'
import { colorKey, grid, id, layerChoice, path, payload, pixelRect, point } from '../../document/fields'
import { isSame } from '../../document/merge'
import { keepsUnknownKeys } from '../../document/unknownKeys'
import {
  durationSchema as durationMs,
  FRAME_FIELDS,
  nameSchema as name,
  operatorSchema as operator,
  parameterValueSchema as parameterValue,
  POSE_FIELDS,
} from '../fields'
import type { Sprite } from '../model'
import { withAllFingerprints, withoutImpliedFingerprints } from '../reconcile/mergeBase'
import { withoutReviews } from '../reconcile/reviews'
import { designOf } from '../variant'

const picture = z.object({
  file: path,
  index: z.int().min(0).optional(),
  colorKey: colorKey.optional(),
  layers: layerChoice.optional(),
  rect: pixelRect.optional(),
  rotated: z.enum(['clockwise', 'counterclockwise']).optional(),
  frame: pixelRect.optional(),
  overlays: z
    .array(
      z.object({ rect: pixelRect, at: z.object({ x: z.int(), y: z.int() }), blendMode: z.int().min(0).optional() }),
    )
    .optional(),
  premultiplied: z.boolean().optional(),
})

const slice = z.object({
  id,
  source: id,
  name: z.string().optional(),
  picture,
  width: z.int().min(1),
  height: z.int().min(1),
  hash: z.string().optional(),
  durationMs: durationMs.optional(),
  signature: z.string().optional(),
})

const pose = z.object({ direction: id, slice: id, ...POSE_FIELDS })
const frame = z.object({ id, ...FRAME_FIELDS, poses: z.array(pose) })
const notify = z.object({
  id,
  name,
  type: z.string().optional(),
  frame: id,
  lastFrame: id.optional(),
  payload: payload.optional(),
  sound: path.optional(),
  effect: z.object({ file: path, animation: name, socket: name.optional() }).optional(),
})

const animation = z.object({
  id,
  name,
  mode: z.enum(['once', 'loop', 'pingpong']),
  reverse: z.boolean(),
  speed: z.number().min(0),
  defaultDurationMs: durationMs,
  frames: z.array(frame),
  notifies: z.array(notify),
  hits: z.array(notify.pick({ name: true, type: true, payload: true })).optional(),
})

const directions = z.array(z.object({ id, name, angle: z.number().optional(), mirrorOf: id.optional() }))
const fingerprint = slice
  .pick({ id: true, name: true, hash: true })
  .extend({ ...picture.pick({ index: true, rect: true }).shape, signature: slice.shape.signature })
const fingerprints = z.array(fingerprint)
const seen = z.object({
  directions,
  pivot: point.optional(),
  animations: z.array(animation),
  slices: fingerprints,
  deleted: z.array(z.object({ hash: z.string(), animation: id.optional() })).optional(),
})
const cell = grid.pick({ width: true, height: true })
const options = z
  .object({
    cell,
    strips: z.array(z.object({ image: z.string(), grid: grid.optional() })),
    margin: point,
    spacing: point,
    colorKey: colorKey.nullable(),
    layers: layerChoice,
  })
  .partial()
const link = { partial: z.boolean().optional(), seen: seen.optional() }

const source = z.discriminatedUnion('kind', [
  z.object({
    id,
    kind: z.literal('sheet'),
    path,
    grid: grid.optional(),
    colorKey: colorKey.optional(),
    imageSize: cell.optional(),
    ...link,
  }),
  z.object({
    id,
    kind: z.literal('linked'),
    path,
    files: z.array(path).optional(),
    options: options.optional(),
    scale: z.number().positive().optional(),
    ...link,
  }),
])

const stray = z.object({
  id,
  source: id,
  animation: id,
  frame,
  after: id.optional(),
  arranged: z.boolean().optional(),
  reordered: z.boolean().optional(),
  notifies: z.array(notify),
  slices: fingerprints,
})

const review = z.discriminatedUnion('kind', [
  z.object({
    id,
    kind: z.literal('match'),
    slice: id,
    was: fingerprint.pick({ name: true, rect: true, signature: true }),
  }),
  z.object({ id, kind: z.literal('inherited'), animation: id, frame: id }),
  z.object({ id, kind: z.literal('renamed'), animation: id, name }),
])

const attachment = z.object({
  socket: name,
  file: path,
  animation: name.optional(),
  ships: z.boolean().optional(),
  behind: z.boolean().optional(),
  ...keepsUnknownKeys,
})

const graph = z.object({
  start: id.optional(),
  parameters: z.array(z.object({ id, name, value: parameterValue })),
  triggers: z.array(z.object({ id, name, bufferMs: z.number().min(0).optional() })),
  transitions: z.array(
    z.object({
      id,
      from: z.array(id).optional(),
      to: id,
      trigger: id.optional(),
      during: name.optional(),
      atEnd: z.boolean().optional(),
      when: z.array(z.object({ parameter: id, op: operator, value: parameterValue })).optional(),
    }),
  ),
  manual: z.array(id).optional(),
})

const combo = z.object({
  id,
  moves: z.array(id).min(1),
  opponent: path.optional(),
  distance: z.number(),
  direction: id.optional(),
})

const plainSprite = z.object({
  typesFile: path.optional(),
  exports: storedTargets,
  directions: directions.min(1),
  pivot: point.optional(),
  palette: z.record(colorKey, colorKey).optional(),
  animations: z.array(animation),
  attachments: z.array(attachment).optional(),
  graph: graph.optional(),
  combos: z.array(combo).optional(),
  strays: z.array(stray).optional(),
  reviews: z.array(review).optional(),
  slices: z.array(slice),
  sources: z.array(source),
  ...keepsUnknownKeys,
})

const variantLink = z.object({
  file: path,
  sources: z.array(id),
  otherArt: z.array(id).optional(),
  /** Left out where it is the variant's own design, but for the palette. */
  seen: plainSprite
    .omit({ exports: true, strays: true, reviews: true, slices: true, sources: true, unknownKeys: true })
    .optional(),
  seenPalette: plainSprite.shape.palette,
})

const storedSprite = plainSprite.extend({ variantOf: variantLink.optional() })

/** `NAME.sprite.json`. */
export const spriteSchema = z.codec(storedSprite, z.custom<Sprite>().superRefine(checkReferences), {
  decode: (stored) => withAllFingerprints(fromStored(stored)),
  encode: (sprite) => toStored(withoutImpliedFingerprints(withoutReviews(sprite, []))),
})

function fromStored({ variantOf, ...stored }: z.infer<typeof storedSprite>): Sprite {
  const sprite: Sprite = { kind: 'sprite', ...stored }
  if (!variantOf) return sprite
  const { seen, seenPalette, ...rest } = variantOf
  return { ...sprite, variantOf: { ...rest, seen: seen ?? { ...designOf(sprite), palette: seenPalette } } }
}

function toStored(sprite: Sprite): z.infer<typeof storedSprite> {
  if (!sprite.variantOf) return sprite
  const { seen, ...rest } = sprite.variantOf
  const isImplied = isSame(seen, { ...designOf(sprite), palette: seen.palette })
  return isImplied ? { ...sprite, variantOf: { ...rest, seenPalette: seen.palette } } : sprite
}

// A merge of two branches can leave valid JSON whose parts no longer belong together.
function checkReferences(sprite: Sprite, context: z.RefinementCtx): void {
  type Where = (string | number)[]
  const distinct = (values: string[], path: Where): Set<string> => {
    const seen = new Set<string>()
    for (const value of values) {
      if (seen.has(value)) context.addIssue({ code: 'custom', path, ...because('causes.nameTwice', { value }) })
      seen.add(value)
    }
    return seen
  }
  const idsOf = (items: { id: string }[], path: Where): Set<string> =>
    distinct(
      items.map(({ id }) => id),
      path,
    )
  const expect = (ids: Set<string>, id: string | undefined, path: Where): void => {
    if (id !== undefined && !ids.has(id))
      context.addIssue({ code: 'custom', path, ...because('causes.noSuchId', { id }) })
  }

  const sources = idsOf(sprite.sources, ['sources'])
  const slices = idsOf(sprite.slices, ['slices'])
  const directions = idsOf(sprite.directions, ['directions'])
  idsOf(sprite.animations, ['animations'])
  distinct(
    sprite.animations.map(({ name }) => foldName(name)),
    ['animations'],
  )
  for (const key of ['parameters', 'triggers'] as const) {
    const inputs: { id: string; name: string }[] = sprite.graph?.[key] ?? []
    idsOf(inputs, ['graph', key])
    distinct(
      inputs.map(({ name }) => name),
      ['graph', key],
    )
  }
  idsOf(sprite.graph?.transitions ?? [], ['graph', 'transitions'])
  sprite.slices.forEach(({ source }, index) => expect(sources, source, ['slices', index, 'source']))
  sprite.directions.forEach(({ mirrorOf }, index) => expect(directions, mirrorOf, ['directions', index, 'mirrorOf']))
  sprite.animations.forEach(({ frames, notifies }, at) => {
    const frameIds = idsOf(frames, ['animations', at, 'frames'])
    frames.forEach(({ poses }, index) => {
      for (const { slice, direction } of poses) {
        expect(slices, slice, ['animations', at, 'frames', index])
        expect(directions, direction, ['animations', at, 'frames', index])
      }
    })
    notifies.forEach(({ frame, lastFrame }, index) => {
      expect(frameIds, frame, ['animations', at, 'notifies', index, 'frame'])
      expect(frameIds, lastFrame, ['animations', at, 'notifies', index, 'lastFrame'])
    })
  })
}
