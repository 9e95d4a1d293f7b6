import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import fc from 'fast-check'
import { dirname, join, relative } from 'pathe'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { filesIn, temporaryFolder } from '#testing/files'
import { zipOf } from '#testing/formats/zip'
import { stateFolder } from '../stateFolder'
import { unpackArchive } from './unpackArchive'
import { unpackWorkspace } from './unpackWorkspace'

const forgetState = () => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
beforeEach(forgetState)

function write(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true })
    writeFileSync(join(root, name), content)
  }
}

const listing = (archives) =>
  JSON.stringify({ archives: Object.entries(archives).map(([zip, into]) => ({ zip, into })) })

async function update(root, options = { update: true }) {
  const { kept, errors } = await unpackWorkspace(root, options)
  return Object.fromEntries([...kept, ...errors].map(({ file, key }) => [relative(root, file), key.split('.')[1]]))
}

const V1 = { 'walk/1.png': 'v1', 'walk/2.png': 'v1', 'walk/3.png': 'v1', 'jump/1.png': 'v1' }
const V2 = { 'walk/1.png': 'v2', 'walk/2.png': 'v1' }

async function unpacked() {
  const root = temporaryFolder({ 'framefall.json': listing({ 'a.zip': 'art' }), 'a.zip': zipOf(V1) })
  expect(await update(root)).toEqual({})
  return root
}

