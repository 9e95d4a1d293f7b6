import { expect, it } from 'vitest'
import { joinNumbers } from './joinNumbers'

it('writes what join does, for numbers of every length and lists of many batches', () => {
  const edges = [0, 9, 10, 99, 100, 999_999_999, 1_000_000_000, 2 ** 31, 2 ** 32 - 1]
  const values = Uint32Array.from(
    { length: 150_000 },
    (_, index) => edges[index] ?? Math.imul(index, 0x9e3779b1) >>> index,
  )
  expect(joinNumbers(values) === values.join(',')).toBe(true)
  expect(joinNumbers(new Uint32Array())).toBe('')
})

it('breaks lines after the comma', () => {
  expect(joinNumbers(Uint32Array.of(1, 20, 3, 4, 5, 600), 2)).toBe('1,20,\n3,4,\n5,600')
})
