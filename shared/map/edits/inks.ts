import { sumBy } from 'es-toolkit'
import type { Point } from '../../base/geometry'
import { cellAt, forEachCell } from '../cellGrid'
import { chunkCount } from '../chunks'
import type { GameMap } from '../model'
import { tileOf } from '../tiles'
import type { Stamp } from './stamps'

/** What goes into each painted cell: one value (`EMPTY` erases), or one for each place, where undefined leaves it be. */
export type Ink = number | ((x: number, y: number) => number | undefined)

export interface Weighted {
  value: number
  weight: number
}

/** The stamp repeated in every direction, with a copy's top left at `anchor`. */
export function patternInk({ width, height, cells }: Stamp, anchor: Point): Ink {
  const wrap = (value: number, period: number): number => ((value % period) + period) % period
  if (width * height === 1 && chunkCount(cells) > 0) return cellAt(cells, 0, 0)
  return (x, y) => cellAt(cells, wrap(x - anchor.x, width), wrap(y - anchor.y, height)) || undefined
}

/** One of the stamp's tiles, by their probabilities. The seed and the cell decide, so a preview is exact. */
export function randomInk(map: GameMap, { cells }: Stamp, seed: number): Ink {
  const weights = new Map<number, number>()
  forEachCell(cells, (cell) => weights.set(cell, (weights.get(cell) ?? 0) + (tileOf(map, cell)?.probability ?? 1)))
  const choices = Array.from(weights, ([value, weight]) => ({ value, weight }))
  return (x, y) => chooseAt(choices, x, y, seed)
}

/** A choice of weight 0 is taken only when all have weight 0. */
export function chooseAt(choices: Weighted[], x: number, y: number, seed: number): number | undefined {
  const chance = noiseAt(x, y, seed)
  let left = chance * sumBy(choices, ({ weight }) => weight)
  return (choices.find(({ weight }) => (left -= weight) < 0) ?? choices[Math.floor(chance * choices.length)])?.value
}

/** From 0 up to 1. */
function noiseAt(x: number, y: number, seed: number): number {
  const mix = (value: number): number => Math.imul(value ^ (value >>> 16), 0x45d9f3b)
  return (mix(mix(mix(mix(mix(seed) + x + 0x9e3779b9)) + y)) >>> 0) / 2 ** 32
}
