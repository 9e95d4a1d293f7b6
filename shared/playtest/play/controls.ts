import type { HeldButtons } from '../../adapters/controls'

/** What the player holds. */
export interface Controls extends HeldButtons {
  /** The names of those whose keys are down. */
  animations: string[]
  triggers: string[]
}

export const RELEASED: Controls = { x: 0, y: 0, jump: false, dash: false, animations: [], triggers: [] }

/** Holds changes of the controls until the tick that each belongs to, however late that tick is run. */
export class ControlQueue {
  #held = RELEASED
  #ignored = { jump: false, dash: false }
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
    const [{ jump, dash }, ignored] = [this.#held, this.#ignored]
    ignored.jump &&= jump
    ignored.dash &&= dash
    return { ...this.#held, jump: jump && !ignored.jump, dash: dash && !ignored.dash }
  }

  /** Jump and dash count as released until they are pressed again. */
  ignoreHeldButtons(): void {
    this.#ignored = { jump: this.#held.jump, dash: this.#held.dash }
  }
}

function buttonsOf({ jump, dash, animations, triggers }: Controls): string {
  return JSON.stringify([jump, dash, animations, triggers])
}
