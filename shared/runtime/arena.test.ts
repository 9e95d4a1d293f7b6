import { spriteOf, tileMapOf } from '#testing/runtime'
import { anyFighter, cuts, give, inputs, playScript } from '#testing/sprites/randomFighters'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { AnimationGraph, Animator, Arena, Body } from './index.js'

const RUNS = { numRuns: Number(process.env.FRAMEFALL_TRIALS ?? 200) }
const ROOM = tileMapOf(['#...#', '#...#', '#####'])

const fightWorld =
  (sprites, { hasBodies, order = [0, 1] }) =>
  (hear) => {
    const arena = new Arena()
    const fighters = []
    for (const who of order) {
      const at = { x: 34 + who * 12, y: 32 }
      const graph = new AnimationGraph(new Animator(sprites[who]))
      graph.on('transition', ({ to }, lateMs) => hear(lateMs, who, 'plays', to))
      fighters[who] = arena.add(graph, { place: hasBodies ? new Body(ROOM, at) : at })
    }
    arena.on('hit', ({ attacker, target, box, isCombo }, lateMs) => {
      hear(lateMs, fighters.indexOf(attacker), 'hits with', box.name, isCombo)
      target.player.trigger('hurt')
    })
    return {
      places: () => fighters.flatMap(({ place }) => [place.x, place.y]),
      give: ({ who, input }) => give(fighters[who].player, input),
      update: (deltaMs) => arena.update(deltaMs),
      save: () => arena.save(),
      restore: (saved) => arena.restore(saved),
    }
  }

const eventsOf = ({ events }, who) => events.filter(({ what }) => what.startsWith(`${who} `))

const storyOf = (fight) => ({ events: [0, 1].map((who) => eventsOf(fight, who)), places: fight.world.places() })

function closeTo({ events, places }) {
  return {
    events: events.map((own) => own.map(({ atMs, what }) => ({ atMs: expect.closeTo(atMs, 4), what }))),
    places: places.map((value) => expect.closeTo(value, 5)),
  }
}

test.each([false, true])('a fight is the same however time is cut, and across restore (bodies: %s)', (hasBodies) => {
  let hits = 0
  fc.assert(
    fc.property(fc.tuple(anyFighter, anyFighter), inputs, cuts, fc.boolean(), (sprites, script, marks, restores) => {
      const whole = playScript(fightWorld(sprites, { hasBodies }), script, [])
      const cut = playScript(fightWorld(sprites, { hasBodies }), script, marks, restores)
      expect(storyOf(cut)).toEqual(closeTo(storyOf(whole)))
      hits += whole.events.filter(({ what }) => what.includes('hits')).length
    }),
    RUNS,
  )
  expect(hits).toBeGreaterThan(RUNS.numRuns)
})

test('a fight is the same whoever was added first', () => {
  fc.assert(
    fc.property(fc.tuple(anyFighter, anyFighter), inputs, (sprites, script) => {
      const play = (order) => playScript(fightWorld(sprites, { hasBodies: false, order }), script, [])
      expect(storyOf(play([1, 0]))).toEqual(closeTo(storyOf(play([0, 1]))))
    }),
    RUNS,
  )
})

const box = (name, role, payload = {}) => ({ name, role, x: -5, y: -10, width: 10, height: 10, payload })

function playing(frames, mode = 'once') {
  const directions = [{ name: 'default', frames: frames.map((pose) => ({ image: 0, pivot: [0, 0], ...pose })) }]
  const animator = new Animator(spriteOf({ mode, durations: frames.map(() => 10), directions }))
  animator.play('a')
  return animator
}

