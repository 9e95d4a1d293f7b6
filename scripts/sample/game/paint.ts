import { randomAt } from '#shared/map/rules/random'
import type { Rgb } from '../Drawing'

/** The game's palette, at dusk. Each ramp goes from dark to light. */
export const SKY = [0x1d1b45, 0x2f2560, 0x4a2f74, 0x73397f, 0xa8487f, 0xd9647a, 0xf58f74, 0xffbf80] as const
export const ROCK = [0x181425, 0x211a31, 0x382943, 0x573c55, 0x7f5565, 0xb07b76] as const
export const STONE = [0x1b1a33, 0x2b2d4d, 0x41466b, 0x5c648f, 0x8690b5, 0xb9c0d9] as const
export const LEAF = [0x16303f, 0x1f4f52, 0x2e7d5b, 0x5fb35f, 0xb5e06c] as const
export const WATER = [0x1c2559, 0x25397a, 0x30589e, 0x4f92c7, 0xa5e6ea] as const
export const WOOD = [0x3b2333, 0x66392f, 0x9c6438, 0xd9a066] as const
export const GOLD = [0xb8622f, 0xf0a23a, 0xffd95a, 0xfffbe8] as const
const RED = [0x6e1f42, 0xb8304a, 0xf0564f] as const

/** The ramps by letter, for what is drawn a letter a pixel. */
export const INK = {
  e: ROCK[0],
  k: STONE[1],
  d: STONE[2],
  m: STONE[3],
  s: STONE[4],
  l: STONE[5],
  w: GOLD[3],
  y: GOLD[2],
  o: GOLD[1],
  a: GOLD[0],
  q: RED[0],
  r: RED[1],
  p: RED[2],
  v: WOOD[0],
  u: WOOD[1],
  t: WOOD[2],
  h: WOOD[3],
  N: WATER[1],
  n: WATER[2],
  b: WATER[3],
  c: WATER[4],
  D: LEAF[1],
  G: LEAF[2],
  g: LEAF[3],
  L: LEAF[4],
}

/** From 0 to 1, and always the same for the same numbers. */
export const chanceAt = (seed: number, x: number, y = 0): number => randomAt(seed, x, y, 1000) / 1000

/** A level beyond either end of the ramp gets that end. */
export function toneOf(ramp: readonly [Rgb, ...Rgb[]], level: number): Rgb {
  return ramp[Math.min(Math.floor(level), ramp.length - 1)] ?? ramp[0]
}

/** Added to a level, it blends two neighbouring tones in a chequered band. */
export const dither = (x: number, y: number): number => ((x + y) % 2 === 0 ? 0.12 : -0.12)
