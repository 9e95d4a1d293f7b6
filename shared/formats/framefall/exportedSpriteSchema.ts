import { z } from 'zod'
import { foldName } from '../../base/names'
import { because, type Refusal } from '../../base/text/causes'
import { path, payload, pixelRect } from '../../document/fields'
import {
  BOX_FIELDS,
  durationSchema,
  operatorSchema,
  parameterValueSchema,
  POSE_FIELDS,
  SOCKET_FIELDS,
} from '../../sprite/fields'

const name = z.string().min(1)
const index = z.int().min(0)
const length = z.int().min(1)

const image = z.object({
  page: index,
  ...pixelRect.shape,
  offsetX: z.int(),
  offsetY: z.int(),
  sourceWidth: length,
  sourceHeight: length,
})

const pose = z.object({
  image: index,
  ...POSE_FIELDS,
  pivot: z.tuple([z.number(), z.number()]),
  flipX: z.boolean().default(false),
  motion: z.tuple([z.number(), z.number()]).optional(),
  boxes: z.array(z.object(BOX_FIELDS)).default([]),
  sockets: z.array(z.object({ ...SOCKET_FIELDS, angle: z.number().default(0) })).default([]),
})

const notify = z.object({
  name,
  frame: index,
  lastFrame: index.optional(),
  payload: payload.optional(),
  sound: path.optional(),
  effect: z.object({ sprite: name, animation: name, socket: name.optional() }).optional(),
})

const animation = z.object({
  name,
  mode: z.enum(['once', 'loop', 'pingpong']).default('once'),
  reverse: z.boolean().default(false),
  speed: z.number().min(0).default(1),
  durations: z.array(durationSchema).min(1),
  notifies: z.array(notify).default([]),
  directions: z.array(z.object({ name, angle: z.number().optional(), frames: z.array(pose) })).min(1),
})

const graph = z.object({
  start: name,
  parameters: z.record(name, parameterValueSchema).default({}),
  triggers: z.record(name, z.object({ bufferMs: z.number().min(0).optional() })).default({}),
  transitions: z.array(
    z.object({
      from: z.array(name).optional(),
      to: name,
      trigger: name.optional(),
      during: name.optional(),
      atEnd: z.boolean().optional(),
      when: z.array(z.object({ parameter: name, op: operatorSchema, value: parameterValueSchema })).optional(),
    }),
  ),
})

const sprite = z.object({
  pages: z.array(z.object({ image: path, width: length, height: length })),
  images: z.array(image),
  animations: z.array(animation),
  attachments: z.array(z.object({ socket: name, sprite: name, animation: name.optional() })).optional(),
  graph: graph.optional(),
})

/** With the keys that a game may count on, though our importer does without them. */
export const publishedSpriteSchema = sprite.extend({
  name: z.string(),
  images: z.array(image.extend({ uv: z.array(z.number().min(0).max(1)).length(4) })),
})

export type ExportedSprite = z.infer<typeof sprite>
export type ExportedAnimation = z.infer<typeof animation>
export { graph as exportedGraphSchema }
export type ExportedGraph = z.infer<typeof graph>
export type ExportedPose = z.infer<typeof pose>

/** An exported sprite's JSON, with its defaults filled in and every index checked. */
export const exportedSpriteSchema = sprite.superRefine(({ pages, images, animations, graph }, context) => {
  type Where = (string | number)[]
  function check(holds: boolean, refusal: Refusal, ...path: Where): void {
    if (!holds) context.addIssue({ code: 'custom', path, ...refusal })
  }
  function checkNames(items: { name: string }[], ...path: Where): void {
    const names = items.map(({ name }) => foldName(name))
    names.forEach((name, at) =>
      check(names.indexOf(name) === at, because('causes.nameTwice', { value: name }), ...path, at, 'name'),
    )
  }

  images.forEach(({ page, x, y, width, height }, at) => {
    const size = pages[page]
    const fits = size !== undefined && x >= 0 && y >= 0 && x + width <= size.width && y + height <= size.height
    check(fits, because('causes.offPage', { page }), 'images', at)
  })
  checkNames(animations, 'animations')
  animations.forEach(({ durations: { length }, notifies, directions }, at) => {
    notifies.forEach(({ frame, lastFrame = frame }, notify) => {
      const fits = frame <= lastFrame && lastFrame < length
      check(fits, because('causes.frameOrder', { last: length - 1 }), 'animations', at, 'notifies', notify)
    })
    checkNames(directions, 'animations', at, 'directions')
    directions.forEach(({ frames }, direction) => {
      const where = ['animations', at, 'directions', direction, 'frames']
      check(frames.length === length, because('causes.frameCount', { length }), ...where)
      frames.forEach(({ image }, frame) =>
        check(image < images.length, because('causes.noSuchImage', { image }), ...where, frame),
      )
    })
  })

  if (!graph) return
  function checkKnown(
    what: 'animation' | 'trigger' | 'parameter',
    name: string | undefined,
    known: string[],
    ...path: Where
  ): void {
    if (name !== undefined) check(known.includes(name), because(`causes.noSuch_${what}`, { name }), 'graph', ...path)
  }
  const states = animations.map(({ name }) => name)
  checkKnown('animation', graph.start, states, 'start')
  graph.transitions.forEach(({ from = [], to, trigger, when = [] }, at) => {
    for (const state of [...from, to]) checkKnown('animation', state, states, 'transitions', at)
    checkKnown('trigger', trigger, Object.keys(graph.triggers), 'transitions', at)
    for (const { parameter } of when)
      checkKnown('parameter', parameter, Object.keys(graph.parameters), 'transitions', at)
  })
})
