import { beforeEach, expect, it, vi } from 'vitest'
import { stemOf } from '#shared/base/names'
import { keyOf, tileKey } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { createRule } from '#shared/map/edits/ruleSets'
import { shareTileset } from '#shared/map/edits/tilesets'
import { documentKindOf, parseDocument, serializeDocument } from '#shared/project/documents'
import { groundOf, mapOf, rock } from '#testing/maps/lettered'
import { openTab, removeTab, useTabs } from '../../documents/tabs'
import { useNotices } from '../../notices/notices'
import { useWorkspace } from '../../workspace/workspace'
import { currentTileset } from '../view'
import { recut } from './recut'

const disk = new Map<string, string>()
const read = (file) => ({
  name: stemOf(file),
  file,
  content: parseDocument(documentKindOf(file), disk.get(file), file),
})
const MAIN = {
  readWorkspace: () => ({
    documents: [...disk].map(([file, revision]) => ({ ...read(file), revision })),
    problems: [],
  }),
  saveTogether: ({ files }) => files.map(({ file, text }) => disk.set(file, text).get(file)),
  refresh: () => ({ problems: [] }),
  fingerprint: ({ file }) => disk.get(file),
}
vi.mock('../../bridge/call', () => ({
  call: async (name, argument) => MAIN[name](argument),
  runJob: async (_label, name, argument) => MAIN[name](argument),
}))

const [TILESET, HALL] = ['/game/rock.tileset.json', '/game/hall.map.json']
const drawing = (...keys) => {
  const groups = [{ id: 'group', name: 'group', rules: [createRule({ choices: [keys] })] }]
  return rock({
    tiles: new Map([[2, { collision: 'blocked' }]]),
    ruleSets: [{ id: 'set', name: 'set', values: [], groups }],
  })
}
const openMap = (row, tileset = drawing(2)) => openTab({ name: 'hall', file: null, content: mapOf([row], {}, tileset) })
const paintedKeys = (map) => [0, 1].map((x) => keyOf(cellAt(groundOf(map).cells, x, 0)))
const namedKeys = ({ tiles, ruleSets }) => [...tiles.keys(), ...ruleSets[0].groups[0].rules[0].choices[0]]
const warnings = () => useNotices.getState().notices.map(({ key }) => key)

beforeEach(() => {
  for (const tab of useTabs.getState().tabs) removeTab(tab)
  useNotices.setState({ notices: [] })
  useWorkspace.setState({ folder: '/game' })
  disk.clear()
})

it('keeps cells, marks and rules on their drawings, also by way of a cut that has none of them', async () => {
  const tab = openMap('ac')
  await recut(tab, { spacing: 1 })
  await recut(tab, { spacing: 16 })
  expect([paintedKeys(tab.content), namedKeys(currentTileset(tab)), warnings()]).toEqual([[0, 1], [1, 1], []])
})

it('has closed maps follow a shared tileset', async () => {
  const map = mapOf(['ac'], {}, drawing(2))
  disk.set(HALL, serializeDocument(shareTileset(map, map.tilesets[0].id, TILESET), HALL))
  disk.set(TILESET, serializeDocument(drawing(2), TILESET))
  const tab = openTab(read(TILESET))
  await recut(tab, { spacing: 16 })
  expect([paintedKeys(read(HALL).content), namedKeys(tab.content), warnings()]).toEqual([[0, 1], [1, 1], []])
})

it.each([
  ['a painted tile', 'bc', [2], [1, 2]],
  ['a rule’s stamp', 'ac', [0, 2], [0, 2]],
])('keeps columns and rows where %s cannot follow, and warns until that is undone', async (_, row, stamp, keys) => {
  const tab = openMap(row, drawing(...stamp))
  await recut(tab, { spacing: 16 })
  expect([paintedKeys(tab.content), warnings()]).toEqual([keys, ['tileset.recutCells', 'tileset.recutMarks']])
  tab.undo()
  expect(warnings()).toEqual([])
})

it('moves nothing when the old cut is typed back', async () => {
  const tab = openMap('af')
  await recut(tab, { spacing: 16 })
  await recut(tab, { spacing: 0 })
  expect([paintedKeys(tab.content), warnings()]).toEqual([[0, tileKey(1, 1)], []])
})
