// How usual a grid is before any pixel is seen, as natural logarithms of odds against a sheet with no grid.
import type { Content } from './evidence'
import { fillsExactly, isCustomary, type Layout } from './layouts'

const FAVOURITE_SIZES = new Set([8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512])

export function layoutPrior(content: Content, length: number, layout: Layout): number {
  const { cell, margin, spacing, count } = layout
  const roundness = FAVOURITE_SIZES.has(cell) ? 1 : cell % 8 === 0 || cell % 10 === 0 ? 0.4 : 0
  const size = (content === 'tiles' ? 2 * roundness - 2 : roundness) - (cell < 8 ? 3 : cell < 12 ? 1 : 0)
  // A sheet whose size is a power of two was often padded to it.
  const fit = fillsExactly(length, layout) ? 0 : Number.isInteger(Math.log2(length)) ? -3 : -5
  const gaps = margin + spacing === 0 ? 0 : -1.25 - 0.75 * Math.log(Math.max(margin, spacing))
  const custom = count === 1 || isCustomary(margin, spacing) ? 0 : -1
  return size + fit + gaps + custom + (count > 1 ? -1 : 0)
}

export function pairPrior(content: Content, x: Layout, y: Layout): number {
  const stretch = Math.abs(Math.log(x.cell / y.cell))
  const shape = content === 'tiles' ? (stretch === 0 ? 0 : -5 - 2 * stretch) : stretch === 0 ? 1.5 : -1.5 * stretch
  const sameSpacing = x.spacing === y.spacing || x.count === 1 || y.count === 1
  return shape + (x.margin === y.margin ? 0 : -4) + (sameSpacing ? 0 : -4)
}
