import fc from 'fast-check'
import { expect, test } from 'vitest'
import { brawler, move, stunning, TICK_MS } from '#testing/sprites/brawler'
import { swordsman } from '#testing/sprites/swordsman'
import { AnimationGraph, Arena } from '../runtime/index'
import { animatorOf, compileSprite } from '../sprite/compile'
import { mapPoses } from '../sprite/lookup'
import type { Sprite } from '../sprite/model'
import { attacksOf } from './frameData'
import type { ComboPlay } from './comboPlay'
import { chainThrough, usualDistance } from './usualCombo'
import { describeResult, runCombo } from './verdict'

function play(sprite: Sprite, moves = ['jab', 'cross'], distance = 20, opponent = sprite, direction?: string) {
  return runCombo(sprite, compileSprite(sprite), compileSprite(opponent), { moves, distance, direction }) as ComboPlay
}
const verdict = (...args: Parameters<typeof play>) => describeResult(play(...args), 'ticks')
const startTicks = ({ moves }: ComboPlay) => moves.map(({ startMs }) => Math.round(startMs / TICK_MS))
const moving = (animation, x: number) => mapPoses(animation, (pose) => ({ ...pose, motion: { x, y: 0 } }))

test('a hit that comes just as the stun runs out drops by 1, and one more tick of stun mends it', () => {
  const stunned = (ticks: number) => brawler(move('jab', '..XXcc..', stunning(ticks, 4)))
  expect([3, 5, 6].map((ticks) => verdict(stunned(ticks)))).toEqual([
    '“cross” drops by 3 ticks',
    '“cross” drops by 1 tick',
    'Lands as a 2-hit combo',
  ])
  expect(describeResult(play(stunned(4)), 'ms')).toBe('“cross” drops by 17 ms')
})

test('a cancel waits for the hit, and is taken during hit-stop', () => {
  const played = play(brawler(move('jab', 'ccCCcc..', stunning(4, 5))))
  expect(startTicks(played)).toEqual([0, 2])
  expect(played.hits.map(({ timeMs, isCombo }) => [Math.round(timeMs / TICK_MS), isCombo])).toEqual([
    [2, false],
    [10, true],
  ])
})

test('without a cancel, the next move links when the last has ended, by the graph or by the game', () => {
  const sprite = brawler(move('jab', '..XX....', stunning(9)))
  const manual = { ...sprite.graph, transitions: sprite.graph.transitions.slice(3), manual: ['jab', 'cross'] }
  for (const each of [sprite, { ...sprite, graph: undefined }, { ...sprite, graph: manual }]) {
    expect(startTicks(play(each, ['jab', 'jab', 'cross']))).toEqual([0, 8, 16])
    expect(verdict(each, ['jab', 'jab', 'cross'])).toBe('“cross” drops by 1 tick')
  }
})

test('a transition at the end gets its buffered trigger and its parameters', () => {
  const sprite = brawler(move('jab', '..XX....', stunning(10)))
  const when = [
    { parameter: 'meter', op: '>', value: 2 },
    { parameter: 'meter', op: '<', value: 3 },
  ] as const
  const chain = { id: '0', from: ['jab'], to: 'cross', trigger: 'light', atEnd: true, when: [...when] }
  const transitions = [chain, sprite.graph.transitions[3]]
  const graph = { ...sprite.graph, parameters: [{ id: 'meter', name: 'meter', value: 0 }], transitions }
  expect(verdict({ ...sprite, graph })).toBe('Lands as a 2-hit combo')
  expect(verdict({ ...sprite, graph }, ['cross', 'jab'])).toMatch('“jab” has no transition')
  expect(play({ ...sprite, graph }, ['cross', 'jab']).moments.at(-1).timeMs).toBeCloseTo(12 * TICK_MS)
})

test('a miss says how far, and root motion closes or opens the gap', () => {
  expect(verdict(brawler(), ['jab'], 24)).toBe('Hits')
  expect(verdict(brawler(), ['jab'], 25)).toBe('“jab” misses by 1 px')
  expect(verdict(brawler(), ['jab'], 31)).toBe('“jab” misses by 7 px')
  expect(verdict(brawler(moving(move('jab', '..XXcc..', stunning(6)), 4)), ['jab', 'cross'], 31)).toBe(
    'Lands as a 2-hit combo',
  )
  const knockedBack = {
    ...brawler(),
    graph: undefined,
    animations: [move('idle', '.'), moving(move('hurt', '....'), -2)],
  }
  expect(verdict(brawler(), ['jab', 'cross'], 20, knockedBack)).toBe('“cross” misses by 4 px')
  const unanswering = { ...knockedBack, graph: { parameters: [], triggers: [], transitions: [] } }
  expect(verdict(brawler(), ['jab', 'cross'], 20, unanswering)).toBe('“cross” misses by 4 px')
})

