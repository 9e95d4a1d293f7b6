import { checkLimit } from '../../base/limits'
import { ByteReader, hasSignature } from '../binary/byteReader'
import { asciiBytes, bigEndianBytes, joinBytes } from '../binary/joinBytes'
import type { AnimatedImage, FramePatch } from './frames'

const FRAME_FLAG = { clears: 1, replaces: 2 }
const HAS_ALPHA = 0x10

export function parseAnimatedWebp(bytes: Uint8Array, file: string): AnimatedImage {
  const riff = new ByteReader(bytes, file).skip(4)
  const reader = riff.section(riff.uint32()).skip(4)
  const animation: AnimatedImage = { width: 0, height: 0, plays: Infinity, patches: [] }
  while (reader.remaining > 0) {
    const [type, length] = [reader.text(4), reader.uint32()]
    const body = reader.section(length)
    reader.skip(Math.min(length % 2, reader.remaining))
    if (type === 'VP8X') [animation.width, animation.height] = [body.skip(4).uint24() + 1, body.uint24() + 1]
    if (type === 'ANIM') animation.plays = body.skip(4).uint16() || Infinity
    if (type === 'ANMF') checkLimit('frames', animation.patches.push(readPatch(body)), file)
  }
  return animation
}

function readPatch(body: ByteReader): FramePatch {
  const [x, y] = [2 * body.uint24(), 2 * body.uint24()]
  const storedSize = body.bytes(6)
  const size = new ByteReader(storedSize, body.file)
  const [durationMs, flags, data] = [body.uint24(), body.uint8(), body.bytes()]
  function toStill(): Uint8Array {
    // A lossy picture keeps its alpha in a chunk of its own, which only an extended header announces.
    const header = hasSignature(data, 'ALPH')
      ? [riffChunk('VP8X', [Uint8Array.of(HAS_ALPHA, 0, 0, 0), storedSize])]
      : []
    return riffChunk('RIFF', [asciiBytes('WEBP'), ...header, data])
  }
  return {
    x,
    y,
    width: size.uint24() + 1,
    height: size.uint24() + 1,
    durationMs,
    blends: !(flags & FRAME_FLAG.replaces),
    disposal: flags & FRAME_FLAG.clears ? 'clear' : 'keep',
    toStill,
  }
}

function riffChunk(type: string, parts: Uint8Array[]): Uint8Array {
  const data = joinBytes(parts)
  return joinBytes([asciiBytes(type), bigEndianBytes(data.length).reverse(), data])
}
