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

test('beside the art, replaces an earlier export but not the artist’s namesakes', async () => {
  const manifest = JSON.stringify({ format: 'framefall.sprite', pages: [{ image: 'hero-0.png' }] })
  const write = (root: string, out: string, page: string) => {
    const files = [
      { name: 'hero-0.png', content: Buffer.from(page) },
      { name: 'hero.json', content: manifest },
    ]
    return writeOutputs(files, join(root, out), [join(root, 'hero.aseprite')])
  }
  for (const name of ['hero.json', 'hero-0.png']) {
    const root = temporaryFolder({ [name]: 'theirs', [`out/${name}`]: 'stale' })
    await expect(write(root, '.', 'one')).rejects.toMatchObject({ problem: { key: 'export.overwritesNeighbour' } })
    await write(root, 'out', 'one')
    expect(filesIn(root)).toEqual({ [name]: 'theirs', 'out/hero-0.png': 'one', 'out/hero.json': manifest })
  }
  const root = temporaryFolder()
  await write(root, '.', 'one')
  await write(root, '.', 'two')
  expect(filesIn(root)['hero-0.png']).toBe('two')
})
