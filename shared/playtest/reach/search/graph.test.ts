import { range } from 'es-toolkit'
import { expect, it } from 'vitest'
import { seeded } from '#testing/maps/levels'
import { joinRegions, Node } from './graph'

function link(from, to, filter?) {
  const made = { from, to, by: 0, filter, transition: undefined }
  from.links.push(made)
  from.region.links.push(made)
}

function freelyReached(first) {
  const reached = new Set([first])
  for (const { links } of reached) for (const { to, filter } of links) if (!filter) reached.add(to)
  return reached
}

it.each(range(5))('joins just the nodes that lead to each other freely, with seed %i', (seed) => {
  const random = seeded(seed)
  const nodes = range(30).map((index) => new Node(undefined, index))
  const any = () => nodes[Math.floor(random() * nodes.length)]
  let regions = nodes.map(({ region }) => region)
  for (let round = 0; round < 3; round++) {
    for (let count = 0; count < 20; count++) link(any(), any(), random() < 0.2 ? {} : undefined)
    regions = joinRegions(regions)
    const reached = nodes.map(freelyReached)
    expect(nodes.map((a) => nodes.filter((b) => a.region === b.region).map(({ index }) => index))).toEqual(
      nodes.map((a) => range(30).filter((b) => reached[a.index].has(nodes[b]) && reached[b].has(a))),
    )
  }
})

it('joins a ring that is too long to recurse on', () => {
  const nodes = range(30_000).map((index) => new Node(undefined, index))
  for (const node of nodes) link(node, nodes.at(node.index - 1))
  expect(joinRegions(nodes.map(({ region }) => region)).map(({ links }) => links.length)).toEqual([0])
})
