/** What the player holds. */
export interface Controls {
  /** -1, 0 or 1, with y down. */
  x: number
  y: number
  jump: boolean
  /** The names of those whose keys are down. */
  animations: string[]
  triggers: string[]
}

export const RELEASED: Controls = { x: 0, y: 0, jump: false, animations: [], triggers: [] }

/** Holds changes of the controls until the tick that each belongs to, however late that tick is run. */
export class ControlQueue {
  #held = RELEASED
  readonly #waiting: { atMs: number; controls: Controls }[] = []

  push(atMs: number, controls: Controls): void {
    this.#waiting.push({ atMs, controls })
  }

  /** The controls of the tick that ends at `timeMs`. Each press or release of a button gets a tick of its own. */
  take(timeMs: number): Controls {
    const before = buttonsOf(this.#held)
    for (let next = this.#waiting[0]; next && next.atMs <= timeMs; next = this.#waiting[0]) {
      const buttons = buttonsOf(this.#held)
      if (buttons !== before && buttons !== buttonsOf(next.controls)) break
      this.#held = next.controls
      this.#waiting.shift()
    }
    return this.#held
  }
}

function buttonsOf({ jump, animations, triggers }: Controls): string {
  return JSON.stringify([jump, animations, triggers])
}
