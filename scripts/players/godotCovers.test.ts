import { join } from 'pathe'
import { expect, test } from 'vitest'
import { createObject } from '#shared/map/create'
import { temporaryFolder } from '#testing/files'
import { readPicture } from '#testing/formats/tiled'
import { exportInto, runTask } from '#testing/godot/project'
import { INKS } from '#testing/images'
import { GROVE_SIGHTS, groveFiles } from '#testing/maps/grove'
import { tile } from '#testing/maps/lettered'
import { hasGodot } from '#testing/players/godot'

const SIGN = { x: 28, y: 16, width: 16, height: 16, shape: { kind: 'text', text: 'MM', pixelSize: 12 } } as const
const BY_THE_SIGN = [30, 33].map((y) => ({ x: 36, y }))
const GHOST = { x: 32, y: 62, width: 16, height: 16, opacity: 0.5, shape: { kind: 'tile', cell: tile('a') } } as const
const BEHIND_THE_GHOST = { x: 40, y: 58 }

test('seen from above, the player is covered as in the editor', { skip: !hasGodot, timeout: 600_000 }, async () => {
  const [project, pictures] = [temporaryFolder(), temporaryFolder()]
  await exportInto(
    project,
    temporaryFolder(groveFiles(true, [SIGN, GHOST].map(createObject))),
    '--format',
    'godot',
    '--runtime',
    'gdscript',
  )
  const places = [...GROVE_SIGHTS.map(({ feet }) => feet), ...BY_THE_SIGN, BEHIND_THE_GHOST]
  await runTask(project, 'covers.gd', { pictures, places }, { draws: true })
  for (const [at, { name, feet, shows }] of GROVE_SIGHTS.entries()) {
    const { data, width } = await readPicture(join(pictures, `${at}.png`))
    const start = 4 * ((feet.y - 6) * width + feet.x - 5)
    expect.soft([...data.subarray(start, start + 40)], name).toEqual(shows.split('').flatMap((ink) => INKS[ink]))
  }

  // The letters' shapes are the machine's, so it asks only whether any of the white hero is hidden.
  const isCovered = BY_THE_SIGN.map(async ({ x, y }, at) => {
    const { data, width } = await readPicture(join(pictures, `${GROVE_SIGHTS.length + at}.png`))
    const rows = Array.from({ length: 8 }, (_, row) => 4 * ((y - 8 + row) * width + x - 4))
    return rows.some((start) => data.subarray(start, start + 32).some((value) => value < 255))
  })
  expect(await Promise.all(isCovered)).toEqual([true, false])

  const { data, width } = await readPicture(join(pictures, `${places.length - 1}.png`))
  const red = data[4 * ((BEHIND_THE_GHOST.y - 4) * width + BEHIND_THE_GHOST.x)]
  expect(Math.abs(red - (INKS.w[0] + INKS.g[0]) / 2), 'through an object that is half clear').toBeLessThan(2)
})
