/** Long enough for the writes of one save to arrive together. A save that takes longer is exported again at its end. */
const QUIET_MS = 10
/** A folder that never goes quiet, such as one with a busy log, must not hold an export back. */
const LONGEST_WAIT_MS = 300

/** Gathers changed paths into bursts. */
export class Changes {
  readonly #paths = new Set<string>()
  #wake: (() => void) | undefined

  constructor(private readonly stop: AbortSignal) {
    stop.addEventListener('abort', () => this.#wake?.())
  }

  add(path: string): void {
    this.#paths.add(path)
    this.#wake?.()
  }

  /** The next burst, with all that came since the last. It may be empty once `stop` has been signalled. */
  async next(): Promise<string[]> {
    if (this.#paths.size === 0 && !this.stop.aborted) await this.#another()
    const deadlineMs = performance.now() + LONGEST_WAIT_MS
    while ((await this.#another(QUIET_MS)) && performance.now() < deadlineMs);
    const paths = [...this.#paths]
    this.#paths.clear()
    return paths
  }

  /** Whether one came in time. */
  #another(withinMs?: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = withinMs === undefined ? undefined : setTimeout(resolve, withinMs, false)
      this.#wake = () => {
        clearTimeout(timer)
        resolve(true)
      }
    })
  }
}
