import { readFileSync } from 'node:fs'
import { join, relative } from 'pathe'
import { expect, test } from 'vitest'
import { playableMap } from '#shared/playtest/playable'
import { findReach } from '#shared/playtest/reach/findReach'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { copySample } from '#testing/sample'
import { caveMap } from './cave'
import { writeSample } from './main'

const SLOW = { timeout: 300_000 }
const cave = caveMap({ file: '/cave-tiles.png', width: 160, height: 64 }, '/tank', '/hero')

async function drawnFiles() {
  const folder = temporaryFolder()
  await writeSample(folder)
  const files = await host.listFiles(folder)
  return Object.fromEntries(files.map((file) => [relative(folder, file), readFileSync(file, 'base64')]))
}

test(
  'the sample is drawn to the same bytes each time, wherever it is put, with the hero still zipped',
  SLOW,
  async () => {
    const files = await drawnFiles()
    expect(
      Object.keys(files)
        .filter((file) => file.includes('hero'))
        .sort(),
    ).toEqual(['hero.sprite.json', 'zips/hero.zip'])
    expect(await drawnFiles()).toEqual(files)
  },
)

test('the shipped sample passes a strict check, and its hero has footsteps in eight directions', SLOW, async () => {
  const folder = copySample(temporaryFolder())
  const check = await framefall(folder, 'check ./ --strict')
  expect(check).toMatchObject({ status: 0, stderr: '' })
  expect(check.stdout).toContain('Combo tests passed: 1 of 1.')
  expect(check.stdout).toContain('Landing tests passed: 1 of 1. Goals reached: 2.')

  await framefall(folder, 'export ./hero.sprite.json --out ./out')
  const [run] = JSON.parse(readFileSync(join(folder, 'out/hero.json'), 'utf8')).animations
  expect(run.directions.map(({ angle }) => angle)).toEqual([0, 45, 90, 135, 180, 225, 270, 315])
  expect(run.notifies.map(({ name }) => name)).toEqual(['footstep', 'footstep'])
})

test('one ledge is out of reach, until the jump is raised as the note says', () => {
  const unreached = (map) =>
    findReach(playableMap(map))
      .surfaces.filter(({ row, verdict }) => row > 0 && verdict === 'noRoute')
      .map(({ row, fromColumn, toColumn }) => [row, fromColumn, toColumn])
  expect(unreached(cave)).toEqual([[5, 2, 4]])
  expect(unreached({ ...cave, body: { jumpHeight: 66 } })).toEqual([])
})
