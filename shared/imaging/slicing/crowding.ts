import type { Island } from './islands'
import type { Layout } from './layouts'
import { mean } from './series'

/** From 0 to 2: how many more sprites than one a cell holds. Sparks and other small bits are not sprites. */
export function crowding(islands: Island[], x: Layout, y: Layout): number {
  const indexOf = ({ cell, margin, spacing }: Layout, at: number): number =>
    Math.floor((at - margin) / (cell + spacing))
  // An effect that is all sparks has more frames than four.
  const leastSide = x.count * y.count > 4 ? Math.min(x.cell, y.cell) / 4 : 0
  const areasByCell = new Map<number, number[]>()
  for (const island of islands) {
    const cell = indexOf(y, island.y + island.height / 2) * (x.count + 1) + indexOf(x, island.x + island.width / 2)
    const areas = areasByCell.get(cell) ?? []
    if (Math.min(island.width, island.height) >= leastSide) areas.push(island.area)
    areasByCell.set(cell, areas)
  }
  const rivals = Array.from(areasByCell.values(), (areas) => {
    const largest = Math.max(...areas)
    return Math.min(2, Math.max(0, areas.filter((area) => area >= largest / 3).length - 1))
  })
  return mean(rivals)
}
