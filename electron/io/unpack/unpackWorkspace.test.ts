import { existsSync, symlinkSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { filesIn, temporaryFolder } from '#testing/files'
import { zipOf } from '#testing/formats/zip'
import { unpackWorkspace } from './unpackWorkspace'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const listing = (...pairs: string[][]) =>
  JSON.stringify({ version: 1, archives: pairs.map(([zip, into]) => ({ zip, into })) })

test('one bad archive does not stop the others', async () => {
  const root = temporaryFolder({
    'game/framefall.json': listing(['bad.zip', 'a'], ['gone.zip', 'b'], ['ok.zip', '../c'], ['ok.zip', 'art\\d']),
    'game/bad.zip': 'not a zip',
    'game/ok.zip': zipOf({ x: '1' }),
  })
  const { written, errors } = await unpackWorkspace(join(root, 'game'))
  expect(errors.map(({ key }) => key)).toEqual(['unpack.damaged', 'files.missing', 'trust.notAllowed'])
  expect(written).toEqual([join(root, 'game/art/d/x')])
  expect(existsSync(join(root, 'c'))).toBe(false)
})

test.skipIf(process.platform === 'win32')('a destination that is a link out of the workspace is refused', async () => {
  const root = temporaryFolder({ 'framefall.json': listing(['ok.zip', 'art/a']), 'ok.zip': zipOf({ x: '1' }) })
  symlinkSync(temporaryFolder(), join(root, 'art'))
  expect((await unpackWorkspace(root)).errors).toMatchObject([{ key: 'trust.notAllowed' }])
})

test('two archives that hold one file do not take turns updating it', async () => {
  const root = temporaryFolder({
    'framefall.json': listing(['a.zip', 'art'], ['b.zip', 'art']),
    'a.zip': zipOf({ x: 'a' }),
    'b.zip': zipOf({ x: 'b', y: 'b' }),
  })
  await unpackWorkspace(root, { update: true })
  expect((await unpackWorkspace(root, { update: true })).written).toEqual([])
  expect(filesIn(join(root, 'art'))).toEqual({ x: 'a', y: 'b' })
})

test('a framefall.json that cannot be read is reported', async () => {
  const root = temporaryFolder({ 'framefall.json': '{ "version": 3 }' })
  expect((await unpackWorkspace(root)).errors).toMatchObject([{ key: 'files.newerVersion' }])
})
