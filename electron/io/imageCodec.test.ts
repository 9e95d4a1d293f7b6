import { crc32, deflateSync } from 'node:zlib'
import { Transformer } from '@napi-rs/image'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { LIMITS } from '#shared/base/limits'
import { InputError } from '#shared/base/problems'
import { createImage, pixelsOf } from '#shared/imaging/image'
import { dwords, words } from '#testing/formats/aseprite'
import { drawn } from '#testing/images'
import { decodeImage, encodePng } from './imageCodec'

const bigEndian = (...values: number[]) => values.flatMap((value) => dwords(value).reverse())
const ascii = (text: string) => [...Buffer.from(text, 'latin1')]
const decode = (bytes: Iterable<number>) => decodeImage(Uint8Array.from(bytes), '/art/a')

function pngChunk(type: string, data: Iterable<number>) {
  const body = [...ascii(type), ...data]
  return [...bigEndian(body.length - 4), ...body, ...bigEndian(crc32(Uint8Array.from(body)))]
}

/** `rows` holds the filter bytes too. */
function rawPng(
  depth: number,
  type: number,
  rows: number[],
  extra: number[] = [],
  { width = 2, height = 1, interlace = 0 } = {},
) {
  const header = pngChunk('IHDR', [...bigEndian(width, height), depth, type, 0, 0, interlace])
  const pixels = pngChunk('IDAT', deflateSync(Uint8Array.from(rows)))
  return [...ascii('\x89PNG\r\n\x1a\n'), ...header, ...extra, ...pixels, ...pngChunk('IEND', [])]
}

function bmp(height: number, bits: number, pixels: number[]) {
  const header = [...dwords(54 + pixels.length, 0, 54, 40, 1, height), ...words(1, bits), ...dwords(0, 0, 0, 0, 0, 0)]
  return [...ascii('BM'), ...header, ...pixels]
}

const encoder = (...rows: string[]) => Transformer.fromRgbaPixels(drawn(...rows).data, rows[0].length, rows.length)
const wide = (...samples: number[]) => [0, ...samples.flatMap((sample) => [sample, sample])]
const palette = [...pngChunk('PLTE', [200, 100, 50, 0, 0, 255]), ...pngChunk('tRNS', [77])]

describe('decoding a still image', () => {
  it.each([
    ['1-bit grey', rawPng(1, 0, [0, 0x40]), ['kw']],
    ['2-bit grey', rawPng(2, 0, [0, 0x30]), ['kw']],
    ['4-bit grey with a colour key', rawPng(4, 0, [0, 0x0f], pngChunk('tRNS', [0, 0])), ['.w']],
    ['16-bit grey', rawPng(16, 0, [0, 0, 0x70, 0xff, 0xa0]), ['kw']],
    ['grey with alpha', rawPng(8, 4, [0, 0, 0, 255, 255]), ['.w']],
    ['16-bit grey with alpha', rawPng(16, 4, wide(0, 0, 255, 255)), ['.w']],
    ['a 1-bit palette', rawPng(1, 3, [0, 0x40], palette), ['hb']],
    ['a 4-bit palette', rawPng(4, 3, [0, 0x01], palette), ['hb']],
    ['RGB with a colour key', rawPng(8, 2, [0, 0, 0, 0, 255, 0, 0], pngChunk('tRNS', words(0, 0, 0))), ['.r']],
    ['16-bit RGB', rawPng(16, 2, wide(255, 0, 0, 0, 0, 255)), ['rb']],
    ['16-bit RGBA', rawPng(16, 6, wide(200, 100, 50, 77, 0, 0, 255, 255)), ['hb']],
    ['an interlaced PNG', rawPng(8, 3, [0, 0, 0, 1, 0, 1, 1], palette, { height: 2, interlace: 1 }), ['hb', 'bb']],
    ['a 24-bit BMP', bmp(2, 24, [255, 0, 0, 0, 0, 0, 255, 0]), ['r', 'b']],
    ['a 32-bit BMP with alpha', bmp(2, 32, [255, 0, 0, 255, 50, 100, 200, 77]), ['h', 'b']],
    ['a top-down one', bmp(-2, 32, [255, 0, 0, 255, 50, 100, 200, 77]), ['b', 'h']],
    ['one whose fourth byte is unused', bmp(2, 32, [255, 0, 0, 0, 0, 0, 255, 0]), ['r', 'b']],
    ['a BMP with masks', encoder('hb').bmpSync(), ['hb']],
    ['a lossless WebP', encoder('hb').webpLosslessSync(), ['hb']],
    ['a lossy WebP', encoder('ww').webpSync(100), ['ww']],
    ['a JPEG', encoder('ww').jpegSync(100), ['ww']],
  ])('reads %s, but no part of it', async (_, bytes, rows) => {
    expect(await decode(bytes)).toEqual(drawn(...rows))
    for (let length = 0; length < bytes.length - 1; length++) {
      await expect(decode(bytes.slice(0, length))).rejects.toThrow(InputError)
    }
  })

  it('turns a JPEG as its Exif data says', async () => {
    const exif = [...ascii('Exif\0\0II*\0'), ...dwords(8), ...words(1, 0x112, 3), ...dwords(1, 6, 0)]
    const jpeg = encoder('kkkkkkkkwwwwwwww', 'kkkkkkkkwwwwwwww').jpegSync(100)
    const { width, height, data } = await decode([
      0xff,
      0xd8,
      0xff,
      0xe1,
      0,
      exif.length + 2,
      ...exif,
      ...jpeg.subarray(2),
    ])
    expect([width, height, data[32], data[64]]).toEqual([2, 16, 0, 255])
  })

  it('refuses a huge image from its header', async () => {
    await expect(decode(rawPng(8, 6, [0], [], { width: 60_000, height: 60_000 }))).rejects.toThrow('60000×60000')
    await expect(decode(bmp(-(2 ** 30), 32, []))).rejects.toThrow('megapixels')
  })
})

const COLOR_TYPE_AT = 25

it.each([
  { colors: 1, colorType: 3 },
  { colors: 256, colorType: 3 },
  { colors: 257, colorType: 6 },
])('keeps every pixel of $colors colours, of any alpha', async ({ colors, colorType }) => {
  const image = createImage(301, 299)
  const pixels = pixelsOf(image)
  for (const index of pixels.keys()) pixels[index] = Math.imul(((index * 7) >> 1) % colors, 0x9e3779b1)
  const png = await encodePng(image)
  expect(png[COLOR_TYPE_AT]).toBe(colorType)
  const { width, height, data } = await decodeImage(png, '/a.png')
  expect([width, height, Buffer.compare(data, image.data)]).toEqual([301, 299, 0])
})

it('decodes a PNG that the native decoder has no room for', async () => {
  const image = createImage(512, 513)
  const pixels = pixelsOf(image)
  for (const index of pixels.keys()) pixels[index] = Math.imul(index % 1000, 0x9e3779b1)
  const png = await encodePng(image)
  // One past the real limit, such as 11,700², takes seconds and gigabytes.
  vi.spyOn(LIMITS, 'otherImageMebibytes', 'get').mockReturnValue(1)
  vi.spyOn(Transformer.prototype, 'rawPixels').mockRejectedValue(new Error('Memory limit exceeded'))
  onTestFinished(() => void vi.restoreAllMocks())
  const { width, height, data } = await decodeImage(png, '/a.png')
  expect([width, height, Buffer.compare(data, image.data)]).toEqual([512, 513, 0])
})
