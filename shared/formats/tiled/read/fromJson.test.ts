import { expect, test } from 'vitest'
import { fromJson } from './fromJson'

const read = (text: string) => fromJson(text, '/a.tmj')

test('the cells of layers and chunks, in groups too, are kept as CSV', () => {
  const text = '{"layers":[{"data": [1,\n 2]},{"layers":[{"chunks":[{"data":[3]},{"data":[4,5]}]}]}]}'
  expect(read(text)).toEqual({
    layers: [
      { encoding: 'csv', data: '1,\n 2' },
      { layers: [{ encoding: 'csv', chunks: [{ data: '3' }, { data: '4,5' }] }] },
    ],
  })
})

test('a list of that name that is no layer’s stays a list', () => {
  const json = { layers: [{ data: [1], properties: [{ name: 'loot', type: 'class', value: { data: [2, 3] } }] }] }
  expect(read(JSON.stringify(json))).toEqual(json)
})

test('a text that looks like cells stays text', () => {
  const properties = [{ name: 'note', value: '"data":[7]' }]
  expect(read(JSON.stringify({ layers: [{ data: [1], properties }] }))).toMatchObject({ layers: [{ properties }] })
})

test('a mistake after the cells is told by its real line', () => {
  expect(() => read('{"layers":[{"data":[1,\n2,\n3]} {}]}')).toThrow(/line 3/)
})
