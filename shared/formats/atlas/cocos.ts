import { chunk } from 'es-toolkit'
import { z } from 'zod'
import type { Point, Rect, Size } from '../../base/geometry'
import { peekText } from '../../base/text/decodeText'
import { checkShape } from '../../base/text/parseJson'
import { parseXmlRoot, type XmlElement } from '../../base/text/parseXml'
import { extentText, numberText, pivotAt, pixelText, placed, type Atlas, type AtlasFrame } from './atlas'

/** Not a property list of particles or animations, or an app's own. */
export function isCocosAtlas(start: string, bytes: Uint8Array): boolean {
  return /^\s*<[^]*?(?<=<)plist[\s>]/.test(start) && /<key>frames<\/key>\s*<dict/.test(peekText(bytes, bytes.length))
}

/** What the four formats say of a frame, each in its own words. */
interface Stored {
  upright: Rect
  rotated?: boolean
  /** From the frame's centre to the picture's, with y up. */
  offset?: Point
  whole?: Size
  /** Where the picture lay in the frame. Cocos itself does not read it. */
  colorRect?: Point
  /** With y up. */
  anchor?: Point
  aliases?: string[]
}

/** `{1,2}` or `{{1,2},{3,4}}`. */
const numbers = z.string().transform((text) => text.replace(/[{}]/g, '').split(','))
const point = numbers.pipe(z.tuple([numberText, numberText])).transform(([x, y]) => ({ x, y }))
const size = numbers.pipe(z.tuple([extentText, extentText])).transform(([width, height]) => ({ width, height }))
const rect = numbers
  .pipe(z.tuple([pixelText, pixelText, extentText, extentText]))
  .transform(([x, y, width, height]) => ({ x, y, width, height }))
const flag = z.stringbool().optional()
const hint = rect.optional().catch(undefined)
const original = pixelText.default(0).transform(Math.abs)

const format0 = z
  .object({
    x: pixelText,
    y: pixelText,
    width: extentText,
    height: extentText,
    offsetX: numberText.default(0),
    offsetY: numberText.default(0),
    originalWidth: original,
    originalHeight: original,
  })
  .transform(({ offsetX, offsetY, originalWidth, originalHeight, ...upright }): Stored => {
    return { upright, offset: { x: offsetX, y: offsetY }, whole: { width: originalWidth, height: originalHeight } }
  })

const format1And2 = z
  .object({
    frame: rect,
    rotated: flag,
    offset: point.optional(),
    sourceSize: size.optional(),
    sourceColorRect: hint,
    anchor: point.optional(),
  })
  .transform(({ frame, sourceSize, sourceColorRect, ...rest }): Stored => {
    return { upright: frame, whole: sourceSize, colorRect: sourceColorRect, ...rest }
  })

const format3 = z
  .object({
    textureRect: rect,
    textureRotated: flag,
    spriteSize: size.optional(),
    spriteOffset: point.optional(),
    spriteSourceSize: size.optional(),
    spriteColorRect: hint,
    anchor: point.optional(),
    aliases: z.array(z.string()).optional(),
  })
  .transform((stored): Stored => ({
    upright: { ...stored.textureRect, ...stored.spriteSize },
    rotated: stored.textureRotated,
    offset: stored.spriteOffset,
    whole: stored.spriteSourceSize,
    colorRect: stored.spriteColorRect,
    anchor: stored.anchor,
    aliases: stored.aliases,
  }))

const FORMATS = { 0: format0, 1: format1And2, 2: format1And2, 3: format3 }

const header = z.object({
  metadata: z
    .object({
      format: z.enum(['0', '1', '2', '3']).default('0'),
      textureFileName: z.string().optional(),
      premultiplyAlpha: flag.catch(undefined),
    })
    .prefault({}),
})

/** The XML property list of Cocos2d's sprite frame cache, as TexturePacker and Zwoptex write it. */
export function readCocosAtlas(text: string, file: string): Atlas {
  const [root] = parseXmlRoot(text, file).children
  const plist = root && valueOf(root)
  const { format, textureFileName, premultiplyAlpha } = checkShape(header, plist, file).metadata
  const { frames } = checkShape(z.object({ frames: z.record(z.string(), FORMATS[format]) }), plist, file)
  const runOf = (name: string): string => name.replace(/\d+/g, '#')
  const runs = new Set(Object.keys(frames).map(runOf))
  // An alias is just another name, unless it is a frame of an animation that was packed once since it looks like another.
  const isRepeat = (alias: string): boolean => runs.has(runOf(alias)) && !Object.hasOwn(frames, alias)
  const named = Object.entries(frames).flatMap(([name, stored]) => {
    return [name, ...(stored.aliases?.filter(isRepeat) ?? [])].map((each) => frameOf(each, stored))
  })
  return { pages: [{ image: textureFileName, isPremultiplied: premultiplyAlpha, frames: named }] }
}

function frameOf(name: string, { upright, rotated, offset, whole, colorRect, anchor }: Stored): AtlasFrame {
  const { width, height } = whole?.width && whole.height ? whole : upright
  const x = (width - upright.width) / 2 + (offset?.x ?? 0)
  const y = (height - upright.height) / 2 - (offset?.y ?? 0)
  // Some packers round an offset of half a pixel.
  const isExact = colorRect && Math.abs(colorRect.x - x) < 1 && Math.abs(colorRect.y - y) < 1
  const corner = isExact ? { x: colorRect.x, y: colorRect.y } : { x: Math.floor(x), y: Math.floor(y) }
  return {
    name,
    ...placed(upright, rotated ? 'clockwise' : undefined, { ...corner, width, height }),
    ...(anchor && { pivot: pivotAt({ x: anchor.x, y: 1 - anchor.y }, { width, height }) }),
  }
}

/** Numbers and booleans stay text, since packers differ in which they write as strings. */
function valueOf(element: XmlElement): unknown {
  const { name } = element
  if (name === 'array') return element.children.map(valueOf)
  if (name !== 'dict') return name === 'true' || name === 'false' ? name : element.text
  return Object.fromEntries(chunk(element.children, 2).map(([key, value]) => [key?.text, value && valueOf(value)]))
}
