// What the parts of a tile look like, as vectors to compare.

import { range } from 'es-toolkit'
import type { Rect } from '../../base/geometry'
import { visibleBounds, type RgbaImage } from '../../imaging/image'
import type { TileKey } from '../cell'

/** Red, green and blue times alpha, and alpha, from 0 to 1, for each of some samples. */
export type TileSignature = Float32Array

export interface TileLooks {
  key: TileKey
  isBlank: boolean
  /** A patch on the rim for each of a mask's eight parts, the `MIDDLE`, and the four quarters from the north-east. */
  patches: TileSignature[]
  /** The mean colour of the first nine. */
  colors: TileSignature[]
  /** The mean colour of each side's outermost line, clockwise from the top. */
  lines: TileSignature[]
}

export const MIDDLE = 8

/** Every tile is sampled at this size. */
const SIDE = 16

type Patch = [x: number, y: number, width: number, height: number]

// prettier-ignore
const LINES: Patch[] = [[5, 0, 6, 1], [15, 5, 1, 6], [5, 15, 6, 1], [0, 5, 1, 6]]

// prettier-ignore
const PATCHES: Patch[] = [
  [5, 0, 6, 3], [13, 0, 3, 3], [13, 5, 3, 6], [13, 13, 3, 3], [5, 13, 6, 3], [0, 13, 3, 3], [0, 5, 3, 6], [0, 0, 3, 3],
  [6, 6, 4, 4],
  [8, 0, 8, 8], [8, 8, 8, 8], [0, 8, 8, 8], [0, 0, 8, 8],
]

export function looksOf(image: RgbaImage, rect: Rect, key: TileKey): TileLooks {
  const samples = range(SIDE * SIDE).map((index) => sampleOf(image, rect, index % SIDE, Math.floor(index / SIDE)))
  const samplesIn = ([x, y, width, height]: Patch): TileSignature[] =>
    range(y, y + height).flatMap((row) => samples.slice(row * SIDE + x, row * SIDE + x + width))
  const inPatches = PATCHES.map(samplesIn)
  return {
    key,
    isBlank: visibleBounds(image, rect) === null,
    patches: inPatches.map(joined),
    colors: inPatches.slice(0, MIDDLE + 1).map(meanOf),
    lines: LINES.map(samplesIn).map(meanOf),
  }
}

function sampleOf({ data, width }: RgbaImage, rect: Rect, column: number, row: number): TileSignature {
  const [left, top] = [Math.floor((column * rect.width) / SIDE), Math.floor((row * rect.height) / SIDE)]
  const [right, bottom] = [Math.ceil(((column + 1) * rect.width) / SIDE), Math.ceil(((row + 1) * rect.height) / SIDE)]
  const sample = new Float32Array(4)
  const share = 1 / (255 * 255 * (right - left) * (bottom - top))
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const at = ((rect.y + y) * width + rect.x + x) * 4
      const weight = (data[at + 3] ?? 0) * share
      for (let channel = 0; channel < 4; channel++)
        sample[channel] = (sample[channel] ?? 0) + weight * (channel < 3 ? (data[at + channel] ?? 0) : 255)
    }
  }
  return sample
}

function joined(samples: TileSignature[]): TileSignature {
  const look = new Float32Array(samples.length * 4)
  samples.forEach((sample, index) => look.set(sample, index * 4))
  return look
}

export function meanOf(looks: TileSignature[]): TileSignature {
  const mean = new Float32Array(looks[0]?.length ?? 0)
  for (const look of looks)
    for (let at = 0; at < mean.length; at++) mean[at] = (mean[at] ?? 0) + (look[at] ?? 0) / looks.length
  return mean
}

const NOTHING = new Float32Array()

/** The mean squared difference. */
export function distance(one: TileSignature = NOTHING, other: TileSignature = NOTHING): number {
  let sum = 0
  for (let at = 0; at < one.length; at++) {
    const difference = (one[at] ?? 0) - (other[at] ?? 0)
    sum += difference * difference
  }
  return sum / (one.length || 1)
}
