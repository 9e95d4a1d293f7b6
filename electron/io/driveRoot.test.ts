import { readdirSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { claimFolder, writeAtomically } from './writeAtomically'

const { roots } = vi.hoisted(() => ({ roots: new Set() }))

// Linux lets its root be made again, so Windows's part is played here.
vi.mock('node:fs', async (original) => {
  const fs = await original()
  function mkdirSync(folder, options) {
    if (roots.has(folder)) throw Object.assign(new Error('mkdir'), { code: 'EPERM' })
    return fs.mkdirSync(folder, options)
  }
  return { ...fs, mkdirSync }
})

test("a drive's root, which Windows refuses to make, can be written to", async () => {
  const drive = temporaryFolder()
  roots.add(drive)
  const release = await claimFolder(drive)
  await writeAtomically(`${drive}/hero.sprite.json`, '{}')
  await writeAtomically(`${drive}/maps/cave.map.json`, '{}')
  await release()
  expect(readdirSync(drive).sort()).toEqual(['hero.sprite.json', 'maps'])
})
