import { z } from 'zod'
import { groupBy } from '../../base/collections'
import type { Point, Rect, Size } from '../../base/geometry'
import type { FileSlice, Tag, UserData } from '../../codecs/aseprite/file'
import { measure } from '../../document/fields'
import type { Picture } from '../../imaging/picture'

/** What an atlas's data file says, whichever packer wrote it. */
export interface Atlas {
  pages: AtlasPage[]
  /** Aseprite's tags and the like. */
  timeline?: AtlasTimeline
  /** Where Aseprite itself wrote it. `losesFrames` says that several had one key, of which parsing kept the last. */
  aseprite?: { version: string; losesFrames: boolean }
  /** The other data files of a multipack, relative to this one. */
  relatedFiles?: string[]
  /** Frame names in playing order, by animation, as PixiJS reads them. */
  lists?: [name: string, frames: string[]][]
  /** Where it is not the data file's. */
  name?: string
}

export interface AtlasFile extends Atlas {
  dataFile: string
}

export interface AtlasSprite {
  /** Only where the page holds several. */
  title?: string
  frames: AtlasFrame[]
  /** The frames play in order, whatever they are called. Without one they group by name. */
  timeline?: AtlasTimeline
  /** Whatever the animations are called. */
  loops?: boolean
}

export interface AtlasPage {
  /** As the file spells it, which may be wrong. */
  image?: string
  /** Its rectangles are measured from the bottom of the image. */
  isYUp?: boolean
  isPremultiplied?: boolean
  /** By which the packer resized the artist's images. Every measure in the file is of the resized ones. */
  scale?: number
  frames: AtlasFrame[]
}

export interface AtlasFrame extends Pick<Picture, 'rotated' | 'frame'> {
  name: string
  /** As it lies on the page. It has no area when trimming left nothing. */
  rect: Rect
  /** In the untrimmed frame's pixels. */
  pivot?: Point
  durationMs?: number
  /** The frame's other layers, bottom first. */
  overlays?: (AtlasFrame & { blendMode: number })[]
}

export interface AtlasTimeline {
  tags: Tag[]
  slices: FileSlice[]
  layers: { name: string; blendMode?: string; cels: { frame: number; zIndex?: number; userData?: UserData }[] }[]
}

export const numberText = z.string().trim().min(1).transform(Number).pipe(measure)
export const scaleSchema = z.coerce.number().positive().optional().catch(undefined)
export const pixelText = numberText.transform(Math.round)
export const extentText = pixelText.pipe(z.int().min(0))

/** Most packers give a picture's upright size, even where it lies on its side. `frame` has its offset from the top left. */
export function placed(upright: Rect, rotated: Picture['rotated'], frame?: Rect): Omit<AtlasFrame, 'name'> {
  const { width, height } = upright
  const isTrimmed = frame && (frame.x !== 0 || frame.y !== 0 || frame.width !== width || frame.height !== height)
  return {
    rect: rotated ? { ...upright, width: height, height: width } : upright,
    ...(rotated && { rotated }),
    ...(isTrimmed && { frame }),
  }
}

/** Packers write six digits of the fraction, so a whole pixel comes back as 15.99998. */
export function pivotAt(fraction: Point, { width, height }: Size): Point {
  return { x: Math.round(fraction.x * width * 100) / 100, y: Math.round(fraction.y * height * 100) / 100 }
}

export const IMAGE_EXTENSION = /\.(png|bmp|webp|jpe?g|gif|tga|psd|svg|ase|aseprite)$/i

/** An array of frames may repeat a name. Its namesakes are numbered, which makes them a run. */
export function withUniqueNames<Frame extends { name: string }>(cuts: Frame[]): Frame[] {
  const named = cuts.map((cut) => ({ ...cut, name: cut.name.normalize('NFC') }))
  const namesakes = groupBy(named, ({ name }) => name)
  return named.map((cut, index) => {
    const isRepeated = (namesakes.get(cut.name)?.length ?? 0) > 1
    return isRepeated ? { ...cut, name: `${cut.name.replace(IMAGE_EXTENSION, '')} #${index + 1}` } : cut
  })
}
