// Each is as large as a room, and its right edge goes on into its left.

import { range } from 'es-toolkit'
import { Drawing, type Rgb } from '../Drawing'
import { chanceAt, dither, GOLD, SKY, STONE, toneOf } from './paint'

export const ROOM = { width: 512, height: 240 }
const HORIZON = 150
const SUN = { x: 192, y: 114 }

const backdrop = (): Drawing => new Drawing(ROOM.width, ROOM.height)
/** The shortest way across from `from` to `x`, which may be over the edge. */
const across = (x: number, from: number): number => ((x - from + ROOM.width * 1.5) % ROOM.width) - ROOM.width / 2

/** From -1 to 1, in straight pieces of `step` pixels. */
function ridge(seed: number, x: number, step: number): number {
  const at = (index: number): number => 2 * chanceAt(seed, index % (ROOM.width / step)) - 1
  const [index, share] = [Math.floor(x / step), (x % step) / step]
  return at(index) * (1 - share) + at(index + 1) * share
}

const CLOUDS = [
  [60, 62, 52],
  [190, 88, 44],
  [300, 58, 40],
  [345, 100, 56],
  [455, 78, 48],
  [95, 108, 36],
] as const

function cloudAt(x: number, y: number): boolean {
  return CLOUDS.some(([middle, base, reach]) => {
    const fullness = 1 - Math.abs(across(x, middle)) / reach
    const puffs = Math.abs(Math.sin(x / 5)) * 3 + Math.abs(Math.sin(x / 13)) * 6
    return fullness > 0 && y <= base + Math.min(fullness * 4, 1) && y >= base - fullness * (4 + puffs)
  })
}

function sky(): Drawing {
  return backdrop().shade((x, y) => {
    const level = (y / HORIZON) ** 1.25 * SKY.length
    if (cloudAt(x, y)) return toneOf(SKY, level + (cloudAt(x, y + 2) ? 1 : 2))
    if (y < 75 && chanceAt(1, x, y) < 0.002) return chanceAt(2, x, y) < 0.4 ? GOLD[3] : STONE[4]
    return toneOf(SKY, level + dither(x, y))
  })
}

function sun(): Drawing {
  return backdrop().shade((x, y) => {
    const distance = Math.hypot(x - SUN.x, y - SUN.y)
    if (distance < 25) return distance < 23 ? 0xfff3c9 : 0xffdf9e
    return distance < 29 && (x + y) % 2 === 0 ? SKY[7] : undefined
  })
}

type Peak = readonly [x: number, y: number]
const FAR_PEAKS: Peak[] = [
  [20, 104],
  [92, 86],
  [145, 120],
  [205, 140],
  [310, 108],
  [395, 92],
  [462, 114],
]
const NEAR_PEAKS: Peak[] = [
  [50, 128],
  [135, 134],
  [205, 150],
  [295, 144],
  [365, 130],
  [440, 138],
  [500, 140],
]

/** Each peak is lit on the side that faces the sun. */
function mountains(peaks: Peak[], [shadow, lit, mist]: [Rgb, Rgb, Rgb], mistY: number) {
  return (x: number, y: number): Rgb | undefined => {
    const rough = 3 * ridge(mistY, x, 8) + ridge(3, x, 4)
    const peak = peaks.findLast(([peakX, top]) => y >= top + 0.62 * Math.abs(across(x, peakX)) + rough)
    if (!peak) return undefined
    if (y / 12 + dither(x, y) > mistY / 12) return mist
    const side = across(x, peak[0]) + Math.min(y - peak[1], 12) * 0.6 * ridge(peak[0], y, 8)
    return side > 0 === peak[0] < SUN.x ? lit : shadow
  }
}

function hills(): Drawing {
  return backdrop()
    .shade(mountains(FAR_PEAKS, [0x9a4c85, 0xc9667f, 0xb85a81], 146))
    .shade(mountains(NEAR_PEAKS, [0x6b3b7e, 0x874584, 0x7a4081], 166))
}

/** A row of firs on a bank, which sinks in the middle to show the sunset. */
function firs(seed: number, baseY: number, color: Rgb) {
  const bank = (x: number): number => baseY - 9 * Math.cos((2 * Math.PI * x) / ROOM.width)
  const trees = range(0, ROOM.width, 8)
    .filter((x) => chanceAt(seed, x) < 0.7)
    .map((x) => ({
      x: x + Math.floor(6 * chanceAt(seed, x, 1)),
      top: Math.round(bank(x) - 12 - 20 * chanceAt(seed, x, 2)),
    }))
  return (x: number, y: number): Rgb | undefined => {
    const isTree = trees.some(
      ({ x: trunk, top }) => y >= top && Math.abs(across(x, trunk)) <= (y - top) * 0.2 + ((y - top) % 5) * 0.5,
    )
    return isTree || y > bank(x) ? color : undefined
  }
}

function woods(): Drawing {
  return backdrop()
    .shade(firs(4, 174, 0x4f3375))
    .shade(firs(5, 192, 0x352a61))
}

/** Two arcades, one behind the other. */
function vault(): Drawing {
  /** How far a point is into the masonry round a row of arches. Negative in an opening. */
  const masonry = (x: number, y: number, span: number, radius: number, springY: number): number =>
    Math.hypot((x % span) - span / 2 + 0.5, Math.min(y - springY, 0)) - radius
  return backdrop().shade((x, y) => {
    const near = masonry(x, y, 128, 46, 104)
    const isJoint = y % 8 === 0 || (x + (y & 8)) % 16 === 0
    if (near >= 0 && near < 6) return near < 1.5 ? 0x33467a : y % 8 === 0 ? 0x1e2346 : 0x28325e
    if (near >= 0) return isJoint ? 0x1b1e3d : chanceAt(6, (x + (y & 8)) >> 4, y >> 3) < 0.25 ? 0x242a52 : 0x20254a
    const glow = y / 52 + dither(x, y) - (masonry(x + 21, y, 42.67, 14, 118) >= 0 ? 1.6 : 0)
    return toneOf([0x161a36, 0x19254a, 0x1c365c, 0x204c6e, 0x28687f], glow)
  })
}

/** `parallax` is how far each moves for a step of the ground. */
export const BACKDROPS = {
  sky: { draw: sky, parallax: 0.1 },
  sun: { draw: sun, parallax: 0.1 },
  hills: { draw: hills, parallax: 0.3 },
  woods: { draw: woods, parallax: 0.6 },
  vault: { draw: vault, parallax: 0.5 },
}
