import { expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { freeFileIn } from './placeDocument'

it.each([
  ['cat', 'sprite', 'cat.sprite.json'],
  ['Hero', 'sprite', 'Hero 2.sprite.json'],
  ['cave', 'sprite', 'cave 3.sprite.json'],
  ['cave', 'tileset', 'cave.tileset.json'],
] as const)('suggests saving %s, a %s, as %s: under a name that no other export there has', (name, kind, file) => {
  const folder = temporaryFolder({
    'cat.png': '',
    'hero.sprite.json': '',
    'cave.map.json': '',
    'cave 2.sprite.json': '',
  })
  expect(freeFileIn(folder, name, kind)).toBe(`${folder}/${file}`)
})
