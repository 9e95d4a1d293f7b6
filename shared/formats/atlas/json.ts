import { z } from 'zod'
import type { Rect } from '../../base/geometry'
import { peekText } from '../../base/text/decodeText'
import { checkShape, isRecord, parseJson } from '../../base/text/parseJson'
import type { UserData } from '../../codecs/aseprite/file'
import { exportTypeOf } from '../../convert/format'
import { measure, payload } from '../../document/fields'
import { MIN_DURATION_MS } from '../../sprite/model'
import { pivotAt, placed, type Atlas, type AtlasFrame, type AtlasTimeline } from './atlas'

const PACKED_JSON = /"frame"\s*:\s*\{|"(frameTags|smartupdate)"\s*:|^\s*\{\s*"frames"\s*:\s*(\{\s*\}|\[\s*\])/

export function isJsonAtlas(start: string, bytes: Uint8Array): boolean {
  if (exportTypeOf(bytes)) return false
  if (PACKED_JSON.test(start)) return true
  // Some packers write long lists before the frames.
  return /^\s*\{\s*"(meta|animations)"/.test(start) && PACKED_JSON.test(peekText(bytes, bytes.length))
}

const point = z.object({ x: measure, y: measure })
const pixels = measure.transform(Math.round)
const size = z.object({ w: pixels.pipe(z.int().min(0)), h: pixels.pipe(z.int().min(0)) })
const rect = size.extend({ x: pixels, y: pixels })

const frame = z.object({
  filename: z.coerce.string(),
  frame: rect,
  rotated: z.boolean().optional(),
  spriteSourceSize: z.object({ x: pixels, y: pixels }).optional(),
  sourceSize: size.optional(),
  pivot: point.optional(),
  anchor: point.optional(),
  duration: z.number().optional(),
})

/** A hash of frames is the same as an array of them, with each one's name moved inside. */
const frames = z.preprocess((value) => {
  const entries = isRecord(value) || Array.isArray(value) ? Object.entries(value) : undefined
  return entries?.map(([filename, each]) => (isRecord(each) ? { filename, ...each } : each))
}, z.array(frame))

const annotated = { data: z.string().optional(), properties: payload.optional() }
const tag = z.object({
  name: z.string(),
  from: z.int().min(0),
  to: z.int(),
  direction: z.string().default('forward'),
  repeat: z.coerce.number().int().min(0).default(0),
  ...annotated,
})
const sliceKey = z.object({ frame: z.int(), bounds: rect, pivot: point.optional(), center: rect.optional() })
const cel = z.object({ frame: z.int(), ...annotated })

const meta = z.object({
  related_multi_packs: z.array(z.string()).optional(),
  image: z.string().optional(),
  frameTags: z.array(tag).default([]),
  slices: z.array(z.object({ name: z.string(), keys: z.array(sliceKey), ...annotated })).default([]),
  layers: z.array(z.object({ name: z.string(), cels: z.array(cel).default([]) })).default([]),
})

/** Other tools keep other things under this key. */
const lists = z.preprocess(
  (value) => (isRecord(value) ? Object.entries(value) : []),
  z.array(z.tuple([z.string(), z.array(z.string())])).catch([]),
)

const onePage = z.object({ frames, animations: lists.optional(), meta: meta.prefault({}) })
const multipack = z.object({ textures: z.array(z.object({ image: z.string().optional(), frames })) })

/** TexturePacker's hash, array and multipack, and Aseprite's JSON, which adds a timeline to the first two. */
export function readJsonAtlas(text: string, file: string): Atlas {
  const json = parseJson(text, file)
  if (isRecord(json) && 'textures' in json) {
    const { textures } = checkShape(multipack, json, file)
    return { pages: textures.map(({ image, frames }) => ({ image, frames: frames.map(jsonFrame) })) }
  }
  const { frames, animations, meta } = checkShape(onePage, json, file)
  const hasTimeline = meta.frameTags.length + meta.slices.length > 0 || meta.layers.some(({ cels }) => cels.length > 0)
  return {
    pages: [{ image: meta.image, frames: frames.map(jsonFrame) }],
    timeline: hasTimeline ? timelineOf(meta) : undefined,
    relatedFiles: meta.related_multi_packs,
    lists: animations,
  }
}

function jsonFrame(stored: z.infer<typeof frame>): AtlasFrame {
  const { w: width, h: height } = stored.sourceSize ?? stored.frame
  const { x, y } = stored.spriteSourceSize ?? { x: 0, y: 0 }
  const fraction = stored.pivot ?? stored.anchor
  const frame = stored.sourceSize && { x, y, width, height }
  return {
    name: stored.filename,
    ...placed(toRect(stored.frame), stored.rotated ? 'clockwise' : undefined, frame),
    ...(fraction && { pivot: pivotAt(fraction, { width, height }) }),
    ...(stored.duration !== undefined && stored.duration >= MIN_DURATION_MS && { durationMs: stored.duration }),
  }
}

function timelineOf({ frameTags, slices, layers }: z.infer<typeof meta>): AtlasTimeline {
  return {
    tags: frameTags.map(({ name, from, to, repeat, direction, ...rest }) => {
      const [reverse, pingPong] = [direction.endsWith('reverse'), direction.startsWith('pingpong')]
      return { name, from, to, repeat, reverse, pingPong, userData: userDataOf(rest) }
    }),
    slices: slices.map(({ name, keys, ...rest }) => ({
      name,
      isNinePatch: keys.some(({ center }) => center),
      keys: keys.map(({ frame, bounds, pivot }) => {
        return { frame, rect: toRect(bounds), pivot: pivot && { x: bounds.x + pivot.x, y: bounds.y + pivot.y } }
      }),
      userData: userDataOf(rest),
    })),
    layers: layers.map(({ name, cels }) => ({
      name,
      cels: cels.map(({ frame, ...rest }) => ({ frame, userData: userDataOf(rest) })),
    })),
  }
}

function userDataOf({ data, properties }: Omit<z.infer<typeof cel>, 'frame'>): UserData | undefined {
  const text = data?.trim() || undefined
  return text || properties ? { text, properties } : undefined
}

function toRect({ x, y, w, h }: z.infer<typeof rect>): Rect {
  return { x, y, width: w, height: h }
}
