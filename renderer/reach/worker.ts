import { causeOf } from '#shared/base/problems'
import type { Playable } from '#shared/playtest/playable'
import { Prover } from '#shared/playtest/reach/findReach'
import { patchPlayable, type PlayablePatch } from '#shared/playtest/reach/mapPatch'
import type { Reach } from '#shared/playtest/reach/reach'

/** Any message ends the search in progress. Null starts no other. */
export type Request = { id: number; patch: PlayablePatch } | null

export type Reply = { id: number } & ({ reach: Reach } | { failure: string })

/** How long it searches before it looks for a newer request. This changes nothing in the answer. */
const SLICE_MS = 40

let prover = new Prover()
let playable: Playable | undefined
let nextSlice: ReturnType<typeof setTimeout> | undefined

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  clearTimeout(nextSlice)
  if (!data) return
  playable = patchPlayable(playable, data.patch)
  work(data.id, prover.prove(playable))
})

function work(id: number, steps: Generator<void, Reach | undefined>): void {
  try {
    for (const endMs = performance.now() + SLICE_MS; performance.now() < endMs;) {
      const step = steps.next()
      if (step.done) return step.value && postMessage({ id, reach: step.value } satisfies Reply)
    }
    nextSlice = setTimeout(() => work(id, steps))
  } catch (error) {
    // What it has kept may be half made.
    prover = new Prover()
    postMessage({ id, failure: causeOf(error) } satisfies Reply)
  }
}
