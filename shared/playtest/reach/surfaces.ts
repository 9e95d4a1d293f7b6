// A room's surfaces, each with the best of the ways to stand on it.

import { range } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { intersection, type Rect } from '../../base/geometry'
import { chunkKey, chunkKeysIn, chunkRect } from '../../map/cellGrid'
import { HAZARD } from '../../runtime/cellKinds'
import { isKind, type Actor, type Room } from '../../runtime/rooms'
import type { Anchor } from './moves/anchors'
import { hasTraits, isFloor } from './moves/floors'
import type { CellTarget, Move } from './places/Place'
import type { FloorSpan, Verdict } from './reach'
import { walkingCost, type SearchPath, type ShortestPaths } from './routes/ShortestPaths'
import { passing, type Node } from './search/graph'
import type { Search } from './search/Search'

/** From the end of a path, by a walk to an anchor or by a move that lands there in passing. */
export interface Foothold {
  path: SearchPath
  by: Anchor | Move
  /** That of its items. */
  rank: string
  cost: number
}

export interface FoundSurface extends Omit<FloorSpan, 'needs' | 'lastSegment' | 'parts'> {
  best?: Foothold
  parts?: FoundSurface[]
}

/** A route is best if it ends at rest, with the body's middle over the surface. */
const PASSING_COST = 2 ** 32
const OVERHANG_COST = 2 ** 28

export class SurfaceFinder {
  readonly #fewestItems = new Map<Node, SearchPath | undefined>()

  constructor(
    private readonly search: Search,
    private readonly paths: ShortestPaths,
    private readonly hasGoals: boolean,
  ) {}

  /** Those of each row of chunks, in reading order. */
  *byBand(room: Room): Generator<FoundSurface[]> {
    const { places } = this.search
    const { bounds } = places.proofRooms.mapOf(room)
    const { topDown } = places.proofRooms.inventories.empty.progress.settingsIn(room)
    const locks = room.actors.filter((actor) => isKind(actor, 'lock'))
    // Seen from above, an empty chunk is all floor.
    const keys = [
      ...(topDown ? chunkKeysIn({ ...bounds, width: 1 }) : []),
      ...places.proofRooms.cellTableOf(room).chunkKeys,
    ]
    const areas = [
      ...new Set([
        ...keys,
        ...(topDown ? Array.from(places.proofRooms.knownCells(room), ({ column, row }) => chunkKey(column, row)) : []),
      ]),
    ]
      .sort((a, b) => a - b)
      .flatMap((key) => intersection(chunkRect(key), bounds) ?? [])
    for (const band of groupBy(areas, ({ y }) => y).values()) {
      const [{ y, height }] = band
      const found = Array.from({ length: height }, (_, down) => this.#inRow(room, topDown, band, y + down)).flat()
      yield topDown || locks.length === 0 ? found : found.map((surface) => this.#cutAt(locks, room, surface))
    }
  }

  #cutAt(locks: Actor[], room: Room, surface: FoundSurface): FoundSurface {
    const { row, fromColumn, toColumn } = surface
    const { tileWidth, tileHeight } = room.cells
    const { height } = this.search.places.proofRooms.inventories.empty.progress.settingsIn(room)
    const cuts = locks
      .filter(({ top, bottom }) => top < (row + 1) * tileHeight && bottom > row * tileHeight - height)
      .flatMap(({ left, right }) => [Math.floor(left / tileWidth), Math.ceil(right / tileWidth)])
      .filter((column) => column > fromColumn && column <= toColumn)
    if (cuts.length === 0) return surface
    const starts = [...new Set([fromColumn, ...cuts])].sort((a, b) => a - b)
    const parts = starts.flatMap((x, index) =>
      this.#inRow(room, false, [{ x, y: row, width: (starts[index + 1] ?? toColumn + 1) - x, height: 1 }], row),
    )
    return { ...surface, parts }
  }

  #inRow(room: Room, topDown: boolean, areas: Rect[], row: number): FoundSurface[] {
    const { places } = this.search
    const { bounds } = places.proofRooms.mapOf(room)
    const scene = places.proofRooms.course.sceneOf(room)
    const surfaces: FoundSurface[] = []
    const inventoryOf = (foothold?: Foothold): object | undefined =>
      foothold && this.search.layers.inventoryOf(foothold.path.layer)
    const extend = (fromColumn: number, toColumn: number, cell?: CellTarget): void => {
      const [best, verdict] = cell ? this.#judge(cell) : [undefined, 'noRoute' as const]
      const last = surfaces.at(-1)
      // Top-down, a row of floor may run through a gap that the body does not, so it is split where anything changes.
      const differs = last?.verdict !== verdict || inventoryOf(last.best) !== inventoryOf(best)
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
      if (best && isBetter(best, last.best)) last.best = best
    }

    let column = bounds.x
    for (const { x, width } of [...areas, { x: bounds.x + bounds.width, width: 0 }]) {
      if (topDown && x > column) extend(column, x - 1)
      for (column = x; column < x + width; column++)
        if (isFloor(scene, topDown, column, row))
          extend(column, column, places.proofRooms.knownCell('floor', room, column, row))
    }
    const hurts = (x: number): boolean => hasTraits(scene, HAZARD, x, row) || hasTraits(scene, HAZARD, x, row - 1)
    return surfaces.map((surface) => {
      if (surface.best || topDown) return surface
      if (row === bounds.y) return { ...surface, isRoof: true }
      return range(surface.fromColumn, surface.toColumn + 1).every(hurts)
        ? { ...surface, isUnderHazard: true }
        : surface
    })
  }

  #judge(cell: CellTarget): [Foothold | undefined, Verdict] {
    const { search, paths } = this
    const { layers } = search
    let best: Foothold | undefined
    let reachesGoal = !this.hasGoals
    function offer(path: SearchPath, by: Anchor | Move, cost: number): void {
      const foothold = { path, by, rank: layers.inventoryOf(path.layer).rank, cost: path.cost + cost }
      if (isBetter(foothold, best)) best = foothold
    }
    for (const { place, anchor } of cell.anchors) {
      const node = search.nodeAt(place)
      const path = node && this.#pathWithFewestItems(node)
      if (!path) continue
      const isOver = anchor.room === cell.room && cell.room.cells.columnAt(anchor.x) === cell.column
      offer(path, anchor, walkingCost(path, anchor) + (isOver ? 0 : OVERHANG_COST))
      reachesGoal ||= !node.reachesGoal.isEmpty
    }
    // What is only passed over is no place to be stuck in.
    reachesGoal ||= !best
    for (const contact of best ? [] : (search.contacts.get(cell) ?? [])) {
      const { node, move } = contact
      const layer = layers.fewestItems(passing(contact, node.reached))
      const path = layer === undefined ? undefined : paths.to(node, layer)
      if (path) offer(path, move, PASSING_COST)
    }
    return [best, !best ? 'noRoute' : reachesGoal ? 'reachable' : 'deadEnd']
  }

  #pathWithFewestItems(node: Node): SearchPath | undefined {
    if (!this.#fewestItems.has(node)) {
      const layer = this.search.layers.fewestItems(node.reached)
      this.#fewestItems.set(node, layer === undefined ? undefined : this.paths.to(node, layer))
    }
    return this.#fewestItems.get(node)
  }
}

function isBetter(foothold: Foothold, than: Foothold | undefined): boolean {
  return !than || (foothold.rank === than.rank ? foothold.cost < than.cost : foothold.rank < than.rank)
}
