import { writeFileSync } from 'node:fs'
import { pngQuantize } from '@napi-rs/image'
import { join } from 'pathe'
import { test } from '../app'
import { SCENES } from '../screens/scenes'
import { SMALL, Studio } from '../screens/Studio'

const IMAGES = join(import.meta.dirname, '../../docs/images')

/** The screens that the manual shows. */
const PICTURES = `behaviors boxes changing-art collision-step directions export frame-data import level merging objects
  pack paint playtest reach rules sheet slicing sounds-and-effects spike tileset timing transitions types workspace
  world`.split(/\s+/)

/** Writes `docs/images/NAME.png`, in 256 colours. */
async function shoot({ page }: Studio, name: string) {
  // No tooltip or brush under the pointer.
  await page.mouse.move(SMALL.width / 2, SMALL.height - 1)
  // Thumbnails and tiles are drawn as they load, with no sign of their end.
  await page.waitForTimeout(1500)
  const picture = await page.screenshot({ scale: 'css', animations: 'disabled' })
  writeFileSync(join(IMAGES, `${name}.png`), await pngQuantize(picture, { colors: 256, minQuality: 0 }))
}

async function onScreen(app: Studio, name: string) {
  if (PICTURES.includes(name)) await shoot(app, name)
}

for (const [name, scene] of Object.entries(SCENES)) {
  test(name, ({ launch, folder, scratch }) =>
    scene({ launch: Studio.launcher(launch, { language: 'en', theme: 'dark', onScreen }), folder, scratch }),
  )
}
