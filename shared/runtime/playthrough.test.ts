import { logged, roomOf, TICK_MS, worldOf } from '#testing/maps/courses'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Body, Playthrough, TileMap } from './index.js'

const RIGHT = { move: 1 }
const KEY = { kind: 'pickup', gives: 'key' }
const LOCK = { kind: 'lock', needs: 'key', consumes: true }
const SPEEDS = [120, 5000, 1e8]

describe('objects', () => {
  test.each(SPEEDS)('act once each, in the order of the path, at %i px/s', (runSpeed) => {
    const acts = { k: KEY, L: LOCK, M: LOCK, g: { kind: 'goal' }, e: { kind: 'goal' } }
    const { play, log } = logged(roomOf(['#.........#', '#Sk.L.g.Me#', '###########'], acts, { body: { runSpeed } }))
    play.update(3000, RIGHT)
    expect(log).toEqual(['pickup k', 'unlock L', 'goal g'])
    expect([play.body.x, play.items]).toEqual([122, []])
  })

  test.each(SPEEDS)('behind a hazard are not touched, at %i px/s', (runSpeed) => {
    const acts = { c: { kind: 'checkpoint' }, k: KEY, g: { kind: 'goal' } }
    const { play, log } = logged(roomOf(['#.......#', '#Sck.x.g#', '#########'], acts, { body: { runSpeed } }))
    while (!log.includes('respawn hazard')) play.update(TICK_MS, RIGHT)
    expect(log).toEqual(['checkpoint c', 'pickup k', 'respawn hazard'])
    expect([play.body.x, play.body.y, play.body.vx, play.items]).toEqual([40, 32, 0, ['key']])
  })

  test("a pickup's settings go over the room's and those of earlier pickups", () => {
    const acts = {
      a: { kind: 'pickup', gives: 'boots', body: { airJumps: 1, runSpeed: 200 } },
      b: { kind: 'pickup', gives: 'wings', body: { airJumps: 2 } },
    }
    const { play } = logged(roomOf(['.....#', 'S.a.b#', '######'], acts, { body: { runSpeed: 90, jumpHeight: 20 } }))
    play.update(2000, RIGHT)
    expect(play.body.settings).toMatchObject({ airJumps: 2, runSpeed: 200, jumpHeight: 20 })
  })

  test.each([{}, { jump: true }])('a spring throws by its height, with %j', (keys) => {
    const body = { apexGravity: 200, apexSpeed: 80, jumpHeight: 0 }
    const { play } = logged(roomOf(['...', 'Ss.', '###'], { s: { kind: 'spring', height: 100 } }, { body }))
    let peak = Infinity
    play.body.on('tick', ({ y }) => (peak = Math.min(peak, y)))
    play.update(50, { ...keys, move: 1 })
    play.update(500, keys)
    expect(peak).toBeCloseTo(32 - 100, 4)
  })

  test.each(SPEEDS)('behind a hazard, a door or a spring, a lock stays shut, at %i px/s', (runSpeed) => {
    const acts = { L: LOCK, d: { kind: 'door', to: 'e' }, e: {}, s: { kind: 'spring', height: 50 } }
    for (const letter of 'xds') {
      const { play, log } = logged(roomOf(['#......#', `#eS.${letter}.L#`, '########'], acts, { body: { runSpeed } }))
      play.start({ items: ['key'] })
      while (log.length === 0) play.update(TICK_MS, RIGHT)
      expect([log.length, play.items]).toEqual([1, ['key']])
    }
  })

  test.each([0, 0.5])('%f px behind the edge of a spring act all the same', (behind) => {
    const acts = { s: { kind: 'spring', height: 50 }, c: { kind: 'checkpoint', box: { x: 32.2 + behind } } }
    const { play, log } = logged(roomOf(['....', 'S.sc', '####'], { ...acts, s: { ...acts.s, box: { x: 32.2 } } }))
    play.update(300, RIGHT)
    expect(log).toEqual(behind === 0 ? ['checkpoint c', 'spring s'] : ['spring s', 'checkpoint c'])
  })

  test.each([0, 5, 50])('a spring of %i px under a ceiling throws once for each landing, and lets go', (height) => {
    const { play, log } = logged(
      roomOf(['#######', '......#', 'S.s...#', '#######'], { s: { kind: 'spring', height } }),
    )
    play.update(2000, RIGHT)
    expect(play.body.x).toBe(90)
    expect(log.length).toBeLessThan(3)
  })

  test('a spring that is lower than its own box throws by its height, again and again', () => {
    const { play, log } = logged(roomOf(['...', 's..', '###'], { s: { kind: 'spring', height: 6 } }))
    let peak = Infinity
    play.body.on('tick', ({ y }) => (peak = Math.min(peak, y)))
    play.start({ x: 8, y: 32 })
    play.update(900)
    expect([peak, log.length]).toEqual([expect.closeTo(26), 5])
  })

  test.each([KEY, { kind: 'spring', height: 50 }])('a door that leads to a $kind does not set it off', (target) => {
    const { play, log } = logged(roomOf(['.......', 'Sa..b..', '#######'], { a: { kind: 'door', to: 'b' }, b: target }))
    while (log.length === 0) play.update(TICK_MS, RIGHT)
    play.update(500)
    expect(log).toEqual(['door a'])
    play.update(200, RIGHT)
    play.update(200, { move: -1 })
    expect(log).toEqual(['door a', `${target.kind} b`])
  })

  test("a door's target does not act until the body has left it", () => {
    const hall = roomOf(['....', 'S.a.', '####'], { a: { kind: 'door', to: 'b', room: 'vault' } })
    const vault = roomOf(['.....', '.b...', '#####'], { b: { kind: 'door', to: 'a', room: 'hall' } })
    const { play, log } = logged(...worldOf({ hall: [hall, 0, 0], vault: [vault, 999, 0] }))
    while (play.room === 'hall') play.update(TICK_MS, RIGHT)
    play.update(1000)
    expect([play.room, play.body.x, play.body.y]).toEqual(['vault', 24, 32])
    play.update(200, RIGHT)
    while (play.room === 'vault') play.update(TICK_MS, { move: -1 })
    expect(log).toEqual(['door a', 'room vault', 'door b', 'room hall'])
  })

  test('play starts from any place with any items', () => {
    const acts = { k: { ...KEY, body: { airJumps: 1 } }, L: LOCK }
    const { play, log } = logged(roomOf(['......#', 'Sk..L.#', '#######'], acts))
    play.start({ x: 40, y: 32, items: ['key'] })
    play.update(1000, RIGHT)
    expect([log, play.body.settings.airJumps]).toEqual([['unlock L'], 1])
  })
})

