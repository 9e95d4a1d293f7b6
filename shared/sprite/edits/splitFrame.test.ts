import fc from 'fast-check'
import { produce } from 'immer'
import { expect, it } from 'vitest'
import { lettered, played } from '#testing/sprites/lettered'
import { animatorOf } from '../compile'
import type { Sprite } from '../model'
import { setPlayback } from './animations'
import { canSplit, rangeAcrossPasses, splitFrame, unfoldPingPong } from './splitFrame'

/** Its second direction has only the first two images. */
const lunge = produce(
  lettered('abcd', [
    ...['a', 'b', 'c', 'd'].map((frame) => ({ name: frame, frame })),
    { name: 'one', frame: 'b', lastFrame: 'b' },
    { name: 'two', frame: 'b', lastFrame: 'c' },
    { name: 'swapped', frame: 'd', lastFrame: 'c' },
  ]),
  ({ directions, animations: [{ frames }] }: Sprite) => {
    directions.push({ id: 'short', name: 'short' })
    frames.forEach(({ poses }, index) => {
      poses[0].motion = { x: 10 * index, y: -4 }
      if (index < 2) poses.push({ ...poses[0], direction: 'short' })
    })
  },
)

/** The events until a time, with their moments, and how far it has gone by then. */
function outcome(sprite: Sprite, timeMs: number, direction = 'default') {
  const animator = animatorOf([played(sprite)])
  const events = []
  for (const type of ['notify', 'rangeStart', 'rangeEnd', 'end'] as const)
    animator.on(type, ({ name }, lateMs) => events.push(`${type} ${name} ${Math.round(timeMs - lateMs)}`))
  animator.play('run')
  animator.setDirection(direction)
  animator.update(timeMs)
  return { events, motion: [animator.motionX, animator.motionY].map((pixels) => pixels.toFixed(6)) }
}

it('plays as it did before', () => {
  const [frames, directions] = [fc.constantFrom('a', 'b', 'c', 'd'), fc.constantFrom('default', 'short')]
  const playback = fc.record({ mode: fc.constantFrom('once', 'loop'), reverse: fc.boolean() })
  const times = fc.tuple(fc.integer({ min: 1, max: 99 }), fc.integer({ min: 0, max: 900 }))
  fc.assert(
    fc.property(frames, directions, playback, times, (frame, direction, settings, [firstMs, timeMs]) => {
      const whole = setPlayback(lunge, 'run', settings)
      const split = splitFrame(whole, 'run', frame, firstMs)
      expect(played(split).durations).toHaveLength(5)
      expect(outcome(split, timeMs, direction)).toEqual(outcome(whole, timeMs, direction))
    }),
  )
})

it('splits a ping-pong, or the loop that it unfolds into, so that it plays as before', () => {
  const frames = fc.constantFrom('a', 'b', 'c', 'd')
  const notify = fc.record({ frame: frames, lastFrame: frames }, { requiredKeys: ['frame'] })
  const [directions, times] = [fc.constantFrom('default', 'short'), fc.nat(1500)]
  const animation = fc.record({ reverse: fc.boolean(), notifies: fc.array(notify, { maxLength: 3 }) })
  fc.assert(
    fc.property(animation, frames, directions, times, ({ reverse, notifies }, frame, direction, timeMs) => {
      const named = notifies.map((each, index) => ({ id: `n${index}`, name: `n${index}`, ...each }))
      const run = { ...lunge.animations[0], mode: 'pingpong' as const, reverse, notifies: named }
      const whole = { ...lunge, animations: [run] }
      const [split, unfolded] = [whole, unfoldPingPong(whole, 'run')].map((each) => splitFrame(each, 'run', frame, 30))
      expect(played(split).durations).toHaveLength(canSplit(run, frame) ? 5 : 4)
      expect(played(unfolded).mode).toBe(rangeAcrossPasses(run) ? 'pingpong' : 'loop')
      expect(played(unfolded).durations.length).toBe(rangeAcrossPasses(run) ? played(split).durations.length : 7)
      for (const each of [split, unfolded])
        expect(outcome(each, timeMs, direction)).toEqual(outcome(whole, timeMs, direction))
    }),
    { numRuns: 300 },
  )
})

it('leaves no frame under 1 ms', () => {
  for (const firstMs of [0, 0.5, 99.5, 100]) expect(splitFrame(lunge, 'run', 'b', firstMs)).toBe(lunge)
})
