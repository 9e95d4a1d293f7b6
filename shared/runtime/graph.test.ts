import { spriteOf } from '#testing/runtime'
import { anyFighter, cuts, give, inputs, PLAYED_MS, playScript, wholeFighter } from '#testing/sprites/randomFighters'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { AnimationGraph, Animator } from './index.js'

const RUNS = { numRuns: Number(process.env.FRAMEFALL_TRIALS ?? 300) }

const graphWorld = (sprite) => (hear) => {
  const graph = new AnimationGraph(new Animator(sprite))
  const moved = { x: 0, y: 0 }
  graph.on('transition', ({ from, to }, lateMs) => hear(lateMs, from, '>', to))
  for (const type of ['frame', 'notify', 'rangeStart', 'rangeEnd', 'end'] as const)
    graph.animator.on(type, (value, lateMs) => hear(lateMs, type, value.name ?? value))
  return {
    moved,
    give: ({ input }) => give(graph, input),
    update(deltaMs) {
      graph.update(deltaMs)
      moved.x += graph.animator.motionX
      moved.y += graph.animator.motionY
    },
    save: () => [graph.save(), moved],
    restore([saved, movedBefore]) {
      graph.restore(saved)
      Object.assign(moved, movedBefore)
    },
  }
}

/** The rules, a millisecond at a time, with no notion of an update. */
function oracle({ animations, graph }, script) {
  const heard = []
  const fired = {}
  const moved = { x: 0, y: 0 }
  let [nowMs, speed, facing, entered] = [0, 0, 1, new Set([graph.start])]
  let animation, pass, step, leftMs, isOpen, hasEnded, isStarting

  function play(name) {
    animation = animations.find((each) => each.name === name)
    const there = animation.reverse ? [...animation.durations.keys()].reverse() : [...animation.durations.keys()]
    pass = animation.mode === 'pingpong' ? [...there, ...there.slice(1, -1).reverse()] : there
    ;[isOpen, hasEnded, isStarting] = [false, false, true]
  }
  const isCancel = (frame) => frame >= animation.notifies[0].frame && frame <= animation.notifies[0].lastFrame
  function enter(next) {
    ;[step, leftMs, isOpen, isStarting] = [next, animation.durations[pass[next]], isCancel(pass[next]), false]
    heard.push([nowMs, `frame ${pass[next]}`])
    tryTransitions(false)
  }
  function tryTransitions(isAtEnd) {
    const compare = ({ op, value }) =>
      ({ '==': speed === value, '!=': speed !== value, '<': speed < value, '<=': speed <= value, '>': speed > value })[
        op
      ] ?? speed >= value
    const taken = graph.transitions.find(
      ({ from, to, trigger, during, atEnd, when }) =>
        (from ? from.includes(animation.name) : to !== animation.name) &&
        !entered.has(to) &&
        (!trigger || nowMs < fired[trigger] + (graph.triggers[trigger].bufferMs ?? 1)) &&
        (!during || isOpen) &&
        (!atEnd || isAtEnd || hasEnded) &&
        when.every(compare),
    )
    if (!taken) return false
    delete fired[taken.trigger]
    entered.add(taken.to)
    heard.push([nowMs, `${animation.name} > ${taken.to}`])
    play(taken.to)
    enter(0)
    return true
  }

  play(graph.start)
  while (nowMs < PLAYED_MS) {
    let hasInput = false
    for (const { input } of script.filter(({ atMs }) => atMs === nowMs)) {
      if (input === 'turn') facing = -facing
      else if (input !== speed) hasInput = true
      if (typeof input === 'number') speed = input
      else fired[input] = nowMs
    }
    if (hasInput) entered = new Set()
    if (hasInput) tryTransitions(false)
    if (isStarting) enter(0)

    ;[nowMs, entered] = [nowMs + 1, new Set()]
    if (hasEnded) continue
    const [dx, dy] = animation.directions[0].frames[pass[step]].motion ?? [0, 0]
    moved.x += (facing * dx) / animation.durations[pass[step]]
    moved.y += dy / animation.durations[pass[step]]
    if (--leftMs > 0) continue
    if (step + 1 < pass.length) enter(step + 1)
    else {
      hasEnded = animation.mode === 'once'
      isOpen &&= animation.mode === 'pingpong' && isCancel(pass[0])
      if (!tryTransitions(true) && !hasEnded) enter(0)
    }
  }
  return { heard, moved }
}

const closeTo = ({ x, y }) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) })

