/** A folder that never goes quiet, such as one with a busy log, must not hold a burst back for ever. */
const LONGEST_WAIT_IN_QUIETS = 30

/** Gathers changed paths into bursts, each of which ends when nothing has changed for `quietMs`. */
export class Changes {
  readonly #paths = new Set<string>()
  #wake: (() => void) | undefined

  constructor(
    private readonly stop: AbortSignal,
    private readonly quietMs: number,
  ) {
    stop.addEventListener('abort', () => this.#wake?.())
  }

  add(path: string): void {
    this.#paths.add(path)
    this.#wake?.()
  }

  /** The next burst, with all that came since the last. It is empty if none begins `withinMs`, or before `stop`. */
  async next(withinMs?: number): Promise<string[]> {
    if (this.#paths.size === 0 && !this.stop.aborted) await this.#waitForChange(withinMs)
    const deadlineMs = performance.now() + LONGEST_WAIT_IN_QUIETS * this.quietMs
    while ((await this.#waitForChange(this.quietMs)) && performance.now() < deadlineMs);
    const paths = [...this.#paths]
    this.#paths.clear()
    return paths
  }

  /** Whether one came in time. */
  #waitForChange(withinMs?: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = withinMs === undefined ? undefined : setTimeout(resolve, withinMs, false)
      this.#wake = () => {
        clearTimeout(timer)
        resolve(true)
      }
    })
  }
}
