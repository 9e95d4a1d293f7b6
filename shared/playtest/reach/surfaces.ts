import { groupBy } from '../../base/collections'
import { intersection, type Rect } from '../../base/geometry'
import { chunkKeysIn, chunkRect } from '../../map/cellGrid'
import type { Surface } from './reach'
import type { Search } from './Search'
import { leadsToGoal, type VisitedCell } from './SearchGraph'

/** A surface, with the best of the routes to its cells. */
export interface FoundSurface extends Surface {
  best?: VisitedCell
}

/** The surfaces of each row of chunks, in reading order. */
export function* surfacesByBand(search: Search): Generator<FoundSurface[]> {
  const { level, graph } = search
  const { bounds, body } = level
  // Seen from above, an empty chunk is all floor.
  const keys = body.topDown ? chunkKeysIn({ ...bounds, width: 1 }) : []
  const areas = [...new Set([...keys, ...level.chunkKeys, ...graph.chunkKeys])]
    .sort((a, b) => a - b)
    .flatMap((key) => intersection(chunkRect(key), bounds) ?? [])
  for (const band of groupBy(areas, ({ y }) => y).values()) {
    const [{ y, height }] = band
    yield Array.from({ length: height }, (_, down) => surfacesInRow(search, band, y + down)).flat()
  }
}

function surfacesInRow({ level, graph, goals }: Search, areas: Rect[], row: number): FoundSurface[] {
  const { bounds, body } = level
  const surfaces: FoundSurface[] = []
  function extend(fromColumn: number, toColumn: number, visited?: VisitedCell): void {
    const verdict = !visited ? 'noRoute' : goals.length === 0 || leadsToGoal(visited) ? 'reachable' : 'deadEnd'
    const last = surfaces.at(-1)
    // Top-down, a row of floor may run through a gap that the body does not, so it is split where the verdict changes.
    if (last?.toColumn !== fromColumn - 1 || (body.topDown && last.verdict !== verdict)) {
      surfaces.push({ row, fromColumn, toColumn, verdict, best: visited })
      return
    }
    last.toColumn = toColumn
    if (visited && last.verdict !== 'reachable') last.verdict = verdict
    if (visited && visited.cost < (last.best?.cost ?? Infinity)) last.best = visited
  }

  let column = bounds.x
  for (const { x, width } of [...areas, { x: bounds.x + bounds.width, width: 0 }]) {
    if (body.topDown && x > column) extend(column, x - 1)
    for (column = x; column < x + width; column++) {
      if (level.isFloor(column, row)) extend(column, column, graph.floors.get(level.cellKey(column, row)))
    }
  }
  if (row !== bounds.y || body.topDown) return surfaces
  return surfaces.map((surface) => (surface.best ? surface : { ...surface, isRoof: true }))
}
