import { basename, dirname } from 'pathe'
import { expect, test } from 'vitest'
import { searchAssets, searchLoosely } from './search'

const assets = [
  'art/hero_run.png',
  'hero/idle.png',
  'antihero.png',
  'hero.sprite.json',
  '용사.png'.normalize('NFD'),
  'Tür.png',
].map((name) => {
  const path = `/game/${name}`
  return { path, name: basename(path).normalize(), folder: dirname(path), isDocument: name.endsWith('.json') }
})

const namesOf = (found) => found.map(({ name }) => name)

test.each([
  ['HERO', ['hero.sprite.json', 'hero_run.png', 'antihero.png', 'idle.png']],
  ['art run', ['hero_run.png']],
  ['hero\\idle', ['idle.png']],
  ['game', []],
  ['tur', ['Tür.png']],
  ...['요', '용', '용ㅅ', '용사', 'ㅇㅅ'].map((typed) => [typed, ['용사.png']]),
])('%s finds %j', (query, names) => {
  expect(namesOf(searchAssets(assets, query, '/game'))).toEqual(names)
})

test('a loose search takes the letters in order', () => {
  expect(['hrun', 'nurh'].map((query) => namesOf(searchLoosely(assets, query)))).toEqual([['hero_run.png'], []])
})
