// How usual a grid is before any pixel is seen, as natural logarithms of odds against a sheet with no grid.
import type { Content } from './evidence'
import { isCustomary, leftover, type Layout } from './layouts'

const FAVOURITE_SIZES = new Set([8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512])

/** From 0 to 1: how readily an artist would choose this size. */
export function roundnessOf(cell: number): number {
  return FAVOURITE_SIZES.has(cell) ? 1 : cell % 8 === 0 || cell % 10 === 0 ? 0.4 : 0
}

export function layoutPrior(content: Content, length: number, layout: Layout): number {
  const isDivided = layout.count > 1
  return sizePrior(content, layout.cell) + fitPrior(length, layout) + gapPrior(layout) - Number(isDivided)
}

export function pairPrior(content: Content, x: Layout, y: Layout): number {
  const stretch = Math.abs(Math.log(x.cell / y.cell))
  const shape = content === 'tiles' ? (stretch === 0 ? 0 : -5 - 2 * stretch) : stretch === 0 ? 1.5 : -1.5 * stretch
  const margins = x.margin === y.margin ? 0 : -4
  if (x.count > 1 && y.count > 1) return shape + margins + (x.spacing === y.spacing ? 0 : -4)
  // A strip shows its spacing along one axis only, which makes that spacing no more usual.
  return shape + margins - Math.abs(gapPrior(x) - gapPrior(y))
}

function sizePrior(content: Content, cell: number): number {
  const roundness = roundnessOf(cell)
  const smallness = cell < 8 ? 3 : cell < 12 ? 1 : 0
  return (content === 'tiles' ? 2 * roundness - (cell > 128 ? 3 : 2) : roundness) - smallness
}

/** Tools end a sheet with the margin that it began with, or with one more gutter, or pad it to a power of two. */
function fitPrior(length: number, layout: Layout): number {
  const spare = leftover(length, layout)
  if (spare === layout.margin) return 0
  if (spare === layout.spacing) return -1
  return Number.isInteger(Math.log2(length)) ? -3 : -6
}

function gapPrior({ margin, spacing, count }: Layout): number {
  if (margin + spacing === 0) return 0
  const width = Math.log(Math.max(margin, spacing))
  return count === 1 || isCustomary(margin, spacing) ? -1.25 - 0.75 * width : -2.5 - 1.25 * width
}
