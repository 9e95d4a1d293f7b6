import { statSync, symlinkSync, utimesSync } from 'node:fs'
import { join } from 'pathe'
import { expect, test } from 'vitest'
import { filesIn, temporaryFolder } from '#testing/files'
import { planOutputs, writeOutputs } from './writeOutputs'

const write = async (files, folder, sources) => writeOutputs(await planOutputs(files, folder, sources))
const outputs = (...names: string[]) => names.map((name) => ({ name, content: 'new' }))

test('rewrites only the files that changed', async () => {
  const root = temporaryFolder({ same: 'new', stale: 'old' })
  utimesSync(join(root, 'same'), 1, 1)
  const names = ['same', 'stale', 'deep/fresh']
  const files = names.map((name) => join(root, name))
  expect(await write(outputs(...names), root, [])).toEqual({ files, written: files.slice(1), removed: [] })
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
  const writing = write(outputs('first.png', name), root, [join(root, 'art.png')])
  await expect(writing).rejects.toMatchObject({ problem: { key } })
  expect(filesIn(root)).toEqual(before)
})

test.skipIf(process.platform === 'win32')('knows a source that is reached through a link', async () => {
  const root = temporaryFolder({ 'art/a.png': 'art' })
  symlinkSync(join(root, 'art'), join(root, 'out'))
  await expect(write(outputs('a.png'), join(root, 'out'), [join(root, 'art/a.png')])).rejects.toThrow('source')
  symlinkSync(join(root, 'art/a.png'), join(root, 'alias.png'))
  await expect(write(outputs('a.png'), join(root, 'art'), [join(root, 'alias.png')])).rejects.toThrow('source')
})

test('beside the art, replaces an earlier export but not the artist’s namesakes', async () => {
  const manifest = JSON.stringify({ format: 'framefall.sprite', pages: [{ image: 'hero-0.png' }] })
  const writeHero = (root: string, out: string, page: string) => {
    const files = [
      { name: 'hero-0.png', content: Buffer.from(page) },
      { name: 'hero.json', content: manifest },
    ]
    return write(files, join(root, out), [join(root, 'hero.aseprite')])
  }
  for (const name of ['hero.json', 'hero-0.png']) {
    const root = temporaryFolder({ [name]: 'theirs', [`out/${name}`]: 'stale' })
    await expect(writeHero(root, '.', 'one')).rejects.toMatchObject({ problem: { key: 'export.overwritesNeighbour' } })
    await writeHero(root, 'out', 'one')
    expect(filesIn(root)).toEqual({ [name]: 'theirs', 'out/hero-0.png': 'one', 'out/hero.json': manifest })
  }
  const root = temporaryFolder()
  await writeHero(root, '.', 'one')
  await writeHero(root, '.', 'two')
  expect(filesIn(root)['hero-0.png']).toBe('two')
})

const pagesOf = (...images: string[]) =>
  JSON.stringify({ format: 'framefall.sprite', pages: images.map((image) => ({ image })) })

test('removes the pages that only the sprite’s earlier export named, and nothing else', async () => {
  const named = ['a-1.png', 'all-0.png', 'a-2.png', 'a-3.png', 'notes.png', 'deep/a-4.png', '../a-5.png']
  const root = temporaryFolder({
    'out/a.json': pagesOf('a-0.png', 'gone-9.png', ...named),
    'out/b.json': pagesOf('all-0.png'),
    'out/a.tres': '[ext_resource type="Texture2D" path="res://out/a-2.png"]',
    ...Object.fromEntries([...named, 'a-0.png', 'a-6.png'].map((name) => [join('out', name), 'page'])),
  })
  const before = Object.keys(filesIn(root))
  const files = [...outputs('a-0.png'), { name: 'a.json', content: pagesOf('a-0.png') }]
  const { removed } = await write(files, join(root, 'out'), [join(root, 'out/a-3.png')])
  expect(removed).toEqual([join(root, 'out/a-1.png')])
  expect(Object.keys(filesIn(root))).toEqual(before.filter((name) => name !== 'out/a-1.png'))
})

test('a map’s earlier images and a stranger’s atlas are not leftovers', async () => {
  const root = temporaryFolder({
    'cave.json': JSON.stringify({ format: 'framefall.map', tilesets: [{ image: 'rock-1.png' }] }),
    'theirs.json': JSON.stringify({ pages: [{ image: 'rock-1.png' }] }),
    'rock-1.png': 'art',
  })
  expect((await write(outputs('cave.json', 'theirs.json'), root, [])).removed).toEqual([])
})
