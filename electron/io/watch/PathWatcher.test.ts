import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { relative } from 'pathe'
import { expect, onTestFinished, test, vi } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { PathWatcher } from './PathWatcher'

async function watching(files: Record<string, string>, paths: string[]) {
  const root = temporaryFolder(files)
  const heard = new Set<string>()
  const watcher = new PathWatcher((changed) => changed.forEach((path) => heard.add(relative(root, path))))
  onTestFinished(() => watcher.close())
  const watch = (names: string[]) => watcher.watchOnly(names.map((name) => `${root}/${name}`))
  await watch(paths)
  /** All that was heard up to this one. */
  async function until(name: string) {
    await vi.waitFor(() => expect(heard).toContain(name), { timeout: 30_000 })
    const all = [...heard]
    heard.clear()
    return all
  }
  return { root, watch, until }
}

test('hears of files in new folders, but not of hidden or unwatched ones', async () => {
  const { root, until } = await watching({ 'art/1.png': '' }, ['art'])
  mkdirSync(`${root}/art/run/left`, { recursive: true })
  await until('art/run')
  for (const name of ['beside.png', 'art/.hidden', 'art/run/left/1.png']) writeFileSync(`${root}/${name}`, 'new')
  expect((await until('art/run/left/1.png')).join()).not.toMatch(/beside|hidden/)
})

test('follows a file whose folders are moved away and made again', async () => {
  const { root, until } = await watching({ 'game/art/1.png': '' }, ['game/art/1.png'])
  renameSync(`${root}/game`, `${root}/old`)
  await until('game/art/1.png')
  mkdirSync(`${root}/game/art`, { recursive: true })
  await until('game/art/1.png')
  writeFileSync(`${root}/game/art/1.png`, 'new')
  expect(await until('game/art/1.png')).toEqual(['game/art/1.png'])
})

test('stops hearing of what is no longer wanted', async () => {
  const { root, watch, until } = await watching({ 'a/1.png': '', 'a/b/1.png': '' }, ['a', 'a/b'])
  await watch(['a/b'])
  for (const name of ['a/1.png', 'a/b/1.png']) rmSync(`${root}/${name}`)
  expect(await until('a/b/1.png')).not.toContain('a/1.png')
})

test.skipIf(process.platform === 'win32')('hears of a change to the file that a link stands for', async () => {
  const { root, watch, until } = await watching({ 'shared/1.png': '', 'art/2.png': '' }, [])
  symlinkSync('../shared/1.png', `${root}/art/1.png`)
  await watch(['art/1.png'])
  for (const content of ['saved', 'saved again']) {
    writeFileSync(`${root}/shared/1.png~`, content)
    renameSync(`${root}/shared/1.png~`, `${root}/shared/1.png`)
    expect(await until('art/1.png')).toEqual(['art/1.png'])
  }
})

test.skipIf(process.platform === 'win32')('hears of art in a linked or a hidden folder of a watched one', async () => {
  const { root, watch, until } = await watching({ 'shared/1.png': '', 'game/.old/2.png': '' }, [])
  symlinkSync('../shared', `${root}/game/art`)
  await watch(['game', 'game/art/1.png', 'game/.old/2.png'])
  writeFileSync(`${root}/shared/1.png`, 'new')
  expect(await until('game/art/1.png')).toEqual(['game/art/1.png'])
  writeFileSync(`${root}/game/.old/2.png`, 'new')
  expect(await until('game/.old/2.png')).toEqual(['game/.old/2.png'])
})
