import { expect, it, vi } from 'vitest'
import { reviewFound, usePacks } from './packs'

vi.mock('../bridge/call', () => ({}))

const KEPT = [{ id: 'cat', name: 'lynx', isTicked: true, file: '/pack/draft.sprite.json', text: '' }]

it.each([
  ['before', [KEPT, undefined]],
  ['after', [undefined, KEPT]],
])('keeps a review that is brought back %s its folder is opened', (_, arrivals) => {
  usePacks.setState({ packs: [] })
  for (const kept of arrivals) reviewFound('/pack', [], [], kept)
  expect(usePacks.getState().packs.map(({ kept }) => kept)).toEqual([KEPT])
})
