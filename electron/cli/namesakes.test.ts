import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { expect, test } from 'vitest'
import { framefall } from '#testing/cli/run'
import { filesIn } from '#testing/files'
import { copyOfFixture } from '#testing/fixtures'

test.each([
  ...['phaser', 'pixi', 'aseprite', 'godot', 'gif'].map((format) => ['hero.sprite.json', format]),
  ...['phaser', 'tmj', 'tmx', 'png'].map((format) => ['cave.map.json', format]),
])('beside %s, %s replaces its own earlier files and no namesake of them', async (source, format) => {
  const root = copyOfFixture()
  const run = async () => (await framefall(root, `export ./${source} --format ${format} --out ${root} --json`)).json
  const { files } = await run()
  const ours = filesIn(root, 'hex')
  expect(files).not.toEqual([])
  for (const file of files) writeFileSync(file, ' ', { flag: 'a' })
  expect(await run()).toMatchObject({ errors: [], written: files })
  expect(filesIn(root, 'hex')).toEqual(ours)

  for (const file of files) rmSync(file)
  for (const file of files) {
    writeFileSync(file, 'theirs')
    expect(await run()).toMatchObject({ errors: [expect.stringContaining('not an earlier export')], written: [] })
    expect(readFileSync(file, 'utf8')).toBe('theirs')
    rmSync(file)
  }
})

test.each([
  ['tmx', 'cave.tmx', 'tmx'],
  ['tmj', 'cave.tmj', 'tmj'],
  ['tmj', 'cave.json', 'framefall'],
])('a %s map that Tiled saved as %s is spared in any folder', async (syntax, name, format) => {
  const root = copyOfFixture()
  const run = (as) => framefall(root, `export ./cave.map.json --format ${as} --out ./maps`)
  await run(syntax)
  const file = join(root, 'maps', name)
  const saved = readFileSync(join(root, `maps/cave.${syntax}`), 'utf8').replace(/.*Written by Framefall.*\n/, '')
  writeFileSync(file, saved)
  expect(await run(format)).toMatchObject({ status: 1, stderr: expect.stringContaining('saved in Tiled') })
  expect(readFileSync(file, 'utf8')).toBe(saved)
})
