import type { Size } from '#shared/base/geometry'
import { checkLimit, LIMITS, MEBIBYTE } from '#shared/base/limits'
import { InputError } from '#shared/base/problems'
import { pngChunk } from '#shared/codecs/animated/apng'
import { decodeRows } from '#shared/codecs/png/decodeRows'
import { openLargePng } from '#shared/codecs/png/largePng'
import { readStillHeader, stillFormatOf, type StillFormat } from '#shared/codecs/stillImage'
import { createImage, refuseHugeImage, type RgbaImage } from '#shared/imaging/image'
import { toIndexed, type IndexedPixels } from '#shared/imaging/palette'
import { refuseStandIn } from '#shared/pipeline/import/refuseUnknown'
import { inflatePieces } from './inflating'
import { nativeCodec } from './nativeCodec'

const PNG_BIT_DEPTH_AT = 24

export async function decodeImage(bytes: Uint8Array, file: string): Promise<RgbaImage> {
  refuseStandIn(bytes, file)
  const format = stillFormatOf(bytes)
  if (!format) throw new InputError(file, 'import.stillUnknown')
  const size = readStillHeader(format, bytes, file)
  refuseHugeImage(size, file)
  if (format !== 'png') checkLimit('otherImageMebibytes', (size.width * size.height * 4) / MEBIBYTE, file)
  try {
    const image = await (format === 'png' ? decodePng(bytes, size) : decodeOther(bytes, format))
    if (format === 'bmp') restoreBmpAlpha(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), image)
    return image
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(file, 'files.badImage')
  }
}

/** Its header says all that is needed, which saves asking the decoder twice for each of thousands of frames. */
async function decodePng(bytes: Uint8Array, size: Size): Promise<RgbaImage> {
  const large = openLargePng((at, length) => bytes.subarray(at, at + length))
  if (large) return decodeRows(large.format, inflatePieces(large.compressed))
  // The native decoder refuses to make room for more.
  const decoderBytes = LIMITS.otherImageMebibytes * MEBIBYTE
  if (size.width * size.height * mostBytesAPixel(bytes) >= decoderBytes) return decodeLargePng(bytes)
  return toRgba(await new (nativeCodec().Transformer)(bytes).rawPixels(), size, bytes[PNG_BIT_DEPTH_AT] === 16)
}

/** A palette or a transparent colour makes four channels of fewer. */
function mostBytesAPixel(png: Uint8Array): number {
  return png[PNG_BIT_DEPTH_AT] === 16 ? 8 : 4
}

/** Several times slower than the native decoder, but without its limit. */
async function decodeLargePng(bytes: Uint8Array): Promise<RgbaImage> {
  const { PNG } = await import('pngjs')
  const { data, width, height } = PNG.sync.read(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
  return toRgba(data, { width, height }, false)
}

async function decodeOther(bytes: Uint8Array, format: StillFormat): Promise<RgbaImage> {
  // Reading the metadata decodes the image, and the transformer keeps it for `rawPixels`.
  const decoder = new (nativeCodec().Transformer)(bytes)
  const { width, height, orientation = 1 } = await decoder.metadata(format === 'jpeg')
  // Paint programs show a JPEG turned as its Exif data says. From 5 up, that puts it on its side.
  if (orientation > 1) decoder.rotate()
  const isOnItsSide = orientation >= 5 && orientation <= 8
  return toRgba(await decoder.rawPixels(), isOnItsSide ? { width: height, height: width } : { width, height }, false)
}

/**
 * In a 32-bit BMP without masks the fourth byte is officially unused, and the decoder drops it. Paint programs keep
 * alpha there; those that do not leave it zero throughout.
 */
function restoreBmpAlpha(bmp: Buffer, { data, width, height }: RgbaImage): void {
  const isPlain32Bit = bmp.readUInt32LE(14) >= 40 && bmp.readUInt16LE(28) === 32 && bmp.readUInt32LE(30) === 0
  if (!isPlain32Bit) return
  const stored = bmp.subarray(bmp.readUInt32LE(10)).subarray(0, data.length)
  if (!stored.some((byte, index) => index % 4 === 3 && byte > 0)) return
  const isTopDown = bmp.readInt32LE(22) < 0
  for (let y = 0; y < height; y++) {
    const storedRow = isTopDown ? y : height - 1 - y
    for (let x = 0; x < width; x++) data[(y * width + x) * 4 + 3] = stored[(storedRow * width + x) * 4 + 3] ?? 255
  }
}

/** The decoder gives grey, grey and alpha, RGB or RGBA, in 8 or 16 bits. */
function toRgba(raw: Buffer, { width, height }: Size, wide: boolean): RgbaImage {
  const channels = raw.length / (width * height * (wide ? 2 : 1))
  if (channels === 4 && !wide && raw.buffer instanceof ArrayBuffer && raw.byteOffset % 4 === 0) {
    return { width, height, data: new Uint8Array(raw.buffer, raw.byteOffset, raw.length) }
  }
  const image = createImage(width, height)
  const sample = (index: number): number => (wide ? Math.round(raw.readUInt16LE(index * 2) / 257) : (raw[index] ?? 0))
  const colorStep = channels < 3 ? 0 : 1
  for (let from = 0, to = 0; to < image.data.length; from += channels, to += 4) {
    image.data[to] = sample(from)
    image.data[to + 1] = sample(from + colorStep)
    image.data[to + 2] = sample(from + 2 * colorStep)
    image.data[to + 3] = channels % 2 === 0 ? sample(from + channels - 1) : 255
  }
  return image
}

/** Below this, a palette saves next to nothing. */
const LEAST_INDEXED_PIXELS = 256 * 256
const HEADER = { dataAt: 16, colorTypeAt: 25, dataEnd: 29, end: 33 }
const INDEXED_COLOR_TYPE = 3

/** Lossless. Large pixel art gets a palette, which makes it a quarter smaller in half the time. */
export async function encodePng(image: RgbaImage, comment?: string): Promise<Uint8Array> {
  const { data, width, height } = image
  const indexed = width * height >= LEAST_INDEXED_PIXELS && toIndexed(image)
  const png = await (indexed
    ? encodeIndexed(indexed, image)
    : nativeCodec().Transformer.fromRgbaPixels(data.slice(), width, height).png())
  if (comment === undefined) return png
  const text = pngChunk('tEXt', Buffer.from(`Comment\0${comment}`, 'latin1'))
  return Buffer.concat([png.subarray(0, HEADER.end), text, png.subarray(HEADER.end)])
}

/**
 * The encoder writes no palettes, but a grey image's data is laid out like an indexed one's, so it is relabelled.
 * fast-png writes them, but takes over twice as long and blocks the thread.
 * Node's own zlib would not do: its bytes differ from one build to the next, and exports must not.
 */
async function encodeIndexed({ colors, indexes }: IndexedPixels, { width, height }: Size): Promise<Uint8Array> {
  const greyMap = Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), indexes])
  const png = await new (nativeCodec().Transformer)(greyMap).png()
  png[HEADER.colorTypeAt] = INDEXED_COLOR_TYPE
  const channels = (...shifts: number[]): Uint8Array =>
    Uint8Array.from(colors.flatMap((color) => shifts.map((shift) => color >>> shift)))
  return Buffer.concat([
    png.subarray(0, 8),
    pngChunk('IHDR', png.subarray(HEADER.dataAt, HEADER.dataEnd)),
    pngChunk('PLTE', channels(0, 8, 16)),
    pngChunk('tRNS', channels(24)),
    png.subarray(HEADER.end),
  ])
}
