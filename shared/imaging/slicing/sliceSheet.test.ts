import { expect, it } from 'vitest'
import { drawn } from '#testing/images'
import { tiles, walker } from '#testing/sheets/art'
import { gridOf, inRows, onColor, onGrid, painted } from '#testing/sheets/layOut'
import { Cancelled } from '../../base/problems'
import { t } from '../../messages/translate'
import { createImage, crop } from '../image'
import { leavesInkOut, sliceSheet } from './sliceSheet'
import { sliceByGrid, type ImportOptions } from './slicing'

const both = (value: number) => ({ x: value, y: value })
const square = (side: number) => ({ width: side, height: side })
const spaced = onGrid(inRows(tiles(16, 12), 4), { margin: 1, spacing: 2 })
const strip = onGrid([walker(32, 32, 4)])

it.each<ImportOptions>([{ cell: square(16) }, { margin: both(1) }, { spacing: both(2) }, { colorKey: null }])(
  'detects the rest when told %j',
  (options) => expect(sliceSheet(spaced.image, 'a.png', options).grid).toEqual(spaced.grid),
)

it('obeys a cell size that the pixels and the name speak against', () => {
  expect(sliceSheet(strip.image, 'a (32x32).png', { cell: square(16) }).grid).toEqual(gridOf(16, 16))
  expect(sliceSheet(strip.image, 'a.png', { cell: { width: 64, height: 32 } }).frames).toHaveLength(2)
  expect(sliceSheet(strip.image, 'a.png', { cell: { width: 128, height: 32 } }).frames).toHaveLength(1)
})

it('reports its progress up to the end, and stops when it is cancelled', () => {
  const shares: number[] = []
  sliceSheet(strip.image, 'a.png', {}, (done, total) => shares.push(done / total))
  expect(shares).toEqual([0.2, 0.4, 0.6, 0.8, 1])
  const cancel = () => {
    throw new Cancelled()
  }
  expect(() => sliceSheet(strip.image, 'a.png', {}, cancel)).toThrow(Cancelled)
})

it('obeys a whole grid, even through the art', () => {
  const options = { cell: square(10), margin: both(3), spacing: both(1) }
  expect(sliceSheet(spaced.image, 'a.png', options).grid).toEqual(gridOf(10, 10, 3, 1))
})

it('obeys a colour key, and the word that there is none', () => {
  const { image } = onColor(onGrid(inRows(walker(32, 32, 5), 3)), '#ff00ff')
  expect(sliceSheet(image, 'a.png', { cell: square(32) }).frames).toHaveLength(5)
  expect(sliceSheet(image, 'a.png', { cell: square(32), colorKey: null }).frames).toHaveLength(6)
  expect(sliceSheet(drawn('rg'), 'a.png', { cell: square(1), colorKey: '#FF0000' }).frames).toEqual([
    { x: 1, y: 0, ...square(1) },
  ])
})

it.each([
  [createImage(8, 8), {}, t('slicing.blank')],
  [drawn('rr'), { colorKey: '#ff0000' }, t('slicing.blank')],
  [drawn('r..'), { cell: square(1), margin: { x: 1, y: 0 } }, t('slicing.emptyCells')],
  [strip.image, { cell: square(0) }, t('slicing.badGrid')],
  [strip.image, { spacing: both(0.5) }, t('slicing.badGrid')],
  [strip.image, { cell: square(33) }, 'No 33×33 cell fits in this 128×32 image'],
  [strip.image, { margin: both(32) }, 'at a margin of 32,32'],
  [painted(300, 300, () => 0xff0000ff), { cell: square(1) }, '90000 cells'],
])('says why it cannot slice (%#)', (image, options, message) => {
  expect(() => sliceSheet(image, 'a.png', options)).toThrow(message)
})

it('slices by a given grid, leaving out the empty cells', () => {
  const { frames } = sliceByGrid(drawn('r.m', '.hb'), gridOf(1, 1), '#ff00ff')
  expect(frames.map(({ x, y }) => `${x},${y}`)).toEqual(['0,0', '1,1', '2,1'])
})

it('keeps a last column and row that are a little short, as whole cells with all their art', () => {
  const image = painted(126, 127, () => 0xff0000ff)
  const slicing = sliceByGrid(image, gridOf(64, 64))
  expect(slicing.frames).toEqual([0, 64].flatMap((y) => [0, 64].map((x) => ({ x, y, ...square(64) }))))
  expect(leavesInkOut(image, slicing)).toBe(false)
})

it('makes no frame of a short cell that is empty, or of much less than a cell', () => {
  const left = crop(
    painted(64, 64, () => 0xff0000ff),
    { x: 0, y: 0, width: 126, height: 64 },
  )
  expect(sliceByGrid(left, gridOf(64, 64)).frames).toHaveLength(1)
  expect(
    sliceByGrid(
      painted(120, 64, () => 0xff0000ff),
      gridOf(64, 64),
    ).frames,
  ).toHaveLength(1)
})
