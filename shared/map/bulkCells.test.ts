import { expect, it } from 'vitest'
import { bulkConverter, distinctCells } from './bulkCells'
import { gridFromCells } from './cellGrid'

/** More different values than the table has room for, each twice, flipped ones and zeros among them. */
const values = () => Uint32Array.from({ length: 102_400 }, (_, index) => Math.imul(index % 51_200, 0x85ebca6b))

it('converts every value but zero', () => {
  const convert = (value: number) => 2 ** 32 - 1 - value
  expect(bulkConverter(convert)(values()).join()).toBe(
    values()
      .map((value) => value && convert(value))
      .join(),
  )
})

it('lists each value of a grid once', () => {
  const distinct = distinctCells(gridFromCells({ x: -7, y: -7, width: 320 }, values()))
  expect(distinct.size).toBe(51_199)
  expect(values().every((value) => distinct.has(value) === (value !== 0))).toBe(true)
})