test('the opponent stands on the side that is faced, and looks back', () => {
  const sprite = brawler()
  const [right] = sprite.directions
  const directions = [
    { ...right, angle: 0 },
    { id: 'left', name: 'left', angle: 180, mirrorOf: right.id },
  ]
  const { opponent } = play({ ...sprite, directions }, ['jab'], 20, sprite, 'left').moments[0]
  expect(opponent).toMatchObject({ x: -20, y: 0, flipX: false })
  expect(play(sprite).moments[0].opponent).toMatchObject({ x: 20, flipX: true })
})

test('until the designer chooses, it is the chain that the move is in, at a distance where that hits', () => {
  const played = compileSprite(brawler())
  for (const name of ['idle', 'jab', 'cross']) expect(chainThrough(played, name)).toEqual(['jab', 'cross'])
  expect(usualDistance(played, played, played.animations[1])).toBe(20)
})

test('what cannot be played says why', () => {
  const sprite = brawler()
  const ghost = {
    ...sprite,
    animations: sprite.animations.map((each) => mapPoses(each, (pose) => ({ ...pose, boxes: [] }))),
  }
  expect(verdict(sprite, ['jab'], 20, ghost)).toMatch('no hurt box')
  expect(verdict(sprite, ['jab', 'kick'])).toMatch('is gone')
  expect(verdict(sprite, ['idle'])).toMatch('None of its moves')
  expect(verdict(sprite, ['jab'], 20, { ...sprite, animations: [] })).toMatch('no animation')
  expect(verdict(brawler(move('jab', '.X.', { stunMs: 1e12 })))).toBe('Lands as a 2-hit combo')
  for (const speed of [0, 1e9])
    expect(verdict(brawler({ ...move('jab', '..X.'), speed }))).toMatch(speed ? 'drops' : 'is over before')
})

test('it agrees with the table, and with a game that holds the button down on every tick', () => {
  const ticks = (least: number, most: number) => fc.integer({ min: least, max: most })
  fc.assert(
    fc.property(
      ticks(1, 4),
      ticks(0, 4),
      ticks(0, 3),
      ticks(0, 14),
      ticks(0, 5),
      (startup, gap, window, stun, stop) => {
        const letters = `${'.'.repeat(startup)}X${'.'.repeat(gap)}${'c'.repeat(window)}.`
        const sprite = brawler(move('jab', letters, stunning(stun, stop)))
        const { animations, graph: rules } = compileSprite(sprite)
        expect(play(sprite, ['jab']).advantageMs).toBeCloseTo(attacksOf(animations)[0].advantageMs)

        const [arena, graph, hits] = [new Arena(), new AnimationGraph(animatorOf(animations, rules)), []]
        arena.add(graph)
        arena.add(new AnimationGraph(animatorOf(animations, rules)), { place: { x: 20, y: 0 } })
        arena.on('hit', ({ isCombo }) => hits.push(isCombo))
        graph.trigger('light')
        while (hits.length < 2) {
          arena.update(TICK_MS)
          graph.trigger('heavy')
        }
        expect(play(sprite).hits.map(({ isCombo }) => isCombo)).toEqual(hits)
      },
    ),
  )
})

test('each notify is cued once, though inputs are tried and taken back', () => {
  const { moments } = play(swordsman('/game').hero, ['slash1', 'slash2'], 10)
  const cued = moments.flatMap(({ timeMs, cues }) =>
    cues.flatMap((cue) => {
      const what = 'notify' in cue ? cue.notify.sound && 'swing' : cue.isStart && cue.animation
      return what ? `${Math.round(timeMs)} ${cue.side} ${what}` : []
    }),
  )
  expect(cued.slice(0, 6)).toEqual([
    '0 attacker slash1',
    '100 attacker swing',
    '100 opponent hurt',
    '250 attacker slash2',
    '350 attacker swing',
    '600 attacker idle',
  ])
})

test('a move that has a transition but is never reached is told why', () => {
  const sprite = brawler(move('jab', 'cc..XX..', stunning(9)))
  const [cancel, , , back] = sprite.graph.transitions
  const verdictWith = (...transitions) => verdict({ ...sprite, graph: { ...sprite.graph, transitions } })
  expect(verdictWith(cancel, back)).toMatch('the cancel range ends before')
  expect(verdictWith(back, { ...cancel, during: undefined, atEnd: true })).toMatch('an earlier one or a condition')
})
