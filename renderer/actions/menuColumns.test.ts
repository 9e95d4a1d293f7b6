import { expect, it } from 'vitest'
import { menuColumns } from './menuColumns'

it.each([
  { groups: [3, 4, 2], roomPx: 600, columns: [9] },
  { groups: [6, 6, 6, 6], roomPx: 600, columns: [12, 12] },
  { groups: [30, 2], roomPx: 600, columns: [30, 2] },
  { groups: [], roomPx: 600, columns: [] },
])('deals groups of $groups into columns of $columns', ({ groups, roomPx, columns }) => {
  const rows = groups.flatMap((length) => Array.from({ length }, (_, index) => ({ separated: index === 0 })))
  expect(menuColumns(rows, roomPx).map(({ length }) => length)).toEqual(columns)
})
