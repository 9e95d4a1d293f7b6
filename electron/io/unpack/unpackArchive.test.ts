import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import fc from 'fast-check'
import iconv from 'iconv-lite'
import { join, relative } from 'pathe'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import { MAX_FILE_BYTES } from '#shared/base/limits'
import { Cancelled } from '#shared/base/problems'
import { filesIn, temporaryFolder } from '#testing/files'
import { zipOf, type ZipEntry } from '#testing/formats/zip'
import { unpackArchive } from './unpackArchive'
import { unpackedFolderFor } from './unpackedFolder'
import type { UnpackOptions } from './Unpacking'
import { isZip } from './zipFile'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

function setUp(entries: Parameters<typeof zipOf>[0]) {
  const root = temporaryFolder({ 'art.zip': zipOf(entries) })
  const [zip, into] = [join(root, 'art.zip'), join(root, 'art')]
  async function unpack(options?: UnpackOptions) {
    const { written, present, differs, errors } = await unpackArchive(zip, into, options)
    const names = (paths: string[]) => paths.map((path) => relative(into, path))
    return { written: names(written), present: names(present), differs: names(differs), errors }
  }
  return { root, zip, into, unpack, replace: (newer: Record<string, string>) => writeFileSync(zip, zipOf(newer)) }
}

const cancelAt = (step: number) => (done: number) => {
  if (done >= step) throw new Cancelled()
}

test('writes only what is missing, and leaves the rest untouched', async () => {
  const { into, unpack } = setUp({ 'a/1.png': 'one', 'a/2.png': 'two', 'a/3.png': 'three', 'empty/': '', none: '' })
  expect((await unpack()).written).toHaveLength(4)
  expect(statSync(join(into, 'empty')).isDirectory()).toBe(true)
  rmSync(join(into, 'a/1.png'))
  writeFileSync(join(into, 'a/2.png'), 'owt')
  utimesSync(join(into, 'a/3.png'), 1, 1)

  expect(await unpack()).toEqual({
    written: ['a/1.png'],
    present: ['a/3.png', 'none'],
    differs: ['a/2.png'],
    errors: [],
  })
  expect(filesIn(into)).toEqual({ 'a/1.png': 'one', 'a/2.png': 'owt', 'a/3.png': 'three', none: '' })
  expect(statSync(join(into, 'a/3.png')).mtimeMs).toBe(1000)
})

describe('update', () => {
  test('takes the newer version of just the files that nobody edited, and only when asked', async () => {
    const { root, into, unpack, replace } = setUp({ kept: 'v1', edited: 'v1', dropped: 'v1' })
    await unpack()
    writeFileSync(join(into, 'edited'), 'mine')
    writeFileSync(join(into, 'own'), 'mine')
    replace({ kept: 'v2', edited: 'v2', own: 'v2' })
    expect((await unpack()).differs).toEqual(['kept', 'edited', 'own', 'dropped'])
    expect(await unpack({ update: true })).toMatchObject({ written: ['kept'], differs: ['edited', 'own'] })
    replace({ kept: 'v3' })
    await unpack({ update: true })
    expect(filesIn(into)).toEqual({ kept: 'v3', edited: 'mine', own: 'mine' })
    expect(Object.keys(filesIn(root)).filter((name) => !name.startsWith('art/'))).toEqual(['art.zip'])
  })

  test('replaces nothing once its record is lost', async () => {
    const { unpack, replace } = setUp({ a: 'v1' })
    await unpack()
    vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
    replace({ a: 'v2' })
    expect((await unpack({ update: true })).differs).toEqual(['a'])
  })
})

test('whatever was interrupted, deleted or edited, one more run restores the rest and a second does nothing', async () => {
  const fates = fc.array(fc.constantFrom('kept', 'deleted', 'edited'), { minLength: 1, maxLength: 8 })
  await fc.assert(
    fc.asyncProperty(fates, fc.nat(8), async (fates, stopAt) => {
      const packed = Object.fromEntries(fates.map((_, index) => [`d${index % 3}/${index}`, `frame ${index}`]))
      const { into, unpack } = setUp(packed)
      await unpack({ progress: cancelAt(stopAt) }).catch((error) => {
        if (!(error instanceof Cancelled)) throw error
      })
      const expected = { ...packed }
      for (const [index, name] of Object.keys(packed).entries()) {
        if (!existsSync(join(into, name))) continue
        if (fates[index] === 'deleted') rmSync(join(into, name))
        if (fates[index] === 'edited') writeFileSync(join(into, name), (expected[name] = 'mine'))
      }
      await unpack({ update: true })
      expect(filesIn(into)).toEqual(expected)
      expect(await unpack({ update: true })).toMatchObject({ written: [], errors: [] })
    }),
    { numRuns: 30 },
  )
})

