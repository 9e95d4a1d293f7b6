import { join } from 'pathe'
import { expect, test } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { readPicture } from '#testing/formats/tiled'
import { exportInto, runTask } from '#testing/godot/project'
import { INKS } from '#testing/images'
import { GROVE_SIGHTS, groveFiles } from '#testing/maps/grove'
import { hasGodot } from '#testing/players/godot'

test('seen from above, the player is covered as in the editor', { skip: !hasGodot, timeout: 600_000 }, async () => {
  const [project, pictures] = [temporaryFolder(), temporaryFolder()]
  await exportInto(project, temporaryFolder(groveFiles()), '--format', 'godot', '--runtime', 'gdscript')
  await runTask(project, 'covers.gd', { pictures, places: GROVE_SIGHTS.map(({ feet }) => feet) }, { draws: true })
  for (const [at, { name, feet, shows }] of GROVE_SIGHTS.entries()) {
    const { data, width } = await readPicture(join(pictures, `${at}.png`))
    const start = 4 * ((feet.y - 6) * width + feet.x - 5)
    expect.soft([...data.subarray(start, start + 40)], name).toEqual(shows.split('').flatMap((ink) => INKS[ink]))
  }
})
