import { sortBy, uniq } from 'es-toolkit'
import { TICK_MS } from '../../runtime/bodyState'
import { isKind, type Actor, type Spot } from '../../runtime/rooms'
import type { RouteSegment, Run } from './moves/Run'
import { rankOf } from './places/Inventory'
import type { FloorSpan, GoalReach, ObjectReach, PickupReach, Reach, Shortcut, SoftLock, StoredSegment } from './reach'
import { easiestRouteTo, type Approach, type LayeredMove } from './routes/easiestRoute'
import { Router } from './routes/Router'
import { softLockPaths } from './routes/softLocks'
import { costOf, ShortestPaths } from './routes/ShortestPaths'
import { passing } from './search/graph'
import { LayerSet } from './search/LayerSet'
import type { Search } from './search/Search'
import { SurfaceFinder, type FoundSurface } from './surfaces'

/** Limits on the lengths of the lists. */
const MAX_UNREACHED_SURFACES = 100_000
const MAX_SOFT_LOCKS = 200
/** A tenth of a second. */
const TIGHT_TICKS = 12

/** Makes a search's findings into an answer, each with a route that has been played. */
export class Report {
  readonly router: Router
  /** The hardest jumps to goals that are tight. Another way round one would change the answer. */
  readonly tight: LayeredMove[] = []
  readonly #paths: ShortestPaths
  readonly #segments: StoredSegment[] = []
  readonly #indexes = new Map<RouteSegment, number>()
  readonly #actors: readonly Actor[]

