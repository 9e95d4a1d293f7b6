import { XmlElement } from '@rgrove/parse-xml'
import { dirname, resolve } from 'pathe'
import { z } from 'zod'
import type { Point, Rect } from '../../base/geometry'
import { InputError } from '../../base/problems'
import { decodeText, peekText } from '../../base/text/decodeText'
import { checkShape, isRecord, parseJson } from '../../base/text/parseJson'
import { parseXmlRoot } from '../../base/text/parseXml'
import type { FileSlice, Tag, UserData } from '../../codecs/aseprite/file'
import { exportTypeOf } from '../../convert/format'
import { measure, payload } from '../../document/fields'
import type { Host, SourceFile } from '../../host/host'
import { firstExisting } from '../../host/spelling'
import type { Picture } from '../../imaging/picture'
import { MIN_DURATION_MS } from '../../sprite/model'

/** What an atlas's data file says, whichever packer wrote it. */
interface Atlas {
  pages: AtlasPage[]
  /** Only Aseprite writes one. Its frames play in the file's order, whatever they are called. */
  timeline?: AtlasTimeline
  /** The other data files of a multipack, relative to this one. */
  relatedFiles?: string[]
  /** Frame names in playing order, by animation, as PixiJS reads them. */
  lists?: [name: string, frames: string[]][]
}

export interface AtlasPage {
  /** As the file spells it, which may be wrong. */
  image?: string
  frames: AtlasFrame[]
}

export interface AtlasFrame extends Pick<Picture, 'rotated' | 'frame'> {
  name: string
  /** As it lies on the page. It has no area when trimming left nothing. */
  rect: Rect
  /** In the untrimmed frame's pixels. */
  pivot?: Point
  durationMs?: number
}

export interface AtlasTimeline {
  tags: Tag[]
  slices: FileSlice[]
  layers: { name: string; cels: { frame: number; userData?: UserData }[] }[]
}

const STARLING = /^\s*<[^]*?(?<=<)TextureAtlas[\s>]/
const PACKED_JSON = /"frame"\s*:\s*\{|"(frameTags|smartupdate)"\s*:|^\s*\{\s*"frames"\s*:\s*(\{\s*\}|\[\s*\])/

export interface Pack extends Atlas {
  dataFile: string
}

export function isAtlas(bytes: Uint8Array): boolean {
  const start = peekText(bytes)
  if (exportTypeOf(bytes)) return false
  if (STARLING.test(start) || PACKED_JSON.test(start)) return true
  // Some packers write long lists before the frames.
  return /^\s*\{\s*"(meta|animations)"/.test(start) && PACKED_JSON.test(peekText(bytes, bytes.length))
}

/** The data file, then the others of its multipack, over which an animation's frames may be spread. */
export async function readPacks(file: SourceFile, host: Host): Promise<[Pack, ...Pack[]]> {
  const packs: [Pack, ...Pack[]] = [readPack(file)]
  for (const { dataFile, relatedFiles = [] } of packs) {
    const folder = dirname(dataFile)
    for (const name of relatedFiles) {
      const path = await firstExisting([resolve(folder, name)], folder, host)
      if (!path) throw new InputError(dataFile, 'import.atlasNoPack', { name })
      if (packs.some((pack) => pack.dataFile === path)) continue
      const bytes = await host.read(path)
      // An error in its contents would quote them, and an atlas may name any file.
      if (!isAtlas(bytes)) throw new InputError(dataFile, 'trust.notAPack', { name })
      packs.push(readPack({ path, bytes }))
    }
  }
  return packs
}

function readPack({ path, bytes }: SourceFile): Pack {
  const read = STARLING.test(peekText(bytes)) ? readStarlingAtlas : readJsonAtlas
  return { ...read(decodeText(bytes, path), path), dataFile: path }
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
function readJsonAtlas(text: string, file: string): Atlas {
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
  // `frame` has the picture's upright size, even where it lies on its side.
  const upright = toRect(stored.frame)
  const { w: width, h: height } = stored.sourceSize ?? stored.frame
  const { x, y } = stored.spriteSourceSize ?? { x: 0, y: 0 }
  const isTrimmed = x !== 0 || y !== 0 || width !== upright.width || height !== upright.height
  const fraction = stored.pivot ?? stored.anchor
  return {
    name: stored.filename,
    rect: stored.rotated ? { ...upright, width: upright.height, height: upright.width } : upright,
    ...(stored.rotated && { rotated: 'clockwise' }),
    ...(isTrimmed && stored.sourceSize && { frame: { x, y, width, height } }),
    ...(fraction && { pivot: { x: toPixels(fraction.x, width), y: toPixels(fraction.y, height) } }),
    ...(stored.duration !== undefined && stored.duration >= MIN_DURATION_MS && { durationMs: stored.duration }),
  }
}

/** Packers write six digits of the fraction, so a whole pixel comes back as 15.99998. */
function toPixels(fraction: number, extent: number): number {
  return Math.round(fraction * extent * 100) / 100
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

const numberText = z.string().trim().min(1).transform(Number).pipe(measure)
const pixelText = numberText.transform(Math.round)
const extent = pixelText.pipe(z.int().min(0))

const subTexture = z.object({
  name: z.string(),
  x: pixelText,
  y: pixelText,
  width: extent,
  height: extent,
  rotated: z.stringbool().optional(),
  frameX: pixelText.default(0),
  frameY: pixelText.default(0),
  frameWidth: extent.default(0),
  frameHeight: extent.default(0),
  pivotX: numberText.optional(),
  pivotY: numberText.optional(),
})

/** Starling's XML, which Sparrow, Adobe Animate and Kenney's packs use too. */
function readStarlingAtlas(text: string, file: string): Atlas {
  const root = parseXmlRoot(text, file)
  const SubTexture = root.children
    .filter((child) => child instanceof XmlElement)
    .filter(({ name }) => name === 'SubTexture')
    .map(({ attributes }) => attributes)
  const checked = checkShape(z.object({ SubTexture: z.array(subTexture) }), { SubTexture }, file)
  return {
    pages: [{ image: root.attributes.imagePath, frames: withInheritedPivots(checked.SubTexture.map(starlingFrame)) }],
  }
}

function starlingFrame(stored: z.infer<typeof subTexture>): AtlasFrame {
  const { name, x, y, width, height, rotated, frameX, frameY, frameWidth, frameHeight, pivotX, pivotY } = stored
  // The file places the frame around the picture; we place the picture in the frame.
  const frame = { x: 0 - frameX, y: 0 - frameY, width: frameWidth, height: frameHeight }
  return {
    name,
    rect: { x, y, width, height },
    ...(rotated && { rotated: 'clockwise' }),
    ...(frameWidth > 0 && frameHeight > 0 && { frame }),
    ...((pivotX ?? pivotY) !== undefined && { pivot: { x: pivotX ?? 0, y: pivotY ?? 0 } }),
  }
}

/** Animate writes the pivot on a symbol's first frame only. */
function withInheritedPivots(frames: AtlasFrame[]): AtlasFrame[] {
  const pivots = new Map<string, AtlasFrame['pivot']>()
  return frames.map((frame) => {
    const symbol = frame.name.replace(/\d+$/, '')
    const pivot = frame.pivot ?? pivots.get(symbol)
    pivots.set(symbol, pivot)
    return pivot ? { ...frame, pivot } : frame
  })
}
