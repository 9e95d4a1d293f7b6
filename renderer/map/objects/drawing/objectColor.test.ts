import { expect, it } from 'vitest'
import { defaultColorOf, NAMELESS_COLOR } from './objectColor'

it('tells objects apart that have no defined type', () => {
  const called = [
    { type: 'Coin' },
    { type: 'Enemy' },
    { name: 'chest' },
    {},
    { name: 'chest 2' },
    { name: 'a', type: 'Coin' },
  ]
  const objects = called.map((each) => ({ name: '', ...each }))
  const map = { layers: [{ kind: 'objects', objects }] }
  const [coin, enemy, chest, nameless, ...others] = objects.map((object) => defaultColorOf(map, object))
  expect(new Set([coin, enemy, chest, NAMELESS_COLOR]).size).toBe(4)
  expect([nameless, ...others]).toEqual([NAMELESS_COLOR, chest, coin])
})
