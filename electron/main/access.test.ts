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

it('saves documents that were chosen, and the tilesets that they share, and nothing else', () => {
  const access = new Access()
  access.choose('/game')
  access.link(['/art/rock.tileset.json', '/art/hero.sprite.json', '/frames'])
  for (const file of ['/game/cave.map.json', '/art/rock.tileset.json']) expect(access.savable(file)).toBe(file)
  for (const file of ['/game/hero.png', '/art/hero.sprite.json', '/art/sand.tileset.json', '/frames/a.tileset.json']) {
    expect(() => access.savable(file)).toThrow(file)
  }
})
