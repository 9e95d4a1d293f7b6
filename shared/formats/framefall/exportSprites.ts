import { groupBy } from '../../collections'
import type { NamedDocument } from '../../documents/document'
import { refuseHugeImage } from '../../imaging/image'
import { DEFAULT_ATLAS, layOutAtlas, type AtlasPage } from '../../imaging/packing/atlas'
import { trim, type Trimmed } from '../../imaging/packing/trim'
import { fileNameFor } from '../../names'
import { warning, type Problem } from '../../problems'
import type { AnimationData, ImageData, SpriteData } from '../../runtime/spriteData'
import { compileSprite } from '../../sprite/compile'
import type { Slice, Sprite } from '../../sprite/model'
import { formatJson } from '../../text/formatJson'
import type { Exporter, OutputFile } from '../exporter'
import type { Host } from '../host'
import { ImageLoader } from '../imageLoader'

/** Enough reads in flight to keep the decoder's threads busy. */
const PARALLEL_READS = 8

interface Compiled {
  name: string
  slices: Slice[]
  animations: AnimationData[]
  problems: Problem[]
}

interface NamedPage extends AtlasPage {
  image: string
}

/** Writes `NAME.json` and its pages. Only one sprite's frames are in memory at a time, unless pages are shared. */
export const exportSprites: Exporter<Sprite> = async (documents, host, { sharedPages }) => {
  const sprites = documents.map(compile)
  const batches =
    sharedPages === undefined
      ? sprites.map((sprite) => ({ name: sprite.name, members: [sprite] }))
      : [{ name: sharedPages, members: sprites }]
  const trimSlices = createTrimmer(
    host,
    sprites.reduce((sum, { slices }) => sum + slices.length, 0),
  )

  const pageFiles: OutputFile[] = []
  const jsonFiles: OutputFile[] = []
  let unencoded: NamedPage[] = []
  async function encode(pages: NamedPage[]): Promise<void> {
    for (const page of pages) pageFiles.push({ name: page.image, content: await host.encodePng(page.draw()) })
  }

  for (const { name, members } of batches) {
    // The last batch's pages are encoded while this one's frames are decoded.
    const [, frames] = await Promise.all([encode(unencoded), trimSlices(members)])
    const images = [...frames.values()].flat().map(({ image }) => image)
    unencoded = layOutAtlas(images, DEFAULT_ATLAS).map((page, index) => {
      return { ...page, image: `${fileNameFor(name)}-${index}.png` }
    })
    for (const [sprite, trimmed] of frames) {
      const content = formatJson(describe(sprite, trimmed, unencoded), ['pages', 'images', 'notifies', 'frames'])
      jsonFiles.push({ name: `${fileNameFor(sprite.name)}.json`, content })
    }
  }
  await encode(unencoded)
  return { files: [...pageFiles, ...jsonFiles], problems: sprites.flatMap(({ problems }) => problems) }
}

function compile({ name, file, content }: NamedDocument<Sprite>): Compiled {
  const { slices, animations } = compileSprite(content)
  const where = file ?? name
  const problems = content.animations
    .filter((authored) => !animations.some((played) => played.name === authored.name))
    .map((empty) => warning(where, 'export.emptyAnimation', { animation: empty.name }))
  if (animations.length > 0) return { name, slices, animations, problems }
  // With nothing to play, the slices are still of use to a game as a plain atlas.
  return { name, slices: content.slices, animations, problems: [...problems, warning(where, 'export.noAnimation')] }
}

/** Gives each sprite's trimmed frames, in the order of its slices, and reports progress over all the calls. */
function createTrimmer(host: Host, total: number): (sprites: Compiled[]) => Promise<Map<Compiled, Trimmed[]>> {
  const loader = new ImageLoader(host)
  let done = 0

  async function trimAll(slices: Slice[]): Promise<Trimmed[]> {
    const trimmed: Trimmed[] = []
    // File by file, so that a sprite drawn from many sheets decodes each once. A failure ends the queue for all.
    const queue = inFileOrder(slices)
    async function work(): Promise<void> {
      for (const [index, { picture }] of queue) {
        for (const size of [picture.rect, picture.frame]) if (size) refuseHugeImage(size, picture.file)
        trimmed[index] = trim(await loader.picture(picture))
        host.progress(++done, total)
      }
    }
    await Promise.all(Array.from({ length: PARALLEL_READS }, work))
    return trimmed
  }

  return async (sprites) => {
    const frames = new Map<Compiled, Trimmed[]>()
    for (const sprite of sprites) frames.set(sprite, await trimAll(sprite.slices))
    return frames
  }
}

function* inFileOrder(slices: Slice[]): Generator<[number, Slice]> {
  const byFile = groupBy(slices.entries(), ([, { picture }]) => picture.file)
  for (const ofFile of byFile.values()) yield* ofFile
}

/** A sprite lists only the pages that it uses, so a game loads no others for it. */
function describe({ name, animations }: Compiled, frames: Trimmed[], allPages: NamedPage[]): SpriteData {
  const pages = allPages.filter(({ rects }) => frames.some(({ image }) => rects.has(image)))
  return {
    format: 'framefall.sprite',
    version: 1,
    name,
    pages: pages.map(({ image, width, height }) => ({ image, width, height })),
    images: frames.map((frame) => locate(frame, pages)),
    animations,
  }
}

function locate({ image, offset, source }: Trimmed, pages: AtlasPage[]): ImageData {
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
