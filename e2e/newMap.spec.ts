import { createImage } from '#shared/imaging/image'
import { createTileLayer } from '#shared/map/create'
import { png } from '#testing/images'
import { lettersOf, mapOf } from '#testing/maps/lettered'
import { expect, test } from './app'
import { writeFile } from './art'
import { flatRock, MapCanvas } from './mapCanvas'

test('a dropped image goes to whatever is waiting for tiles', async ({ launch, folder }) => {
  const image = flatRock(folder).image!.file
  const app = await launch()
  const dialog = app.page.getByRole('dialog')
  const tileset = app.page.getByRole('combobox', { name: 'Tileset', exact: true })

  await app.button('New map…').click()
  await app.button('Create map').click()
  await expect(tileset).toHaveText('No tileset')
  await app.drop(image)
  await app.button('Add tileset', dialog).click()
  await expect(tileset).toHaveText('rock')

  await app.press('Mod+N')
  await expect(dialog).toContainText('Drop or choose')
  await app.drop(image)
  await expect(dialog).toContainText('rock.png')
  await expect(app.page.locator('nav').getByText('rock')).toHaveCount(0)
  await app.press('Escape')
  await expect(dialog).toBeHidden()

  // Nothing is waiting now, so it opens as a sprite, which New map starts from.
  await app.drop(image)
  await expect(app.tab('rock')).toBeVisible()
  await app.press('Mod+N')
  await expect(dialog).toContainText('rock.png')
})

test('painting starts on the layer that collides, under the scenery', async ({ launch, folder }) => {
  const map = mapOf(['...'], {}, flatRock(folder))
  const layers = [...map.layers, createTileLayer({ name: 'vines', collides: false })]
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, { ...map, layers })
  await canvas.drag([[1, 0]])
  expect(lettersOf(await canvas.saved())).toEqual(['.a.'])
})

test('an added tileset puts its first tile that is not blank in hand', async ({ launch, folder }) => {
  const image = createImage(32, 16)
  for (let at = 0; at < 32 * 16; at++) if (at & 16) image.data.set([200, 40, 40, 255], at * 4)
  writeFile(`${folder}/brick.png`, png(image))
  const tsx = '<tileset name="brick" tilewidth="16" tileheight="16"><image source="brick.png"/></tileset>'
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, mapOf(['...'], {}, flatRock(folder)))
  await canvas.app.willChoose(writeFile(`${folder}/brick.tsx`, tsx))
  await canvas.app.menu('Tileset', 'Add a shared or Tiled tileset…')
  await canvas.hover(1, 0)
  await expect.poll(() => canvas.colorAt(24, 8)).toEqual([200, 40, 40])
})
