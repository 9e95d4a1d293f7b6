import { expect, test, vi } from 'vitest'
import { stemOf } from '#shared/base/names'
import { moveObjects } from '#shared/map/edits/objects'
import { allObjects } from '#shared/map/layers'
import { setAppearance } from '#shared/types/edits'
import { FIXTURES } from '#testing/fixtures'
import { readSaved } from '#testing/maps/castle'
import { documentStore, Tab } from '../documents/Tab'
import { workspaceSettings } from '../documents/workspaceSettings'
import { playableOf } from './playable'

vi.mock('../bridge/call', () => ({}))

test('a room is played through its world as it would be exported, and only what has changed is new', () => {
  const [types, , , vault] = ['keep.types', 'keep.world', 'gate.map', 'vault.map'].map((name) => {
    const file = `${FIXTURES}/v2/acting/${name}.json`
    return documentStore.add({ name: stemOf(file), file, content: readSaved(file) })
  })
  const tab = new Tab(vault)
  const first = playableOf(tab)
  expect(first.map(({ name }) => name)).toEqual(['gate', 'vault'])
  expect(playableOf(tab)).toBe(first)

  tab.edit((map) => moveObjects(map, ['flag'], { x: 16, y: 0 }))
  expect(playableOf(tab).map(({ map }, index) => map === first[index].map)).toEqual([true, false])

  const behavior = { kind: 'pickup', gives: 'wings' }
  documentStore.edit(types, (old) => setAppearance(old, old.types[2].id, { behavior }))
  workspaceSettings(tab).setState({ body: { airJumps: 1, cornerNudge: 9 } })
  const [{ map }] = playableOf(tab)
  expect([allObjects(map)[2].behavior, map.body]).toEqual([behavior, { airJumps: 1, cornerNudge: 2 }])
})
