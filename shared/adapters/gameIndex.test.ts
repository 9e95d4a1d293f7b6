import { readFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { copyOfCastle } from '#testing/maps/castle'
import { indexGame } from './gameIndex'

test('a world of rooms is not taken for a map in chunks', async () => {
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  const root = copyOfCastle()
  await framefall(root, 'export ./castle.world.json --format pixi --out ./out')
  const { documents } = indexGame(JSON.parse(readFileSync(`${root}/out/framefall.manifest.json`, 'utf8')))
  expect(documents.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
    'castle rooms',
    'cellar map',
    'hall map',
    'tower map',
  ])
})
