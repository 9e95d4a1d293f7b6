import type { Playable } from '../playable'
import { Budget, warmUpFloatFields } from './moves/Run'
import { ProofRooms } from './places/ProofRooms'
import { Places } from './places/Places'
import type { Reach } from './reach'
import { Report } from './Report'
import { Refiner } from './search/Refiner'
import { Search } from './search/Search'

/** The search budget, for one room and for each further one. */
const MAX_STATES = 40_000_000
const MAX_STATES_PER_ROOM = 5_000_000
/** How many times it looks for routes that avoid the moves which are tight or failed to replay. */
const MOST_ATTEMPTS = 4

/** Where a body can get to from the spawn of the first room, or undefined if that has none. */
export function findReach(playable: Playable, maxStates?: number): Reach | undefined {
  const steps = new Prover().prove(playable, maxStates)
  for (;;) {
    const step = steps.next()
    if (step.done) return step.value
  }
}

/** Proves one level again and again as it is edited. It keeps what it knows of each room whose `map` is the same object. */
export class Prover {
  #places: Places | undefined;

  /** `findReach` in short steps, so that the caller can give it up. */
  *prove(
    playable: Playable,
    maxStates = MAX_STATES + MAX_STATES_PER_ROOM * (playable.length - 1),
  ): Generator<void, Reach | undefined> {
    const { spawn } = playable[0].map
    if (!spawn) return undefined
    warmUpFloatFields()
    // What was found as the budget ran out is incomplete.
    const earlier = this.#places?.budget.isSpent ? undefined : this.#places
    const places = new Places(new ProofRooms(playable, earlier?.proofRooms), new Budget(maxStates), earlier)
    this.#places = places
    const start = { room: places.proofRooms.course.rooms[0], x: spawn.x, y: spawn.y }

    const search = new Search(places, start)
    yield* search.spread()
    const refiner = new Refiner(search)
    yield* refiner.refine()

    for (let attempt = 1; ; attempt++) {
      const report = new Report(search, start)
      const reach = yield* report.write()
      const failed = [...report.router.failed].filter((move) => !move.isUnreliable)
      const tight = report.tight.filter(({ move }) => !move.alternativesTried)
      if (failed.length + tight.length === 0 || attempt === MOST_ATTEMPTS || reach.cutShort) return reach
      for (const move of failed) move.isUnreliable = true
      for (const { move, layer } of tight) {
        move.alternativesTried = true
        if (move.outcome.kind === 'arrival') yield* refiner.findOtherWaysTo(move.outcome.place, layer)
      }
    }
  }
}