test('replaces what changed, and moves what was dropped to the state folder', async () => {
  const root = await unpacked()
  write(root, { 'a.zip': zipOf(V2), 'art/walk/9.png': 'mine' })
  expect(await update(root)).toEqual({})
  expect(filesIn(`${root}/art`)).toEqual({ ...V2, 'walk/9.png': 'mine' })
  expect(existsSync(`${root}/art/jump`)).toBe(false)
  const moved = Object.entries(filesIn(`${stateFolder()}/removed`))
  expect(moved.map(([name, text]) => [name.replace(/.*?\//, ''), text])).toEqual([
    ['jump/1.png', 'v1'],
    ['walk/3.png', 'v1'],
  ])
})

test('without `update`, names the old art each time and changes none', async () => {
  const root = await unpacked()
  write(root, { 'a.zip': zipOf(V2) })
  const old = { 'art/walk/1.png': 'outdated', 'art/walk/3.png': 'outdated', 'art/jump/1.png': 'outdated' }
  expect([await update(root, {}), await update(root, {})]).toEqual([old, old])
  expect(filesIn(`${root}/art`)).toEqual(V1)
})

test('keeps edited files, and says which the archive has changed too', async () => {
  const root = await unpacked()
  const edits = { 'walk/1.png': 'mine', 'walk/2.png': 'mine', 'walk/3.png': 'mine' }
  write(`${root}/art`, edits)
  write(root, { 'a.zip': zipOf(V2) })
  const kept = { 'art/walk/1.png': 'editedOutdated', 'art/walk/2.png': 'kept', 'art/walk/3.png': 'editedOutdated' }
  expect([await update(root), await update(root)]).toEqual([kept, kept])
  expect(filesIn(`${root}/art`)).toEqual(edits)
})

test('a dropped file stays, as an error, when the state folder cannot take it', async () => {
  const root = await unpacked()
  write(root, { 'a.zip': zipOf(V2) })
  write(stateFolder(), { removed: 'in the way' })
  expect((await unpackWorkspace(root, { update: true })).errors).toHaveLength(2)
  expect(filesIn(`${root}/art`)).toEqual({ ...V1, ...V2 })
})

test.skipIf(process.platform === 'win32')('removes nothing through a link', async () => {
  const [root, elsewhere] = [await unpacked(), temporaryFolder({ '1.png': 'v1' })]
  rmSync(`${root}/art/jump`, { recursive: true })
  symlinkSync(elsewhere, `${root}/art/jump`)
  write(root, { 'a.zip': zipOf(V2) })
  expect(await update(root)).toEqual({ 'art/jump/1.png': 'editedOutdated' })
  expect(filesIn(elsewhere)).toEqual({ '1.png': 'v1' })
})

test.each([
  ['moved', renameSync],
  ['copied', (from, to) => cpSync(from, to, { recursive: true })],
])('a %s workspace still follows its archive', async (_, carry) => {
  const [first, root] = [await unpacked(), `${temporaryFolder()}/elsewhere`]
  write(first, { 'art/own.png': 'mine', 'art/walk/2.png': 'mine' })
  carry(first, root)
  write(root, { 'a.zip': zipOf(V2) })
  expect(await update(root)).toEqual({ 'art/walk/2.png': 'unknown' })
  expect(filesIn(`${root}/art`)).toEqual({ ...V2, 'own.png': 'mine', 'walk/2.png': 'mine' })
})

describe('with a fresh state folder', () => {
  test('changes nothing, and goes on naming what may be old until it is deleted', async () => {
    const root = await unpacked()
    forgetState()
    write(root, { 'a.zip': zipOf(V2), 'art/notes.txt': 'mine' })
    const doubts = { 'art/walk/1.png': 'unknown', 'art/walk/3.png': 'stray', 'art/jump/1.png': 'stray' }
    expect([await update(root), await update(root)]).toEqual([doubts, doubts])
    expect(filesIn(`${root}/art`)).toMatchObject(V1)
    for (const name of Object.keys(doubts)) rmSync(join(root, name))
    expect(await update(root)).toEqual({})
    expect(filesIn(`${root}/art`)).toEqual({ ...V2, 'notes.txt': 'mine' })
  })

  test('art that was there before any unpacking, or that lies beside the archive’s folders, is the user’s', async () => {
    const root = temporaryFolder({ 'framefall.json': listing({ 'a.zip': '.' }), 'a.zip': zipOf(V1), 'ui/x.png': '' })
    expect(await update(root)).toEqual({})
    forgetState()
    expect(await update(root)).toEqual({})
  })
})

test('reads the ledger of version 0.1, which names no archive', async () => {
  const root = temporaryFolder({ 'framefall.json': listing({ 'a.zip': 'art' }), 'a.zip': zipOf(V2) })
  write(`${root}/art`, V1)
  const name = createHash('sha256').update(`${root}/art`).digest('hex').slice(0, 32)
  const entries = Object.keys(V1).map((file) => [file, `2:${crc32('v1').toString(16)}`])
  write(stateFolder(), { [`unpacked/${name}.json`]: JSON.stringify(entries) })
  // Only a frame of an animation that the archive has is surely the archive's.
  expect(await update(root)).toEqual({ 'art/jump/1.png': 'stray' })
  expect(filesIn(`${root}/art`)).toEqual({ ...V2, 'jump/1.png': 'v1' })
})

test('follows an archive that is listed in place of another', async () => {
  const root = await unpacked()
  write(root, { 'framefall.json': listing({ 'b.zip': 'art' }), 'b.zip': zipOf(V2) })
  expect(await update(root)).toEqual({ 'art/jump/1.png': 'stray' })
  expect(filesIn(`${root}/art`)).toEqual({ ...V2, 'jump/1.png': 'v1' })
})

describe('two archives in one folder', () => {
  test('one that is unpacked by hand neither loses files to a listed one nor takes any away', async () => {
    const root = await unpacked()
    write(root, { 'extra.zip': zipOf({ 'ui/1.png': 'x' }), 'patch.zip': zipOf({ 'walk/1.png': 'v1' }) })
    for (const zip of ['extra', 'patch']) await unpackArchive(`${root}/${zip}.zip`, `${root}/art`, { update: true })
    expect(await update(root)).toEqual({})
    expect(filesIn(`${root}/art`)).toEqual({ ...V1, 'ui/1.png': 'x' })
  })

  test('the files of a damaged one stay as they are', async () => {
    const root = await unpacked()
    write(root, { 'framefall.json': listing({ 'a.zip': 'art', 'b.zip': 'art' }), 'a.zip': 'cut', 'b.zip': zipOf(V2) })
    expect(await update(root)).toEqual({ 'a.zip': 'damaged' })
    expect(filesIn(`${root}/art`)).toEqual(V1)
  })

  test('however their files come, go and change hands, the folder is as if unpacked afresh', async () => {
    const files = fc.dictionary(fc.constantFrom('1.png', '2.png', '3.png'), fc.constantFrom('x', 'y', 'z'))
    const below = (each) => Object.fromEntries(Object.entries(each).map(([name, text]) => [`walk/${name}`, text]))
    await fc.assert(
      fc.asyncProperty(fc.boolean(), fc.array(fc.tuple(files, files), { maxLength: 4 }), async (isNested, versions) => {
        const root = temporaryFolder({
          'framefall.json': listing({ 'a.zip': 'art', 'b.zip': isNested ? 'art/walk' : 'art' }),
        })
        for (const [a, b] of versions) {
          write(root, { 'a.zip': zipOf(below(a)), 'b.zip': zipOf(isNested ? b : below(b)) })
          expect(await update(root)).toEqual({})
          expect(filesIn(`${root}/art`)).toEqual(below({ ...b, ...a }))
        }
      }),
      { numRuns: 25 },
    )
  })
})