test('a random graph does what the rules say, however time is cut', () => {
  fc.assert(
    fc.property(wholeFighter, inputs, cuts, (sprite, script, marks) => {
      const { events, world } = playScript(graphWorld(sprite), script, marks)
      const { heard, moved } = oracle(sprite, script)
      const played = events.filter(({ what }) => /frame|>/.test(what))
      expect(played.map(({ atMs, what }) => [Math.round(atMs * 1000) / 1000 + 0, what])).toEqual(heard)
      expect(world.moved).toEqual(closeTo(moved))
    }),
    RUNS,
  )
})

test('events and motion are the same however time is cut, and across restore', () => {
  fc.assert(
    fc.property(anyFighter, inputs, cuts, fc.boolean(), (sprite, script, marks, restores) => {
      const whole = playScript(graphWorld(sprite), script, [])
      const cut = playScript(graphWorld(sprite), script, marks, restores)
      expect(cut.events).toEqual(whole.events.map(({ atMs, what }) => ({ atMs: expect.closeTo(atMs, 4), what })))
      expect(cut.world.moved).toEqual(closeTo(whole.world.moved))
    }),
    RUNS,
  )
})

describe('a fighter', () => {
  function fighter() {
    const slash = (name) => ({ name, durations: [50, 50, 100], notifies: [{ name: 'cancel', frame: 2, lastFrame: 2 }] })
    const loop = (name) => ({ name, mode: 'loop', durations: [100] })
    const graph = new AnimationGraph(
      new Animator({
        ...spriteOf(loop('idle'), loop('run'), slash('slash1'), slash('slash2')),
        graph: {
          start: 'idle',
          parameters: { speed: 0, grounded: true },
          triggers: { attack: { bufferMs: 60 } },
          transitions: [
            { from: ['slash1'], to: 'slash2', trigger: 'attack', during: 'cancel' },
            { from: ['idle', 'run'], to: 'slash1', trigger: 'attack' },
            { from: ['slash1', 'slash2'], to: 'idle', atEnd: true },
            { from: ['idle'], to: 'run', when: [{ parameter: 'speed', op: '>', value: 0 }] },
          ],
        },
      }),
    )
    const taken = []
    graph.on('transition', ({ to }, lateMs) => taken.push([to, lateMs]))
    return { graph, taken }
  }

  test.each([
    [41, 'slash2'],
    [40, 'slash1'],
  ])('who presses again after %i ms, with a buffer of 60, is in %s at 100 ms', (pressMs, name) => {
    const { graph } = fighter()
    graph.trigger('attack')
    graph.update(pressMs)
    graph.trigger('attack')
    graph.update(100 - pressMs)
    expect(graph.animator.animation.name).toBe(name)
  })

  test('goes through several states in one long update, each told how late it is', () => {
    const { graph, taken } = fighter()
    graph.trigger('attack')
    graph.set('speed', 3)
    graph.update(1000)
    expect(taken).toEqual([
      ['slash1', 1000],
      ['idle', 800],
      ['run', 800],
    ])
    expect(graph.transition).toMatchObject({ to: 'run', when: [{ parameter: 'speed' }] })
  })

  test('takes transitions while paused, and a buffer runs out meanwhile', () => {
    const { graph, taken } = fighter()
    graph.trigger('attack')
    graph.update(90)
    graph.animator.paused = true
    graph.trigger('attack')
    graph.update(60)
    graph.animator.paused = false
    graph.update(110)
    graph.animator.paused = true
    graph.set('speed', 1)
    graph.update(5)
    expect(taken.map(([to]) => to)).toEqual(['slash1', 'idle', 'run'])
  })

  test('hears a trigger that a listener fires from that moment on', () => {
    const { graph, taken } = fighter()
    const stop = graph.animator.on('frame', (frame) => {
      if (frame !== 1) return
      graph.trigger('attack')
      stop()
    })
    graph.trigger('attack')
    graph.update(250)
    expect(taken).toEqual([
      ['slash1', 250],
      ['slash2', 150],
    ])
  })

  test('names what is wrong, and what is allowed', () => {
    const { graph } = fighter()
    expect(() => graph.set('sped', 1)).toThrow(/"sped".*speed.*grounded/)
    expect(() => graph.set('speed', NaN)).toThrow(/"speed".*NaN.*finite/)
    expect(() => graph.set('grounded', 1)).toThrow(/true or false/)
    expect(() => graph.trigger('jump')).toThrow(/"jump".*attack/)
    expect(() => new AnimationGraph(new Animator(spriteOf({ durations: [1] })))).toThrow(/"test" has no graph/)
    graph.animator.on('frame', () => graph.save())
    expect(() => graph.update(1)).toThrow(/save\(\) was called inside a listener/)
  })
})
