import { memoize } from 'es-toolkit'
import { contains, minus, type Point, type Rect } from '../../base/geometry'
import type { Cell } from '../cell'
import { cellAt, forEachCell, GridWriter, mapCells, MAX_COORDINATE } from '../cellGrid'
import type { CellGrid } from '../chunks'
import type { GameMap, LayerId, MapTileset, TerrainMarks, TerrainSet, TilesetId } from '../model'
import { chooseAt } from './inks'
import { cellsOf, editCells, paintRegion } from './paint'
import { AROUND, lineCells, type Region } from './regions'
import { MARK_PLACES, markIndexes, nearestMark } from './terrainSets'
import { marksOfCell, terrainDistances, terrainTiles, type TerrainTile } from './terrainTiles'

export interface TerrainBrush {
  tileset: TilesetId
  set: string
  /** From 1; 0 rubs terrain out. */
  terrain: number
  /** Decides between tiles that fit equally well. */
  seed: number
}

/** A corner or an edge that cells share, in half cells. */
export type TerrainPoint = Point

/** The corner or edge nearest to a pointer, which is given in cells with their fractions. */
export function spotNear(kind: TerrainSet['kind'], point: Point): TerrainPoint {
  return spotOf(cellOf(point), nearestMark(kind, minus(point, cellOf(point))))
}

/** What to paint for whole cells to be of one terrain. */
export function spotsOfCells(kind: TerrainSet['kind'], cells: Point[]): TerrainPoint[] {
  return cells.flatMap((cell) => markIndexes(kind).map((index) => spotOf(cell, index)))
}

/**
 * Gives spots a terrain, and the cells that share them the tiles that show it. Where the set has no tile between two
 * terrains, it goes by way of others, and so changes cells farther out.
 */
export function paintTerrain(
  map: GameMap,
  layer: LayerId,
  brush: TerrainBrush,
  spots: TerrainPoint[],
  within = map.bounds,
): GameMap {
  const [use, set] = setOf(map, brush) ?? []
  if (!use || !set) return map
  return editCells(map, layer, (cells) => new TerrainStroke(cells, within, use, set, brush).paint(spots))
}

/** Makes whole cells of one terrain. Only those at the region's border need fitting, so a large one is quick. */
export function fillTerrain(
  map: GameMap,
  layer: LayerId,
  brush: TerrainBrush,
  region: Region,
  within = map.bounds,
): GameMap {
  const [use, set] = setOf(map, brush) ?? []
  if (!use || !set) return map
  const isPlain = ({ marks }: TerrainTile): boolean =>
    markIndexes(set.kind).every((index) => marks[index] === brush.terrain)
  const [plain, cells] = [terrainTiles(use, set).filter(isPlain), cellsOf(map, layer)]
  const plainCells = new Set(plain.map(({ value }) => value))
  const filled = paintRegion(map, layer, region, (x, y) =>
    plainCells.has(cellAt(cells, x, y)) ? undefined : chooseAt(plain, x, y, brush.seed),
  )
  const border: Point[] = []
  forEachCell(region, (_, x, y) => {
    if (AROUND.some((step) => !cellAt(region, x + step.x, y + step.y))) border.push({ x, y })
  })
  return paintTerrain(filled, layer, brush, spotsOfCells(set.kind, border), within)
}

/** A layer's cells with one tile standing for all that have the same marks, so that a fill runs across variants. */
export function cellsByMarks(map: GameMap, cells: CellGrid, brush: TerrainBrush): CellGrid {
  const [use, set] = setOf(map, brush) ?? []
  if (!use || !set) return cells
  const first = memoize(([cell]: [Cell, TerrainMarks]) => cell, {
    getCacheKey: ([, marks]: [Cell, TerrainMarks]) => marks.join(),
  })
  return mapCells(
    cells,
    memoize((cell: Cell) => {
      const marks = marksOfCell(use, set, cell)
      return marks ? first([cell, marks]) : cell
    }),
  )
}

function setOf(map: GameMap, brush: TerrainBrush): [MapTileset, TerrainSet] | undefined {
  const use = map.tilesets.find(({ id }) => id === brush.tileset)
  const set = use?.tileset.terrainSets.find(({ id }) => id === brush.set)
  return use && set && [use, set]
}

/** The terrain that one of a cell's marks should have. */
interface Constraint {
  index: number
  terrain: number
  /** A neighbour's new tile, or the brush itself, depends on it. */
  binding?: 'neighbour' | 'brush'
}

const COST_OF_BREAKING = { neighbour: 1e4, brush: 1e8 }

class TerrainStroke {
  readonly #settled = new Map<number, Omit<Constraint, 'index'>>()
  readonly #tiles: TerrainTile[]
  readonly #distance: ReturnType<typeof terrainDistances>

  constructor(
    private readonly cells: CellGrid,
    private readonly bounds: Rect,
    private readonly use: MapTileset,
    private readonly set: TerrainSet,
    private readonly brush: TerrainBrush,
  ) {
    this.#tiles = terrainTiles(use, set)
    this.#distance = terrainDistances(set)
  }