describe('rooms', () => {
  test('are left by the top without harm, and by a side with a respawn', () => {
    const { play, log } = logged(roomOf(['S..', '###'], {}, { body: { jumpHeight: 200 } }))
    play.update(2000, { jump: true })
    expect(log).toEqual([])
    play.update(150, { move: -1 })
    expect(log).toEqual(['respawn fall'])
  })

  test.each([0, 5])('that touch collide and hand the body over, %i px off the grid', (shift) => {
    const [left, right] = [roomOf(['...', 'S..', '###']), roomOf(['..#', '..#', '###'])]
    const { play, log } = logged(...worldOf({ left: [left, 0, 0], right: [right, 48, shift] }))
    play.update(2000, RIGHT)
    expect([log, play.body.x, play.body.y, play.body.grounded]).toEqual([['room right'], 26, 32, true])
  })

  test("a lock at a neighbour's edge keeps the body out of it", () => {
    const [left, right] = [roomOf(['...', 'S..', '###']), roomOf(['...', 'L..', '###'], { L: LOCK })]
    const { play } = logged(...worldOf({ left: [left, 0, 0], right: [right, 48, 0] }))
    play.update(2000, RIGHT)
    expect([play.room, play.body.x]).toEqual(['left', 42])
  })

  test('a lock that reaches over the edge of its room opens from the other side', () => {
    const right = roomOf(['..#', 'L.#', '###'], { L: { ...LOCK, box: { x: -8 } } })
    const { play, log } = logged(
      ...worldOf({ left: [roomOf(['...', 'Sk.', '###'], { k: KEY }), 0, 0], right: [right, 48, 0] }),
    )
    play.update(2000, RIGHT)
    expect(log).toEqual(['pickup k', 'unlock L', 'room right'])
  })
})

