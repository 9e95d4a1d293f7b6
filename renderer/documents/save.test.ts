import { expect, it, vi } from 'vitest'
import { stemOf } from '#shared/base/names'
import { createMap } from '#shared/map/create'
import { NO_TYPES } from '#shared/types/model'
import { saveTab } from './save'
import { openTab } from './tabs'

const written: string[] = []
vi.mock('../bridge/call', () => ({
  call: async () => null,
  runJob: async (_label, _name, { file }) => void written.push(file),
}))

const open = (file, content) => openTab({ name: stemOf(file), file, content })

it('saves the types that a world’s rooms use, before the rooms', async () => {
  const [typesFile, room, world] = ['/game.types.json', '/cave.map.json', '/game.world.json']
  const types = open(typesFile, NO_TYPES)
  const cave = open(room, createMap(undefined, { world }))
  const game = open(world, { kind: 'world', rooms: [{ id: 'cave', file: room, x: 0, y: 0 }] })
  types.edit((content) => ({ ...content, types: [{ id: 'lock', name: 'lock', color: '#ffffff', fields: [] }] }))
  cave.edit((content) => ({ ...content, typesFile }))
  expect(await saveTab(game)).toBe(true)
  expect(written).toEqual([typesFile, room, world])
})
