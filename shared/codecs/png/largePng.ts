// The native decoder holds an image three times over, which for a large sheet is most of a gigabyte. So a large PNG is
// taken apart here, inflated a piece at a time by whoever wants it, and put together by `decodeRows`.

import { areaOf, type Size } from '../../base/geometry'
import { LIMITS, MEBIBYTE } from '../../base/limits'
import { hasSignature } from '../binary/byteReader'
import { joinBytes } from '../binary/joinBytes'

/** Reads from a file or from memory. It gives less at the end. */
export type ReadAt = (at: number, length: number) => Uint8Array

/** Plain data, since it crosses processes. */
export interface PngFormat extends Size {
  colors: 'rgb' | 'rgba' | 'indexed'
  /** The bits of a channel or an index. */
  depth: number
  /** The bytes of these chunks. */
  palette: number[]
  transparency: number[]
}

export interface LargePng {
  format: PngFormat
  /** Its zlib stream. */
  compressed: Iterable<Uint8Array>
}

interface Chunk {
  type: string
  at: number
  length: number
}

const LARGE_IMAGE_PIXELS = 4096 * 4096
const PIECE_BYTES = MEBIBYTE / 4
const PALETTE_BYTES = 3 * 256
const HEADER = { widthAt: 16, heightAt: 20, depthAt: 24, colorTypeAt: 25, methodsAt: 26, end: 29 }
const COLOR_TYPES: Record<number, PngFormat['colors']> = { 2: 'rgb', 3: 'indexed', 6: 'rgba' }
const DEPTHS = { rgb: [8], rgba: [8], indexed: [1, 2, 4, 8] }

/** Undefined for what is left to the native decoder: a PNG that is small, grey, 16-bit, interlaced, animated or cut short. */
export function openLargePng(read: ReadAt, leastPixels = LARGE_IMAGE_PIXELS): LargePng | undefined {
  const start = read(0, HEADER.end)
  if (start.length < HEADER.end || !hasSignature(start, '\x89PNG\r\n\x1a\n\0\0\0\rIHDR')) return undefined
  const header = viewOf(start)
  const size = { width: header.getUint32(HEADER.widthAt), height: header.getUint32(HEADER.heightAt) }
  if (areaOf(size) < leastPixels || areaOf(size) > LIMITS.imagePixels) return undefined
  const [depth, colors] = [header.getUint8(HEADER.depthAt), COLOR_TYPES[header.getUint8(HEADER.colorTypeAt)]]
  if (!colors || !DEPTHS[colors].includes(depth) || start.subarray(HEADER.methodsAt).some(Boolean)) return undefined

  const chunks = new Map<string, Chunk>()
  for (const chunk of chunksOf(read)) chunks.set(chunk.type, chunk)
  if (!chunks.has('IEND') || chunks.has('acTL') || (colors === 'indexed' && !chunks.has('PLTE'))) return undefined
  const bytesOf = (chunk?: Chunk): number[] => (chunk ? [...read(chunk.at, Math.min(chunk.length, PALETTE_BYTES))] : [])
  const [palette, transparency] = [bytesOf(chunks.get('PLTE')), bytesOf(chunks.get('tRNS'))]
  return { format: { ...size, colors, depth, palette, transparency }, compressed: compressedPieces(read) }
}

function* chunksOf(read: ReadAt): Iterable<Chunk> {
  for (let at = 8, head = read(at, 12); head.length === 12; head = read(at, 12)) {
    const chunk = { type: String.fromCharCode(...head.subarray(4, 8)), at: at + 8, length: viewOf(head).getUint32(0) }
    yield chunk
    if (chunk.type === 'IEND') return
    at += 12 + chunk.length
  }
}

/** Of about one size, since a writer may make a single chunk or thousands, and each piece is a trip to another thread. */
function* compressedPieces(read: ReadAt): Iterable<Uint8Array> {
  const parts: Uint8Array[] = []
  let bytes = 0
  for (const { type, at, length } of chunksOf(read)) {
    for (let done = 0; type === 'IDAT' && done < length; done += PIECE_BYTES) {
      const part = read(at + done, Math.min(PIECE_BYTES, length - done))
      parts.push(part)
      if ((bytes += part.length) < PIECE_BYTES) continue
      yield parts.length === 1 ? part : joinBytes(parts)
      parts.length = bytes = 0
    }
  }
  if (bytes > 0) yield joinBytes(parts)
}

function viewOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length)
}
