import { expect, it } from 'vitest'
import { EMPTY_WORLD } from '#shared/world/edits'
import { mapOf } from '#testing/maps/lettered'
import { playableAsExported, unlessUnchanged } from './playable'

// React takes a playable that is new at every reading for an endless update, and gives the editor up.
it('is the very same at each reading when a room and its duplicate share their layers', () => {
  const map = mapOf(['aa'])
  const rooms = [
    { id: 'hall', file: '/hall.map.json', x: 0, y: 0, map: { ...map, spawn: { x: 4, y: 0 } } },
    { id: 'copy', file: '/hall 2.map.json', x: 64, y: 0, map: { ...map, spawn: { x: 8, y: 0 } } },
  ]
  const tab = {}
  const read = () => unlessUnchanged(tab, playableAsExported({ ...EMPTY_WORLD, rooms }, { archives: [] }))
  expect(read()).toHaveLength(2)
  expect(read()).toBe(read())
})
