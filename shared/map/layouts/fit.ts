// Under the right masks, the parts that have one role look alike from tile to tile, and all that is inside has one colour.

import { isEqual, meanBy, range, sumBy } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { assign } from './assign'
import { bitOf, CORNERS, type Mask } from './layout'
import { distance, meanOf, MIDDLE, type TileSignature, type TileLooks } from './tileLooks'

export interface MaskedTile {
  looks: TileLooks
  mask: Mask
}

const [OUTSIDE, INSIDE, BORDER] = [0, 1, 2]
const [RIM, PATCHES] = [range(MIDDLE), range(MIDDLE + 5)]
const TINY = 1e-6

/** What a patch shows under a mask. A quarter has more roles than three: it may be an edge, or a corner either way. */
function roleOf(patch: number, mask: Mask, isDual: boolean): number {
  const share = (bits: Mask): number => ((mask & bits) === bits ? INSIDE : mask & bits ? BORDER : OUTSIDE)
  if (patch === MIDDLE) return isDual ? share(CORNERS) : INSIDE
  if (patch < MIDDLE) return share(isDual && patch % 2 === 0 ? bitOf(patch + 7) | bitOf(patch + 1) : bitOf(patch))
  const corner = 2 * (patch - MIDDLE) - 1
  return mask & (isDual ? bitOf(corner) : bitOf(corner - 1) | bitOf(corner) | bitOf(corner + 1))
}

function looksByRole(tiles: MaskedTile[], patch: number, isDual: boolean): [number, TileSignature[]][] {
  const groups = groupBy(tiles, ({ mask }) => roleOf(patch, mask, isDual))
  return Array.from(groups, ([role, group]) => [role, group.flatMap(({ looks }) => looks.patches[patch] ?? [])])
}

/** The variance that is left when each group has a mean of its own. */
function varianceWithin(groups: TileSignature[][]): number {
  const squares = sumBy(groups, (looks) => {
    const mean = meanOf(looks)
    return sumBy(looks, (look) => distance(look, mean))
  })
  return squares / Math.max(1, groups.flat().length - groups.length)
}

/** From 0 where the masks explain every pixel, to about 2 where they explain none. */
export function misfitOf(tiles: MaskedTile[], isDual: boolean): number {
  const byRole = PATCHES.map((patch) => looksByRole(tiles, patch, isDual).map(([, looks]) => looks))
  const unexplained =
    sumBy(byRole, varianceWithin) / (sumBy(byRole, (groups) => varianceWithin([groups.flat()])) + TINY)
  const colorsOf = (role: number): TileSignature[] =>
    tiles.flatMap(({ looks, mask }) => looks.colors.filter((_, patch) => roleOf(patch, mask, isDual) === role))
  const [inside, outside] = [colorsOf(INSIDE), colorsOf(OUTSIDE)]
  const mottled = varianceWithin([inside]) / (varianceWithin([[...inside, ...outside]]) + TINY)
  const alphaOf = (colors: TileSignature[]): number => meanOf(colors)[3] ?? 0
  return (
    unexplained +
    mottled +
    Math.max(0, alphaOf(outside) - alphaOf(inside)) +
    sumBy(range(4), (side) => seamFault(tiles, side, isDual))
  )
}

/** Above 0 where a side that is meant to be outside would join the next tile better than one that is meant to. */
function seamFault(tiles: MaskedTile[], side: number, isDual: boolean): number {
  const having = (at: number, role: number): TileLooks[] =>
    tiles.flatMap(({ looks, mask }) => (roleOf(2 * at, mask, isDual) === role ? looks : []))
  const linesOf = (role: number): TileSignature[] => having(side, role).flatMap(({ lines }) => lines[side] ?? [])
  const across = (side + 2) % 4
  // More of the next tile than its first line, which may be a crack as dark as an outline.
  const next = having(across, INSIDE).flatMap(({ colors }) => colors[2 * across] ?? [])
  const [inside, outside] = [linesOf(INSIDE), linesOf(OUTSIDE)]
  if ([next, inside, outside].some(({ length }) => length === 0)) return 0
  const [joined, apart] = [distance(meanOf(inside), meanOf(next)), distance(meanOf(outside), meanOf(next))]
  return Math.max(0, joined - apart) / (joined + apart + TINY)
}

const STARTS = 6
const MOST_ROUNDS = 8

/** Gives each mask a tile, in no known order: once for each of the tiles that are likeliest to be the inside. */
export function fitMasks(tiles: TileLooks[], masks: Mask[], isDual: boolean): MaskedTile[][] {
  const within = RIM.filter((patch) => roleOf(patch, Math.max(...masks), isDual) === INSIDE)
  const unevenness = ({ colors }: TileLooks): number =>
    sumBy(within, (patch) => distance(colors[patch], colors[MIDDLE]))
  const insides = tiles.filter(({ isBlank }) => !isBlank).sort((a, b) => unevenness(a) - unevenness(b))

  /** `costsOf` gives, for a patch in a role, its cost in each tile. */
  function assigned(patches: number[], costsOf: (patch: number) => Map<number, number[]>): MaskedTile[] {
    const tables = patches.map(costsOf)
    const costs = masks.map((mask) => {
      const rows = tables.map((table, patch) => table.get(roleOf(patch, mask, isDual)))
      return tiles.map((_, tile) => sumBy(rows, (row) => row?.[tile] ?? 0))
    })
    return assign(costs).flatMap((tile, index) => (tiles[tile] ? { looks: tiles[tile], mask: masks[index] ?? 0 } : []))
  }

  const distances = (patch: number, look?: TileSignature): number[] =>
    tiles.map(({ patches }) => distance(patches[patch], look))
  const keysOf = (fit: MaskedTile[]): number[] => fit.map(({ looks }) => looks.key)

  return insides.slice(0, STARTS).map((inside) => {
    // First by how far each patch of the rim is from the inside's, and then by what each role has turned out to look like.
    let fit = assigned(RIM, (patch) => {
      const far = distances(patch, inside.patches[patch]).map(Math.sqrt)
      const usual = meanBy(far, (each) => each) + TINY
      return new Map([
        [INSIDE, far.map((each) => each / usual)],
        [OUTSIDE, far.map((each) => -each / usual)],
      ])
    })
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const before = fit
      fit = assigned(PATCHES, (patch) => {
        const roles = looksByRole(before, patch, isDual)
        return new Map(roles.map(([role, looks]) => [role, distances(patch, meanOf(looks))]))
      })
      if (isEqual(keysOf(fit), keysOf(before))) break
    }
    return fit
  })
}
