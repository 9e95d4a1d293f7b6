import { copyOf, type BodyState } from '../../runtime/bodyState'
import { isSameKeys, type Keys } from '../route'

/** The last step of a route, and through `previous` the whole of it. */
export interface Leg {
  keys: Keys
  endTick: number
  previous: Leg | undefined
}

/** The last place before a drop or a wall, to the left or right, is a stand of its own: the longest jumps start there. */
export type Brink = -1 | 0 | 1

/** A place where the body can choose what to do next: on the ground, on a ladder, or at the spawn. */
export interface Stand {
  /** The cheapest way there that was found before it was `expanded`. It is forked, never run. */
  runner: Runner
  brink: Brink
  expanded: boolean
  leadsToGoal: boolean
  /** The stands from which it was come to. */
  sources: Stand[]
}

function keysOf(held: Partial<Keys>): Keys {
  // Adding zero turns -0 into 0.
  return {
    move: (held.move ?? 0) + 0,
    moveY: (held.moveY ?? 0) + 0,
    jump: held.jump ?? false,
    drop: held.drop ?? false,
  }
}

/** Routes are priced in ticks. These extras make the cheapest one the one that a player would take. */
const CHANGE_COST = 10
const JUMP_COST = 30

/** A state that the body really reached, with the keys that took it there. */
export class Runner {
  keys = keysOf({})
  cost = 0
  /** The stand that it last left. */
  origin: Stand | undefined
  #endTick = 0
  #startTick = 0
  #legKeys = this.keys
  #earlier: Leg | undefined

  constructor(readonly state: BodyState) {}

  get leg(): Leg {
    return { keys: this.#legKeys, endTick: this.#endTick, previous: this.#earlier }
  }

  /** A copy that holds these keys from now on, and no others. */
  fork(held: Partial<Keys> = this.keys): Runner {
    const copy = new Runner(copyOf(this.state))
    copy.cost = this.cost
    copy.origin = this.origin
    copy.#endTick = this.#endTick
    copy.#startTick = this.#startTick
    copy.#legKeys = this.#legKeys
    copy.#earlier = this.#earlier
    return copy.hold(held)
  }

  hold(held: Partial<Keys>): this {
    const keys = keysOf(held)
    const last = this.#legKeys
    this.keys = isSameKeys(keys, last) ? last : keys
    return this
  }

  /** Adds a tick of the held keys to the route. */
  record(): void {
    if (this.keys !== this.#legKeys) {
      this.cost += this.keys.jump && !this.#legKeys.jump ? JUMP_COST : CHANGE_COST
      if (this.#endTick > this.#startTick) this.#earlier = this.leg
      this.#legKeys = this.keys
      this.#startTick = this.#endTick
    }
    this.#endTick++
    this.cost++
  }
}
