import { expect, it } from 'vitest'
import { createImage, pixelsOf } from '#shared/imaging/image'
import { encodePng } from './encodePng'
import { decodeImage } from './imageCodec'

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
