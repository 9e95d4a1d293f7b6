import { z } from 'zod'
import type { Rect } from '../../base/geometry'
import { peekText } from '../../base/text/decodeText'
import { checkShape, isRecord, parseJson } from '../../base/text/parseJson'
import type { UserData } from '../../codecs/aseprite/file'
import { exportTypeOf } from '../../convert/format'
import { measure, payload } from '../../document/fields'
import { MIN_DURATION_MS } from '../../sprite/model'
import { pivotAt, placed, scaleSchema, type Atlas, type AtlasFrame, type AtlasTimeline } from './atlas'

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
  spriteSourceSize: rect.partial({ w: true, h: true }).optional(),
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
const cel = z.object({ frame: z.int(), zIndex: z.number().optional(), ...annotated })

const meta = z.object({
  app: z.string().default('').catch(''),
  version: z.string().default('').catch(''),
  related_multi_packs: z.array(z.string()).optional(),
  image: z.string().optional(),
  scale: scaleSchema,
  frameTags: z.array(tag).default([]),
  slices: z.array(z.object({ name: z.string(), keys: z.array(sliceKey), ...annotated })).default([]),
  layers: z
    .array(z.object({ name: z.string(), blendMode: z.string().optional(), cels: z.array(cel).default([]) }))
    .default([]),
})

/** Other tools keep other things under this key. */
const lists = z.preprocess(
  (value) => (isRecord(value) ? Object.entries(value) : []),
  z.array(z.tuple([z.string(), z.array(z.string())])).catch([]),
)

const onePage = z.object({ frames: frames.default([]), animations: lists.optional(), meta: meta.prefault({}) })
const multipack = z.object({
  textures: z.array(z.object({ image: z.string().optional(), scale: scaleSchema, frames })),
})

/** TexturePacker's hash, array and multipack, and Aseprite's JSON, which adds a timeline to the first two. */
export function readJsonAtlas(text: string, file: string): Atlas {
  const json = parseJson(text, file)
  if (isRecord(json) && 'textures' in json) {
    const { textures } = checkShape(multipack, json, file)
    return { pages: textures.map(({ frames, ...page }) => ({ ...page, frames: frames.map(jsonFrame) })) }
  }
  const { frames, animations, meta } = checkShape(onePage, json, file)
  const isAseprite = /aseprite|libresprite/i.test(meta.app)
  const page = { image: meta.image, frames: (isAseprite ? frames.map(withoutInnerPadding) : frames).map(jsonFrame) }
  const written = text.match(/"spriteSourceSize"\s*:/g)?.length ?? 0
  return {
    // Aseprite writes 1 whatever the size.
    pages: [isAseprite ? page : { ...page, scale: meta.scale }],
    timeline: timelineOf(meta),
    aseprite: isAseprite ? { version: meta.version, losesFrames: written > frames.length } : undefined,
    relatedFiles: meta.related_multi_packs,
    lists: animations,
  }
}

/** Aseprite counts its Inner Padding as part of the frame. */
function withoutInnerPadding(stored: z.infer<typeof frame>): z.infer<typeof frame> {
  const { x, y, w, h } = stored.frame
  const [padX, padY] = [(w - (stored.spriteSourceSize?.w ?? w)) / 2, (h - (stored.spriteSourceSize?.h ?? h)) / 2]
  if (padX !== padY || padX <= 0 || !Number.isInteger(padX)) return stored
  return { ...stored, frame: { x: x + padX, y: y + padY, w: w - 2 * padX, h: h - 2 * padY } }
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
    layers: layers.map(({ name, blendMode, cels }) => ({
      name,
      blendMode,
      cels: cels.map(({ frame, zIndex, ...rest }) => ({ frame, zIndex, userData: userDataOf(rest) })),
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
