import { expect, test } from 'vitest'
import { brawler, move, stunning, TICK_MS } from '#testing/sprites/brawler'
import { compileSprite } from '../sprite/compile'
import type { Sprite } from '../sprite/model'
import type { ComboPlay } from './comboPlay'
import { withStunToCombo } from './mendCombo'
import { describeResult, runCombo } from './verdict'

function play(sprite: Sprite) {
  const compiled = compileSprite(sprite)
  return runCombo(sprite, compiled, compiled, { moves: ['jab', 'cross', 'jab'], distance: 20 }) as ComboPlay
}

test.each([
  ['ticks', 6 * TICK_MS],
  ['ms', 84],
] as const)('every drop is mended with the least whole stun in %s, and the other hit data stays', (unit, stunMs) => {
  const sprite = brawler(move('jab', '..XXcc..', stunning(1, 4)), move('cross', '...X....'))
  const mended = withStunToCombo(sprite, play(sprite), unit)
  expect(describeResult(play(mended), unit)).toBe('Lands as a 3-hit combo')
  expect(mended.animations[1].hits).toEqual([{ name: 'blade', payload: { ...stunning(1, 4), stunMs } }])
  expect(withStunToCombo(mended, play(mended), unit)).toBe(mended)
})
