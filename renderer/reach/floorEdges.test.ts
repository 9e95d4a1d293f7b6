import { expect, it } from 'vitest'
import { seeded } from '#testing/maps/levels'
import { edgesOfFloors } from './floorEdges'

it.each([1, 2, 3])('outlines exactly the sides that a floor cell shares with no other (seed %i)', (seed) => {
  const random = seeded(seed)
  const cells = Array.from({ length: 100 }, (_, at) => [at % 10, Math.floor(at / 10)]).filter(() => random() < 0.6)
  const sides = cells.flatMap(([x, y]) => [`- ${x} ${y}`, `- ${x} ${y + 1}`, `| ${x} ${y}`, `| ${x + 1} ${y}`])
  const drawn = edgesOfFloors(cells.map(([x, row]) => ({ row, fromColumn: x, toColumn: x }))).flatMap(([from, to]) =>
    from.x === to.x
      ? `| ${from.x} ${from.y}`
      : Array.from({ length: to.x - from.x }, (_, x) => `- ${from.x + x} ${to.y}`),
  )
  expect(drawn.sort()).toEqual(sides.filter((side) => sides.indexOf(side) === sides.lastIndexOf(side)).sort())
})
