import { allObjects } from '#shared/map/layers'
import { serializeDocument } from '#shared/project/documents'
import { objectLink } from '#shared/types/links'
import { ENTITY_TYPES, valuesOf } from '#testing/maps/entities'
import { mapOf } from '#testing/maps/lettered'
import { expect, test } from './app'
import { writeFile } from './art'
import { CANVAS, colorOf, flatRock, MapCanvas } from './mapCanvas'

const at = (x, y) => ({ x, y })
const write = (file, content) => writeFile(file, serializeDocument(content, file))

test('types are placed from the palette, and their fields are drawn on the canvas', async ({ launch, folder }) => {
  write(`${folder}/project.types.json`, ENTITY_TYPES)
  const file = write(`${folder}/cave.map.json`, mapOf(Array(12).fill('.'.repeat(20)), {}, flatRock(folder)))
  const app = await launch(folder)
  const canvas = new MapCanvas(app, file)
  const drag = (...points) => app.stroke(CANVAS, points)
  const objects = async () => allObjects(await canvas.saved())
  await app.open('cave.map.json')

  await app.button('Place a type').click()
  const palette = app.page.getByRole('region', { name: 'Type palette' })
  await expect(palette.locator('[aria-current]')).toHaveText(['coin', 'guard'])
  await drag([40, 40])
  await drag([42, 42])
  await app.press('Shift+N')
  await app.field('Find a type').fill('gu')
  await app.press('Enter')
  await drag([100, 100])
  const [coin, ...others] = await objects()
  expect([coin, ...others]).toMatchObject([
    { type: 'coin', x: 32, y: 32, width: 16, height: 16 },
    { type: 'guard', x: 92, y: 80, width: 24, height: 32 },
  ])

  await app.button('Draw “patrol” on the map').click()
  for (const point of [
    [200, 96],
    [200, 160],
    [280, 160],
  ])
    await drag(point)
  await app.press('Enter')
  await app.button('Pick “keeps” on the map').click()
  await drag([40, 40])
  await app.button('Place “post” on the map').click()
  await drag([24, 168])
  // A point is added halfway along, the last is removed, and then the guard takes the path along.
  await drag([200, 128], [232, 128])
  await drag([280, 160])
  await app.press('Delete')
  await drag([104, 96], [104, 80])
  expect(valuesOf((await objects())[1])).toEqual({
    patrol: [at(200, 80), at(232, 112), at(200, 144)],
    keeps: objectLink(coin.id),
    post: at(24, 168),
  })

  await app.button('Edit the types').click()
  await app.button('Choose a tile…').click()
  await app.stroke('Tile palette', [[40, 8]])
  await app.button('Use this tile').click()
  await expect(app.field('Width')).toHaveValue('16')
  await app.type('Width', 32)
  await app.tab('cave (unsaved)').click()
  await expect.poll(() => canvas.colorAt(56, 40)).toEqual(colorOf('c'))
})
