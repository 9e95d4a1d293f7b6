/** What most sound cards run at, so that a sound is resampled only once. */
const SAMPLE_RATE = 48_000

/** Rejects what this browser cannot play. */
export function decodeSound(bytes: ArrayBuffer): Promise<AudioBuffer> {
  return new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes)
}

/** Plays sounds through Web Audio. */
export class Speaker {
  #opened: { context: AudioContext; output: GainNode; listening: AbortController } | undefined
  #volume = 1

  /** From 0 to 1. It holds for the sounds that are playing too. */
  get volume(): number {
    return this.#volume
  }

  set volume(volume: number) {
    this.#volume = volume
    if (this.#opened) this.#opened.output.gain.value = volume
  }

  /** Wakes the sound card, which takes long enough to make the first sound late. */
  open(): void {
    if (this.#opened) return
    const [context, listening] = [new AudioContext(), new AbortController()]
    for (const type of ['pointerup', 'keydown'])
      addEventListener(type, () => void context.resume(), { capture: true, signal: listening.signal })
    const output = new GainNode(context, { gain: this.#volume })
    output.connect(context.destination)
    this.#opened = { context, output, listening }
  }

  /** From `lateMs` into it, so that it is heard in time with its frame. */
  play(buffer: AudioBuffer, lateMs: number): void {
    this.open()
    if (!this.#opened || this.#volume === 0 || lateMs / 1000 >= buffer.duration) return
    const { context, output } = this.#opened
    // Until the player has pressed something, a browser holds sounds back, and would then play them all at once.
    if (context.state !== 'running' && !navigator.userActivation.hasBeenActive) return
    const source = new AudioBufferSourceNode(context, { buffer })
    source.connect(output)
    source.start(0, lateMs / 1000)
  }

  /** Cuts every sound short, and lets the sound card sleep until the next. */
  stop(): void {
    this.#opened?.listening.abort()
    void this.#opened?.context.close()
    this.#opened = undefined
  }
}
