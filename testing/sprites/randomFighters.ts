import fc from 'fast-check'
import { spriteOf } from '../runtime'

const STATES = ['a', 'b', 'c', 'd']
const state = fc.constantFrom(...STATES)
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 })

const box = (role, names) =>
  fc.record({
    name: fc.constantFrom(...names),
    role: fc.constant(role),
    x: fc.integer({ min: -12, max: 8 }),
    y: fc.constant(-10),
    width: fc.integer({ min: 4, max: 24 }),
    height: fc.constant(10),
    payload: fc.record({ hitStopMs: fc.constantFrom(0, 7, 50 / 3), stunMs: fc.constantFrom(0, 30, 100) }),
  })

const pose = fc
  .tuple(
    maybe(fc.tuple(fc.integer({ min: -4, max: 4 }), fc.integer({ min: -1, max: 1 }))),
    maybe(box('hit', ['blade', 'foot'])),
    box('hurt', ['body']),
  )
  .map(([motion, hit, hurt]) => ({ image: 0, pivot: [0, 0], motion, boxes: hit ? [hit, hurt] : [hurt] }))

const animation = (name, duration, speed) =>
  fc
    .record({
      frames: fc.array(fc.tuple(duration, pose), { minLength: 1, maxLength: 4 }),
      mode: fc.constantFrom('once', 'once', 'loop', 'pingpong'),
      reverse: fc.boolean(),
      speed,
      cancel: fc.tuple(fc.nat(3), fc.nat(3)),
    })
    .map(({ frames, cancel, ...rest }) => {
      const [frame, lastFrame] = cancel.map((at) => at % frames.length).sort((a, b) => a - b)
      return {
        name,
        ...rest,
        durations: frames.map(([durationMs]) => durationMs),
        notifies: [
          { name: 'cancel', frame, lastFrame },
          { name: 'step', frame: lastFrame },
        ],
        directions: [{ name: 'default', frames: frames.map(([, shown]) => shown) }],
      }
    })

const condition = fc.record({
  parameter: fc.constant('speed'),
  op: fc.constantFrom('==', '!=', '<', '<=', '>', '>='),
  value: fc.nat(2),
})

const graph = fc.record({
  start: state,
  parameters: fc.constant({ speed: 0 }),
  triggers: fc.constant({ attack: { bufferMs: 25 }, hurt: {} }),
  transitions: fc.array(
    fc.record({
      from: fc.option(fc.uniqueArray(state, { minLength: 1, maxLength: 2 }), { nil: undefined }),
      to: state,
      trigger: maybe(fc.constantFrom('attack', 'hurt')),
      during: fc.constantFrom(undefined, undefined, 'cancel'),
      atEnd: fc.boolean(),
      when: fc.array(condition, { maxLength: 1 }),
    }),
    { minLength: 2, maxLength: 8 },
  ),
})

const fighterTimed = (duration, speed) =>
  fc
    .tuple(graph, ...STATES.map((name) => animation(name, duration, speed)))
    .map(([rules, ...animations]) => ({ ...spriteOf(...animations), version: 2, graph: rules }))

/** Exported sprites with a graph, motion and boxes, whose frames all begin on whole milliseconds. */
export const wholeFighter = fighterTimed(fc.integer({ min: 1, max: 30 }), fc.constant(1))

/** The same with durations and speeds that floating point cannot add up. */
export const anyFighter = fighterTimed(
  fc.oneof(fc.integer({ min: 1, max: 30 }), fc.constantFrom(50 / 3, 100 / 3, 25 / 3, 1.1)),
  fc.constantFrom(1, 1, 0.7, 3),
)

export const PLAYED_MS = 400

/** What a game does, by time. */
export const inputs = fc.array(
  fc.record({
    atMs: fc.nat(PLAYED_MS - 1),
    who: fc.nat(1),
    input: fc.constantFrom('attack', 'attack', 'hurt', 0, 1, 2, 'turn'),
  }),
  { maxLength: 16, size: 'max' },
)

/** Where updates end, beside the times of the inputs. */
export const cuts = fc.oneof(
  fc.array(fc.double({ min: 0, max: PLAYED_MS, noNaN: true }), { maxLength: 5 }),
  fc.array(
    fc.nat(PLAYED_MS * 3).map((thirds) => thirds / 3),
    { maxLength: 40, size: 'max' },
  ),
  fc
    .constantFrom(1000 / 60, 1000 / 144, 1)
    .map((stepMs) => Array.from({ length: Math.floor(PLAYED_MS / stepMs) }, (_, step) => step * stepMs)),
)

export function give(played, input) {
  if (typeof input === 'number') played.set('speed', input)
  else if (input === 'turn') played.animator.flipX = !played.animator.flipX
  else played.trigger(input)
}

/**
 * Plays a script on the world that `create(hear)` makes, and returns what was heard, with its time.
 * With `restores`, each update is made by a new world, restored from the last through JSON.
 */
export function playScript(create, script, marks, restores = false) {
  const events = []
  let nowMs = 0
  const hear = (lateMs, ...what) => events.push({ atMs: nowMs - lateMs, what: what.join(' ') })
  let world = create(hear)
  const times = [...new Set([0, ...script.map(({ atMs }) => atMs), ...marks, PLAYED_MS])].sort((a, b) => a - b)
  for (const [index, timeMs] of times.slice(0, -1).entries()) {
    for (const step of script) if (step.atMs === timeMs) world.give(step)
    if (restores) {
      const saved = JSON.stringify(world.save())
      world = create(hear)
      world.restore(JSON.parse(saved))
    }
    nowMs = times[index + 1]
    world.update(nowMs - timeMs)
  }
  return { events, world }
}
