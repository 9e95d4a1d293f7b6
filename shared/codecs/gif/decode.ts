// Not omggif's reader, which can loop for ever on damaged data, logs to standard output, and scrambles short
// interlaced frames.
import { range } from 'es-toolkit'
import type { Rect, Size } from '../../base/geometry'
import { checkLimit } from '../../base/limits'
import { InputError } from '../../base/problems'
import {
  copyImage,
  createImage,
  withHole,
  refuseHugeAnimation,
  refuseHugeImage,
  type RgbaImage,
  type TimedImage,
} from '../../imaging/image'
import { ByteReader, hasSignature } from '../binary/byteReader'

interface Gif extends Size {
  /** `Infinity` for an endless loop. */
  plays: number
  patches: Patch[]
}

/** The part of the picture that one frame paints over. */
interface Patch extends Rect, Control {
  /** Three bytes a colour. */
  palette: Uint8Array
  interlaced: boolean
  rootBits: number
  blocks: Uint8Array[]
}

interface Control {
  delayMs: number
  disposal: 'keep' | 'clear' | 'restore'
  transparentIndex?: number
}

const BLOCK = { extension: 0x21, image: 0x2c, trailer: 0x3b }
const EXTENSION = { control: 0xf9, application: 0xff }
const LOOP_EXTENSIONS = ['NETSCAPE2.0', 'ANIMEXTS1.0']
const MAX_CODE_BITS = 12
const MAX_CODES = 1 << MAX_CODE_BITS
const NO_CONTROL: Control = { delayMs: 0, disposal: 'keep' }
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
  const patches: Patch[] = []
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
  const flags = reader.uint8()
  return {
    disposal: DISPOSALS[(flags >> 2) & 7] ?? 'keep',
    delayMs: reader.uint16() * 10,
    transparentIndex: flags & 1 ? reader.uint8() : undefined,
  }
}

function readPatch(reader: ByteReader, control: Control, globalPalette: Uint8Array | undefined): Patch {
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

/** Each frame whole, as a browser shows it. */
export function renderGif(gif: Gif, file: string): TimedImage[] {
  refuseHugeAnimation(gif, gif.patches.length, file)
  let backdrop = createImage(gif.width, gif.height)
  return gif.patches.map((patch) => {
    refuseHugeImage(patch, file)
    const image = copyImage(backdrop)
    paint(patch, image, file)
    if (patch.disposal === 'keep') backdrop = image
    // Browsers clear to transparent, whatever background colour the file names.
    if (patch.disposal === 'clear') backdrop = withHole(image, patch)
    // Browsers show a delay under 20 ms as 100 ms, and artists time their work by what they see.
    return { image, durationMs: patch.delayMs < 20 ? 100 : patch.delayMs }
  })
}

function paint(patch: Patch, { data, width, height }: RgbaImage, file: string): void {
  const indexes = decompress(patch.blocks, patch.rootBits, patch.width * patch.height)
  if (indexes.length < patch.width * patch.height) throw new InputError(file, 'import.binaryDamaged')
  const shownWidth = Math.min(patch.width, width - patch.x)
  storedRows(patch).forEach((row, storedRow) => {
    if (patch.y + row >= height) return
    for (let x = 0, to = ((patch.y + row) * width + patch.x) * 4; x < shownWidth; x++, to += 4) {
      const index = indexes[storedRow * patch.width + x] ?? 0
      if (index === patch.transparentIndex) continue
      for (let channel = 0; channel < 3; channel++) data[to + channel] = patch.palette[index * 3 + channel] ?? 0
      data[to + 3] = 255
    }
  })
}

/** The patch's rows in the order that the file holds them. */
function storedRows({ height, interlaced }: Patch): number[] {
  const rows = range(height)
  const passOf = (row: number): number => [8, 4, 2, 1].findIndex((step) => row % step === 0)
  return interlaced ? rows.sort((a, b) => passOf(a) - passOf(b)) : rows
}

/** Undoes GIF's LZW. The result is shorter than `length` if the data is damaged or stops early. */
function decompress(blocks: Uint8Array[], rootBits: number, length: number): Uint8Array {
  const output = new Uint8Array(length)
  const clearCode = 1 << rootBits
  const firstFreeCode = clearCode + 2
  // Every string in the table has been written before, so an entry is just a stretch of the output.
  const starts = new Uint32Array(MAX_CODES)
  const ends = new Uint32Array(MAX_CODES)
  let [freeCode, codeBits, written, previousStart] = [firstFreeCode, rootBits + 1, 0, -1]

  const readCode = codeReader(blocks)
  while (written < length) {
    const code = readCode(codeBits)
    if (code === undefined || code === clearCode + 1) break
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

function codeReader(blocks: Uint8Array[]): (bits: number) => number | undefined {
  let [block, offset, pending, pendingBits] = [0, 0, 0, 0]
  return (bits) => {
    for (; pendingBits < bits; pendingBits += 8) {
      if (offset === blocks[block]?.length) [block, offset] = [block + 1, 0]
      const byte = blocks[block]?.[offset++]
      if (byte === undefined) return undefined
      pending |= byte << pendingBits
    }
    const code = pending & ((1 << bits) - 1)
    pending >>= bits
    pendingBits -= bits
    return code
  }
}
