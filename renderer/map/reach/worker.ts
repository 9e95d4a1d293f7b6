import type { Point } from '#shared/base/geometry'
import { causeOf } from '#shared/base/problems'
import type { GameMap } from '#shared/map/model'
import { playableMap } from '#shared/playtest/playable'
import { Prover } from '#shared/playtest/reach/findReach'
import { patchMap, type MapPatch } from '#shared/playtest/reach/mapPatch'
import type { Reach } from '#shared/playtest/reach/reach'
import type { BodySettings } from '#shared/runtime/index'

/** Any message ends the search in progress. Null starts no other. */
export type Request = { id: number; patch: MapPatch; spawn: Point; body: BodySettings } | null

export type SearchOutcome = { reach: Reach } | { failure: string }
export interface Reply {
  id: number
  outcome: SearchOutcome
}

/** How long it searches before it looks for a newer request. This changes nothing in the answer. */
const SLICE_MS = 40

let map: GameMap | undefined
let nextSlice: ReturnType<typeof setTimeout> | undefined

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  clearTimeout(nextSlice)
  if (!data) return
  map = patchMap(map, data.patch)
  work(data.id, new Prover().prove(playableMap({ ...map, spawn: data.spawn, body: data.body })))
})

function work(id: number, steps: Generator<void, Reach | undefined>): void {
  const reply = (outcome: SearchOutcome): void => postMessage({ id, outcome } satisfies Reply)
  try {
    for (const endMs = performance.now() + SLICE_MS; performance.now() < endMs;) {
      const step = steps.next()
      if (step.done) return step.value && reply({ reach: step.value })
    }
    nextSlice = setTimeout(() => work(id, steps))
  } catch (error) {
    reply({ failure: causeOf(error) })
  }
}
