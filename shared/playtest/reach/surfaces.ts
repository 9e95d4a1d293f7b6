// A room's surfaces, each with the best of the ways to stand on it.

import { groupBy } from '../../base/collections'
import { intersection, type Rect } from '../../base/geometry'
import { chunkKeysIn, chunkRect } from '../../map/cellGrid'
import type { Room } from '../../runtime/rooms'
import { isFloor } from './Ground'
import type { Inventory } from './Inventory'
import type { Anchor, CellTarget, Move, Place } from './Place'
import type { FloorSpan, Verdict } from './reach'
import { walkingCost, type Node, type Search } from './Search'

/** From a node, by a walk to one of its anchors or by a move that lands there in passing. */
export interface Foothold {
  node: Node
  inventory: Inventory
  by: Anchor | Move
  /** The lowest is the best. */
  rank: number
}

export interface FoundSurface extends Omit<FloorSpan, 'needs' | 'lastSegment'> {
  best?: Foothold
}

/** Fewer items come before all else, and then a route that ends with the body's middle over the surface. */
const ITEM_RANK = 2 ** 36
const PASSING_RANK = 2 ** 32
const OVERHANG_RANK = 2 ** 28

export class SurfaceFinder {
  readonly #summaries = new Map<Place, { best: Node; leadsOn: boolean } | undefined>()

  constructor(
    private readonly search: Search,
    private readonly hasGoals: boolean,
  ) {}

  /** Those of each row of chunks, in reading order. */
  *byBand(room: Room): Generator<FoundSurface[]> {
    const { places } = this.search
    const { bounds } = places.mapOf(room)
    const { topDown } = places.inventories.empty.progress.settingsIn(room)
    // Seen from above, an empty chunk is all floor.
    const keys = [...(topDown ? chunkKeysIn({ ...bounds, width: 1 }) : []), ...places.groundOf(room).chunkKeys]
    const areas = [...new Set([...keys, ...(topDown ? places.knownChunks(room) : [])])]
      .sort((a, b) => a - b)
      .flatMap((key) => intersection(chunkRect(key), bounds) ?? [])
    for (const band of groupBy(areas, ({ y }) => y).values()) {
      const [{ y, height }] = band
      yield Array.from({ length: height }, (_, down) => this.#inRow(room, topDown, band, y + down)).flat()
    }
  }

  #inRow(room: Room, topDown: boolean, areas: Rect[], row: number): FoundSurface[] {
    const { places } = this.search
    const { bounds } = places.mapOf(room)
    const scene = places.course.sceneOf(room)
    const surfaces: FoundSurface[] = []
    const extend = (fromColumn: number, toColumn: number, cell?: CellTarget): void => {
      const [best, verdict] = cell ? this.#judge(cell) : [undefined, 'noRoute' as const]
      const last = surfaces.at(-1)
      // Top-down, a row of floor may run through a gap that the body does not, so it is split where anything changes.
      const differs = last?.verdict !== verdict || last.best?.inventory !== best?.inventory
      if (last?.toColumn !== fromColumn - 1 || (topDown && differs)) {
        surfaces.push({
          room: room.name,
          row,
          fromColumn,
          toColumn,
          verdict,
          best,
          ...(topDown && { isTopDown: true }),
        })
        return
      }
      last.toColumn = toColumn
      if (best && last.verdict !== 'reachable') last.verdict = verdict
      if (best && best.rank < (last.best?.rank ?? Infinity)) last.best = best
    }

    let column = bounds.x
    for (const { x, width } of [...areas, { x: bounds.x + bounds.width, width: 0 }]) {
      if (topDown && x > column) extend(column, x - 1)
      for (column = x; column < x + width; column++)
        if (isFloor(scene, topDown, column, row)) extend(column, column, places.knownFloor(room, column, row))
    }
    if (row !== bounds.y || topDown) return surfaces
    return surfaces.map((surface) => (surface.best ? surface : { ...surface, isRoof: true }))
  }

  #judge(cell: CellTarget): [Foothold | undefined, Verdict] {
    const { cells } = cell.room
    let best: Foothold | undefined
    let leadsOn = !this.hasGoals
    function offer(node: Node, inventory: Inventory, by: Anchor | Move, cost: number): void {
      const rank = inventory.gathered.length * ITEM_RANK + node.cost + cost
      if (rank < (best?.rank ?? Infinity)) best = { node, inventory, by, rank }
    }
    for (const { place, anchor } of cell.anchors) {
      const summary = this.#summaryOf(place)
      if (!summary) continue
      const isOver = anchor.room === cell.room && cells.columnAt(anchor.x) === cell.column
      const { outcome } = summary.best.cheapest?.move ?? {}
      const walk = outcome?.kind === 'arrival' ? walkingCost(outcome.anchor, anchor) : 0
      offer(summary.best, summary.best.inventory, anchor, walk + (isOver ? 0 : OVERHANG_RANK))
      leadsOn ||= summary.leadsOn
    }
    const isStoodOn = best !== undefined
    for (const { node, move, inventory } of this.search.glimpses.get(cell) ?? []) {
      offer(node, inventory, move, PASSING_RANK)
      leadsOn ||= !isStoodOn
    }
    return [best, !best ? 'noRoute' : leadsOn ? 'reachable' : 'deadEnd']
  }

  #summaryOf(place: Place): { best: Node; leadsOn: boolean } | undefined {
    if (!this.#summaries.has(place)) {
      const nodes = this.search.nodesAt(place)
      const [best] = nodes.sort((a, b) => a.inventory.gathered.length - b.inventory.gathered.length || a.cost - b.cost)
      this.#summaries.set(place, best && { best, leadsOn: nodes.some(({ respawns, leadsOn }) => respawns & leadsOn) })
    }
    return this.#summaries.get(place)
  }
}
