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
  const draw = createReader(compiled, host, settings)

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
      for (const sprite of members) drawn.push(await draw(sprite))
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

/** For a format that has no pages: each image is a page by itself, which is left as pixels. Flipped ones are mirrored. */
export async function* looseSprites(
  documents: NamedDocument<Sprite>[],
  host: Host,
): AsyncGenerator<[sprite: PackedSprite, pages: RgbaImage[]]> {
  const compiled = documents.map(compile)
  const draw = createReader(compiled, host, { trim: true, mirroredCopies: true })
  for (const sprite of compiled) {
    const pages: RgbaImage[] = []
    const alone = (frame: Trimmed): ImageData =>
      imageDataOf(frame, pages.push(frame.image) - 1, frame.image, boundsOf(frame.image))
    yield [{ ...describe(await draw(sprite), [], alone), pages: [], mirroredPages: [] }, pages]
  }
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

/** Gives a sprite its frames in the order of its slices, and reports progress over all of these sprites. */
function createReader(
  sprites: Compiled[],
  host: Host,
  { trim: trims, mirroredCopies, mirroredPages }: ExportSettings,
): (sprite: Compiled) => Promise<Drawn> {
  const total = sumBy(sprites, ({ slices }) => slices.length)
  const loader = new ImageLoader(host)
  let done = 0
  return async (sprite) => {
    const frames: Trimmed[] = []
    async function read([index, slice]: [number, Slice]): Promise<void> {
      const { picture } = slice
      for (const size of [picture.rect, picture.frame, ...(picture.overlays ?? []).map(({ rect }) => rect)])
        if (size) refuseHugeImage(size, picture.file)
      const kept = trims ? host.cache.frames.find(slice) : undefined
      frames[index] = kept ?? (trims ? trim : untrimmed)(await loader.picture(picture))
      host.progress(++done, total)
    }
    // File by file, so that a sprite drawn from many sheets decodes each once.
    const byFile = groupBy(sprite.slices.entries(), ([, { picture }]) => picture.file)
    await pMap([...byFile.values()].flat(), read, { concurrency: PARALLEL_READS })
    return {
      ...sprite,
      frames,
      mirrored: mirrorFlipped(mirroredCopies || mirroredPages ? sprite.animations : [], frames),
    }
  }
}

function mirrorFlipped(animations: AnimationData[], frames: Trimmed[]): Map<number, Trimmed> {
  const poses = animations.flatMap(({ directions }) => directions.flatMap((direction) => direction.frames))
  const flipped = new Set(poses.filter(({ flipX }) => flipX).map(({ image }) => image))
  return new Map(frames.flatMap((frame, index) => (flipped.has(index) ? [[index, mirror(frame)]] : [])))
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
  const described = describe(sprite, listed, (frame) => locate(frame, pages))
  return { ...described, mirroredPages, pages: pages.map(({ encoded }) => encoded) }
}

function describe(
  sprite: Drawn,
  pages: SpriteData['pages'],
  place: (frame: Trimmed) => ImageData,
): Omit<PackedSprite, 'pages' | 'mirroredPages'> {
  const { name, origin, animations, attachments, graph, problems } = sprite
  const data: SpriteData = {
    format: 'framefall.sprite',
    version: exportVersionOf(sprite),
    name,
    pages,
    images: sprite.frames.map((frame) => place(frame)),
    animations,
    ...(attachments && { attachments }),
    ...(graph && { graph }),
  }
  const mirrored = new Map(Array.from(sprite.mirrored, ([index, frame]) => [index, place(frame)]))
  return { data, origin, mirrored, problems }
}

function locate(frame: Trimmed, pages: AtlasLayout[]): ImageData {
  for (const [index, page] of pages.entries()) {
    const rect = page.rects.get(frame.image)
    if (rect) return imageDataOf(frame, index, page, rect)
  }
  throw new Error('The packer left out a frame')
}

function imageDataOf({ offset, source }: Trimmed, index: number, page: Size, { x, y, width, height }: Rect): ImageData {
  const placement = { offsetX: offset.x, offsetY: offset.y, sourceWidth: source.width, sourceHeight: source.height }
  const uv: ImageData['uv'] = [x / page.width, y / page.height, (x + width) / page.width, (y + height) / page.height]
  return { page: index, x, y, width, height, ...placement, uv }
}
