// Not omggif's reader, which can loop for ever on damaged data, logs to standard output, and scrambles short
// interlaced frames.
import { range } from 'es-toolkit'
import type { Size } from '../../base/geometry'
import { checkLimit } from '../../base/limits'
import { InputError } from '../../base/problems'
import { composePatches, type LazyFrame, type FrameRegion } from '../../imaging/lazyFrames'
import { refuseHugeImage, signedPixelsOf, type RgbaImage } from '../../imaging/image'
import { ByteReader, hasSignature } from '../binary/byteReader'
import { joinBytes } from '../binary/joinBytes'

interface Gif extends Size {
  /** `Infinity` for an endless loop. */
  plays: number
  patches: GifPatch[]
}

interface GifPatch extends FrameRegion, Control {
  /** Three bytes a colour. */
  palette: Uint8Array
  interlaced: boolean
  rootBits: number
  blocks: Uint8Array[]
}

interface Control extends Pick<FrameRegion, 'durationMs' | 'disposal'> {
  transparentIndex?: number
}

const BLOCK = { extension: 0x21, image: 0x2c, trailer: 0x3b }
const EXTENSION = { control: 0xf9, application: 0xff }
const LOOP_EXTENSIONS = ['NETSCAPE2.0', 'ANIMEXTS1.0']
const MAX_CODE_BITS = 12
const MAX_CODES = 1 << MAX_CODE_BITS
/** Browsers show a shorter delay as 100 ms, and artists time their work by what they see. */
export const LEAST_DELAY_MS = 20
const NO_CONTROL: Control = { durationMs: 100, disposal: 'keep' }
// Some old encoders wrote 4 for "restore previous", and browsers honour it.
const DISPOSALS = ['keep', 'keep', 'clear', 'restore', 'restore'] as const

export function isGif(bytes: Uint8Array): boolean {
  return hasSignature(bytes, 'GIF87a') || hasSignature(bytes, 'GIF89a')
}

export function parseGif(bytes: Uint8Array, file: string): Gif {
  const reader = new ByteReader(bytes, file).skip(6)
  const screen = { width: reader.uint16(), height: reader.uint16() }
  const flags = reader.uint8()
  const palette = readPalette(reader.skip(2), flags)
  const patches: GifPatch[] = []
  let control = NO_CONTROL
  let plays = 1
  for (let block = reader.uint8(); block !== BLOCK.trailer; block = reader.uint8()) {
    if (block === BLOCK.image) {
      patches.push(readPatch(reader, control, palette))
      control = NO_CONTROL
    } else if (block === BLOCK.extension) {
      const label = reader.uint8()
      const [first, second] = readBlocks(reader)
      if (label === EXTENSION.control && first) control = readControl(new ByteReader(first, file))
      const isLoop = first && LOOP_EXTENSIONS.some((name) => hasSignature(first, name))
      if (label === EXTENSION.application && isLoop && second?.[0] === 1) {
        const repeats = new ByteReader(second, file).skip(1).uint16()
        plays = repeats === 0 ? Infinity : repeats + 1
      }
    } else if (block !== 0) throw reader.damaged()
  }
  const [first] = patches
  if (!first) throw reader.damaged()
  checkLimit('frames', patches.length, file)
  // Browsers grow the screen to hold the first frame, and clip the others.
  const width = Math.max(screen.width, first.x + first.width, 1)
  const height = Math.max(screen.height, first.y + first.height, 1)
  return { width, height, plays, patches }
}

function readPalette(reader: ByteReader, flags: number): Uint8Array | undefined {
  return flags & 0x80 ? reader.bytes(3 * (2 << (flags & 7))) : undefined
}

function readControl(reader: ByteReader): Control {
  const [flags, delayMs] = [reader.uint8(), reader.uint16() * 10]
  return {
    disposal: DISPOSALS[(flags >> 2) & 7] ?? 'keep',
    durationMs: delayMs < LEAST_DELAY_MS ? NO_CONTROL.durationMs : delayMs,
    transparentIndex: flags & 1 ? reader.uint8() : undefined,
  }
}

