import { randomFillSync } from 'node:crypto'
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { serialize } from 'node:v8'
import { expect, it, vi } from 'vitest'
import { CHUNK_CELLS, chunkKeysIn, gridFromCells } from '#shared/map/cellGrid'
import { gridOfChunks } from '#shared/map/chunks'
import { createTileLayer } from '#shared/map/create'
import { editCells } from '#shared/map/edits/paint'
import { entriesFor } from '#shared/project/recovery/journal'
import { temporaryFolder } from '#testing/files'
import { lettersOf, mapOf, tile } from '#testing/maps/lettered'
import { logMoves } from '../fileHistory'
import { RecoveryStore } from './RecoveryStore'

/** Follows one tab, as the page does. */
function journalIn(folder: string, id = 'cave') {
  const store = new RecoveryStore(folder)
  const mark = { id, name: id, file: null, isDirty: true, fingerprint: null }
  const file = `${folder}/${id}.journal`
  let kept
  async function keep(content, changed = {}) {
    const entries = [...entriesFor(kept, { content }, { ...mark, ...changed })]
    let reply
    for (const entry of entries) reply = await store.append(entry)
    kept = reply.isOvergrown ? undefined : { content }
    return { entries, size: statSync(file).size }
  }
  return { store, mark, file, keep }
}

async function recoverFrom(folder: string) {
  const { work, problems } = await new RecoveryStore(folder).recover()
  return { rows: work.map(({ content }) => lettersOf(content)[0]), problems: problems.map(({ key }) => key) }
}

/** Four full layers. */
function worldOf(side: number) {
  const bounds = { x: 0, y: 0, width: side, height: side }
  const chunk = Uint32Array.from({ length: CHUNK_CELLS }, (_, index) => tile('abc'[index % 3]))
  const cells = gridOfChunks(chunkKeysIn(bounds).map((key) => [key, chunk]))
  return mapOf(['a'], { bounds, layers: '0123'.split('').map((id) => createTileLayer({ id, name: id, cells })) })
}

it('sends and writes the same bytes for a stroke and its undo on the largest map as on a small one', async () => {
  async function costsOn(side: number) {
    const { keep } = journalIn(temporaryFolder())
    const world = worldOf(side)
    const painted = editCells(world, '2', (cells) =>
      gridFromCells({ x: 20, y: 5, width: 30 }, Array(30).fill(tile('h')), cells),
    )
    const [whole, stroke, undo] = [await keep(world), await keep(painted), await keep(world)]
    expect(Math.max(...whole.entries.map(({ changes }) => changes.length))).toBeLessThanOrEqual(128)
    return {
      sent: [stroke, undo].map(({ entries }) => serialize(entries).length),
      written: [stroke.size - whole.size, undo.size - stroke.size],
    }
  }
  const small = await costsOn(64)
  expect(await costsOn(3240)).toEqual(small)
  expect(Math.max(...small.sent, ...small.written)).toBeLessThan(3 * CHUNK_CELLS * 4)
})

it('gives back the whole document as often as it is asked, until it is saved or forgotten', async () => {
  const folder = temporaryFolder()
  const [cave, other] = [journalIn(folder), journalIn(folder, 'other')]
  const world = worldOf(200)
  await cave.keep(mapOf(['a']))
  await cave.keep(world)
  for (const _ of [1, 2]) expect((await cave.store.recover()).work).toEqual([{ ...cave.mark, content: world }])
  await cave.keep(world, { isDirty: false })
  await other.keep(world)
  await other.store.forget('other')
  expect([await recoverFrom(folder), readdirSync(folder)]).toEqual([{ rows: [], problems: [] }, []])
})

it('keeps the old revision until a large one, or a new journal, is whole', async () => {
  const folder = temporaryFolder()
  const { store, mark, keep } = journalIn(folder)
  const content = mapOf(['ab'])
  await keep(content)
  for (const kept of [{ content }, undefined]) {
    const [first, ...rest] = entriesFor(kept, { content: worldOf(300) }, mark)
    expect(rest).not.toEqual([])
    await store.append(first)
    expect(await recoverFrom(folder)).toEqual({ rows: ['ab'], problems: [] })
  }
  expect(readdirSync(folder)).toEqual(['cave.journal'])
})

