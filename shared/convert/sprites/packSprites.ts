import { isUndefined, omitBy, sumBy } from 'es-toolkit'
import pMap from 'p-map'
import { groupBy, namesOf } from '../../base/collections'
import type { Rect, Size } from '../../base/geometry'
import { fileNameFor } from '../../base/names'
import { warning, type Problem } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import type { Host, OutputFile } from '../../host/host'
import { boundsOf, refuseHugeImage, type RgbaImage } from '../../imaging/image'
import { DEFAULT_ATLAS, layOutAtlas, MAX_PAGE_SIZE, type AtlasLayout } from '../../imaging/packing/atlas'
import { mirror, trim, untrimmed, type Trimmed } from '../../imaging/trim'
import type { NamedDocument } from '../../project/documents'
import type { AnimationData, ImageData, SpriteData } from '../../runtime/spriteData'
import { compileSprite, exportVersionOf, type CompiledSprite } from '../../sprite/compile'
import { shownSlice } from '../../sprite/lookup'
import type { Slice, Sprite } from '../../sprite/model'
import type { ExportSettings, PageNeeds } from '../format'

/** Enough reads in flight to keep the decoder's threads busy. */
const PARALLEL_READS = 8
const PARALLEL_ENCODES = 3

export interface PackedSprite {
  data: SpriteData
  /** The document or source that it came from, to name in a problem. */
  origin: string
  /** With `mirroredCopies`: for each index into `data.images` that a pose flips, that whole frame mirrored. */
  mirrored: Map<number, ImageData>
  /** With `mirroredPages`: those that hold only such copies. They are numbered on from `data.pages`. */
  mirroredPages: SpriteData['pages']
  /** Those that it names. Sprites that share a page have the same object. */
  pages: OutputFile[]
  problems: Problem[]
}

interface Compiled extends CompiledSprite {
  name: string
  origin: string
  problems: Problem[]
}

interface Drawn extends Compiled {
  frames: Trimmed[]
  mirrored: Map<number, Trimmed>
}

interface NamedPage extends AtlasLayout {
  image: string
  /** Its file, once it has been encoded. A sprite holds on to this alone, so that the page's frames can be freed. */
  encoded: OutputFile[]
}

type LaidOut = Omit<PackedSprite, 'pages'> & { pages: NamedPage['encoded'][] }

/** Only a few sprites' frames are read at a time, unless pages are shared. */
export async function packSprites(
  documents: NamedDocument<Sprite>[],
  host: Host,
  options: ExportSettings,
): Promise<PackedSprite[]> {
  const settings = { ...DEFAULT_ATLAS, ...omitBy(options, isUndefined) }
  if (options.onePage) settings.pageSize = MAX_PAGE_SIZE
  const compiled = documents.map(compile)
  const batches =
    options.sharedPages === undefined
      ? compiled.map((sprite) => ({ name: sprite.name, members: [sprite] }))
      : [{ name: options.sharedPages, members: compiled }]
  const readSlice = sliceReader(compiled, host, settings.trim)

  let lastDrawn: RgbaImage | undefined
  async function encode(page: NamedPage): Promise<void> {
    const { image: name, width, height, filledPixels } = page
    lastDrawn = page.draw(lastDrawn)
    page.encoded.push({ name, content: await host.encodePng(lastDrawn), page: { width, height, filledPixels } })
  }

  const sprites: LaidOut[] = []
  async function* layOut(): AsyncGenerator<NamedPage> {
    for (const { name, members } of batches) {
      const drawn: Drawn[] = []
      for (const sprite of members) drawn.push(await withFrames(sprite, readSlice, options))
      const groups = options.mirroredCopies
        ? [drawn.flatMap(everyFrameOf)]
        : [drawn.flatMap(({ frames }) => frames), drawn.flatMap(({ mirrored }) => [...mirrored.values()])]
      const layouts = groups.flatMap((frames) =>
        layOutAtlas(
          frames.map(({ image }) => image),
          settings,
        ),
      )
      const pages = layouts.map((page, index) => {
        return { ...page, image: `${fileNameFor(name)}-${index}.png`, encoded: [] }
      })
      for (const sprite of drawn) sprites.push(laidOutOn(pages, sprite, options))
      yield* pages
    }
  }

  // Pages are encoded on other threads while the next sprite is laid out.
  await pMap(layOut(), encode, { concurrency: PARALLEL_ENCODES })
  return sprites.map((sprite) => ({ ...sprite, pages: sprite.pages.flat() }))
}

/** A sprite in which each whole frame is a page by itself. Flipped ones are mirrored. */
export interface LooseSprite extends PackedSprite {
  read(page: number): Promise<Trimmed>
}

/** For a format that has no pages. No frame is read until it is asked for. */
export function looseSprites(documents: NamedDocument<Sprite>[], host: Host): LooseSprite[] {
  const compiled = documents.map(compile)
  const readSlice = sliceReader(compiled, host, true)
  return compiled.map((sprite) => {
    const { slices, animations } = sprite
    const whole = (slice: Slice, page: number): ImageData =>
      imageDataOf({ offset: { x: 0, y: 0 }, source: slice }, page, slice, boundsOf(slice))
    const flipped = flippedIn(animations)
    const mirrored = new Map(
      slices.flatMap((slice, index) => (flipped.has(index) ? [[index, whole(slice, slices.length + index)]] : [])),
    )
    async function read(page: number): Promise<Trimmed> {
      const slice = slices[page % slices.length]
      if (!slice) throw new Error(`There is no page ${page}`)
      const frame = await readSlice(slice)
      return page < slices.length ? frame : mirror(frame)
    }
    return { ...describe(sprite, [], slices.map(whole)), mirrored, pages: [], mirroredPages: [], read }
  })
}

