import { expect, it } from 'vitest'
import { angleInName } from './angles'
import { compassPoints } from './compass'

const inOrder = (names) =>
  compassPoints(names.map((name) => ({ id: name, name, angle: angleInName(name) }))).map(
    ({ direction }) => direction.name,
  )

it('goes round from the top, rather than through the alphabet', () => {
  expect(inOrder(['E', 'N', 'NE', 'NW', 'S', 'SE', 'SW', 'W'])).toEqual(['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'])
})

it('keeps the order of directions that have no angles', () => {
  expect(inOrder(['3', '1', '2'])).toEqual(['3', '1', '2'])
})