it('gives the last whole revision of a journal that is cut anywhere', async () => {
  const folder = temporaryFolder()
  const { file, keep } = journalIn(folder)
  const [first, second] = [await keep(mapOf(['a'])), await keep(mapOf(['b']))]
  const bytes = readFileSync(file)
  for (let size = first.size; size <= second.size; size++) {
    const cut = temporaryFolder({ 'cave.journal': bytes.subarray(0, size) })
    expect(await recoverFrom(cut)).toEqual({ rows: [size === second.size ? 'b' : 'a'], problems: [] })
  }
})

it('reports a damaged journal and sets it aside, saving what it can of it and all the others', async () => {
  const folder = temporaryFolder({ 'empty.journal': '', 'folder.journal/x': '' })
  const { file, keep } = journalIn(folder)
  const { size } = await keep(mapOf(['a']))
  await keep(mapOf(['b']))
  await journalIn(folder, 'sound').keep(mapOf(['c']))
  const bytes = readFileSync(file)
  bytes[size + 20] ^= 1
  writeFileSync(file, bytes)
  expect(await recoverFrom(folder)).toEqual({
    rows: ['a', 'c'],
    problems: ['recovery.partlyDamaged', 'recovery.damaged', 'recovery.unreadable'],
  })
  expect(readFileSync(`${folder}/cave.damaged`)).toEqual(bytes)
})

it('still counts a joint edit in a journal that could not be read at one start', async () => {
  const folder = temporaryFolder({ 'rename.committed': '' })
  const { keep, file } = journalIn(folder)
  await keep(mapOf(['a']))
  await keep(mapOf(['b']), { jointEdit: 'rename' })
  renameSync(file, `${folder}/aside`)
  mkdirSync(file)
  expect(await recoverFrom(folder)).toEqual({ rows: [], problems: ['recovery.unreadable'] })
  rmdirSync(file)
  renameSync(`${folder}/aside`, file)
  expect(await recoverFrom(folder)).toEqual({ rows: ['b'], problems: [] })
})

it('begins a journal again before it grows without end', async () => {
  const { keep } = journalIn(temporaryFolder())
  const noise = () => new Map([[0, randomFillSync(new Uint32Array(2 ** 18))]])
  const megabytes = []
  for (let step = 0; step < 8; step++) {
    megabytes.push(Math.round((await keep(mapOf(['a'], { collision: noise() }))).size / 2 ** 20))
  }
  expect(Math.max(...megabytes)).toBeLessThanOrEqual(7)
  expect(megabytes.at(-1)).toBeLessThanOrEqual(2)
})

it('follows the moves that were made after it was written, and no earlier ones', async () => {
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  const folder = temporaryFolder()
  const { keep, file } = journalIn(folder)
  await keep(mapOf(['a'], { world: '/game/keep.world.json' }), { file: '/game/cave.map.json' })
  logMoves([{ from: '/game/cave.map.json', to: '/game/hall.map.json' }])
  logMoves([{ from: '/game', to: '/quest' }])
  async function recoveredIfKeptAt(time: Date) {
    utimesSync(file, time, time)
    const [work] = (await new RecoveryStore(folder).recover()).work
    return [work.name, work.file, work.content.world]
  }
  expect(await recoveredIfKeptAt(new Date(2020, 0))).toEqual(['hall', '/quest/hall.map.json', '/quest/keep.world.json'])
  expect(await recoveredIfKeptAt(new Date(2100, 0))).toEqual(['cave', '/game/cave.map.json', '/game/keep.world.json'])
  // It was written after the moves, but before the window had followed them.
  await keep(mapOf(['b']), { file: '/game/cave.map.json', pathsAsOfMs: 1 })
  expect(await recoveredIfKeptAt(new Date(2100, 0))).toEqual(['hall', '/quest/hall.map.json', undefined])
})
