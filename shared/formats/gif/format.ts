import { sumBy } from 'es-toolkit'
import { LIMITS } from '../../base/limits'
import { fileNameFor, nameAllocator } from '../../base/names'
import { InputError, warning, type Problem } from '../../base/problems'
import { isGif, LEAST_DELAY_MS, parseGif, renderGif } from '../../codecs/gif/decode'
import { encodeGif, MAX_COLORS, MAX_FIELD, type GifFrame, type PlacedImage } from '../../codecs/gif/encode'
import { selfContained, type DocumentExport, type Exporter, type Format, type Importer } from '../../convert/format'
import { importAnimation } from '../../convert/sheets/importAnimation'
import {
  canvasAround,
  flatten,
  placeOn,
  roundDurations,
  type Canvas,
  type FlatClip,
} from '../../convert/sprites/flatten'
import { leftOutPlay } from '../../convert/sprites/leftOutPlay'
import { leftOutParts } from '../../convert/sprites/linkedParts'
import { looseSprites, type LooseSprite } from '../../convert/sprites/packSprites'
import type { OutputFile } from '../../host/host'
import type { RgbaImage } from '../../imaging/image'
import type { Trimmed } from '../../imaging/trim'
import type { Sprite } from '../../sprite/model'

const DELAY_UNIT_MS = 10

/** A GIF is one animation, named for the file. */
export const gifImporter: Importer = {
  accepts: ({ bytes }) => isGif(bytes),

  async import({ path, bytes }, host, options) {
    const file = parseGif(bytes, path)
    return importAnimation(path, renderGif(file, path), file.plays > 1 ? file.plays : undefined, options, host)
  },
}

/** Writes `NAME.gif`, or `NAME-CLIP.gif` for each animation and direction where a sprite has several. */
const gifExporter: Exporter<Sprite> = {
  options: [],
  isPicture: true,
  async export(documents, host) {
    const exported: DocumentExport[] = []
    for (const sprite of looseSprites(documents, host)) exported.push(await gifsOf(sprite))
    return exported
  },
}

export const gif: Format = { name: 'gif', title: 'GIF', importers: [gifImporter], exporters: { sprite: gifExporter } }

async function gifsOf(sprite: LooseSprite): Promise<DocumentExport> {
  const { origin, data } = sprite
  const { clips } = flatten(sprite)
  if (clips.length === 0) return selfContained([], [warning(origin, 'engines.gifNoAnimation')])

  const files: OutputFile[] = []
  const problems: Problem[] = []
  let losesAlpha = false
  async function read(page: number): Promise<Trimmed> {
    const frame = await sprite.read(page)
    losesAlpha ||= hasPartialAlpha(frame.image)
    return frame
  }

  const unique = nameAllocator()
  for (const clip of clips) {
    const animation = clip.name
    const canvas = canvasFor(clip, origin)
    const frames = framesOf(clip, canvas, read)
    const { bytes, lostColors } = await encodeGif(frames, canvas, clip.loops)
    const stem = unique(fileNameFor(clips.length === 1 ? data.name : `${data.name}-${clip.name}`))
    files.push({ name: `${stem}.gif`, content: bytes })

    if (lostColors) problems.push(warning(origin, 'engines.gifColors', { animation, most: MAX_COLORS }))
    const wantedMs = Math.round(sumBy(clip.steps, (step) => step.durationMs))
    const writtenMs = sumBy(frames, (frame) => frame.durationMs)
    if (writtenMs > wantedMs + DELAY_UNIT_MS) {
      problems.push(warning(origin, 'engines.gifSlowed', { animation, wantedMs, writtenMs, leastMs: LEAST_DELAY_MS }))
    }
  }
  const leftOut = [...leftOutParts(sprite, 'effects.notInGif'), ...leftOutPlay(sprite, 'notInGif')]
  const alpha = losesAlpha ? [warning(origin, 'engines.gifAlpha')] : []
  return selfContained(files, [...sprite.problems, ...leftOut, ...alpha, ...problems])
}

function canvasFor({ name, steps }: FlatClip, origin: string): Canvas {
  const canvas = canvasAround(steps.map(({ frame }) => frame))
  const { width, height } = canvas
  if (Math.max(width, height) > MAX_FIELD || width * height * steps.length > LIMITS.imagePixels) {
    throw new InputError(origin, 'engines.gifTooLarge', { animation: name, width, height, frames: steps.length })
  }
  return canvas
}

function framesOf({ steps }: FlatClip, canvas: Canvas, read: LooseSprite['read']): GifFrame[] {
  return roundDurations(steps, DELAY_UNIT_MS, LEAST_DELAY_MS).map(({ frame, durationMs }) => {
    const { page, offsetX, offsetY } = placeOn(canvas, frame)
    async function draw(): Promise<PlacedImage> {
      const { image, offset } = await read(page)
      return { image, at: { x: offsetX + offset.x, y: offsetY + offset.y } }
    }
    return { durationMs, draw }
  })
}

function hasPartialAlpha({ data }: RgbaImage): boolean {
  for (let at = 3; at < data.length; at += 4) if (data[at] !== 0 && data[at] !== 255) return true
  return false
}
