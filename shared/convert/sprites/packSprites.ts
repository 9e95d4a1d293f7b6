import { isUndefined, omitBy, sumBy } from 'es-toolkit'
import pMap from 'p-map'
import { groupBy } from '../../base/collections'
import { fileNameFor } from '../../base/names'
import { warning, type Problem } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import type { Host, OutputFile } from '../../host/host'
import { refuseHugeImage, type RgbaImage } from '../../imaging/image'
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
  const total = sumBy(compiled, ({ slices }) => slices.length)
  const readFrames = createReader(host, total, settings.trim)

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
      for (const sprite of members) {
        const frames = await readFrames(sprite.slices)
        const mirrored = mirrorFlipped(options.mirroredCopies || options.mirroredPages ? sprite.animations : [], frames)
        drawn.push({ ...sprite, frames, mirrored })
      }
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
      for (const sprite of drawn) sprites.push(describe(sprite, pages, options))
      yield* pages
    }
  }

  // Pages are encoded on other threads while the next sprite is laid out.
  await pMap(layOut(), encode, { concurrency: PARALLEL_ENCODES })
  return sprites.map((sprite) => ({ ...sprite, pages: sprite.pages.flat() }))
}

function compile({ name, file, content }: NamedDocument<Sprite>): Compiled {
  const compiled = compileSprite(content)
  const { animations } = compiled
  const origin = file ?? name
  const problems = content.animations
    .filter((authored) => !animations.some((played) => played.name === authored.name))
    .map((empty) => warning(origin, 'export.emptyAnimation', { animation: empty.name }))
  if (animations.length > 0) return { ...compiled, name, origin, problems }
  // With nothing to play, the slices are still of use to a game as a plain atlas.
  problems.push(warning(origin, 'export.noAnimation'))
  return { name, origin, slices: content.slices.map(({ id }) => shownSlice(content, id)), animations, problems }
}

/** Gives a sprite's frames in the order of its slices, and reports progress over all the calls. */
function createReader(host: Host, total: number, trims: boolean): (slices: Slice[]) => Promise<Trimmed[]> {
  const loader = new ImageLoader(host)
  let done = 0
  return async (slices) => {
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
    const byFile = groupBy(slices.entries(), ([, { picture }]) => picture.file)
    await pMap([...byFile.values()].flat(), read, { concurrency: PARALLEL_READS })
    return frames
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
function describe(sprite: Drawn, allPages: NamedPage[], needs: PageNeeds): LaidOut {
  const { name, origin, animations, attachments, graph, problems } = sprite
  const holding = (frames: Trimmed[]): NamedPage[] =>
    allPages.filter(({ rects }) => frames.some(({ image }) => rects.has(image)))
  const pages = holding(everyFrameOf(sprite))
  const listed = pages.map(({ image, width, height }) => ({ image, width, height }))
  const mirroredPages = needs.mirroredCopies ? [] : listed.splice(holding(sprite.frames).length)
  const data: SpriteData = {
    format: 'framefall.sprite',
    version: exportVersionOf(sprite),
    name,
    pages: listed,
    images: sprite.frames.map((frame) => locate(frame, pages)),
    animations,
    ...(attachments && { attachments }),
    ...(graph && { graph }),
  }
  const mirrored = new Map(Array.from(sprite.mirrored, ([index, frame]) => [index, locate(frame, pages)]))
  return { data, origin, mirrored, mirroredPages, pages: pages.map(({ encoded }) => encoded), problems }
}

function locate({ image, offset, source }: Trimmed, pages: AtlasLayout[]): ImageData {
  for (const [index, page] of pages.entries()) {
    const rect = page.rects.get(image)
    if (!rect) continue
    const { x, y, width, height } = rect
    const placement = { offsetX: offset.x, offsetY: offset.y, sourceWidth: source.width, sourceHeight: source.height }
    const uv: ImageData['uv'] = [x / page.width, y / page.height, (x + width) / page.width, (y + height) / page.height]
    return { page: index, x, y, width, height, ...placement, uv }
  }
  throw new Error('The packer left out a frame')
}