  constructor(
    private readonly search: Search,
    private readonly spawn: Spot,
  ) {
    this.#paths = new ShortestPaths(search)
    this.router = new Router(search, this.#paths, spawn)
    this.#actors = search.places.proofRooms.course.actors
  }

  *write(): Generator<void, Reach> {
    const { places } = this.search
    const goals = this.#actors.filter((actor) => isKind(actor, 'goal'))
    const finder = new SurfaceFinder(this.search, this.#paths, goals.length > 0)
    const surfaces: FloorSpan[] = []
    let unreached = 0
    for (const room of places.proofRooms.course.rooms) {
      for (const band of finder.byBand(room)) {
        for (const found of band)
          if (found.best || ++unreached <= MAX_UNREACHED_SURFACES) surfaces.push(this.#surface(found))
        yield
      }
    }
    const cutShort = places.budget.isSpent || unreached > MAX_UNREACHED_SURFACES
    const { room, x, y } = this.spawn
    return {
      body: places.proofRooms.inventories.empty.progress.settingsIn(room),
      spawn: { x, y },
      surfaces,
      goals: goals.map((goal) => this.#goal(goal)),
      pickups: this.#pickups(),
      softLocks: goals.length > 0 && !cutShort ? this.#softLocks() : [],
      shortcuts: goals.flatMap((goal) => this.#shortcuts(goal)),
      cutShort,
      states: places.budget.spent,
      segments: this.#segments,
    }
  }

  #surface({ best, parts, ...found }: FoundSurface): FloorSpan {
    const surface = { ...found, ...(parts && { parts: parts.map((part) => this.#surface(part)) }) }
    const { router } = this
    const near = best && router.runTo(best.path)
    const run =
      near &&
      ('ways' in best.by ? router.follow(near, { move: best.by, layer: best.path.layer }) : router.walk(near, best.by))
    if (!best || !run) return { ...surface, verdict: 'noRoute', needs: [] }
    return {
      ...surface,
      needs: uniq(this.search.layers.inventoryOf(best.path.layer).gathered),
      lastSegment: this.#store(run),
    }
  }

  #goal(goal: Actor<'goal'>): GoalReach {
    const [cheapest, ...others] = this.#approaches(goal)
    if (!cheapest) return this.#object(goal)
    const { approach, steps, hardest } = easiestRouteTo(this.search, this.#paths, [cheapest, ...others])
    const run = this.router.runAlong(steps)
    if (!run) return this.#object(goal, cheapest, this.#runBy(cheapest))
    if (!hardest) return this.#object(goal, approach, run)
    if (hardest.slackTicks < TIGHT_TICKS) this.tight.push(hardest)
    const [{ from }] = hardest.move.ways
    const hardestJump = {
      room: from.room.name,
      x: from.x,
      y: from.y,
      slackMs: Math.round(hardest.slackTicks * TICK_MS),
    }
    return { ...this.#object(goal, approach, run), hardestJump }
  }

  #pickups(): PickupReach[] {
    const pickups = this.#actors
      .filter((actor) => isKind(actor, 'pickup'))
      .map((actor) => {
        const [approach] = this.#approaches(actor)
        const run = approach && this.#runBy(approach)
        const matters = this.search.places.proofRooms.inventories.matters(actor)
        const pickup = { ...this.#object(actor, approach, run), gives: actor.behavior.gives, matters }
        return { pickup, depth: run ? approach.gathered.length : Infinity, ticks: run?.ticks ?? 0 }
      })
    return sortBy(pickups, ['depth', 'ticks']).map(({ pickup }) => pickup)
  }

  #shortcuts(goal: Actor<'goal'>): Shortcut[] {
    return uniq(goal.behavior.after ?? []).flatMap((without) => {
      const [approach] = this.#approaches(goal, without)
      const run = approach && this.#runBy(approach)
      const { room, id, name, lastSegment } = this.#object(goal, approach, run)
      return run ? { room, id, name, without, lastSegment } : []
    })
  }

  #softLocks(): SoftLock[] {
    const softLocks: SoftLock[] = []
    for (const path of softLockPaths(this.search, this.#paths)) {
      const run = this.router.runTo(path)
      if (!run) continue
      const { body, scene, progress } = run.play
      softLocks.push({
        room: scene.room.name,
        x: body.x,
        y: body.y,
        items: [...progress.items],
        lastSegment: this.#store(run),
      })
      if (softLocks.length === MAX_SOFT_LOCKS) break
    }
    return softLocks
  }

  /** The ways to touch an object with the fewest items, the cheapest first. */
  #approaches(actor: Actor, without?: string): Approach[] {
    const { search } = this
    const { layers } = search
    const lacking =
      without === undefined
        ? LayerSet.ALL
        : layers.where(`without ${without}`, ({ gathered }) => !gathered.includes(without))
    const ways = (search.contacts.get(actor) ?? []).flatMap((contact) => {
      const { node, move } = contact
      const layer = layers.fewestItems(passing(contact, node.reached).and(lacking))
      const onTheWay = move.acts.flatMap((each) =>
        each !== actor && isKind(each, 'pickup') ? each.behavior.gives : [],
      )
      if (layer === undefined || onTheWay.some((item) => item === without)) return []
      return { node, layer, move, gathered: [...layers.inventoryOf(layer).gathered, ...onTheWay] }
    })
    const fewest = Math.min(...ways.map(({ gathered }) => gathered.length))
    const approaches = ways.flatMap(({ node, layer, move, gathered }) => {
      const path = gathered.length === fewest && this.#paths.to(node, layer)
      return path ? { path, move, gathered } : []
    })
    return sortBy(approaches, [
      ({ gathered }) => rankOf(gathered),
      ({ path }) => path.layer,
      ({ path, move }) => path.cost + costOf(path, move),
    ])
  }

  #runBy({ path, move }: Approach): Run | undefined {
    const near = this.router.runTo(path)
    return near && this.router.follow(near, { move, layer: path.layer })
  }

  #object(actor: Actor, approach?: Approach, whole?: Run): ObjectReach {
    const { room, object, left, top, right, bottom } = actor
    const run = whole && isKind(actor, 'goal') ? this.router.untilFirstTouch(whole, actor) : whole
    return {
      room: room.name,
      id: object.id ?? '',
      name: object.name,
      area: { x: left, y: top, width: right - left, height: bottom - top },
      reached: run !== undefined,
      needs: approach && run ? uniq(approach.gathered) : [],
      lastSegment: run && this.#store(run),
    }
  }

  #store({ segment: last }: Run): number | undefined {
    const fresh: RouteSegment[] = []
    for (let at: RouteSegment | undefined = last; at && !this.#indexes.has(at); at = at.previous) fresh.push(at)
    for (const segment of fresh.reverse()) {
      const { keys, endTick, previous } = segment
      this.#indexes.set(segment, this.#segments.length)
      this.#segments.push({ keys, endTick, previous: previous && this.#indexes.get(previous) })
    }
    return this.#indexes.get(last)
  }
}
