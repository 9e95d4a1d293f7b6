/** Plays sounds through Web Audio. */
export class Speaker {
  #output: GainNode | undefined
  #volume = 1

  /** From 0 to 1. It holds for the sounds that are playing too. */
  get volume(): number {
    return this.#volume
  }

  set volume(volume: number) {
    this.#volume = volume
    if (this.#output) this.#output.gain.value = volume
  }

  /** Rejects what this browser cannot play. */
  decode(bytes: ArrayBuffer): Promise<AudioBuffer> {
    return this.#open().context.decodeAudioData(bytes)
  }

  /** From `lateMs` into it, so that it is heard in time with its frame. */
  play(buffer: AudioBuffer, lateMs: number): void {
    const output = this.#open()
    const { context } = output
    // Until the player has pressed something, a browser holds sounds back, and would then play them all at once.
    const isLocked = context.state !== 'running' && !navigator.userActivation.hasBeenActive
    if (isLocked || this.#volume === 0 || lateMs / 1000 >= buffer.duration) return
    const source = new AudioBufferSourceNode(context, { buffer })
    source.connect(output)
    source.start(0, lateMs / 1000)
  }

  #open(): GainNode {
    if (this.#output) return this.#output
    const context = new AudioContext()
    for (const type of ['pointerup', 'keydown']) addEventListener(type, () => void context.resume(), { capture: true })
    this.#output = new GainNode(context, { gain: this.#volume })
    this.#output.connect(context.destination)
    return this.#output
  }
}
