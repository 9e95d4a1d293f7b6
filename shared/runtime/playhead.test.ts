import { readFileSync } from 'node:fs'
import { recording, spriteOf } from '#testing/runtime'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Animator } from './index.js'

const { cases } = JSON.parse(readFileSync(new URL('../../testing/cases/playback.json', import.meta.url), 'utf8'))
const shares = fc.array(fc.nat(1000), { maxLength: 30 })
const cut = (totalMs, marks) =>
  [...marks.toSorted((a, b) => a - b), 1000].map((mark, i, all) => ((mark - (all[i - 1] ?? 0)) * totalMs) / 1000)
const evenly = (totalMs, count) => Array(count).fill(totalMs / count)
const onEach = (count) => Array.from({ length: count }, (_, frame) => ({ name: `n${frame}`, frame }))
const range = (name, frame, lastFrame) => ({ name, frame, lastFrame })

const animations = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1, maxLength: 5 }).chain((durations) => {
  const frame = fc.nat(durations.length - 1)
  const notify = fc.tuple(frame, frame, fc.boolean())
  return fc.record({
    durations: fc.constant(durations),
    mode: fc.constantFrom('once', 'loop', 'pingpong'),
    reverse: fc.boolean(),
    speed: fc.constantFrom(1, 0.5, 2, 4),
    notifies: fc
      .array(notify, { maxLength: 5 })
      .map((all) => all.map(([a, b, long], i) => range(`n${i}`, Math.min(a, b), long ? Math.max(a, b) : undefined))),
  })
})

/** The rules, written out with no notion of an update. */
function oracle({ durations, mode, reverse, speed, notifies }, elapsedMs) {
  const there = reverse ? [...durations.keys()].reverse() : [...durations.keys()]
  const pass = mode === 'pingpong' ? [...there, ...there.slice(1, -1).reverse()] : there
  const inside = (notify, frame) => notify.lastFrame !== undefined && frame >= notify.frame && frame <= notify.lastFrame
  const events = []
  for (let visit = 0, atMs = 0, previous = -1; atMs <= elapsedMs; visit++) {
    const frame = pass[visit % pass.length]
    const wraps = visit > 0 && visit % pass.length === 0
    const stays = (n) => inside(n, previous) && inside(n, frame) && !(wraps && mode !== 'pingpong')
    for (const n of notifies) if (inside(n, previous) && !stays(n)) events.push([atMs, 'rangeEnd', n.name])
    if (wraps) events.push([atMs, 'end', 'a'])
    if (wraps && mode === 'once') break
    events.push([atMs, 'frame', frame])
    for (const n of notifies) {
      if (n.lastFrame === undefined && n.frame === frame) events.push([atMs, 'notify', n.name])
      if (inside(n, frame) && !stays(n)) events.push([atMs, 'rangeStart', n.name])
    }
    atMs += durations[frame] / speed
    previous = frame
  }
  return events
}

describe('the same time gives the same events, however it is cut', () => {
  test.each(cases)('$name', ({ animation, elapsedMs, events, frame, ended }) => {
    const cuts = [1, 2, 3, 7, 60, 1000].map((count) => evenly(elapsedMs, count))
    for (const deltas of [...cuts, ...fc.sample(shares, 20).map((marks) => cut(elapsedMs, marks))]) {
      const played = recording(animation)
      played.advance(...deltas)
      expect(played.story()).toEqual(events.map((event) => event.join(' ')))
      expect(played.animator).toMatchObject({ frame, ended })
    }
  })

  test('for any animation', () => {
    fc.assert(
      fc.property(animations, fc.nat(300), shares, (animation, elapsedMs, marks) => {
        const { advance, events } = recording(animation)
        advance(...cut(elapsedMs, marks))
        expect(events).toEqual(oracle(animation, elapsedMs))
      }),
      { numRuns: 400 },
    )
  })

  test('and ranges pair for every listener, whatever listeners do', () => {
    const moves = fc.array(fc.constantFrom('none', 'none', 'a', 'b', 'stop', 0, 7, 45, 500), { maxLength: 30 })
    fc.assert(
      fc.property(animations, animations, moves, shares, (a, b, script, marks) => {
        const play = (deltas) => {
          const { animator, advance, events } = recording(a, { ...b, name: 'b' })
          const todo = [...script]
          const open = new Set()
          const act = () => {
            const move = todo.shift() ?? 'none'
            if (typeof move === 'number') animator.seek(move)
            else if (move === 'stop') animator.stop()
            else if (move !== 'none') animator.play(move)
          }
          for (const type of ['notify', 'rangeStart', 'rangeEnd', 'frame', 'end']) animator.on(type, act)
          animator.on('rangeStart', (notify) => expect(open.size + 1).toBe(open.add(notify).size))
          animator.on('rangeEnd', (notify) => expect(open.delete(notify)).toBe(true))
          advance(...deltas)
          todo.length = 0
          animator.stop()
          expect(open.size).toBe(0)
          return events
        }
        expect(play(cut(200, marks))).toEqual(play([200]))
      }),
      { numRuns: 400 },
    )
  })

  test('ten frames in one spike', () => {
    const { advance, story } = recording({ durations: Array(10).fill(50), notifies: onEach(10) })
    advance(1000)
    expect(story()).toEqual([...onEach(10).map(({ name, frame }) => `${frame * 50} notify ${name}`), '500 end a'])
  })

  test('a ping-pong of three frames, for 799 ms', () => {
    const { advance, events } = recording({ mode: 'pingpong', durations: [100, 100, 100], notifies: onEach(3) })
    advance(799)
    expect(['n0', 'n1', 'n2'].map((name) => events.filter((event) => event[2] === name).length)).toEqual([2, 4, 2])
  })

  test.each([1, 216_000, 518_400])('an hour in %i updates does not drift, looped or chained', (count) => {
    for (const mode of ['loop', 'once']) {
      const animator = new Animator(spriteOf({ mode, durations: Array(6).fill(1000 / 60) }))
      let passes = 0
      animator.on('end', () => passes++)
      if (mode === 'once') animator.on('end', () => animator.play('a'))
      animator.play('a')
      for (let i = 0; i < count; i++) animator.update(3_600_000 / count)
      expect(passes).toBe(36_000)
      expect(animator.timeMs).toBeLessThan(1e-6)
    }
  })
})

