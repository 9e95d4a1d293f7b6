import { attempt } from 'es-toolkit'
import type { Size } from '../base/geometry'
import { refuseHugeImage } from '../imaging/image'
import { parseApng } from './animated/apng'
import type { AnimatedImage } from './animated/frames'
import { parseAnimatedWebp } from './animated/webp'
import { ByteReader, hasSignature } from './binary/byteReader'

export type StillFormat = 'png' | 'bmp' | 'webp' | 'jpeg'

interface StillHeader extends Size {
  /** An APNG or an animated WebP. */
  animated?: boolean
}

export function stillFormatOf(bytes: Uint8Array): StillFormat | undefined {
  if (hasSignature(bytes, '\x89PNG')) return 'png'
  if (hasSignature(bytes, '\xff\xd8\xff')) return 'jpeg'
  if (hasSignature(bytes, 'RIFF') && hasSignature(bytes, 'WEBP', 8)) return 'webp'
  return hasSignature(bytes, 'BM') && hasSignature(bytes, '\0\0\0', 15) ? 'bmp' : undefined
}

/**
 * Reads the size without decoding. Unlike the libraries for this, it refuses a file that stops early, of which the
 * decoder may give half a picture.
 */
export function readStillHeader(format: StillFormat, bytes: Uint8Array, file: string): StillHeader {
  return HEADER_READERS[format](new ByteReader(bytes, file))
}

/** Whether it is a PNG or a WebP that holds an animation. A damaged one is left to the decoder to refuse. */
export function isAnimatedStill(bytes: Uint8Array): boolean {
  const format = stillFormatOf(bytes)
  if (format !== 'png' && format !== 'webp') return false
  const [, header] = attempt(() => readStillHeader(format, bytes, ''))
  return header?.animated === true
}

export function parseAnimatedStill(bytes: Uint8Array, file: string): AnimatedImage {
  return (stillFormatOf(bytes) === 'png' ? parseApng : parseAnimatedWebp)(bytes, file)
}

const HEADER_READERS = { png: readPng, bmp: readBmp, webp: readWebp, jpeg: readJpeg }

const PNG_ANIMATION_CHUNK = 0x6163544c // acTL
const PNG_FRAME_CHUNK = 0x6663544c // fcTL
const PNG_DATA_CHUNK = 0x49444154 // IDAT
const PNG_END_CHUNK = 0x49454e44 // IEND

function readPng(reader: ByteReader): StillHeader {
  const header = { width: reader.skip(16).bigEndian32(), height: reader.bigEndian32(), animated: false }
  reader.skip(9)
  for (let frames = 0, hasFallback = false; ;) {
    const length = reader.bigEndian32()
    const type = reader.bigEndian32()
    const chunk = reader.section(length + 4)
    if (type === PNG_ANIMATION_CHUNK) frames = chunk.bigEndian32()
    if (type === PNG_DATA_CHUNK) hasFallback = true
    // A single frame is a plain image, unless that image is only its fallback.
    if (type === PNG_FRAME_CHUNK) header.animated = frames > (hasFallback ? 0 : 1)
    if (type === PNG_END_CHUNK) return header
  }
}

const UNCOMPRESSED_BMP = new Set([0, 3])

function readBmp(reader: ByteReader): StillHeader {
  const length = reader.remaining
  const pixelsStart = reader.skip(10).uint32()
  const isOs2 = reader.uint32() === 12
  if (isOs2) return { width: reader.uint16(), height: reader.uint16() }
  const size = { width: reader.uint32(), height: Math.abs(reader.int32()) }
  refuseHugeImage(size, reader.file)
  const [bits, compression] = [reader.skip(2).uint16(), reader.uint32()]
  const pixelBytes = (size.width * size.height * bits) / 8
  if (UNCOMPRESSED_BMP.has(compression) && pixelsStart + pixelBytes > length) throw reader.damaged()
  return size
}

function readWebp(riff: ByteReader): StillHeader {
  const reader = riff.section(riff.skip(4).uint32())
  const kind = reader.skip(4).text(4)
  reader.skip(4)
  if (kind === 'VP8X') {
    const animated = (reader.uint32() & 2) !== 0
    return { width: reader.uint24() + 1, height: reader.uint24() + 1, animated }
  }
  if (kind !== 'VP8L') return { width: reader.skip(6).uint16() & 0x3fff, height: reader.uint16() & 0x3fff }
  const packed = reader.skip(1).uint32()
  return { width: (packed & 0x3fff) + 1, height: ((packed >> 14) & 0x3fff) + 1 }
}

const JPEG_END = 0xd9
const JPEG_FRAME_STARTS = new Set([0xc0, 0xc1, 0xc2, 0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf])

function readJpeg(reader: ByteReader): StillHeader {
  let size: Size | undefined
  for (let marker = nextJpegSegment(reader); marker !== JPEG_END; marker = nextJpegSegment(reader)) {
    const segment = reader.section(reader.bigEndian16() - 2)
    if (JPEG_FRAME_STARTS.has(marker)) size ??= { height: segment.skip(1).bigEndian16(), width: segment.bigEndian16() }
  }
  if (!size) throw reader.damaged()
  return size
}

/** Passes over picture data, padding, and the markers from D0 to D8, which have no segment. */
function nextJpegSegment(reader: ByteReader): number {
  for (let previous = 0, byte = reader.uint8(); ; previous = byte, byte = reader.uint8()) {
    if (previous === 0xff && byte >= 0xc0 && byte !== 0xff && (byte < 0xd0 || byte > 0xd8)) return byte
  }
}
