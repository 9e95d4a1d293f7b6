import { expect, it } from 'vitest'
import { seeded } from '#testing/maps/levels'
import { actingLevel } from '#testing/maps/playables'
import { brokenRoutes, gameOf } from '#testing/maps/routes'
import { playableMap } from '../playable'
import { findReach } from './findReach'

const FIRST_SEED = Number(process.env.REACH_FIRST_SEED ?? 0)
const SEEDS = Number(process.env.REACH_SEEDS ?? 6)
const INPUTS = [-1, 0, 1].flatMap((move) => [false, true].map((jump) => ({ move, jump })))
const ACTS = {
  k: { kind: 'pickup', gives: 'key' },
  L: { kind: 'lock', needs: 'key', consumes: true, box: { y: 16, height: 48 } },
  M: { kind: 'lock', needs: 'key', consumes: true, box: { y: 16, height: 48 } },
  c: { kind: 'checkpoint' },
  s: { kind: 'spring', height: 70 },
  g: { kind: 'goal' },
}

/** A corridor over pits, of which those of three cells are too deep to leave. */
function tinyWorld(seed: number) {
  const random = seeded(seed)
  const pick = (...choices) => choices[Math.floor(random() * choices.length)]
  const cells = ['#'.repeat(13), ...Array(3).fill(`#${'.'.repeat(11)}#`), ...Array(4).fill('#'.repeat(13))].map((row) =>
    row.split(''),
  )
  for (const column of [3, 8]) {
    const depth = pick(0, 1, 3, 3)
    for (let row = 4; row < 4 + depth; row++) cells[row].splice(column, 2, '.', '.')
    if (depth > 0) cells[3 + depth].splice(column, 2, pick('.', '.', 'c'), pick('.', 'x', 'x', 's'))
  }
  Object.assign(cells[3], { 2: pick('.', 'M'), 5: 'S', 6: pick('.', 'c'), 7: 'k', 10: pick('.', 'L', 'L'), 11: 'g' })
  return playableMap(
    actingLevel(
      cells.map((row) => row.join('')),
      ACTS,
      { body: { height: 14, jumpHeight: 36 } },
    ),
  )
}

/** Tries every key at every 50 ms from every state. Gives the places where it can stand, and whether any is ever stuck. */
function searchExhaustively(playable) {
  const play = gameOf(playable)
  let hasWon = false
  play.on('goal', () => (hasWon = true))
  const keyOf = ({ body: { state }, used, respawn }) =>
    [
      state.x >> 2,
      state.y >> 2,
      Math.round(state.vy / 60),
      state.jumping,
      state.jumpHeld,
      state.grounded,
      used.toSorted(),
      respawn.x,
      respawn.y,
    ].join()
  const first = { saved: play.save(), from: [], reachesGoal: false }
  const states = new Map([[keyOf(first.saved), first]])
  for (const state of states.values()) {
    for (const input of INPUTS) {
      play.restore(state.saved)
      hasWon = false
      play.update(50, input)
      state.reachesGoal ||= hasWon
      const saved = play.save()
      if (!states.has(keyOf(saved))) states.set(keyOf(saved), { saved, from: [], reachesGoal: false })
      states.get(keyOf(saved)).from.push(state)
    }
  }
  const leading = new Set([...states.values()].filter(({ reachesGoal }) => reachesGoal))
  for (const { from } of leading) for (const state of from) leading.add(state)
  const standing = [...states.values()].filter(({ saved }) => saved.body.state.grounded)
  const stuck = standing
    .filter((state) => !leading.has(state))
    .map(({ saved: { body, items } }) => ({ ...body.state, items }))
  return { stuck, good: standing.filter((state) => leading.has(state)).map(({ saved }) => saved.body.state) }
}

it(
  'finds the soft locks that an exhaustive search does, and no others',
  () => {
    let locked = 0
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      const playable = tinyWorld(seed)
      const [reach, { stuck, good }] = [findReach(playable), searchExhaustively(playable)]
      const isAt = (a, b) => Math.abs(a.x - b.x) <= 6 && a.y === b.y && a.items.join() === b.items.join()
      const isOn =
        ({ row, fromColumn, toColumn }) =>
        ({ x, y }) =>
          y === row * 16 && x > fromColumn * 16 && x < toColumn * 16 + 16
      const hopeless = reach.surfaces.filter((surface) => stuck.some(isOn(surface)) && !good.some(isOn(surface)))
      expect({
        seed,
        broken: brokenRoutes(playable, reach),
        any: reach.softLocks.length > 0,
        invented: reach.softLocks.filter((found) => !stuck.some((state) => isAt(state, found))),
        deadEnds: reach.surfaces.filter(({ verdict }) => verdict === 'deadEnd'),
      }).toEqual({ seed, broken: [], any: stuck.length > 0, invented: [], deadEnds: hopeless })
      locked += Math.sign(stuck.length)
    }
    expect([locked > 0, locked < SEEDS]).toEqual([true, true])
  },
  20_000 * SEEDS,
)
