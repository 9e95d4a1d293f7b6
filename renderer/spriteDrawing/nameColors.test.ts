import { range } from 'es-toolkit'
import { expect, it } from 'vitest'
import { colorOfName, colorsOfNames } from './nameColors'

const hueOf = (color) => Number(/(\d+)\)/.exec(color)[1])

it('never gives two lanes of an animation like colours, however many names the sprite has', () => {
  const pairs = range(50).map((index) => [`step ${index}`, `hit ${index}`])
  const colors = colorsOfNames(pairs)
  for (const [one, other] of pairs) {
    const apart = Math.abs(hueOf(colors.get(one)) - hueOf(colors.get(other)))
    expect(Math.min(apart, 360 - apart)).toBeGreaterThanOrEqual(60)
  }
})

it('uses every colour before any twice, and leaves a lone name its own', () => {
  const names = range(7).map((index) => `name ${index}`)
  for (const groups of [[names], names.map((name) => [name])])
    expect(new Set(colorsOfNames(groups).values()).size).toBe(7)
  expect(colorsOfNames([['shell']]).get('shell')).toBe(colorOfName('shell'))
})

it('keeps a lane clear of the red of a hit box and the green of a hurt box', () => {
  const fixed = new Map(Object.entries({ hit: 25, hurt: 150 }))
  for (const name of ['cancel', ...range(20).map((index) => `step ${index}`)])
    expect(hueOf(colorsOfNames([[name, 'hit', 'hurt']], fixed).get(name))).toBe(290)
})
