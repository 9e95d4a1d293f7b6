export const FRAME_RATES = [60, 30, 10, 1] as const
export type FrameRate = (typeof FRAME_RATES)[number]

export const SPIKE_MS = 1000

// Display frames arrive a little early or late; without this, 30 fps on a 60 Hz screen would often wait for a third.
const EARLY_MS = 4

/** A game loop that runs as badly as it is told to: at a low frame rate, or with one very long frame. */
export class LaggyLoop {
  frameRate: FrameRate = 60
  #request: number | null = null
  #lastFrameAtMs: number | null = null
  #isSpiking = false

  /** `update` is given the real time since the last frame, or exactly `SPIKE_MS` after a spike. */
  constructor(private readonly update: (deltaMs: number, isSpike: boolean) => void) {}

  start(): void {
    if (this.#request !== null) return
    this.#lastFrameAtMs = null
    this.#request = requestAnimationFrame(this.#onFrame)
  }

  stop(): void {
    if (this.#request !== null) cancelAnimationFrame(this.#request)
    this.#request = null
    this.#isSpiking = false
  }

  /** Freezes for a second, then hands that whole second to one update. */
  spike(): void {
    this.#isSpiking = true
    this.start()
  }

  readonly #onFrame = (nowMs: number): void => {
    this.#request = requestAnimationFrame(this.#onFrame)
    const elapsedMs = nowMs - (this.#lastFrameAtMs ??= nowMs)
    if (elapsedMs < (this.#isSpiking ? SPIKE_MS : 1000 / this.frameRate) - EARLY_MS) return
    // A hidden window gets no frames, and should not catch up on the hours that it missed.
    const deltaMs = Math.min(elapsedMs, 2 * SPIKE_MS)
    const isSpike = this.#isSpiking
    this.#lastFrameAtMs = nowMs
    this.#isSpiking = false
    this.update(isSpike ? SPIKE_MS : deltaMs, isSpike)
    if (this.#request === null) return
    // Queue behind the drawing that this update asked for. Ahead of it, two updates would share each drawing.
    cancelAnimationFrame(this.#request)
    this.#request = requestAnimationFrame(this.#onFrame)
  }
}