describe('a mover', () => {
  const mover = (acts, path, periodMs = 2000) => ({ kind: 'mover', acts, path, periodMs })

  test.each(['blocked', 'oneWay'])('that is %s carries its rider there and back', (acts) => {
    const path = [
      [64, 0],
      [64, -32],
      [32, 0],
    ]
    const { play, log } = logged(roomOf(['......', '......', '......', 'S.....', 'm.....'], { m: mover(acts, path) }))
    play.update(1000)
    expect(play.body).toMatchObject({ x: expect.closeTo(40), y: expect.closeTo(64), grounded: true })
    play.update(1000)
    expect([play.body.x, log]).toEqual([expect.closeTo(8), []])
  })

  test('pushes a body aside, and crushes it on a wall', () => {
    const { play, log } = logged(roomOf(['.....#', 'm.S..#', '######'], { m: mover('blocked', [[64, 0]]) }))
    play.update(750)
    expect([play.body.x, log]).toEqual([70, []])
    play.update(100)
    expect(log).toEqual(['respawn hazard'])
  })

  test.each([3100, 170])('does not pass through a body that it pushes onto a spring, once in %i ms', (periodMs) => {
    const wall = { ...mover('blocked', [[100, 0]], periodMs), box: { y: -200, height: 232 } }
    const { play } = logged(
      roomOf(['..........', 'm.S.s.....', '##########'], { m: wall, s: { kind: 'spring', height: 40 } }),
    )
    play.update(periodMs / 2)
    expect(play.body.x).toBeGreaterThan(119)
  })

  test.each([2000, 8, 1])('that is a hazard hits a body that it passes, once in %i ms', (periodMs) => {
    const { play, log } = logged(roomOf(['......', 'm.S...', '######'], { m: mover('hazard', [[80, 0]], periodMs) }))
    play.update(500)
    expect(log[0]).toBe('respawn hazard')
  })
})

const inputs = fc.record({
  move: fc.constantFrom(-1, -0.3, 0, 1, 1),
  moveY: fc.constantFrom(-1, 0, 1),
  jump: fc.boolean(),
  drop: fc.boolean(),
  dash: fc.boolean(),
})
const plays = fc.array(fc.tuple(inputs, fc.integer({ min: 1, max: 500 }), fc.integer({ min: 2, max: 7 })), {
  minLength: 12,
})
const off = (max) => fc.oneof(fc.constant(0), fc.nat(max))
const bodies = fc.record({
  runSpeed: fc.oneof(fc.constant(120), fc.nat(30_000)),
  gravity: fc.oneof(fc.constant(1200), fc.nat(100_000)),
  maxFallSpeed: fc.constantFrom(600, 1e6),
  acceleration: off(3000),
  fallGravity: off(50_000),
  cornerNudge: off(8),
  airJumps: off(2),
  wallSlideSpeed: off(100),
  wallJumpSpeed: off(5000),
  dashSpeed: off(100_000),
  dashMs: off(300),
})
const roomsOf = (letters: string) =>
  fc
    .array(fc.string({ unit: fc.constantFrom(...letters.split('')), minLength: 10, maxLength: 10 }), {
      minLength: 5,
      maxLength: 5,
    })
    .map((rows) => ['#'.repeat(12), '#..........#', '#..S.......#', ...rows.map((row) => `#${row}#`), '#'.repeat(12)])

test('with no objects, it moves as a lone body does, to the last bit', () => {
  fc.assert(
    fc.property(roomsOf('........#-RFabHT'), bodies, plays, (rows, body, script) => {
      const map = roomOf(rows, {}, { body })
      const [play, alone] = [new Playthrough(map), new Body(new TileMap(map), { ...body, ...map.spawn })]
      for (const [keys, deltaMs] of script) for (const each of [play, alone]) each.update(deltaMs, keys)
      expect(play.body.save()).toEqual(alone.save())
    }),
  )
})