describe('a swing', () => {
  const blade = (payload) => ({ boxes: [box('blade', 'hit', payload)] })

  function against(frames, ...targets) {
    const arena = new Arena()
    const attacker = arena.add(playing(frames), { team: 'heroes' })
    const dummies = targets.map((options) => arena.add(playing([{ boxes: [box('body', 'hurt')] }], 'loop'), options))
    const hits = []
    arena.on('hit', (hit, lateMs) => hits.push({ ...hit, lateMs }))
    return { arena, attacker, dummies, hits }
  }

  test('hits each target once, though its frames are never drawn, and again after a break', () => {
    const { arena, dummies, hits } = against([{}, blade(), blade(), {}, blade()], {}, {})
    arena.update(1000)
    expect(hits.map(({ target, lateMs }) => [dummies.indexOf(target), lateMs])).toEqual([
      [0, 990],
      [1, 990],
      [0, 960],
      [1, 960],
    ])
  })

  test('begins again when its animation is played again', () => {
    const { arena, attacker, hits } = against([blade(), blade()], {})
    arena.update(5)
    attacker.animator.play('a')
    arena.update(5)
    expect(hits).toHaveLength(2)
  })

  test('misses its own team, and a box that it only touches', () => {
    const { arena, dummies, hits } = against(
      [blade()],
      { team: 'heroes' },
      { place: { x: 10, y: 0 } },
      { place: { x: 9.9, y: 0 } },
    )
    arena.update(10)
    expect(hits.map(({ target }) => dummies.indexOf(target))).toEqual([2])
  })

  test('is carried into reach by motion', () => {
    const { arena, attacker, hits } = against([{ motion: [25, 0] }, blade()], { place: { x: 30, y: 0 } })
    arena.update(100)
    expect([attacker.place.x, hits.length]).toEqual([25, 1])
  })

  test.each([
    [21, true],
    [20, false],
  ])('stops both for its hit-stop, and with %i ms of stun the hit 20 ms later is a combo: %s', (stunMs, isCombo) => {
    const { arena, hits } = against([blade({ damage: 3, hitStopMs: 40, stunMs }), {}, blade()], {})
    arena.update(100)
    expect(hits).toMatchObject([
      { damage: 3, lateMs: 100, isCombo: false },
      { damage: 0, lateMs: 40, isCombo },
    ])
  })

  test('is not lost to a listener that throws, whose error comes when the update is done', () => {
    const { arena, attacker, hits } = against([{}, blade()], {})
    attacker.animator.on('frame', () => {
      throw new Error('a bug in the game')
    })
    expect(() => arena.update(100)).toThrow('a bug in the game')
    expect(hits).toMatchObject([{ lateMs: 90 }])
  })

  test('does not hit a target again because another has left', () => {
    const { arena, dummies, hits } = against([blade(), blade()], {}, {})
    arena.update(5)
    arena.remove(dummies[0])
    arena.update(50)
    expect(hits).toHaveLength(2)
  })
})

test('two who answer a hit with a hit box trade one blow each in an instant', () => {
  const arena = new Arena()
  const spiked = () => playing([{ boxes: [box('spikes', 'hit'), box('body', 'hurt')] }])
  const fighters = [arena.add(spiked()), arena.add(spiked())]
  const struck = []
  arena.on('hit', ({ target }) => {
    struck.push(fighters.indexOf(target))
    target.animator.play('a')
  })
  arena.update(5)
  expect(struck).toEqual([1, 0])
})

describe('motion moves a body', () => {
  test.each([1, 7, 1000])('up to a wall and a floor, and never through, in updates of %i ms', (deltaMs) => {
    const body = new Body(ROOM, { x: 32, y: 28, gravity: 0 })
    const lunge = playing([{ motion: [5000, 5000] }])
    for (let nowMs = 0; nowMs < 1000; nowMs += deltaMs) body.update(deltaMs, {}, lunge)
    expect([body.x, body.y]).toEqual([58, 32])
  })

  test('the other way when it is flipped', () => {
    const body = new Body(ROOM, { x: 40, y: 32 })
    const step = playing([{ motion: [4, 0] }, { motion: [6, 0] }])
    step.flipX = true
    body.update(100, {}, step)
    expect(body.x).toBeCloseTo(30, 6)
  })
})
