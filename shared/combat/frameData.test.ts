import { expect, test } from 'vitest'
import { brawler, move, stunning } from '#testing/sprites/brawler'
import { compileSprite } from '../sprite/compile'
import { attacksOf } from './frameData'

const timed = (animation) => attacksOf(compileSprite(brawler({ ...animation, defaultDurationMs: 10 })).animations)[0]

test.each([
  ['forward', '.XX...', {}, [10, 20, 30, 60]],
  ['with a gap between two swings', '.X.X..', {}, [10, 30, 20, 60]],
  ['at twice the speed', '.XX...', { speed: 2 }, [5, 10, 15, 30]],
  ['in reverse', '.XX...', { reverse: true }, [30, 20, 10, 60]],
  ['there and back', '..X..', { mode: 'pingpong' }, [20, 50, 10, 80]],
  ['standing still', 'X.', { speed: 0 }, [0, Infinity, Infinity, Infinity]],
])('a move is timed as it plays: %s', (_, letters, playback, [startupMs, activeMs, recoveryMs, totalMs]) => {
  expect(timed({ ...move('jab', letters), ...playback })).toEqual({
    name: 'jab',
    startupMs,
    activeMs,
    recoveryMs,
    totalMs,
  })
})

test('advantage counts from the start of the swing whose stun ends last, and speed does not scale stun', () => {
  expect(timed(move('jab', '.XX...', { stunMs: 45, hitStopMs: 500 })).advantageMs).toBe(-5)
  expect(timed({ ...move('jab', '.X.XX.', { stunMs: 45 }), speed: 2 }).advantageMs).toBe(30)
})

test('only animations with a hit box are moves, and whole ticks add up to whole milliseconds', () => {
  const moves = attacksOf(compileSprite(brawler(move('jab', '...XXX', stunning(3)))).animations)
  expect(moves).toMatchObject([{ name: 'jab', totalMs: 100, recoveryMs: 0, advantageMs: 0 }, { name: 'cross' }])
})
