import { minBy, sortBy, uniq } from 'es-toolkit'
import { TICK_MS } from '../../runtime/bodyState'
import { isKind, type Actor, type Spot } from '../../runtime/rooms'
import { fairRouteTo } from './fairRoute'
import type { Inventory } from './Inventory'
import type { FloorSpan, GoalReach, ObjectReach, PickupReach, Reach, Shortcut, SoftLock, StoredSegment } from './reach'
import { Router } from './Router'
import type { RouteSegment, Run } from './Run'
import type { Glimpse, Node, Search } from './Search'
import { SurfaceFinder, type FoundSurface } from './surfaces'

/** Past these many, surfaces with no route and soft locks are left out of the lists. */
const MAX_UNREACHED_SURFACES = 100_000
const MAX_SOFT_LOCKS = 200

/** Makes a search's findings into an answer, each with a route that has been played. */
export class Report {
  readonly router: Router
  readonly #segments: StoredSegment[] = []
  readonly #indexes = new Map<RouteSegment, number>()
  readonly #actors: Actor[]

  constructor(
    private readonly search: Search,
    private readonly spawn: Spot,
  ) {
    this.router = new Router(search.places, spawn)
    this.#actors = search.places.course.rooms.flatMap(({ actors }) => actors)
  }

  *write(): Generator<void, Reach> {
    const { places } = this.search
    const goals = this.#actors.filter((actor) => isKind(actor, 'goal'))
    const finder = new SurfaceFinder(this.search, goals.length > 0)
    const surfaces: FloorSpan[] = []
    let unreached = 0
    for (const room of places.course.rooms) {
      for (const band of finder.byBand(room)) {
        for (const found of band)
          if (found.best || ++unreached <= MAX_UNREACHED_SURFACES) surfaces.push(this.#surface(found))
        yield
      }
    }
    const cutShort = places.budget.isSpent || unreached > MAX_UNREACHED_SURFACES
    const { room, x, y } = this.spawn
    return {
      body: places.inventories.empty.progress.settingsIn(room),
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

  #surface({ best, ...surface }: FoundSurface): FloorSpan {
    const { router } = this
    const near = best && router.runTo(best.node)
    const run =
      near && ('ways' in best.by ? router.follow(near, best.by, best.node.inventory) : router.walk(near, best.by))
    if (!best || !run) return { ...surface, verdict: 'noRoute', needs: [] }
    return { ...surface, needs: needsOf(best.inventory), lastSegment: this.#store(run) }
  }

  #goal(goal: Actor<'goal'>): GoalReach {
    const glimpse = this.#bestGlimpse(goal)
    if (!glimpse) return this.#object(goal)
    const { links, hardest } = fairRouteTo(this.search, glimpse)
    const near = this.router.runAlong(links)
    const run = near && this.router.follow(near, glimpse.move, glimpse.node.inventory)
    if (!run) return this.#object(goal, glimpse, this.#runTo(glimpse))
    const from = hardest?.move.ways[0].from
    const slackMs = Math.round((hardest?.slackTicks ?? 0) * TICK_MS)
    return {
      ...this.#object(goal, glimpse, run),
      ...(from && { hardestJump: { room: from.room.name, x: from.x, y: from.y, slackMs } }),
    }
  }

  #pickups(): PickupReach[] {
    const pickups = this.#actors
      .filter((actor) => isKind(actor, 'pickup'))
      .map((pickup) => {
        const glimpse = this.#bestGlimpse(pickup)
        const found = this.#object(pickup, glimpse, glimpse && this.#runTo(glimpse))
        const matters = this.search.places.inventories.matters(pickup)
        const order = { depth: glimpse?.inventory.gathered.length ?? Infinity, cost: glimpse?.node.cost ?? 0 }
        return { ...order, pickup: { ...found, gives: pickup.behavior.gives, matters } }
      })
    return sortBy(pickups, ['depth', 'cost']).map(({ pickup }) => pickup)
  }

  #shortcuts(goal: Actor<'goal'>): Shortcut[] {
    return uniq(goal.behavior.after ?? []).flatMap((without) => {
      const glimpse = this.#bestGlimpse(goal, ({ gathered }) => !gathered.includes(without))
      const run = glimpse && this.#runTo(glimpse)
      const { room, id, name, lastSegment } = this.#object(goal, glimpse, run)
      return run ? { room, id, name, without, lastSegment } : []
    })
  }

  /** The first place of each way of getting stuck. What follows from it, and the same trap with other items, is left out. */
  #softLocks(): SoftLock[] {
    const covered = new Set<Node>()
    const traps = new Set<string>()
    const softLocks: SoftLock[] = []
    for (const node of this.search.nodes) {
      const { body } = node.place?.anchors[0] ?? {}
      if (!node.stuck || covered.has(node) || !body?.grounded || softLocks.length === MAX_SOFT_LOCKS) continue
      const run = this.router.runTo(node, node.stuck)
      if (!run) continue
      const region = stuckFrom(node)
      for (const each of region) covered.add(each)
      const trap = uniq([...region].flatMap(({ place }) => place?.anchors[0]?.key ?? []))
        .sort()
        .join()
      if (traps.has(trap)) continue
      traps.add(trap)
      const { x, y } = run.body
      softLocks.push({
        room: run.play.scene.room.name,
        x,
        y,
        items: [...run.play.progress.items],
        lastSegment: this.#store(run),
      })
    }
    return softLocks
  }

  #bestGlimpse(actor: Actor, accepts: (inventory: Inventory) => boolean = () => true): Glimpse | undefined {
    const glimpses = (this.search.glimpses.get(actor) ?? []).filter(({ inventory }) => accepts(inventory))
    return minBy(glimpses, ({ inventory, node }) => inventory.gathered.length * 2 ** 36 + node.cost)
  }

  #runTo({ node, move }: Glimpse): Run | undefined {
    const near = this.router.runTo(node)
    return near && this.router.follow(near, move, node.inventory)
  }

  #object({ room, object, left, top, right, bottom }: Actor, glimpse?: Glimpse, run?: Run): ObjectReach {
    return {
      room: room.name,
      id: object.id ?? '',
      name: object.name,
      area: { x: left, y: top, width: right - left, height: bottom - top },
      reached: run !== undefined,
      needs: glimpse && run ? needsOf(glimpse.inventory) : [],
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

function needsOf({ gathered }: Inventory): string[] {
  return uniq(gathered)
}

function stuckFrom(first: Node): Set<Node> {
  const region = new Set([first])
  for (const { links } of region) for (const { to } of links) if (to.stuck) region.add(to)
  return region
}