test('a map with no layers is played, as in the other languages', () => {
  const play = new Playthrough({ ...roomOf(['S...', '####']), layers: undefined })
  play.update(1000, {})
  expect(play.body.y).toBe(16)
})

test('a map that is cut into rooms plays as it did whole', () => {
  fc.assert(
    fc.property(roomsOf('........#-H'), fc.nat(2), plays, (rows, airJumps, script) => {
      const part = (x, y, width, height) => {
        const lines = rows.slice(y, y + height).map((row) => row.slice(x, x + width))
        return [roomOf(lines, {}, { body: { airJumps } }), x * 16, y * 16]
      }
      const [json, maps] = worldOf({ a: part(0, 0, 5, 5), b: part(5, 0, 7, 5), c: part(0, 5, 12, 4) })
      const [cut, whole] = [new Playthrough(json, maps), new Playthrough(part(0, 0, 12, 9)[0])]
      for (const [keys, deltaMs] of script) for (const each of [cut, whole]) each.update(deltaMs, keys)
      const { x, y } = json.rooms.find(({ name }) => name === cut.room)
      expect([cut.body.x + x, cut.body.y + y]).toEqual([expect.closeTo(whole.body.x), expect.closeTo(whole.body.y)])
    }),
  )
})

test('events and places depend neither on the frame rate, nor on being saved and restored', () => {
  const acts = {
    k: { ...KEY, body: { airJumps: 3 } },
    L: LOCK,
    s: { kind: 'spring', height: 50 },
    c: { kind: 'checkpoint' },
    g: { kind: 'goal' },
    o: { kind: 'door', to: 'g' },
    m: { kind: 'mover', acts: 'blocked', path: [[30, -20]], periodMs: 1234 },
  }
  fc.assert(
    fc.property(roomsOf('................##-RxkLscgom'), bodies, plays, (rows, body, script) => {
      const map = roomOf(rows, acts, { body })
      const whole = logged(map)
      const log = []
      let saved = whole.play.save()
      for (const [keys, deltaMs, parts] of script) {
        const cut = logged(map)
        cut.play.restore(JSON.parse(JSON.stringify(saved)))
        whole.play.update(deltaMs, keys)
        for (let part = 0; part < parts; part++) cut.play.update(deltaMs / parts, keys)
        saved = cut.play.save()
        log.push(...cut.log)
      }
      expect([log, saved.body.state.x, saved.body.state.y]).toEqual([whole.log, whole.play.body.x, whole.play.body.y])
    }),
    { numRuns: 60 },
  )
})

test('no body gets through a lock or a mover that spans its room, at any speed of either', () => {
  const periods = fc.oneof(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 60, max: 4000 }))
  const thickness = fc.constantFrom(1, 3, 16)
  fc.assert(
    fc.property(
      bodies,
      fc.boolean(),
      fc.option(periods),
      thickness,
      plays,
      (body, isFloor, periodMs, thick, script) => {
        const box = isFloor
          ? { x: -99, y: 120, width: 999, height: thick }
          : { x: 120, y: -99, width: thick, height: 999 }
        const path = isFloor
          ? [
              [20, -60],
              [-5, 10],
            ]
          : [
              [-60, 20],
              [10, -5],
            ]
        const barrier = periodMs ? { kind: 'mover', acts: 'blocked', path, periodMs, box } : { ...LOCK, box }
        const rows = ['#'.repeat(12), ...Array(9).fill('#..........#'), '#'.repeat(12)].with(2, '#.S.b......#')
        const map = roomOf(rows, { b: barrier }, { body })
        const play = new Playthrough(map)
        for (const [keys, deltaMs] of script) {
          play.update(deltaMs, keys)
          const { x, y } = play.offsetOf(map.layers[0].objects[0])
          const gap = isFloor ? 120 - play.body.y : 120 - play.body.x - 6
          // The offset is drawn a tick behind, so a quick mover is held only to the far end of its path.
          expect(gap + (periodMs && periodMs < 1000 ? 10 : (isFloor ? y : x) + (periodMs ? 3 : 0))).toBeGreaterThan(
            -1e-5,
          )
        }
      },
    ),
    { numRuns: 300 },
  )
})