test('stops when cancelled', async () => {
  const { into, unpack } = setUp({ a: '1', b: '2', c: '3' })
  await expect(unpack({ progress: cancelAt(2) })).rejects.toThrow(Cancelled)
  expect(filesIn(into)).toEqual({ a: '1', b: '2' })
})

test('clears away what a killed run left, but not what a live one is writing', async () => {
  const { into, unpack } = setUp({ 'a/1': 'one' })
  const [dead, live] = [spawnSync(process.execPath, ['-v']).pid, process.ppid].map((id) => `a/.framefall-${id}-ab.tmp`)
  mkdirSync(join(into, 'a'), { recursive: true })
  for (const name of [dead, live]) writeFileSync(join(into, name), 'o')
  await unpack()
  expect(filesIn(into)).toEqual({ 'a/1': 'one', [live]: 'o' })
})

test.each<[string, ZipEntry, string]>([
  ['a parent folder', { name: 'a/../../x' }, 'escapes'],
  ['a parent folder behind backslashes', { name: '..\\x' }, 'escapes'],
  ['an absolute path', { name: '/x' }, 'escapes'],
  ['a drive', { name: 'C:\\x' }, 'escapes'],
  ['a link', { name: 'x', content: 'good', unixMode: 0o120777 }, 'link'],
  ['a password', { name: 'x', flags: 1 }, 'encrypted'],
  ['another compression', { name: 'x', method: 14 }, 'unknownMethod'],
  ['a huge file', { name: 'x', size: MAX_FILE_BYTES + 1 }, 'fileTooLarge'],
  ['one name for two files', { name: 'good', content: 'other' }, 'collision'],
  ['names apart only in case', { name: 'GOOD', content: 'other' }, 'collision'],
  ['a file that is also a folder', { name: 'good/x' }, 'collision'],
])('refuses the whole of an archive with %s, naming the entry', async (_, entry, key) => {
  const { root, zip, unpack } = setUp([{ name: 'good', content: 'fine' }, entry])
  const values = { entry: String(entry.name).replaceAll('\\', '/') }
  expect((await unpack()).errors).toMatchObject([{ file: zip, key: `unpack.${key}`, values }])
  expect(Object.keys(filesIn(root))).toEqual(['art.zip'])
})

test('refuses an archive that is too large in all', async () => {
  const { unpack } = setUp(Array.from({ length: 9 }, (_, index) => ({ name: `${index}`, size: MAX_FILE_BYTES })))
  expect((await unpack()).errors).toMatchObject([{ key: 'unpack.tooLarge' }])
})

test('reports a truncated archive', async () => {
  const { zip, unpack } = setUp({})
  writeFileSync(zip, zipOf({ a: 'one' }).subarray(0, -10))
  expect((await unpack()).errors).toMatchObject([{ file: zip, key: 'unpack.damaged' }])
})

test('writes no file that fails its checksum or its size, and all the others', async () => {
  const { into, unpack } = setUp([
    { name: 'flipped', content: 'abc', crc: 1 },
    { name: 'swollen', content: 'a'.repeat(9999), size: 3 },
    { name: 'stored', content: 'fine', method: 0 },
    { name: 'stored', content: 'fine' },
  ])
  expect((await unpack()).errors.map(({ values }) => values?.entry)).toEqual(['flipped', 'swollen'])
  expect(filesIn(into)).toEqual({ stored: 'fine' })
})

test('a folder in the way of a file is an error for that file alone', async () => {
  const { into, unpack } = setUp({ a: '1', b: '2' })
  mkdirSync(join(into, 'a'), { recursive: true })
  expect(await unpack()).toMatchObject({ written: ['b'], errors: [{ key: 'files.isFolder' }] })
})

