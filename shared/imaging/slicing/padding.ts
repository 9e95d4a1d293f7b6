import { gridCells, type Grid } from '../grid'
import { hasInk, type Ink } from './ink'
import { roundnessOf } from './priors'

/**
 * Clear pixels cannot tell 34 px cells from 32 px ones that a tool padded by a pixel all round. Artists choose 32, so
 * that is the reading wherever the padding is really empty.
 */
export function withoutPadding(grid: Grid, ink: Ink): Grid {
  const { margin, spacing } = grid
  const [width, height] = [grid.width - 2, grid.height - 2]
  const hasGaps = margin.x + margin.y + spacing.x + spacing.y > 0
  const looksPadded = (inner: number): boolean => roundnessOf(inner) === 1 && roundnessOf(inner + 2) === 0
  if (hasGaps || !looksPadded(width) || !looksPadded(height)) return grid
  const hasInkInPadding = gridCells(grid, ink).some((cell) =>
    [
      { ...cell, height: 1 },
      { ...cell, width: 1 },
      { ...cell, y: cell.y + cell.height - 1, height: 1 },
      { ...cell, x: cell.x + cell.width - 1, width: 1 },
    ].some((side) => hasInk(ink, side)),
  )
  return hasInkInPadding ? grid : { width, height, margin: { x: 1, y: 1 }, spacing: { x: 2, y: 2 } }
}
