import { existsSync } from 'node:fs'
import { dirname } from 'pathe'
import { expect, it, vi } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { claimFolder, writeAtomically } from './writeAtomically'

// What Node does on a read-only mount, which a test has no right to make.
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>()
  function mkdirSync(folder: string, options?: { recursive: boolean }) {
    if (existsSync(folder)) return
    const code = options?.recursive || !existsSync(dirname(folder)) ? 'ENOENT' : 'EROFS'
    throw Object.assign(new Error(code), { code })
  }
  return { ...fs, mkdirSync }
})

it('says that a disk is read-only, rather than that a new folder on it does not exist', async () => {
  const folder = `${temporaryFolder({})}/game/art`
  await expect(writeAtomically(`${folder}/hero.json`, '{}')).rejects.toThrow('hero.json: It is on a read-only disk')
  await expect(claimFolder(folder)).rejects.toThrow('art: It is on a read-only disk')
})
