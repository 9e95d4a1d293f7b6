// The tiles that rules draw. A mask says which of a cell's eight neighbours are solid too.

import { minBy } from 'es-toolkit'
import { EAST, NORTH, SOUTH, WEST, type Mask } from '#shared/map/layouts/layout'
import { TILE } from '../brushes'
import { Drawing } from '../Drawing'
import { chanceAt, dither, INK, ROCK, SKY, STONE, toneOf, WATER } from './paint'

const LAST = TILE - 1
const tile = (): Drawing => new Drawing(TILE, TILE)

/** How far a point of a tile is from the open air. Outer corners are rounded. */
function depthIn(mask: Mask, x: number, y: number): number {
  const unless = (neighbour: Mask, distance: number): number => (mask & neighbour ? Infinity : distance)
  const [top, right, bottom, left] = [y, LAST - x, LAST - y, x]
  const down = Math.min(unless(NORTH, top), unless(SOUTH, bottom))
  const aside = Math.min(unless(WEST, left), unless(EAST, right))
  if (down < 4 && aside < 4) return 4.4 - Math.hypot(4 - down, 4 - aside)
  const corners = [
    unless(NORTH << 1, Math.hypot(top, right)),
    unless(EAST << 1, Math.hypot(bottom, right)),
    unless(SOUTH << 1, Math.hypot(bottom, left)),
    unless(WEST << 1, Math.hypot(top, left)),
  ]
  return Math.min(down, aside, ...corners)
}

const BOULDERS = [
  [3, 3],
  [11, 4],
  [7, 9],
  [15, 10],
  [3, 14],
  [11, 13],
] as const
const EVERY_BOULDER = [-TILE, 0, TILE].flatMap((dx) =>
  [-TILE, 0, TILE].flatMap((dy) => BOULDERS.map(([x, y]) => ({ x: x + dx, y: y + dy }))),
)

/** Boulders, which fade into the dark the deeper they lie. */
export function rock(mask: Mask): Drawing {
  return tile().shade((x, y) => {
    const depth = depthIn(mask, x, y)
    if (depth < 1) return depth < 0 ? undefined : ROCK[0]
    const distanceTo = (boulder: { x: number; y: number }): number => Math.hypot(x - boulder.x, 1.15 * (y - boulder.y))
    const nearest = minBy(EVERY_BOULDER, distanceTo) ?? { x, y }
    const isCrack = EVERY_BOULDER.some((other) => other !== nearest && distanceTo(other) - distanceTo(nearest) < 1)
    const buried = depthIn(mask, nearest.x, nearest.y)
    if (buried > 12) return ROCK[1]
    if (isCrack) return ROCK[depth < 6 ? 2 : 1]
    const slope = y - nearest.y - 0.5 * (x - nearest.x)
    return toneOf(ROCK, (buried > 7 ? 3 : 4) + (slope < -2 ? 1 : slope > 1 ? -1 : 0) - (depth > 9 ? 0.5 : 0))
  })
}

const BURIED = { k: ROCK[2], d: ROCK[3], e: ROCK[0] }
/** What now and then lies deep in the rock. */
export const FINDS = [
  ['.kkd.', 'kkkkk', '.eee.', '.....', '.....', '......kk', '......ee'],
  ['......kk', '.....kkkk', '......ee', '', 'kk', 'ee'],
  ['..kkkk.', '.k....k', 'k..kk.k', 'k.k...k', 'k..kkk.', '.k.....', '..kkd..'],
].map((rows) => rock(0xff).letters(4, 4, BURIED, rows))

/** Every other course of bricks is moved by half a brick. */
const alongCourse = (x: number, y: number): number => (x + (y & 4)) % TILE
const isMortar = (x: number, y: number): boolean => y % 4 === 3 || alongCourse(x, y) % 8 === 7

function brickLevel(x: number, y: number): number {
  const isLit = y % 4 === 0 && alongCourse(x, y) % 8 > 2
  const isWeathered = chanceAt(7, alongCourse(x, y) >> 3, y >> 2) < 0.3
  return 3 + Number(isLit) - Number(isWeathered)
}

/** Only its sides count. */
export function brick(mask: Mask): Drawing {
  const drawing = tile().shade((x, y) => toneOf(STONE, isMortar(x, y) ? 1 : brickLevel(x, y)))
  if (!(mask & WEST)) drawing.rect(0, 0, 1, TILE, INK.e).shade((x, y) => (x === 1 && y % 4 < 3 ? ROCK[5] : undefined))
  if (!(mask & EAST)) drawing.rect(LAST, 0, 1, TILE, INK.e)
  if (!(mask & SOUTH)) drawing.rect(0, LAST, TILE, 1, INK.e)
  const coping = ['llllllllllllllll', 'sssssssmsssssssm', 'sssssssmsssssssm', 'kkkkkkkkkkkkkkkk']
  return mask & NORTH ? drawing : drawing.letters(0, 0, INK, coping)
}

export const BACK_WALL = tile().shade((x, y) => (isMortar(x, y) ? STONE[0] : 0x252643))

/** The top of the water, at one of four moments. */
export function waves(moment: number): Drawing {
  return tile().shade((x, y) => {
    const depth = y - Math.round(5 + 0.9 * Math.sin(((x + 4 * moment) * 2 * Math.PI) / TILE))
    if (depth < 2) return depth < 0 ? undefined : WATER[4 - depth]
    if (y === 10 && (x + 2 * (moment % 2)) % TILE > 10) return SKY[6]
    if (y === 13 && (x + TILE - 2 * (moment % 2)) % TILE < 5) return WATER[3]
    return WATER[2]
  })
}

export const SHALLOWS = tile().shade((x, y) =>
  y === 6 && x > 5 && x < 10 ? WATER[2] : toneOf(WATER, 2.2 - y / 11 + dither(x, y)),
)
export const DEPTHS = tile().rect(0, 0, TILE, TILE, WATER[0])

const TURF = [
  'LLLLLLLLLLLLLLLL',
  'gLLggLgggLLLggLg',
  'gggggggGgggggggg',
  'GgGGggGGGGggGGgG',
  'DGGDGGGDDGGGDDGD',
  'eDDeDGDeeDGDeeDe',
  '.ee.eDe..eDe..e.',
  '.....e....e.....',
]
export const TURF_MIDDLE = tile().letters(0, 0, INK, TURF)
export const TURF_END = tile().letters(
  0,
  0,
  INK,
  ['..', '.L', 'Lg', 'gg', 'gG', 'GG', 'GD', 'De', 'e.'].map((end, row) => end + (TURF[row] ?? '').slice(2)),
)

const BOARD = ['hhhhhhhthhhhhhht', 'ttttuttuttuttttu', 'uuuuuuuvuuuuuuuv', 'eeeeeeeeeeeeeeee']
const RUNG = ['.ehue......ehue.', '.ehthhhhhhhhtue.', '.ehuuuuuuuuuuue.', '.ehue......ehue.']
const SPIKE = ['..w..', '..w..', '.lws.', '.lls.', '.lsm.', 'llsmd', 'lsmmd', 'smmdd']

export const PLANK = tile().letters(0, 0, INK, BOARD)
export const LADDER = tile().letters(0, 0, INK, [...RUNG, ...RUNG, ...RUNG, ...RUNG])
export const LADDER_TOP = tile().letters(0, 0, INK, [...BOARD, ...RUNG, ...RUNG, ...RUNG])
export const SPIKES = tile()
  .letters(
    1,
    8,
    INK,
    SPIKE.map((row) => `${row}...${row}`),
  )
  .outline()
