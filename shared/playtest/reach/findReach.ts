import { groupBy } from '../../base/collections'
import { intersection, type Point, type Rect } from '../../base/geometry'
import { chunkKeysIn, chunkRect } from '../../map/cellGrid'
import type { GameMap } from '../../map/model'
import { stateAt } from '../../runtime/bodyState'
import type { BodySettings } from '../../runtime/index'
import { tryBasicMoves } from './basicMoves'
import { tryFineMoves } from './fineMoves'
import { goalsOf } from './goals'
import { Level } from './Level'
import type { FloorSpan, Reach, StoredSegment } from './reach'
import { Search } from './Search'
import { leadsToGoal, SearchState, type RouteSegment, type SearchNode, type VisitedCell } from './SearchGraph'
import { PruningBound, targetsFrom, type Targets } from './targets'
import { tryTopDownMoves } from './topDownMoves'

/** The search budget. It counts states, not time, so every machine gives the same answer. */
const MAX_STATES = 40_000_000
/** Past this many, surfaces with no route are left out of the list. */
const MAX_UNREACHED_SURFACES = 100_000
/** Nodes of one row share a fine search, in groups this many columns wide. */
const GROUP_COLUMNS = 16

/** Where a body can get to from the map's spawn, or undefined if there is none. Pass the settings that it exports with. */
export function findReach(
  map: GameMap,
  body: Partial<BodySettings> = map.body ?? {},
  maxStates = MAX_STATES,
): Reach | undefined {
  if (!map.spawn) return undefined
  const steps = searchReach(map, map.spawn, body, maxStates)
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}

/** `findReach` in short steps, so that the caller can cancel it. */
export function* searchReach(
  map: GameMap,
  spawn: Point,
  body: Partial<BodySettings>,
  maxStates = MAX_STATES,
): Generator<void, Reach> {
  const search = new Search(new Level(map, body), goalsOf(map), maxStates)
  search.graph.add(new SearchState(stateAt(spawn.x, spawn.y)))
  yield* expandAll(search)
  const { topDown, gravity, maxFallSpeed } = search.level.body
  if (!topDown && gravity > 0 && maxFallSpeed > 0) yield* refine(search)
  return yield* report(search, spawn)
}

/** Tries the basic moves from every waiting node, and from the nodes that those reach. */
function* expandAll(search: Search): Generator<void> {
  const tryMoves = search.level.body.topDown ? tryTopDownMoves : tryBasicMoves
  for (let node = search.graph.take(); node && !search.exhausted; node = search.graph.take()) {
    tryMoves(search, forkFrom(node))
    yield
  }
}

/** Uses fine moves to find what basic moves missed: first new ground, then ways out of dead ends. */
function* refine(search: Search): Generator<void> {
  const { all } = search.graph
  const newGround: Targets = {
    wantsCell: (visited) => !visited,
    wantsGoal: (goal) => !search.touched.has(goal),
    cache: new Map(),
  }
  for (let probed = 0; probed < all.length && !search.exhausted;) {
    const fresh = all.slice(probed)
    probed = all.length
    for (const group of groupNodes(search, fresh)) yield* probe(search, group, newGround)
    if (probed === all.length && search.touched.size > 0) yield* leaveDeadEnds(search)
  }
}

function* leaveDeadEnds(search: Search): Generator<void> {
  const isStuck = (node: SearchNode): boolean => !node.leadsToGoal
  let stuck: SearchNode[] = []
  const waysOut: Targets = {
    wantsCell: (visited) => leadsToGoal(visited) && stuck.some(isStuck),
    wantsGoal: () => stuck.some(isStuck),
    cache: new Map(),
  }
  // A new way out of one dead end may also free a dead end that was searched earlier.
  for (let hasFreed = true; hasFreed && !search.exhausted;) {
    hasFreed = false
    for (const group of groupNodes(search, search.graph.all.filter(isStuck))) {
      stuck = group.filter(isStuck)
      const tried = yield* probe(search, stuck, waysOut)
      if (stuck.every(isStuck)) continue
      hasFreed = true
      // Failed flights need no retry from elsewhere, but one of these succeeded, so the record is void.
      for (const { target } of tried) target.tried.clear()
    }
  }
}

/** Runs a fine search from these nodes. Returns the bounds of the targets that it tried. */
function* probe(search: Search, nodes: SearchNode[], wanted: Targets): Generator<void, PruningBound[]> {
  if (nodes.length === 0 || search.exhausted) return []
  const starts = nodes.map(forkFrom)
  const states = starts.map(({ state }) => state)
  const lowestY = Math.max(...states.map(({ y }) => y))
  const bounds: PruningBound[] = []
  for (const target of targetsFrom(search, states, wanted)) {
    if (search.exhausted) return []
    const bound = new PruningBound(search.level, target, lowestY)
    search.spend(bound.states)
    if (states.some((state) => bound.isInRange(state))) bounds.push(bound)
  }
  yield
  if (bounds.length === 0) return []
  for (const _ of tryFineMoves(search, starts, bounds)) {
    yield* expandAll(search)
    yield
  }
  return bounds
}

function groupNodes({ level }: Search, nodes: SearchNode[]): SearchNode[][] {
  const keyOf = ({ best: { state } }: SearchNode): number =>
    level.cellKey(Math.floor(level.columnAt(state.x) / GROUP_COLUMNS), level.feetRowAt(state.y))
  return [...groupBy(nodes, keyOf).values()]
}

function forkFrom(node: SearchNode): SearchState {
  return Object.assign(node.best.fork(), { origin: node })
}

function* report(search: Search, spawn: Point): Generator<void, Reach> {
  const tree = new Map<RouteSegment, number>()
  const segments: StoredSegment[] = []
  function store(last: RouteSegment): number | undefined {
    const fresh: RouteSegment[] = []
    for (let at: RouteSegment | undefined = last; at && !tree.has(at); at = at.previous) fresh.push(at)
    for (const segment of fresh.reverse()) {
      tree.set(segment, segments.length)
      segments.push({ ...segment, previous: segment.previous && tree.get(segment.previous) })
    }
    return tree.get(last)
  }

  const surfaces: FloorSpan[] = []
  let unreached = 0
  for (const band of surfacesByBand(search)) {
    for (const { best, ...surface } of band) {
      if (best) surfaces.push({ ...surface, lastSegment: store(best.segment) })
      else if (++unreached <= MAX_UNREACHED_SURFACES) surfaces.push(surface)
    }
    yield
  }
  const goals = search.goals.map((goal) => {
    const touch = search.touched.get(goal)
    const { id, name, area } = goal
    return { id, name, area, reached: !!touch, lastSegment: touch && store(touch.segment) }
  })
  const cutShort = search.exhausted || unreached > MAX_UNREACHED_SURFACES
  return { body: search.level.body, spawn, surfaces, goals, cutShort, states: search.states, segments }
}

/** A surface, with the best of the routes to its cells. */
interface FoundSurface extends FloorSpan {
  best?: VisitedCell
}

/** The surfaces of each row of chunks, in reading order. */
function* surfacesByBand(search: Search): Generator<FoundSurface[]> {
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
