import { beforeEach, expect, it, vi } from 'vitest'
import { stemOf } from '#shared/base/names'
import { InputError } from '#shared/base/problems'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { renameAnimation } from '#shared/sprite/edits/animations'
import { lettered } from '#testing/sprites/lettered'
import { useNotices } from '../notices/notices'
import { useWorkspace } from '../workspace/workspace'
import { editWorkspace, giveUpWork, workspaceEditsSaved } from './editWorkspace'
import { revertToFile } from './ownFile'
import { closeTab, saveTab } from './save'
import { openTab, removeTab, useTabs } from './tabs'

const disk = new Map<string, string>()
let isReadOnly = false

const read = (file) => ({ name: stemOf(file), file, content: parseDocument('sprite', disk.get(file), file) })
const MAIN = {
  readWorkspace() {
    const files = [...disk.keys()]
    const documents = files
      .filter((file) => disk.get(file))
      .map((file) => ({ ...read(file), revision: disk.get(file) }))
    const problems = files.filter((file) => !disk.get(file)).map((file) => ({ file, key: 'app.notADocument' }))
    return { documents, problems }
  },
  saveTogether({ files }) {
    if (isReadOnly) throw new InputError(files[0].file, 'app.notOpened')
    return files.map(({ file, text }) => disk.set(file, text).get(file))
  },
  save: ({ file, text }) => disk.set(file, text).get(file),
  refresh: () => ({ problems: [] }),
  fingerprint: ({ file }) => disk.get(file),
  importFile: ({ file }) => ({ documents: [read(file)], problems: [] }),
}
vi.mock('../bridge/call', () => ({
  call: async (name, argument) => MAIN[name](argument),
  runJob: async (_label, name, argument) => MAIN[name](argument),
}))
vi.mock('../ui/Dialog', () => ({ ask: async () => 'app.discard' }))

const fileOf = (name) => `/game/${name}.sprite.json`
const write = (name, sprite) => disk.set(fileOf(name), serializeDocument(sprite, fileOf(name)))
const open = (name) => openTab(read(fileOf(name)))
const toDart = (sprite) => renameAnimation(sprite, 'run', 'dart')
const pivoted = (sprite) => ({ ...sprite, pivot: { x: 1, y: 2 } })
const stateOf = ({ animations, pivot }) => animations[0].name + (pivot ? ' pivoted' : '')
const saved = (...names) => names.map((name) => stateOf(read(fileOf(name)).content))
const notices = () => useNotices.getState().notices.map(({ file, key }) => `${stemOf(file)} ${key}`.trim())

beforeEach(() => {
  for (const tab of useTabs.getState().tabs) removeTab(tab)
  useNotices.setState({ notices: [] })
  useWorkspace.setState({ folder: '/game' })
  disk.clear()
  isReadOnly = false
  for (const name of ['hero', 'bat', 'rat']) write(name, lettered('ab'))
})

it('edits open documents with their unsaved work, saves closed ones, and is one undo step', async () => {
  const [bat, hero] = [open('bat'), open('hero')]
  bat.edit(pivoted)
  expect(await editWorkspace(toDart, hero)).toBe(3)
  const states = () => [stateOf(hero.content), stateOf(bat.content), ...saved('bat', 'rat')]
  expect(states()).toEqual(['dart', 'dart pivoted', 'run', 'dart'])
  hero.undo()
  await workspaceEditsSaved()
  expect([...states(), hero.isDirty]).toEqual(['run', 'run pivoted', 'run', 'run', true])
  hero.redo()
  await saveTab(hero)
  expect(saved('hero', 'bat', 'rat')).toEqual(['dart', 'dart pivoted', 'dart'])
})

it('is included in a save that is asked for before it is done', async () => {
  const hero = open('hero')
  await Promise.all([editWorkspace(toDart, hero), saveTab(hero)])
  expect([...saved('hero'), hero.isDirty]).toEqual(['dart', false])
})

it('keeps what has changed on disk since when it is undone, and names what it cannot undo', async () => {
  write('cat', lettered('ab'))
  const hero = open('hero')
  await editWorkspace(toDart, hero)
  write('bat', pivoted(toDart(lettered('ab'))))
  write('rat', renameAnimation(lettered('ab'), 'run', 'scurry'))
  disk.delete(fileOf('cat'))
  hero.undo()
  await workspaceEditsSaved()
  expect(saved('bat', 'rat')).toEqual(['run pivoted', 'scurry'])
  expect(notices()).toEqual(['rat uses.partlyRestored', 'cat uses.notRestored'])
})

it('names a document that cannot be read, and edits the rest', async () => {
  disk.set(fileOf('bat'), '')
  expect(await editWorkspace(toDart, open('hero'))).toBe(2)
  expect([disk.get(fileOf('bat')), notices()[0]]).toEqual(['', 'bat uses.leftUnchanged'])
})

it('changes nothing when a closed document cannot be saved, and says so of an undo', async () => {
  const hero = open('hero')
  isReadOnly = true
  await expect(editWorkspace(toDart, hero)).rejects.toThrow(InputError)
  expect([stateOf(hero.content), hero.source.past]).toEqual(['run', []])
  isReadOnly = false
  await editWorkspace(toDart, hero)
  isReadOnly = true
  hero.undo()
  expect(await workspaceEditsSaved()).toBe(false)
  isReadOnly = false
  await useNotices.getState().notices.at(-1).offers[0].accept()
  expect(saved('bat', 'rat')).toEqual(['run', 'run'])
})

it('is taken back everywhere when its tab is closed unsaved, but not once it has been saved', async () => {
  let hero = open('hero')
  const bat = open('bat')
  await editWorkspace(toDart, hero)
  await saveTab(bat)
  await closeTab(hero)
  await workspaceEditsSaved()
  expect([...saved('hero', 'bat', 'rat'), stateOf(bat.content)]).toEqual(['run', 'run', 'run', 'run'])

  hero = open('hero')
  await editWorkspace(toDart, hero)
  await saveTab(hero)
  hero.edit(pivoted)
  await closeTab(hero)
  await workspaceEditsSaved()
  expect(saved('hero', 'bat', 'rat')).toEqual(['dart', 'dart', 'dart'])
})

it('is taken back everywhere with recovered work that is discarded, as one undo step', async () => {
  const hero = open('hero')
  await editWorkspace(toDart, hero)
  await editWorkspace(pivoted, hero)
  const states = () => [stateOf(hero.content), ...saved('bat', 'rat')]
  await giveUpWork([hero.source], revertToFile)
  expect(states()).toEqual(['run', 'run', 'run'])
  hero.undo()
  await workspaceEditsSaved()
  expect(states()).toEqual(Array(3).fill('dart pivoted'))
})