  paint(spots: TerrainPoint[]): CellGrid {
    const writer = new GridWriter(this.cells)
    // Iterating a Map reaches what is added meanwhile, so this is a queue in which each cell comes up once.
    const queue = new Map<number, { cell: Point; ring: number }>()
    const enqueue = (cell: Point, ring: number): void => {
      if (contains(this.bounds, cell) && !queue.has(placeKey(cell))) queue.set(placeKey(cell), { cell, ring })
    }
    for (const spot of spots) {
      this.#settled.set(placeKey(spot), { terrain: this.brush.terrain, binding: 'brush' })
      for (const { cell } of cellsMeetingAt(spot)) enqueue(cell, 0)
    }
    for (const { cell, ring } of queue.values()) {
      const tile = this.#choose(cell)
      if (!tile) continue
      writer.set(cell.x, cell.y, tile.value)
      const upset = this.#settle(cell, tile.marks)
      // No way between two terrains is longer than this, so a set with gaps cannot rewrite the whole map.
      if (ring < this.set.terrains.length) for (const neighbour of upset) enqueue(neighbour, ring + 1)
    }
    return writer.finish()
  }

  /** Undefined when no tile shows what was painted. */
  #choose(cell: Point): Omit<TerrainTile, 'weight'> | undefined {
    const constraints = markIndexes(this.set.kind).map((index) => this.#constraintOn(cell, index))
    const costOf = (marks: TerrainMarks): number =>
      constraints.reduce((sum, each) => sum + this.#cost(each, marks[each.index] ?? 0), 0)
    const current = this.#marksAt(cell)
    if (current && costOf(current) === 0) return { value: cellAt(this.cells, cell.x, cell.y), marks: current }

    const costs = this.#tiles.map(({ marks }) => costOf(marks))
    const least = Math.min(...costs)
    if (least >= COST_OF_BREAKING.brush) return undefined
    const best = this.#tiles.filter((_, index) => costs[index] === least)
    const value = chooseAt(best, cell.x, cell.y, this.brush.seed)
    return best.find((tile) => tile.value === value)
  }

  #constraintOn(cell: Point, index: number): Constraint {
    const spot = spotOf(cell, index)
    const settled = this.#settled.get(placeKey(spot))
    if (settled) return { index, ...settled }
    const around = [{ cell, index }, ...cellsMeetingAt(spot)].map((other) => this.#marksAt(other.cell)?.[other.index])
    return { index, terrain: around.find((terrain) => terrain !== undefined) ?? 0 }
  }

  #cost({ terrain, binding }: Constraint, offered: number): number {
    if (offered === terrain) return 0
    if (binding) return COST_OF_BREAKING[binding]
    // With no way there, as on bare ground, more of the brush's terrain is the least surprise.
    const farthest = this.set.terrains.length + 1
    return this.#distance(terrain, offered) ?? farthest + Number(offered !== this.brush.terrain)
  }

  /** Records a cell's new marks, and returns the neighbours that no longer match them. */
  #settle(cell: Point, marks: TerrainMarks): Point[] {
    return markIndexes(this.set.kind).flatMap((index) => {
      const [spot, terrain] = [spotOf(cell, index), marks[index] ?? 0]
      if (this.#settled.has(placeKey(spot))) return []
      this.#settled.set(placeKey(spot), { terrain, binding: 'neighbour' })
      return cellsMeetingAt(spot)
        .filter((other) => (this.#marksAt(other.cell)?.[other.index] ?? terrain) !== terrain)
        .map((other) => other.cell)
    })
  }

  #marksAt({ x, y }: Point): TerrainMarks | undefined {
    return marksOfCell(this.use, this.set, cellAt(this.cells, x, y))
  }
}

export function spotOf(cell: Point, index: number): TerrainPoint {
  const { x = 0, y = 0 } = MARK_PLACES[index] ?? {}
  return { x: 2 * cell.x + x, y: 2 * cell.y + y }
}

/** The cells that meet at a spot, with which of its marks it is to each. */
export function cellsMeetingAt(spot: TerrainPoint): { cell: Point; index: number }[] {
  return MARK_PLACES.flatMap((place, index) => {
    const cell = { x: (spot.x - place.x) / 2, y: (spot.y - place.y) / 2 }
    return Number.isInteger(cell.x) && Number.isInteger(cell.y) ? { cell, index } : []
  })
}

function placeKey({ x, y }: Point): number {
  return y * 8 * MAX_COORDINATE + x
}

const SAMPLES_PER_CELL = 6
/** How far the middle of a cell reaches each way, in cells. No corner or edge is near it. */
const MIDDLE_REACH = 1 / 4

/** The corners and edges that a hand passes between two points, which are given in cells with their fractions. */
export function spotsAlong(kind: TerrainSet['kind'], from: Point, to: Point): TerrainPoint[] {
  if (kind === 'edge') return edgesCrossed(lineCells(cellOf(from), cellOf(to)))
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * SAMPLES_PER_CELL) || 1
  const points = Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / steps,
    y: from.y + ((to.y - from.y) * step) / steps,
  }))
  return points.filter((point) => kind === 'corner' || !isInMiddle(point)).map((point) => spotNear(kind, point))
}

export function cellOf({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) }
}

function isInMiddle({ x, y }: Point): boolean {
  return [x, y].every((at) => Math.abs(at - Math.floor(at) - 0.5) < MIDDLE_REACH)
}

/** A road follows the hand from cell to cell. The nearest edges would add a stub to each side of it. */
function edgesCrossed(cells: Point[]): TerrainPoint[] {
  return cells.slice(1).flatMap((to, index) => {
    const from = cells[index] ?? to
    const sideways = from.x === to.x ? [] : [{ x: from.x + to.x + 1, y: 2 * from.y + 1 }]
    return from.y === to.y ? sideways : [...sideways, { x: 2 * to.x + 1, y: from.y + to.y + 1 }]
  })
}
