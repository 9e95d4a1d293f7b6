import { expect, it } from 'vitest'
import { Access } from './access'

it('opens a chosen folder and nothing beside it', () => {
  const access = new Access()
  access.choose('/games/cave')
  expect(access.canWrite('/games/cave/art/hero.png')).toBe(true)
  expect(access.canRead('/games/cave-2/hero.png')).toBe(false)
  expect(() => access.readable('/games/cave/../other.png')).toThrow(/other\.png: /)
})

it('lets linked art be read but not written', () => {
  const access = new Access()
  access.link(['/art/hero.png'])
  expect(access.readable('/art/hero.png')).toBe('/art/hero.png')
  expect(() => access.writable('/art/hero.png')).toThrow(/hero\.png: /)
})
