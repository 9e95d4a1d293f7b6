import { describe, expect, it } from 'vitest'
import { levelOf, randomLevel, seeded } from '#testing/maps/levels'
import { randomWorld } from '#testing/maps/randomWorlds'
import { brokenRoutes, playAtRandom } from '#testing/maps/routes'
import { playableMap } from '../playable'
import { findReach } from './findReach'

const FIRST_SEED = Number(process.env.REACH_FIRST_SEED ?? 0)
const SEEDS = Number(process.env.REACH_SEEDS ?? 1)
const PLAY_MINUTES = Number(process.env.REACH_MINUTES ?? 10)

const SLIPPERY = { acceleration: 900, deceleration: 1400, airAcceleration: 600, coyoteMs: 80, jumpBufferMs: 80 }
const FLOATY = { fallGravity: 2000, apexGravity: 600, apexSpeed: 40, cornerNudge: 4, runSpeed: 137 }

const level = (allKinds, body) => (seed) => playableMap(levelOf(randomLevel(seed, 40, 20, allKinds), { body }))
const world = (items, body) => (seed) =>
  randomWorld(seed, {
    across: 2,
    down: 2,
    width: 20,
    height: 15,
    items,
    movers: 3,
    springs: 2,
    checkpoints: 2,
    doors: 1,
    body,
  })

const CASES = {
  'levels with blocks and one-ways': level(false, {}),
  'levels with slopes, ladders and hazards': level(true, {}),
  'levels with acceleration and coyote time': level(true, { acceleration: 600, coyoteMs: 100, jumpBufferMs: 80 }),
  'levels with a wide, quick body': level(true, {
    width: 21,
    height: 15,
    runSpeed: 173,
    jumpHeight: 70,
    gravity: 1900,
  }),
  'levels seen from above': level(true, { topDown: true }),
  'worlds with every object and move': world(['boots', 'cape', 'claws', 'key'], {}),
  'worlds with a slippery body and a dash': world(['cape', 'key'], SLIPPERY),
  'worlds with a floaty body and walls to climb': world(['claws', 'key'], FLOATY),
  'worlds seen from above': world(['cape', 'key'], { topDown: true }),
}

describe.each(Object.entries(CASES))('random %s', (name, make) => {
  const seeds = Array.from({ length: SEEDS }, (_, index) => FIRST_SEED + index)

  it(
    'have routes that replay on the export, to 99% of the surfaces that random play stands on',
    () => {
      const stoodOn = seeds.flatMap((seed) => {
        const playable = make(seed)
        const reach = findReach(playable)
        expect([reach.cutShort, brokenRoutes(playable, reach, [1000, 1000 / 60, 7][seed % 3])]).toEqual([false, []])
        return playAtRandom(playable, reach.surfaces, seeded(seed), PLAY_MINUTES).map((surface) => ({
          seed,
          ...surface,
        }))
      })
      const missed = stoodOn.filter(({ verdict }) => verdict === 'noRoute')
      if (process.env.REACH_SEEDS)
        console.log(`${name}: missed ${missed.length} of ${stoodOn.length}`, JSON.stringify(missed))
      expect(stoodOn.length).toBeGreaterThan(8 * SEEDS)
      expect(missed.length).toBeLessThanOrEqual(stoodOn.length / 100)
    },
    100_000 * SEEDS,
  )
})
