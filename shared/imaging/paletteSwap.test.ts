import { expect, it } from 'vitest'
import { colorsOf, turnHue, withPalette } from './paletteSwap'

const row = (...pixels: number[][]) => ({ width: pixels.length, height: 1, data: Uint8Array.from(pixels.flat()) })
const image = row([255, 0, 0, 255], [0, 0, 255, 128], [0, 0, 255, 255], [255, 0, 0, 0], [1, 2, 3, 0])

it('swaps two colours at once, keeping alpha and leaving clear pixels alone', () => {
  expect(withPalette(image, { '#ff0000': '#0000ff', '#0000ff': '#ff0000' })).toEqual(
    row([0, 0, 255, 255], [255, 0, 0, 128], [255, 0, 0, 255], [255, 0, 0, 0], [1, 2, 3, 0]),
  )
})

it('lists the colours that show, the most used first', () => {
  expect(colorsOf([image])).toEqual(['#0000ff', '#ff0000'])
})

it.each([
  ['#c04020', 0, '#c04020'],
  ['#c04020', 120, '#20c040'],
  ['#2040c0', 240, '#40c020'],
  ['#20c040', 180, '#c020a0'],
  ['#808080', 90, '#808080'],
])('turns %s by %i° to %s', (color, degrees, turned) => {
  expect(turnHue(color, degrees)).toBe(turned)
})