function readPatch(reader: ByteReader, control: Control, globalPalette: Uint8Array | undefined): GifPatch {
  const rect = { x: reader.uint16(), y: reader.uint16(), width: reader.uint16(), height: reader.uint16() }
  const flags = reader.uint8()
  const palette = readPalette(reader, flags) ?? globalPalette
  const rootBits = reader.uint8()
  if (!palette || rootBits < 1 || rootBits > 11) throw reader.damaged()
  return { ...rect, ...control, palette, interlaced: (flags & 0x40) !== 0, rootBits, blocks: readBlocks(reader) }
}

function readBlocks(reader: ByteReader): Uint8Array[] {
  const blocks: Uint8Array[] = []
  for (let length = reader.uint8(); length > 0; length = reader.uint8()) blocks.push(reader.bytes(length))
  return blocks
}

export function renderGif(gif: Gif, file: string): LazyFrame[] {
  return composePatches(gif, file, (patch, canvas) => paint(patch, canvas, file))
}

function paint(patch: GifPatch, canvas: RgbaImage, file: string): void {
  refuseHugeImage(patch, file)
  const indexes = decompress(joinBytes(patch.blocks), patch.rootBits, patch.width * patch.height)
  if (indexes.length < patch.width * patch.height) throw new InputError(file, 'import.binaryDamaged')
  const [pixels, colors] = [signedPixelsOf(canvas), colorsOf(patch)]
  const shownWidth = Math.min(patch.width, canvas.width - patch.x)
  storedRows(patch).forEach((row, storedRow) => {
    if (patch.y + row >= canvas.height) return
    const [from, to] = [storedRow * patch.width, (patch.y + row) * canvas.width + patch.x]
    for (let x = 0; x < shownWidth; x++) {
      const color = colors[indexes[from + x] ?? 0]
      if (color) pixels[to + x] = color
    }
  })
}

/** A pixel for every index: 0 for the transparent one, and black past the palette's end. */
function colorsOf({ palette, transparentIndex }: GifPatch): Int32Array {
  const colors = new Int32Array(256).fill(0xff000000)
  const channels = new Uint8Array(colors.buffer)
  palette.forEach((channel, at) => (channels[at + Math.floor(at / 3)] = channel))
  if (transparentIndex !== undefined) colors[transparentIndex] = 0
  return colors
}

/** The patch's rows in the order that the file holds them. */
function storedRows({ height, interlaced }: GifPatch): number[] {
  const rows = range(height)
  const passOf = (row: number): number => [8, 4, 2, 1].findIndex((step) => row % step === 0)
  return interlaced ? rows.sort((a, b) => passOf(a) - passOf(b)) : rows
}

/** Undoes GIF's LZW. The result is shorter than `length` if the data is damaged or stops early. */
function decompress(data: Uint8Array, rootBits: number, length: number): Uint8Array {
  const output = new Uint8Array(length)
  const clearCode = 1 << rootBits
  const firstFreeCode = clearCode + 2
  // Every string in the table has been written before, so an entry is just a stretch of the output.
  const starts = new Uint32Array(MAX_CODES)
  const ends = new Uint32Array(MAX_CODES)
  let [freeCode, codeBits, written, previousStart] = [firstFreeCode, rootBits + 1, 0, -1]

  for (let [read, pending, pendingBits] = [0, 0, 0]; written < length;) {
    for (; pendingBits < codeBits && read < data.length; pendingBits += 8) pending |= (data[read++] ?? 0) << pendingBits
    const code = pending & ((1 << codeBits) - 1)
    if (pendingBits < codeBits || code === clearCode + 1) break
    pending >>= codeBits
    pendingBits -= codeBits
    if (code === clearCode) {
      freeCode = firstFreeCode
      codeBits = rootBits + 1
      previousStart = -1
      continue
    }
    if (previousStart >= 0 && freeCode < MAX_CODES) {
      starts[freeCode] = previousStart
      ends[freeCode++] = written + 1
      if (freeCode >= 1 << codeBits && codeBits < MAX_CODE_BITS) codeBits++
    }
    if (code >= freeCode) break
    previousStart = written
    if (code < clearCode) output[written++] = code
    else for (let from = starts[code] ?? 0; from < (ends[code] ?? 0); from++) output[written++] = output[from] ?? 0
  }
  return output.subarray(0, written)
}
