import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { sampleFiles } from '#testing/players/exportSample'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

/** The sample's cave has a tank that plays `fire`, to the right or the left. */
async function exportedCave(format: string) {
  const root = temporaryFolder(sampleFiles())
  const read = (file) => readFileSync(join(root, file), 'utf8')
  const edit = (file, from, to) => writeFileSync(join(root, file), read(file).replace(from, to))
  const send = async (file) => (await framefall(root, `export ./${file} --format ${format} --out ./out --json`)).json
  await send('cave.map.json')
  return { read, edit, exportTank: () => send('tank.sprite.json') }
}

const LEFT = /,\s*\{[^}]*"mirrorOf"[^}]*\}/

test('a scene follows the clips of a sprite that is exported alone', { timeout: 60_000 }, async () => {
  const { read, edit, exportTank } = await exportedCave('godot')
  const twoWays = read('tank.sprite.json')
  edit('tank.sprite.json', LEFT, '')
  await exportTank()
  expect(read('out/cave.tscn')).toContain('autoplay = "fire"')

  edit('tank.sprite.json', /.*/s, twoWays)
  await exportTank()
  expect(read('out/cave.tscn')).toContain('autoplay = "fire_right"')
})

test('a map goes along only when its export would name what is gone', { timeout: 60_000 }, async () => {
  const { read, edit, exportTank } = await exportedCave('phaser')
  edit('tank.sprite.json', LEFT, '')
  expect((await exportTank()).files).not.toContainEqual(expect.stringContaining('cave.json'))

  edit('tank.sprite.json', '"fire"', '"shoot"')
  edit('cave.map.json', '"fire"', '"shoot"')
  await exportTank()
  expect(read('out/cave.json')).toContain('"shoot"')

  edit('tank.sprite.json', '"shoot"', '"blast"')
  expect((await exportTank()).warnings).toEqual([expect.stringMatching(/cave.map.json: .* an animation that is gone/)])
})
