import { groupBy } from '../../base/collections'
import type { Point } from '../../base/geometry'
import type { GameMap } from '../../map/model'
import { stateAt } from '../../runtime/bodyState'
import type { BodySettings } from '../../runtime/index'
import { tryFineMoves } from './fineMoves'
import { goalsOf } from './goals'
import { Level } from './Level'
import { tryPlainMoves } from './plainMoves'
import { Prospect } from './Prospect'
import type { Reach, StoredLeg, Surface } from './reach'
import { Runner, type Leg, type Stand } from './Runner'
import { Search } from './Search'
import { leadsToGoal } from './Stands'
import { surfacesByBand } from './surfaces'
import { targetsFrom, type Wants } from './targets'
import { tryTopDownMoves } from './topDownMoves'

/** The bound on the search. It is not one of time, so every machine gives the same answer. */
const MAX_STATES = 40_000_000
/** Past this many, surfaces with no route are left out of the list. */
const MAX_UNREACHED_SURFACES = 100_000
/** Stands of one row share a fine search, in stretches of so many columns. */
const STRETCH_COLUMNS = 16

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

/** `findReach` in short steps, for a caller that may lose interest. */
export function* searchReach(
  map: GameMap,
  spawn: Point,
  body: Partial<BodySettings>,
  maxStates = MAX_STATES,
): Generator<void, Reach> {
  const search = new Search(new Level(map, body), goalsOf(map), maxStates)
  search.stands.add(new Runner(stateAt(spawn.x, spawn.y)))
  yield* spread(search)
  const { topDown, gravity, maxFallSpeed } = search.level.body
  if (!topDown && gravity > 0 && maxFallSpeed > 0) yield* refine(search)
  return yield* report(search, spawn)
}

/** Makes the plain moves from every stand that is waiting, and from those that they come to. */
function* spread(search: Search): Generator<void> {
  const tryMoves = search.level.body.topDown ? tryTopDownMoves : tryPlainMoves
  for (let stand = search.stands.take(); stand && !search.exhausted; stand = search.stands.take()) {
    tryMoves(search, leaving(stand))
    yield
  }
}

/** Looks closely for what plain moves missed: first for new ground, then for ways out of dead ends. */
function* refine(search: Search): Generator<void> {
  const { all } = search.stands
  const newGround: Wants = {
    foothold: (foothold) => !foothold,
    goal: (goal) => !search.touched.has(goal),
    targets: new Map(),
  }
  for (let probed = 0; probed < all.length && !search.exhausted;) {
    const fresh = all.slice(probed)
    probed = all.length
    for (const stretch of stretchesOf(search, fresh)) yield* probe(search, stretch, newGround)
    if (probed === all.length && search.touched.size > 0) yield* leaveDeadEnds(search)
  }
}

function* leaveDeadEnds(search: Search): Generator<void> {
  const isStuck = (stand: Stand): boolean => !stand.leadsToGoal
  let stuck: Stand[] = []
  const wayOn: Wants = {
    foothold: (foothold) => leadsToGoal(foothold) && stuck.some(isStuck),
    goal: () => stuck.some(isStuck),
    targets: new Map(),
  }
  // One way out may open another, to a ledge that was looked from earlier.
  for (let hasFreed = true; hasFreed && !search.exhausted;) {
    hasFreed = false
    for (const stretch of stretchesOf(search, search.stands.all.filter(isStuck))) {
      stuck = stretch.filter(isStuck)
      const tried = yield* probe(search, stuck, wayOn)
      if (stuck.every(isStuck)) continue
      hasFreed = true
      // Flights that failed would fail from anywhere, but one of these did not.
      for (const { target } of tried) target.tried.clear()
    }
  }
}

/** Returns what it tried for. */
function* probe(search: Search, stands: Stand[], wants: Wants): Generator<void, Prospect[]> {
  if (stands.length === 0 || search.exhausted) return []
  const starts = stands.map(leaving)
  const states = starts.map(({ state }) => state)
  const lowestY = Math.max(...states.map(({ y }) => y))
  const prospects: Prospect[] = []
  for (const target of targetsFrom(search, states, wants)) {
    if (search.exhausted) return []
    const prospect = new Prospect(search.level, target, lowestY)
    search.spend(prospect.states)
    if (states.some((state) => prospect.isInRange(state))) prospects.push(prospect)
  }
  yield
  if (prospects.length === 0) return []
  for (const _ of tryFineMoves(search, starts, prospects)) {
    yield* spread(search)
    yield
  }
  return prospects
}

function stretchesOf({ level }: Search, stands: Stand[]): Stand[][] {
  const keyOf = ({ runner: { state } }: Stand): number =>
    level.cellKey(Math.floor(level.columnAt(state.x) / STRETCH_COLUMNS), level.feetRowAt(state.y))
  return [...groupBy(stands, keyOf).values()]
}

function leaving(stand: Stand): Runner {
  return Object.assign(stand.runner.fork(), { origin: stand })
}

function* report(search: Search, spawn: Point): Generator<void, Reach> {
  const tree = new Map<Leg, number>()
  const legs: StoredLeg[] = []
  function store(last: Leg): number | undefined {
    const fresh: Leg[] = []
    for (let leg: Leg | undefined = last; leg && !tree.has(leg); leg = leg.previous) fresh.push(leg)
    for (const leg of fresh.reverse()) {
      tree.set(leg, legs.length)
      legs.push({ ...leg, previous: leg.previous && tree.get(leg.previous) })
    }
    return tree.get(last)
  }

  const surfaces: Surface[] = []
  let unreached = 0
  for (const band of surfacesByBand(search)) {
    for (const { best, ...surface } of band) {
      if (best) surfaces.push({ ...surface, lastLeg: store(best.leg) })
      else if (++unreached <= MAX_UNREACHED_SURFACES) surfaces.push(surface)
    }
    yield
  }
  const goals = search.goals.map((goal) => {
    const touch = search.touched.get(goal)
    return { id: goal.id, name: goal.name, area: goal.area, reached: !!touch, lastLeg: touch && store(touch.leg) }
  })
  const cutShort = search.exhausted || unreached > MAX_UNREACHED_SURFACES
  return { body: search.level.body, spawn, surfaces, goals, cutShort, states: search.states, legs }
}
