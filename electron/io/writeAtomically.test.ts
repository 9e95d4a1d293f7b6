import { readdirSync, readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { writeAtomically } from './writeAtomically'

it('leaves the old file, and nothing else, when a write fails halfway', async () => {
  const folder = temporaryFolder({ 'cave.map.json': 'old' })
  async function* fillsTheDisk() {
    yield Buffer.from('half of the new')
    throw Object.assign(new Error('no space'), { code: 'ENOSPC' })
  }
  await expect(writeAtomically(`${folder}/cave.map.json`, fillsTheDisk())).rejects.toThrow(
    /cave\.map\.json: The disk is full/,
  )
  expect(readFileSync(`${folder}/cave.map.json`, 'utf8')).toBe('old')
  expect(readdirSync(folder)).toEqual(['cave.map.json'])
})

it('leaves one whole version when several saves run at once', async () => {
  const file = `${temporaryFolder()}/cave.map.json`
  const versions = ['a', 'b', 'c', 'd'].map((letter, index) => letter.repeat(2_000_000 - index))
  await Promise.all(versions.map((version) => writeAtomically(file, version)))
  expect(versions.includes(readFileSync(file, 'utf8'))).toBe(true)
})
