import { basename } from 'pathe'
import { chunk, sumBy } from 'es-toolkit'
import { union, type Rect, type Size } from '../../base/geometry'
import { MEBIBYTE } from '../../base/limits'
import { Cancelled, InputError } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import { isAnimatedStill, readStillHeader, stillFormatOf } from '../../codecs/stillImage'
import { drawImage } from '../../map/drawing/drawImage'
import type { Imported } from '../../convert/format'
import { renderMap } from '../../formats/png/renderMap'
import { pictureArea } from '../../map/drawing/placedLayers'
import type { Host } from '../../host/host'
import {
  boundsOf,
  copyPixels,
  createImage,
  crop,
  refuseHugeImage,
  visibleBounds,
  type RgbaImage,
  type TimedImage,
} from '../../imaging/image'
import { shrinkToFit } from '../../imaging/shrink'
import { transformedBounds, transformPoint, type Matrix } from '../../map/drawing/matrix'
import type { GameMap, Tileset } from '../../map/model'
import { imagesOf } from '../../map/tiles'
import { linkedPaths, plannedFile, type Content, type ContentByKind, type DocumentKind } from '../../project/documents'
import { layOutClip, type Step } from '../../runtime/clip'
import { compileSprite } from '../../sprite/compile'
import type { Sprite } from '../../sprite/model'
import { restingAnimation } from '../../sprite/motionNames'
import type { World } from '../../world/model'
import { withMaps } from '../../world/rooms'
import { importSource } from '../import/importSource'
import { overviewOf, sampledTiles } from './overview'
import { drawWorld, OVERSAMPLING, withSavedSurroundings } from './rooms'

export interface ThumbnailOrder {
  file: string
  /** In pixels. */
  side: number
  /** Drawn in place of what the file holds. */
  unsaved?: Content
}

/** A small picture of a file. Its size is that of one frame. */
export interface Thumbnail extends Size {
  /** Its frames, side by side. */
  png: Uint8Array
  /** One for each frame. */
  durationsMs: number[]
  /** The other files and folders that it was drawn from. */
  sources: string[]
}

type Draw<Of> = (content: Of, file: string, side: number, host: Host) => Promise<TimedImage[]>

/** A kind that is not here has nothing to show. */
const DRAW: { [Kind in DocumentKind]?: Draw<ContentByKind[Kind]> } = {
  sprite: drawSprite,
  map: drawMap,
  tileset: drawTileset,
  world: drawRooms,
}

const MOST_FRAMES = 32
const MOST_BYTES = 32 * MEBIBYTE
const MOST_PIXELS = 6000 ** 2

/** No side longer than `side`, and never enlarged. Null for a file with nothing to show. */
export async function thumbnailOf(order: ThumbnailOrder, host: Host): Promise<Thumbnail | null> {
  const { frames, sources } = await framesOf(order, refusingHugeFiles(host))
  const [first] = frames
  if (!first) return null
  const { width, height } = first.image
  const strip = createImage(width * frames.length, height)
  frames.forEach(({ image }, index) => copyPixels(image, boundsOf(image), strip, { x: index * width, y: 0 }))
  const durationsMs = frames.map(({ durationMs }) => durationMs)
  return { width, height, png: await host.encodePng(strip), durationsMs, sources }
}

/** Scrolling past a file must not cost seconds, or a gigabyte. */
function refusingHugeFiles(host: Host): Host {
  return {
    ...host,
    async read(file) {
      const bytes = await host.read(file)
      const format = stillFormatOf(bytes)
      const { width = 0, height = 0 } = format ? readStillHeader(format, bytes, file) : {}
      if (bytes.length > MOST_BYTES || width * height > MOST_PIXELS) throw new Cancelled()
      return bytes
    },
  }
}

/** A world that is not saved yet holds the rooms that came with it. */
function mainOf({ documents }: Imported): Content | undefined {
  const main = documents[0]?.content
  if (main?.kind !== 'world') return main
  const others = new Map(documents.map(({ name, content }) => [plannedFile('', name, content.kind), content]))
  return withMaps(main, (room) => others.get(basename(room)))
}

