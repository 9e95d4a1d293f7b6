// The orders in which artists and their tools lay tiles out.

import { range } from 'es-toolkit'
import type { TileKey } from '../cell'
import { EAST, MASKS, NORTH, SOUTH, WEST, WHOLE, withCorners, type Layout, type Mask } from './layout'

type Named = Pick<Layout, 'kind' | 'order'>

/** A place that holds no tile of the set. */
const _ = -1

// prettier-ignore
export const GRIDS: (Named & { rows: Mask[][] })[] = [
  { kind: 'block', order: 'webtyler', rows: [
    [28, 124, 112, 85],
    [31, 255, 241,  _],
    [ 7, 199, 193,  _],
  ] },
  { kind: 'block', order: 'webtyler', rows: [
    [28, 124, 112, 16, 85],
    [31, 255, 241,  1,  0],
    [ 7, 199, 193,  4, 64],
  ] },
  { kind: 'block', order: 'wang', rows: [
    [28, 124, 112, 247, 223],
    [31, 255, 241, 253, 127],
    [ 7, 199, 193,   _,   _],
  ] },
  // A block, and a ring around a hole for its inner corners.
  { kind: 'block', rows: [
    [28, 124, 112, 247, 199, 223],
    [31, 255, 241, 241,   _,  31],
    [ 7, 199, 193, 253, 124, 127],
  ] },
  { kind: 'block', rows: [
    [ 28, 124, 112],
    [ 31, 255, 241],
    [  7, 199, 193],
    [247, 199, 223],
    [241,   _,  31],
    [253, 124, 127],
  ] },
  { kind: 'sides', order: 'godot', rows: [
    [16, 28, 124, 112],
    [17, 31, 255, 241],
    [ 1,  7, 199, 193],
    [ 0,  4,  68,  64],
  ] },
  { kind: 'sides', order: 'tilesetter', rows: [
    [28, 124, 112, 16],
    [31, 255, 241, 17],
    [ 7, 199, 193,  1],
    [ 4,  68,  64,  0],
  ] },
  { kind: 'sides', order: 'webtyler', rows: [
    [16, 28, 124, 112, 85],
    [17, 31, 255, 241,  _],
    [ 1,  7, 199, 193,  _],
    [ 0,  4,  68,  64,  _],
  ] },
  { kind: 'dual', order: 'wang', rows: [
    [ 32,  10, 168,  40],
    [136,  42, 170, 162],
    [  2, 130, 138, 160],
    [  0,   8,  34, 128],
  ] },
  { kind: 'dual', rows: [
    [ 8,  40,  32, 162, 138],
    [10, 170, 160, 168,  42],
    [ 2, 130, 128,   _,   _],
  ] },
  { kind: 'blob', order: 'godot', rows: [
    [16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112],
    [17, 21, 85, 81,  29, 127, 253, 113, 31, 119,   _, 245],
    [ 1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241],
    [ 0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193],
  ] },
  { kind: 'blob', order: 'tilesetter', rows: [
    [28, 124, 112, 16, 20, 116,  92,  80,  84, 221,   _],
    [31, 255, 241, 17, 23, 247, 223, 209, 215, 119,   _],
    [ 7, 199, 193,  1, 29, 253, 127, 113, 125,  93, 117],
    [ 4,  68,  64,  0,  5, 197,  71,  65,  69,  87, 213],
    [ _,   _,   _,  _, 21, 245,  95,  81,  85,   _,   _],
  ] },
  { kind: 'blob', order: 'wang', rows: [
    [ 0,   4,  92, 124, 116,  80,   _],
    [16,  20,  87, 223, 241,  21,  64],
    [29, 117,  85,  71, 221, 125, 112],
    [31, 253, 113,  28, 127, 247, 209],
    [23, 199, 213,  95, 255, 245,  81],
    [ 5,  84,  93, 119, 215, 193,  17],
    [ _,   1,   7, 197,  69,  68,  65],
  ] },
  { kind: 'blob', order: 'wang', rows: [
    [20,  68, 92, 112,  28, 124, 116,  80],
    [21,  84, 87, 221, 127, 255, 241,  17],
    [29, 117, 85,  95, 247, 215, 209,   1],
    [23, 213, 81,  31, 253, 125, 113,  16],
    [ 5,  69, 93, 119, 223, 255, 245,  65],
    [ 0,   4, 71, 193,   7, 199, 197,  64],
  ] },
]

/** 0 to 15, where each binary digit stands for one of these. */
function counting(...digits: Mask[]): Mask[] {
  return range(16).map((count) => digits.reduce((mask, bit, place) => (count & (1 << place) ? mask | bit : mask), 0))
}

// prettier-ignore
const GAME_MAKER = [
  ...counting(128, 2, 8, 32).map((corners) => WHOLE - corners),
  31, 29, 23, 21, 124, 116, 92, 84, 241, 209, 113, 81, 199, 71, 197, 69,
  17, 68, 28, 20, 112, 80, 193, 65, 7, 5, 16, 4, 1, 64, 0,
]

/** In reading order, in rows of any length. */
export const SEQUENCES: (Named & { masks: Mask[] })[] = [
  { kind: 'blob', order: 'gameMaker', masks: GAME_MAKER },
  { kind: 'blob', order: 'gameMaker', masks: [_, ...GAME_MAKER] },
  { kind: 'blob', order: 'counting', masks: MASKS.blob },
  { kind: 'sides', order: 'clockwise', masks: counting(NORTH, EAST, SOUTH, WEST).map(withCorners) },
  { kind: 'sides', order: 'counting', masks: counting(NORTH, WEST, EAST, SOUTH).map(withCorners) },
]

/** Each known order that a rectangle of tiles has the shape for. */
export function knownLayouts(rows: TileKey[][]): Layout[] {
  const keys = rows.flat()
  const laidOut = (named: Named, masks: Mask[]): Layout => ({
    ...named,
    tiles: keys.map((key, index) => ({ key, mask: masks[index] ?? _ })).filter(({ mask }) => mask !== _),
  })
  const width = rows[0]?.length ?? 0
  const grids = GRIDS.filter((grid) => grid.rows.length === rows.length && grid.rows[0]?.length === width)
  const sequences = SEQUENCES.filter(({ masks }) => Math.ceil(masks.length / width) === rows.length)
  return [
    ...grids.map(({ rows: masks, ...named }) => laidOut(named, masks.flat())),
    ...sequences.map(({ masks, ...named }) => laidOut(named, masks)),
  ]
}

/** A picture of one block. A single row is a ledge, a single column a ladder, and two rows a surface over a body. */
export function blockLayout(rows: TileKey[][]): Layout {
  const tiles = rows.flatMap((keys, y) =>
    keys.map((key, x) => {
      const isWide = keys.length > 2
      const north = rows.length > 1 && y === 0 ? 0 : NORTH
      const south = rows.length > 2 && y === rows.length - 1 ? 0 : SOUTH
      const [west, east] = [isWide && x === 0 ? 0 : WEST, isWide && x === keys.length - 1 ? 0 : EAST]
      return { key, mask: withCorners(north | east | south | west) }
    }),
  )
  return { kind: 'block', tiles }
}
