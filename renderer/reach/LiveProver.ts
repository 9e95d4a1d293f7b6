import { t } from '#shared/messages/translate'
import type { Playable } from '#shared/playtest/playable'
import { diffPlayable } from '#shared/playtest/reach/mapPatch'
import type { Proof } from '#shared/playtest/reach/proof'
import { keepingUnchanged } from '#shared/playtest/reach/unchanged'
import { isStaggered } from '#shared/runtime/projection'
import type { Reply, Request } from './worker'

/** An answer, or why there is none. */
export type ProverAnswer = { proof: Proof } | { note: string }

/** A stroke is many edits. The search waits for a pause this long. */
const PAUSE_MS = 120

/** Proves one map or world as it is edited, in a worker that keeps what it knows of the rooms that stay the same. */
export class LiveProver {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
  /** What the worker holds, and its answer for that. */
  #sent: Playable | undefined
  #answer: ProverAnswer | undefined
  #isSearching = false
  #searchId = 0
  #pause: ReturnType<typeof setTimeout> | undefined

  /** `show` is given undefined from the moment of an edit until the search that follows it has ended. */
  constructor(private readonly show: (outcome: ProverAnswer | undefined) => void) {
    this.#worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => {
      const playable = this.#sent
      if (!playable || !this.#isSearching || data.id !== this.#searchId) return
      this.#finish('reach' in data ? { proof: { playable, reach: data.reach } } : failed(data.failure))
    })
    this.#worker.addEventListener('error', ({ message }) => this.#finish(failed(message || t('reach.workerLost'))))
  }

  /** Takes the level as it is now, which is undefined for a world whose start room has not been read. */
  update(latest: Playable | undefined): void {
    clearTimeout(this.#pause)
    const note = whyUnprovable(latest)
    const playable = latest && note === undefined ? keepingUnchanged(this.#sent, latest) : undefined
    if (playable && playable === this.#sent && (this.#answer || this.#isSearching)) return this.show(this.#answer)
    if (this.#isSearching) this.#send(null)
    this.show(note === undefined ? undefined : { note })
    if (playable) this.#pause = setTimeout(() => this.#ask(playable), this.#sent ? PAUSE_MS : 0)
  }

  end(): void {
    clearTimeout(this.#pause)
    this.#worker.terminate()
  }

  #ask(playable: Playable): void {
    this.#send({ id: ++this.#searchId, patch: diffPlayable(this.#sent, playable) })
    this.#sent = playable
    this.#answer = undefined
  }

  #send(request: Request): void {
    this.#worker.postMessage(request)
    this.#isSearching = request !== null
  }

  #finish(answer: ProverAnswer): void {
    this.#isSearching = false
    this.#answer = answer
    this.show(answer)
  }
}

function failed(cause: string): ProverAnswer {
  return { note: t('reach.failed', { cause }) }
}

function whyUnprovable(playable: Playable | undefined): string | undefined {
  if (!playable) return t('reach.noStartRoom')
  const [{ id, name, map }] = playable
  if (playable.some((room) => isStaggered(room.map))) return t('orientation.cannotBePlayed')
  return map.spawn ? undefined : t(id === undefined ? 'reach.noSpawn' : 'reach.noSpawnInStart', { name })
}
