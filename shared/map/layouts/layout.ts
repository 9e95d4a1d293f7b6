// A layout says which parts of each tile are inside the terrain. Its masks number the parts as the Wang tile articles
// do, clockwise from the top: N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64, NW 128.

import { range, uniq } from 'es-toolkit'
import type { TileKey } from '../cell'

export type Mask = number

export const [NORTH, EAST, SOUTH, WEST] = [1, 4, 16, 64] as const
export const SIDES = NORTH | EAST | SOUTH | WEST
export const WHOLE = 255
export const CORNERS = WHOLE - SIDES

/** `block` is a 3×3, or a larger one with more tiles to choose from. `random` has no edges. */
export type LayoutKind = 'block' | 'sides' | 'blob' | 'dual' | 'random'

/** Whose order it is in. `pixels` is in none that is known, and `inverse` has the other terrain inside. */
export type OrderName =
  'godot' | 'tilesetter' | 'gameMaker' | 'webtyler' | 'wang' | 'counting' | 'clockwise' | 'pixels' | 'inverse'

export interface Layout {
  kind: LayoutKind
  order?: OrderName
  /** In a dual grid, masks have only corners. Tiles with one mask are chosen from at random. */
  tiles: { key: TileKey; mask: Mask }[]
  /** Its left and right edges take up most of their tiles, so either can stand for both. */
  hasThickSides?: boolean
}

/** Parts are counted from 0, and round again. Even ones are sides. */
export const bitOf = (part: number): Mask => 1 << (part & 7)

/** These sides, and each corner between two of them. */
export function withCorners(sides: Mask): Mask {
  return [1, 3, 5, 7].reduce(
    (mask, corner) => (sides & bitOf(corner - 1) && sides & bitOf(corner + 1) ? mask | bitOf(corner) : mask),
    sides & SIDES,
  )
}

const ALL = range(WHOLE + 1)

/** The masks of a whole set, in rising order. */
export const MASKS = {
  sides: uniq(ALL.map(withCorners)),
  blob: ALL.filter((mask) => (mask & withCorners(mask)) === mask),
  dual: ALL.filter((mask) => !(mask & SIDES)),
}