describe('a listener', () => {
  const swing = { durations: [10, 10, 10], notifies: [range('blade', 1, 2), { name: 'hit', frame: 1 }, ...onEach(3)] }

  test('that plays cuts the old animation, and the time left runs the new one', () => {
    const { animator, advance, story } = recording(swing, { name: 'b', durations: [5], notifies: onEach(1) })
    const poses = []
    animator.on('notify', ({ name }) => name === 'hit' && animator.play('B'))
    animator.on('notify', ({ name }) => poses.push(`${name} ${animator.animation.name}${animator.pose.image}`))
    advance(100)
    expect(story().slice(1)).toEqual([
      '10 rangeStart blade',
      '10 notify hit',
      '10 rangeEnd blade',
      '10 notify n0',
      '15 end b',
    ])
    expect(poses).toEqual(['n0 a0', 'hit a1', 'n0 b0'])
  })

  test.each([{ paused: true }, { speed: 0 }])('that sets %o stops time at its event', (hitStop) => {
    const { animator, advance, story } = recording(swing)
    animator.on('rangeStart', () => Object.assign(animator, hitStop))
    advance(100, 100)
    expect(story().at(-1)).toBe('10 notify n1')
    Object.assign(animator, { paused: false, speed: 2 })
    advance(7)
    expect(story().at(-1)).toBe('205 notify n2')
  })

  test('that throws costs no event', () => {
    const { animator, advance, story } = recording(swing)
    animator.on('rangeStart', () => animator.update(1))
    expect(() => advance(25)).toThrow(/inside a listener/)
    advance(5)
    expect(story().slice(-3)).toEqual(['20 notify n2', '30 rangeEnd blade', '30 end a'])
  })

  test('that never lets time pass throws', () => {
    const { animator, advance } = recording(swing)
    const off = animator.on('frame', () => animator.play('a'))
    expect(() => advance(25)).toThrow(/must consume time/)
    off()
    animator.play('a')
    advance(10)
    animator.on('rangeEnd', () => animator.seek(15))
    expect(() => animator.stop()).toThrow(/must consume time/)
  })

  test('may add and remove listeners', () => {
    const { animator, advance } = recording({ durations: [10, 10] })
    const heard = []
    const offFirst = animator.on('frame', () => {
      offFirst()
      offSecond()
      animator.on('frame', (frame) => heard.push(frame))
    })
    const offSecond = animator.on('frame', () => heard.push('removed'))
    advance(10)
    expect(heard).toEqual([1])
  })
})

test('seek fires no notifies and keeps ranges paired', () => {
  const { animator, advance, story } = recording({
    durations: [10, 10, 10],
    notifies: [range('r', 1, 1), ...onEach(3)],
  })
  animator.seek(15)
  advance(5)
  animator.seek(99)
  expect(animator).toMatchObject({ frame: 2, ended: true, timeMs: 30 })
  animator.seek(10)
  animator.stop()
  advance(100)
  expect(story()).toEqual(['0 rangeStart r', '5 rangeEnd r', '5 notify n2', '5 rangeStart r', '5 rangeEnd r'])
  expect(animator).toMatchObject({ frame: 1, ended: false })
})

test('play restarts, unless told not to', () => {
  const { animator, advance } = recording({ mode: 'loop', durations: [10, 10] })
  advance(35)
  animator.play('a', { restart: false })
  expect(animator.timeMs).toBe(15)
  animator.play('a')
  expect(animator.timeMs).toBe(0)
})
