import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { expect, test } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { drawn, png } from '#testing/images'

test.each([
  ['walk.gif', '--format gif'],
  ['walk.tres', '--format godot'],
  ['walk.aseprite.json', '--format aseprite'],
  ['walk.d.ts', '--types'],
])("beside the art, an export replaces its own %s but not the artist's", async (name, flags) => {
  const root = temporaryFolder({ 'walk.png': png(drawn('r..g', 'rb..')), [name]: 'theirs' })
  const file = join(root, name)
  const run = () => framefall(root, `export ./walk.png --grid 2x2 --out ./ ${flags}`)
  expect(await run()).toMatchObject({ status: 1, stderr: expect.stringContaining('not an earlier export') })
  expect(readFileSync(file, 'utf8')).toBe('theirs')

  rmSync(file)
  await run()
  const ours = readFileSync(file)
  writeFileSync(file, 'stale', { flag: 'a' })
  expect((await run()).status).toBe(0)
  expect(readFileSync(file)).toEqual(ours)
})
