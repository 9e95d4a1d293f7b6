import { difference, intersection, range, union } from 'es-toolkit'
import { expect, it } from 'vitest'
import { seeded } from '#testing/maps/levels'
import { LayerSet } from './LayerSet'

it('combines as lists of layers do, and is the same object where it has not grown', () => {
  const random = seeded(0)
  const lists = range(30).map((index) => range(index * 9).filter(() => random() < 0.3))
  for (const [a, b] of lists.flatMap((first) => lists.map((second) => [first, second]))) {
    const [first, second] = [LayerSet.of(a), LayerSet.of(b)]
    const sets = [first.and(second), first.or(second), first.without(second)]
    const wanted = [intersection(a, b), union(a, b).sort((x, y) => x - y), difference(a, b)]
    expect(sets.map((set) => [set.toArray().join(), set.isEmpty ? undefined : set.lowest])).toEqual(
      wanted.map((list) => [list.join(), list[0]]),
    )
    expect(sets[1] === first).toBe(wanted[1].length === a.length)
  }
})
