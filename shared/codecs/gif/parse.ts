// Not omggif's reader, which can loop for ever on damaged data, logs to standard output, and scrambles short
// interlaced frames.
import type { Rect, Size } from '../../base/geometry'
import { checkLimit } from '../../base/limits'
import { ByteReader, hasSignature } from '../binary/byteReader'

export interface Gif extends Size {
  /** `Infinity` for an endless loop. */
  plays: number
  patches: Patch[]
}

/** The part of the picture that one frame paints over. */
export interface Patch extends Rect, Control {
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
      if (label === EXTENSION.application && first && isLoopExtension(first) && second?.[0] === 1) {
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

function isLoopExtension(name: Uint8Array): boolean {
  return hasSignature(name, 'NETSCAPE2.0') || hasSignature(name, 'ANIMEXTS1.0')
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
