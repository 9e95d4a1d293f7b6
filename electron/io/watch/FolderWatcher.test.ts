import { symlinkSync, writeFileSync } from 'node:fs'
import { relative } from 'pathe'
import { expect, onTestFinished, test, vi } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { FolderWatcher } from './FolderWatcher'
import { PathWatcher } from './PathWatcher'

const { open } = vi.hoisted(() => ({ open: new Map() }))

// Linux cannot watch a tree as Windows and macOS do, so the system's part is played here.
vi.mock('node:fs', async (original) => {
  const { EventEmitter } = await import('node:events')
  function watch(folder, { recursive }) {
    const watcher = Object.assign(new EventEmitter(), { close: () => open.delete(watcher) })
    open.set(watcher, `${folder}${recursive ? '/**' : ''}`)
    return watcher
  }
  return { ...(await original()), watch }
})

function watchingTrees() {
  const root = temporaryFolder({ 'art/hero/run/1.png': '', 'art/.cache/a/1.png': '' })
  const heard = []
  const watcher = new FolderWatcher({ changed: (path) => heard.push(relative(root, path)), refused: () => {} }, true)
  onTestFinished(() => watcher.close())
  return { root, watcher, heard, watched: () => [...open.values()].map((path) => relative(root, path)).sort() }
}

test('no folder inside a tree is watched on its own, which would keep Windows from renaming it', async () => {
  const { root, watcher, watched } = watchingTrees()
  watcher.add(`${root}/art/hero`)
  await watcher.addTree(`${root}/art/hero/run`)
  await watcher.addTree(`${root}/art`)
  watcher.add(`${root}/art/.cache/a`)
  expect(watched()).toEqual(['art/**', 'art/.cache/a'])

  watcher.remove((folder) => folder === `${root}/art`)
  expect(watched()).toEqual(['art/.cache/a', 'art/hero', 'art/hero/run/**'])
})

test('a tree tells of its files, but not of hidden folders, nor of a folder whose entries changed', async () => {
  const { root, watcher, heard } = watchingTrees()
  await watcher.addTree(`${root}/art`)
  writeFileSync(`${root}/art/hero/run/1.png`, 'new')
  const [tree] = open.keys()
  for (const name of ['hero\\run\\1.png', 'hero\\run', '.cache\\a\\1.png']) tree.emit('change', 'change', name)
  tree.emit('change', 'rename', 'hero\\walk')
  expect(heard).toEqual(['art/hero/run/1.png', 'art/hero/walk'])
})

test('a burst of changes that Windows cannot list is told as a change of the whole tree', async () => {
  const { root, watcher, heard } = watchingTrees()
  await watcher.addTree(`${root}/art`)
  const [tree] = open.keys()
  tree.emit('change', 'change', null)
  expect(heard).toEqual(['art'])
})

test.skipIf(process.platform === 'win32')(
  'of the files in a tree, only a link gets a watch, where it leads',
  async () => {
    const { root, watched } = watchingTrees()
    symlinkSync('../.cache/a/1.png', `${root}/art/hero/2.png`)
    const watcher = new PathWatcher(() => {}, true)
    onTestFinished(() => watcher.close())
    await watcher.watchOnly(['art', 'art/hero/run/1.png', 'art/hero/2.png'].map((name) => `${root}/${name}`))
    expect(watched().filter((path) => path.startsWith('art'))).toEqual(['art/**', 'art/.cache/a'])
  },
)
