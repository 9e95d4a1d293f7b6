// Turns a chain of moves into a route, by playing it from the spawn. Nothing is claimed that has not been played here.

import { range, sortBy } from 'es-toolkit'
import { TICKS_PER_SECOND } from '../../../runtime/bodyState'
import type { Course, PlayState } from '../../../runtime/course'
import type { Actor, Spot } from '../../../runtime/rooms'
import { anchorBehindDoor, movementOf, settle, type Anchor } from '../moves/anchors'
import type { StaticZone } from '../moves/StaticZone'
import { lagBetween, periodOf } from '../moves/lanes'
import { Budget, holdsOf, playHolds, Run, type Hold, type Observer } from '../moves/Run'
import { checkpointIn, type Inventory } from '../places/Inventory'
import type { CellTarget, Move, MoveOutcome, PlacedAnchor, Way } from '../places/Place'
import type { Search } from '../search/Search'
import type { LayeredMove } from './easiestRoute'
import type { SearchPath, ShortestPaths } from './ShortestPaths'

/** It waits at most so long for movers of different periods to stand as a move needs them. */
const MOST_WAIT_TICKS = 180 * TICKS_PER_SECOND
const MOST_WAITS = 4

export class Router implements Observer {
  readonly course: Course
  readonly budget = new Budget(Infinity)
  readonly playsOn = true
  /** The moves that did not end as they had in the search. */
  readonly failed = new Set<Move>()
  readonly #start: Run
  readonly #runs = new Map<SearchPath, Run | undefined>()
  /** A run ends when it touches this. */
  #sought: Actor | undefined

  constructor(
    private readonly search: Search,
    private readonly paths: ShortestPaths,
    spawn: Spot,
  ) {
    this.course = search.places.proofRooms.course
    this.#start = new Run(this, this.course.stateAt(spawn, search.places.proofRooms.inventories.empty.progress))
  }

  staticZoneOf(play: PlayState): StaticZone {
    return this.search.places.proofRooms.staticZoneOf(play)
  }

  ticked(_: Run, touched: readonly Actor[]): boolean {
    return !this.#sought || !touched.includes(this.#sought)
  }

  /** A run that is at rest in the place where a path ends. Fork it: never step it. */
  runTo(end: SearchPath): Run | undefined {
    const chain: SearchPath[] = []
    let known: SearchPath | undefined = end
    for (; known && !this.#runs.has(known); known = this.paths.before(known)) chain.push(known)
    let run = known ? this.#runs.get(known) : this.#start
    for (const path of chain.reverse()) {
      const { link, from } = path
      if (run && typeof link?.by === 'object') run = this.follow(run, { move: link.by, layer: from })
      this.#runs.set(path, run)
    }
    return run
  }

  runAlong(steps: readonly LayeredMove[]): Run | undefined {
    return steps.reduce<Run | undefined>((run, step) => run && this.follow(run, step), this.#start)
  }

  /** A move that was taken for where it lands may have touched the goal in passing. */
  untilFirstTouch({ segment }: Run, goal: Actor): Run {
    const run = this.#start.fork()
    for (const { keys, ticks } of holdsOf(segment)) {
      run.hold(keys)
      for (let left = ticks; (left -= run.coast(left)) > 0; left--) {
        run.step()
        if (run.met.includes(goal)) return run
      }
    }
    return run
  }

  /** From anywhere in the anchor's place. */
  walk(from: Run, anchor: Anchor): Run | undefined {
    const run = from.fork()
    if (anchor.footing === 'odd') return run
    return movementOf(run.play).walkTo(run, () => anchor) === 'lost' ? undefined : run
  }

  follow(from: Run, { move, layer }: LayeredMove): Run | undefined {
    const inventory = this.search.layers.inventoryOf(layer)
    for (const way of move.ways) {
      const ready = this.walk(from, way.from)
      for (const ticks of ready ? waitsFor(ready, way) : []) {
        const run = ready && this.#wait(ready, way.from, ticks)
        const ended = run && this.#play(run, move, way, inventory)
        if (ended) return ended
      }
    }
    this.failed.add(move)
    return undefined
  }

  #wait(from: Run, anchor: Anchor, ticks: number): Run | undefined {
    const run = from.fork()
    if (!anchor.lane) run.idle(ticks)
    return !anchor.lane || playHolds(run, [{ keys: run.hold({}).keys, ticks }]) ? run : undefined
  }

  /** Undefined unless it ends as it did in the search. */
  #play(run: Run, { outcome, acts }: Move, way: Way, inventory: Inventory): Run | undefined {
    run.met = run.acts = []
    const ended = this.#end(run, holdsOf(way.last), outcome)
    const hasActedAlike = ended && inventory.after(ended.acts) === inventory.after(acts)
    return hasActedAlike && checkpointIn(ended.acts) === checkpointIn(acts) ? ended : undefined
  }

  #end(run: Run, holds: Hold[], outcome: MoveOutcome): Run | undefined {
    if (outcome.kind === 'arrival') return arrive(run, holds, outcome)
    if (outcome.kind === 'death') return die(run, holds)
    return 'behavior' in outcome.of ? this.#touch(run, holds, outcome.of) : this.#standOn(run, holds, outcome.of)
  }

  #touch(run: Run, holds: Hold[], actor: Actor): Run | undefined {
    this.#sought = actor
    playHolds(run, holds)
    this.#sought = undefined
    return run.met.includes(actor) ? run : undefined
  }

  #standOn(run: Run, holds: Hold[], floor: CellTarget): Run | undefined {
    const hasLanded = playHolds(run, holds) && movementOf(run.play).land(run)
    return hasLanded && this.search.places.proofRooms.cellsUnder(run.play).includes(floor) ? run : undefined
  }
}

function arrive(run: Run, holds: Hold[], { place, anchor }: PlacedAnchor): Run | undefined {
  const goesOn = playHolds(run, holds)
  if (run.event === 'door') return anchorBehindDoor(run).key === anchor.key ? run : undefined
  const settled = goesOn && movementOf(run.play).land(run) ? settle(run) : undefined
  return settled && place.anchors.some(({ key }) => key === settled.anchor.key) ? settled.run : undefined
}

function die(run: Run, holds: Hold[]): Run | undefined {
  // The search does not follow a fall through a vast emptiness to its end.
  if (playHolds(run, holds)) while (run.body.vy > 0 && run.step());
  return run.event === 'died' ? run : undefined
}

/** How long to wait for the movers to stand as they did in the search, the likeliest first. */
function* waitsFor({ play: { roomTicks }, body }: Run, { movers, ticks, from }: Way): Generator<number> {
  const [first] = movers
  if (!first || !(body.grounded || body.climbing)) return yield 0
  if (from.lane) yield 0
  const period = periodOf(first)
  const lead = (((ticks - roomTicks) % period) + period) % period
  const cycles = range(Math.min(Math.ceil(MOST_WAIT_TICKS / period), 1000))
  const waits = [...new Set(cycles.map((cycle) => Math.round(lead + cycle * period)))]
  // Within a pixel is as good as exact, and then the sooner is the better.
  yield* sortBy(
    waits.map((wait) => ({ wait, lag: Math.floor(lagBetween(movers, roomTicks + wait, ticks)) })),
    ['lag', 'wait'],
  )
    .slice(0, MOST_WAITS)
    .map(({ wait }) => wait)
}
