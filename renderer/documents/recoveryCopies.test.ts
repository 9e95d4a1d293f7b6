import { rmSync, writeFileSync } from 'node:fs'
import { uniq } from 'es-toolkit'
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { CHUNK_CELLS, cellAt, chunkKeysIn, gridFromCells } from '#shared/map/cellGrid'
import { gridOfChunks } from '#shared/map/chunks'
import { createTileLayer } from '#shared/map/create'
import { editCells } from '#shared/map/edits/paint'
import { serializeDocument } from '#shared/project/documents'
import { renameAnimation } from '#shared/sprite/edits/animations'
import { crashingDisk } from '#testing/crashes'
import { temporaryFolder } from '#testing/files'
import { mapOf, tile } from '#testing/maps/lettered'
import { lettered } from '#testing/sprites/lettered'
import { useWorkspace } from '../workspace/workspace'
import { editWorkspace, giveUpWork, workspaceEditsSaved } from './editWorkspace'
import { revertToFile } from './ownFile'
import { completed } from './recoveredWork'
import { DELAY_MS, keepRecoveryCopies } from './recoveryCopies'
import { discardTabs } from './save'
import { openTab, removeTab, useTabs } from './tabs'

let disk: Awaited<ReturnType<typeof crashingDisk>>
const calls: Promise<unknown>[] = []
let afterCall = (_name, _argument) => {}

async function call(name, argument) {
  calls.push(disk.handlers[name](argument))
  const reply = await calls.at(-1)
  afterCall(name, argument)
  return reply
}
vi.mock('../bridge/call', () => ({ call, runJob: (_label, name, argument) => call(name, argument) }))
vi.mock('./collisionAnswers', () => ({ answersFor: () => ({}) }))

keepRecoveryCopies()

async function settle() {
  await workspaceEditsSaved()
  vi.advanceTimersByTime(DELAY_MS)
  do {
    await Promise.allSettled(calls.splice(0))
    await new Promise(setImmediate)
  } while (calls.length > 0)
}

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  disk = await crashingDisk()
  useWorkspace.setState({ folder: disk.folder })
})

afterEach(async () => {
  afterCall = () => {}
  for (const tab of useTabs.getState().tabs) removeTab(tab)
  await settle()
})

function write(name, content) {
  const file = `${disk.folder}/${name}.${content.kind}.json`
  writeFileSync(file, serializeDocument(content, file))
  return file
}

it.each([
  ['open and closed', ['hero', 'bat', 'rat', 'cat']],
  ['open', ['hero', 'bat']],
])('leaves a rename in all %s documents or in none, whenever it is killed', async (_, names) => {
  const files = names.map((name) => write(name, lettered('ab')))
  const [hero] = files.slice(0, 2).map((file) => openTab(disk.read(file)))
  const nameIn = (content) => content.animations[0].name
  async function statesDuring(act) {
    await act()
    await settle()
    const states = await disk.afterEachKill((work) => {
      const found = files.map((file) => nameIn((work.find((each) => each.file === file) ?? disk.read(file)).content))
      // Discarding the recovered work must be able to take it back in every other document.
      const others = work.find(({ name }) => name === 'hero')?.elsewhere.map(({ file }) => file) ?? []
      return uniq(found).join() + (found[0] === 'dart' && uniq(others).length < files.length - 1 ? ' for good' : '')
    })
    return uniq(states)
  }
  const rename = () => editWorkspace((sprite) => renameAnimation(sprite, 'run', 'dart'), hero)

  expect(await statesDuring(rename)).toEqual(['run', 'dart'])
  expect(await statesDuring(() => hero.undo())).toEqual(['dart', 'run'])
  expect(await statesDuring(() => hero.redo())).toEqual(['run', 'dart'])
  const documents = useTabs.getState().tabs.map(({ source }) => source)
  expect(await statesDuring(() => giveUpWork(documents, revertToFile))).toEqual(['dart', 'run'])
  await statesDuring(rename)
  expect(await statesDuring(() => discardTabs([hero]))).toEqual(['dart', 'run'])
})

/** Opens a map whose copy takes several entries, and paints a cell after each of the first two. */
async function paintWhileCopying() {
  const bounds = { x: 0, y: 0, width: 32 * 20, height: 32 * 20 }
  const chunk = new Uint32Array(CHUNK_CELLS).fill(tile('a'))
  const cells = gridOfChunks(chunkKeysIn(bounds).map((key) => [key, chunk]))
  const file = write(
    'cave',
    mapOf(['a'], { bounds, layers: [createTileLayer({ id: 'ground', name: 'ground', cells })] }),
  )
  const tab = openTab(disk.read(file))
  const strokes = [0, 600]
  afterCall = (name, { mark }) => {
    if (name !== 'keepWork' || mark || strokes.length === 0) return
    tab.edit((map) =>
      editCells(map, 'ground', (grid) => gridFromCells({ x: strokes.shift(), y: 0, width: 1 }, [tile('b')], grid)),
    )
    vi.advanceTimersByTime(DELAY_MS)
  }
  await settle()
  return { file, tab }
}

const lettersIn = ({ layers }) =>
  [0, 1, 300, 600]
    .map((x) => ['a', 'b'].find((letter) => tile(letter) === cellAt(layers[0].cells, x, 0)) ?? '.')
    .join('')

it('keeps the edits of a large map while its first copy is still being made', async () => {
  await paintWhileCopying()
  const states = await disk.afterEachKill(async ([work]) => {
    if (!work) return 'none'
    const { content, saved } = await completed(work)
    return `${lettersIn(saved)} ${lettersIn(content)} ${work.isPartial ? 'partial' : 'whole'}`
  })
  const changes = states.filter((state, index) => state !== states[index - 1])
  expect(changes).toEqual(['none', 'aaaa baaa partial', 'aaaa baab partial', 'aaaa baab whole'])
})

it('opens such edits as a new map if their file has gone', async () => {
  const { file } = await paintWhileCopying()
  const states = await disk.afterEachKill(async ([work]) => {
    if (!work?.isPartial) return undefined
    rmSync(file)
    const untitled = await completed(work)
    return `${untitled.file} ${lettersIn(untitled.content)}`
  })
  expect(states).toContain('null ba.b')
})