describe.skipIf(process.platform === 'win32')('links that are already in the destination', () => {
  test('a folder that leads outside refuses the archive', async () => {
    const { into, unpack } = setUp({ first: '1', 'linked/deep/x': '2' })
    const elsewhere = temporaryFolder()
    mkdirSync(into)
    symlinkSync(elsewhere, join(into, 'linked'))
    expect(await unpack()).toMatchObject({ written: [], errors: [{ key: 'unpack.throughLink' }] })
    expect(filesIn(elsewhere)).toEqual({})
  })

  test('a file, even a broken one, is never written through', async () => {
    const { into, unpack, replace } = setUp({ whole: 'v1', broken: 'v1' })
    const elsewhere = temporaryFolder({ whole: 'v1' })
    mkdirSync(into)
    for (const name of ['whole', 'broken']) symlinkSync(join(elsewhere, name), join(into, name))
    await unpack()
    replace({ whole: 'v2', broken: 'v2' })
    expect((await unpack({ update: true })).differs).toEqual(['whole', 'broken'])
    expect(filesIn(elsewhere)).toEqual({ whole: 'v1' })
  })
})

describe('names', () => {
  const hex = (digits: string) => Buffer.from(digits, 'hex')
  const encoded = (encoding: string, ...names: string[]) =>
    [names.map((name) => ({ name: iconv.encode(name, encoding) })), names] as [ZipEntry[], string[]]
  const unicodeField = Buffer.concat([hex('757008000100000000'), Buffer.from('あ')])
  unicodeField.writeUInt32LE(crc32(hex('82a0')), 5)

  test.each<[string, ZipEntry[], string[]]>([
    ['CP949', [{ name: hex('b0f8b0dd2f31') }, { name: hex('8c635c31') }], ['공격/1', '똠/1']],
    ['CP949, one of which could be UTF-8', [{ name: hex('c3a5') }, { name: hex('b0f8') }], ['책', '공']],
    ['CP949 of one syllable', ...encoded('cp949', '똠')],
    ['CP949 of rare syllables', ...encoded('cp949', '똠방각하/쌰갸뷁_1', '똠방각하/펲시맨_2')],
    ['Japanese', ...encoded('cp932', '勇者/ソード_1.png', '勇者/歩き_1.png', '勇者/歩き_2.png')],
    ['Chinese', ...encoded('big5', '主角/行走_1.png', '主角/攻擊動作_1.png', '地圖/大地.png')],
    ['unflagged UTF-8', [{ name: Buffer.from('공격/1') }], ['공격/1']],
    ['decomposed Hangul', [{ name: '공격/1'.normalize('NFD') }], ['공격/1']],
    ['Western Windows', [{ name: hex('636166822e61') }], ['café.a']],
    ['a Unicode path field', [{ name: hex('82a0'), extra: unicodeField }], ['あ']],
    [
      'among litter',
      ['__MACOSX/a/._1', 'a/.DS_Store', 'a/Thumbs.db', './a/1', '..a'].map((name) => ({ name })),
      ['a/1', '..a'],
    ],
  ])('come out as typed: %s', async (_, entries, names) => {
    const { unpack } = setUp(entries)
    expect((await unpack()).written).toEqual(names)
    expect((await unpack()).present).toEqual(names)
  })
})

test('a ZIP is known by its content', async () => {
  const root = temporaryFolder({ 'a.dat': zipOf({ a: '' }), 'b.zip': 'text' })
  const answers = await Promise.all(['a.dat', 'b.zip', 'missing', '.'].map((name) => isZip(join(root, name))))
  expect(answers).toEqual([true, false, false, false])
})

test.each([
  [['idle/0.png', 'run/0.png'], 'art'],
  [['idle/0.png', 'idle/1.png'], 'art'],
  [['art/0.png', '__MACOSX/art/._0.png'], 'art/art'],
  [['hero/idle/0.png', 'hero/run/0.png'], 'art/hero'],
  [['fireball/0.png', 'fireball/1.png'], 'art/fireball'],
])('art.zip with %j is imported from %s', async (names, folder) => {
  const { root, zip, into } = setUp(names.map((name) => ({ name })))
  expect(await unpackedFolderFor(zip, root)).toEqual({ into, folder: join(root, folder) })
})

test('more files than are flushed together all arrive, in order', { timeout: 120_000 }, async () => {
  const files = Object.fromEntries(Array.from({ length: 1100 }, (_, at) => [`${at % 7}/${at}.txt`, `file ${at}`]))
  const { into, unpack } = setUp(files)
  expect(await unpack()).toMatchObject({ written: Object.keys(files), errors: [] })
  expect(filesIn(into)).toEqual(files)
})