function compile({ name, file, content }: NamedDocument<Sprite>): Compiled {
  const compiled = compileSprite(content)
  const { animations } = compiled
  const origin = file ?? name
  const played = new Set(namesOf(animations))
  const problems = content.animations
    .filter((authored) => !played.has(authored.name))
    .map((empty) => warning(origin, 'export.emptyAnimation', { animation: empty.name }))
  if (animations.length > 0) return { ...compiled, name, origin, problems }
  // With nothing to play, the slices are still of use to a game as a plain atlas.
  problems.push(warning(origin, 'export.noAnimation'))
  return { name, origin, slices: content.slices.map(({ id }) => shownSlice(content, id)), animations, problems }
}

/** It reports progress over all of these sprites. */
function sliceReader(sprites: Compiled[], host: Host, trims: boolean): (slice: Slice) => Promise<Trimmed> {
  const total = sumBy(sprites, ({ slices }) => slices.length)
  const loader = new ImageLoader(host)
  let done = 0
  return async (slice) => {
    const { picture } = slice
    for (const size of [picture.rect, picture.frame, ...(picture.overlays ?? []).map(({ rect }) => rect)])
      if (size) refuseHugeImage(size, picture.file)
    const kept = trims ? host.cache.frames.find(slice) : undefined
    const frame = kept ?? (trims ? trim : untrimmed)(await loader.picture(picture))
    host.progress(Math.min(++done, total), total)
    return frame
  }
}

/** Gives a sprite its frames, in the order of its slices. */
async function withFrames(
  sprite: Compiled,
  readSlice: (slice: Slice) => Promise<Trimmed>,
  { mirroredCopies, mirroredPages }: PageNeeds,
): Promise<Drawn> {
  const frames: Trimmed[] = []
  // File by file, so that a sprite drawn from many sheets decodes each once.
  const byFile = groupBy(sprite.slices.entries(), ([, { picture }]) => picture.file)
  const read = async ([index, slice]: [number, Slice]): Promise<Trimmed> => (frames[index] = await readSlice(slice))
  await pMap([...byFile.values()].flat(), read, { concurrency: PARALLEL_READS })
  const flipped = flippedIn(mirroredCopies || mirroredPages ? sprite.animations : [])
  const mirrored = new Map(frames.flatMap((frame, index) => (flipped.has(index) ? [[index, mirror(frame)]] : [])))
  return { ...sprite, frames, mirrored }
}

/** The indexes of the images that some pose flips. */
function flippedIn(animations: AnimationData[]): Set<number> {
  const poses = animations.flatMap(({ directions }) => directions.flatMap((direction) => direction.frames))
  return new Set(poses.filter(({ flipX }) => flipX).map(({ image }) => image))
}

function everyFrameOf({ frames, mirrored }: Drawn): Trimmed[] {
  return [...frames, ...mirrored.values()]
}

/** A sprite lists only the pages that it uses, so a game loads no others for it. */
function laidOutOn(allPages: NamedPage[], sprite: Drawn, needs: PageNeeds): LaidOut {
  const holding = (frames: Trimmed[]): NamedPage[] =>
    allPages.filter(({ rects }) => frames.some(({ image }) => rects.has(image)))
  const pages = holding(everyFrameOf(sprite))
  const listed = pages.map(({ image, width, height }) => ({ image, width, height }))
  const mirroredPages = needs.mirroredCopies ? [] : listed.splice(holding(sprite.frames).length)
  const images = sprite.frames.map((frame) => locate(frame, pages))
  const mirrored = new Map(Array.from(sprite.mirrored, ([index, frame]) => [index, locate(frame, pages)]))
  return { ...describe(sprite, listed, images), mirrored, mirroredPages, pages: pages.map(({ encoded }) => encoded) }
}

function describe(
  sprite: Compiled,
  pages: SpriteData['pages'],
  images: ImageData[],
): Pick<PackedSprite, 'data' | 'origin' | 'problems'> {
  const { name, origin, animations, attachments, graph, problems } = sprite
  const data: SpriteData = {
    format: 'framefall.sprite',
    version: exportVersionOf(sprite),
    name,
    pages,
    images,
    animations,
    ...(attachments && { attachments }),
    ...(graph && { graph }),
  }
  return { data, origin, problems }
}

function locate(frame: Trimmed, pages: AtlasLayout[]): ImageData {
  for (const [index, page] of pages.entries()) {
    const rect = page.rects.get(frame.image)
    if (rect) return imageDataOf(frame, index, page, rect)
  }
  throw new Error('The packer left out a frame')
}

function imageDataOf(
  { offset, source }: Omit<Trimmed, 'image'>,
  index: number,
  page: Size,
  { x, y, width, height }: Rect,
): ImageData {
  const placement = { offsetX: offset.x, offsetY: offset.y, sourceWidth: source.width, sourceHeight: source.height }
  const uv: ImageData['uv'] = [x / page.width, y / page.height, (x + width) / page.width, (y + height) / page.height]
  return { page: index, x, y, width, height, ...placement, uv }
}