async function framesOf(
  { file, side, unsaved }: ThumbnailOrder,
  host: Host,
): Promise<{ frames: TimedImage[]; sources: string[] }> {
  const bytes = await host.read(file)
  // Importing it would guess at its slices, which is slow, and the sheet itself is what the artist knows it by.
  if (!unsaved && stillFormatOf(bytes) && !isAnimatedStill(bytes))
    return { frames: still(await host.decodeImage(bytes, file), side), sources: [] }
  const alone = unsaved ?? mainOf(await importSource(file, host))
  if (!alone) return { frames: [], sources: [] }
  const { content, sources } = await withSavedSurroundings(alone, file, host)
  // The table pairs each kind with its own drawing, which a lookup by a union cannot show.
  const draw = DRAW[content.kind] as Draw<Content> | undefined
  return {
    frames: (await draw?.(overviewOf(content), file, side, host)) ?? [],
    sources: [...linkedPaths(content), ...sources],
  }
}

function still(image: RgbaImage, side: number): TimedImage[] {
  const visible = visibleBounds(image)
  return visible ? [{ image: shrinkToFit(crop(image, visible), side), durationMs: 0 }] : []
}

async function drawTileset(tileset: Tileset, _file: string, side: number, host: Host): Promise<TimedImage[]> {
  const [image] = imagesOf(tileset)
  return image ? still(await new ImageLoader(host).image(image), side) : []
}

async function drawRooms(world: World, _file: string, side: number, host: Host): Promise<TimedImage[]> {
  const picture = await drawWorld(world, side, host)
  return picture ? still(picture, side) : []
}

/** One pass of its idle, or else of its first animation that moves, with the pivots in one place. */
async function drawSprite(sprite: Sprite, file: string, side: number, host: Host): Promise<TimedImage[]> {
  const { slices, animations } = compileSprite(sprite)
  const moving = animations.filter(({ durations }) => durations.length > 1)
  const animation = restingAnimation(moving) ?? moving[0] ?? animations[0]
  if (!animation) return []
  const loader = new ImageLoader(host)
  const shown: { image: RgbaImage; fromPivot: Matrix; durationMs: number }[] = []
  let area: Rect | undefined
  for (const { frame, durationMs } of fewSteps(layOutClip(animation).first)) {
    const pose = animation.directions[0]?.frames[frame]
    const slice = pose && slices[pose.image]
    if (!slice) continue
    const image = await loader.picture(slice.picture)
    const sign = pose.flipX ? -1 : 1
    const [x, y] = [Math.round(-sign * pose.pivot[0]), Math.round(-pose.pivot[1])]
    const fromPivot: Matrix = [sign, 0, 0, 1, x, y]
    shown.push({ image, fromPivot, durationMs: durationMs / (animation.speed || 1) })
    const visible = visibleBounds(image)
    if (!visible) continue
    const corner = transformPoint(fromPivot, visible)
    const covered = transformedBounds([sign, 0, 0, 1, corner.x, corner.y], visible)
    area = union(area ?? covered, covered)
  }
  if (!area) return []
  refuseHugeImage(area, file)
  const { x: left, y: top, width, height } = area
  return shown.map(({ image, fromPivot: [a, b, c, d, x, y], durationMs }) => {
    const canvas = createImage(width, height)
    drawImage(canvas, image, boundsOf(image), [a, b, c, d, x - left, y - top], [1, 1, 1, 1])
    return { image: shrinkToFit(canvas, side), durationMs }
  })
}

/** A long pass skips frames, and lasts as long as before. */
function fewSteps(first: Step): Pick<Step, 'frame' | 'durationMs'>[] {
  const steps: Step[] = []
  for (let step: Step | undefined = first; step; step = step.next) steps.push(step)
  return chunk(steps, Math.ceil(steps.length / MOST_FRAMES)).map((run) => ({
    frame: run[0]?.frame ?? 0,
    durationMs: sumBy(run, ({ durationMs }) => durationMs),
  }))
}

async function drawMap(map: GameMap, file: string, side: number, host: Host): Promise<TimedImage[]> {
  async function draw(drawn: GameMap): Promise<TimedImage[]> {
    const { width, height } = pictureArea(drawn)
    const scale = Math.min(1, (side * OVERSAMPLING) / Math.max(width, height))
    return still(await renderMap(drawn, file, host, { scale, showsValues: true }), side)
  }
  return draw(map).catch((error: unknown) => {
    // A placed sprite that has gone leaves a map that can still be recognised.
    if (error instanceof InputError) return draw(sampledTiles(map, 1))
    throw error
  })
}
