import { statSync, symlinkSync, utimesSync } from 'node:fs'
import { join } from 'pathe'
import { expect, test } from 'vitest'
import { filesIn, temporaryFolder } from '#testing/files'
import { writeOutputs } from './writeOutputs'

const outputs = (...names: string[]) => names.map((name) => ({ name, content: 'new' }))

test('rewrites only the files that changed', async () => {
  const root = temporaryFolder({ same: 'new', stale: 'old' })
  utimesSync(join(root, 'same'), 1, 1)
  const names = ['same', 'stale', 'deep/fresh']
  expect(await writeOutputs(outputs(...names), root, [])).toEqual(names.map((name) => join(root, name)))
  expect(filesIn(root)).toEqual({ same: 'new', stale: 'new', 'deep/fresh': 'new' })
  expect(statSync(join(root, 'same')).mtimeMs).toBe(1000)
})

test.each([
  ['FIRST.png', 'export.collision'],
  ['art.png', 'export.overwritesSource'],
  ['hero.sprite.json', 'export.overwritesDocument'],
  ['framefall.json', 'export.overwritesDocument'],
  ['../x', 'export.outsideFolder'],
  ['folder', 'files.isFolder'],
])('refuses %s before writing anything', async (name, key) => {
  const before = { 'art.png': 'art', 'folder/a': '' }
  const root = temporaryFolder(before)
  const writing = writeOutputs(outputs('first.png', name), root, [join(root, 'art.png')])
  await expect(writing).rejects.toMatchObject({ problem: { key } })
  expect(filesIn(root)).toEqual(before)
})

test.skipIf(process.platform === 'win32')('knows a source that is reached through a link', async () => {
  const root = temporaryFolder({ 'art/a.png': 'art' })
  symlinkSync(join(root, 'art'), join(root, 'out'))
  await expect(writeOutputs(outputs('a.png'), join(root, 'out'), [join(root, 'art/a.png')])).rejects.toThrow('source')
})
