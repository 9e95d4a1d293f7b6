import { describe, expect, it } from 'vitest'
import { levelOf, randomLevel, seeded } from '#testing/maps/levels'
import { bodyAtSpawn, brokenRoutes, standsOn } from '#testing/maps/routes'
import { findReach } from './findReach'

const SEEDS = Number(process.env.REACH_SEEDS ?? 3)
const PLAY_MINUTES = Number(process.env.REACH_MINUTES ?? 10)

const CASES = {
  'blocks and one-ways': { allKinds: false, body: {} },
  'slopes, ladders and hazards': { allKinds: true, body: {} },
  'acceleration and coyote time': { allKinds: true, body: { acceleration: 600, coyoteMs: 100, jumpBufferMs: 80 } },
  'a wide, quick body': {
    allKinds: true,
    body: { width: 21, height: 15, runSpeed: 173, jumpHeight: 70, gravity: 1900 },
  },
  'top-down': { allKinds: true, body: { topDown: true } },
}

/** Mashes keys, and now and then goes back to a place where it has stood, so that it gets far from the spawn. */
function playAtRandom(map, surfaces, seed) {
  const random = seeded(seed)
  const pick = (items) => items[Math.floor(random() * items.length)]
  const body = bodyAtSpawn(map)
  const stoodOn = new Map()
  const goBack = () => {
    const { x, y } = pick([...stoodOn.values()]) ?? map.spawn
    body.moveTo(x, y)
  }
  const byRow = Array.from({ length: map.bounds.height + 2 }, (_, row) =>
    surfaces.filter((s) => Math.abs(s.row - row) <= 2),
  )
  for (let ticks = 0; ticks < PLAY_MINUTES * 7200;) {
    const input = {
      move: pick([-1, -1, 0, 1, 1]),
      moveY: pick([-1, 0, 0, 1]),
      jump: random() < 0.5,
      drop: random() < 0.1,
    }
    if (random() < 0.03) goBack()
    for (let left = 1 + Math.floor(random() ** 2 * 60); left > 0; left--, ticks++) {
      body.update(1000 / 120, input)
      if (body.onHazard || body.offMap) goBack()
      if (!body.grounded) continue
      for (const surface of byRow[Math.floor(body.y / 16)] ?? []) {
        if (!stoodOn.has(surface) && standsOn(map, body, surface)) stoodOn.set(surface, { x: body.x, y: body.y })
      }
    }
  }
  return [...stoodOn.keys()]
}

describe.each(Object.entries(CASES))('random levels with %s', (name, { allKinds, body }) => {
  const searched = Array.from({ length: SEEDS }, (_, seed) => {
    const map = levelOf(randomLevel(seed, 40, 20, allKinds), { body })
    return { seed, map, reach: findReach(map) }
  })

  it('have only routes that replay on the export', () => {
    expect(searched.flatMap(({ map, reach }) => brokenRoutes(map, reach))).toEqual([])
  })

  it('have a route to 99% of the surfaces that random play stands on', () => {
    const stoodOn = searched.flatMap(({ seed, map, reach }) =>
      playAtRandom(map, reach.surfaces, seed).map((surface) => ({ seed, ...surface })),
    )
    const missed = stoodOn.filter(({ verdict }) => verdict === 'noRoute')
    if (process.env.REACH_SEEDS)
      console.log(`${name}: missed ${missed.length} of ${stoodOn.length}`, JSON.stringify(missed))
    expect(stoodOn.length).toBeGreaterThan(10 * SEEDS)
    expect(missed.length).toBeLessThanOrEqual(stoodOn.length / 100)
  })
})
