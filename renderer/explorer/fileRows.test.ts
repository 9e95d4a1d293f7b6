import { expect, it } from 'vitest'
import { fileRows } from './fileRows'

it('lists documents first, and only looks inside expanded folders', () => {
  const files = [
    'a.PNG',
    'art/10.png',
    'art/2.png',
    'framefall.json',
    'notes/todo.txt',
    'tank.sprite.json',
    'zips/a.zip',
  ]
  const rows = fileRows(
    '/game',
    files.map((file) => `/game/${file}`),
    new Set(['/game/art']),
  )
  expect(rows.map(({ name, depth }) => ' '.repeat(depth) + name)).toEqual([
    'tank.sprite.json',
    'art',
    ' 2.png',
    ' 10.png',
    'zips',
    'a.PNG',
  ])
})
