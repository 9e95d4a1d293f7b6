import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatNumbers, parseNumbers } from './sliceNumbers'

test.each([
  ['8-11', [8, 9, 10, 11]],
  ['0-3,2,1', [0, 1, 2, 3, 2, 1]],
  [' 5 - 3, 7 9,', [5, 4, 3, 7, 9]],
  ['８~１０', [8, 9, 10]],
  ['', []],
])('%j is read in the order typed', (text, numbers) => expect(parseNumbers(text, 12)).toEqual(numbers))

test.each(['12', '0-99999999999', '-1', '1-', '1-2-3', '1.5', 'walk'])('%j is refused', (text) => {
  expect(parseNumbers(text, 12)).toBeNull()
})

test('a selection is written short, and reads back the same', () => {
  expect(formatNumbers([0, 1, 2, 3, 2, 1, 9, 8, 7])).toBe('0-3,2,1,9-7')
  fc.assert(
    fc.property(fc.array(fc.nat(5)), (numbers) => {
      expect(parseNumbers(formatNumbers(numbers), 6)).toEqual(numbers)
    }),
  )
})
