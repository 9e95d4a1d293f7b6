import { createImage } from '#shared/imaging/image'
import { png } from '#testing/images'
import { mapOf } from '#testing/maps/lettered'
import { expect, test } from './app'
import { writeFile } from './art'
import { flatRock, MapCanvas } from './mapCanvas'

/** `a` is blocked, and `c` and `d` have no mark. The spawn is in the second cell of the second row. */
async function open(launch, folder, rows, parts = {}, tilesetParts = {}) {
  const map = mapOf(rows, { spawn: { x: 24, y: 32 }, ...parts }, flatRock(folder, tilesetParts))
  const canvas = await MapCanvas.open(launch, `${folder}/room.map.json`, map)
  const { app } = canvas
  return { canvas, app, note: app.page.getByRole('note'), position: app.page.getByLabel('Player position') }
}

const FLOOR = ['....', '....', 'aaaa']

test('a fall through an unmarked tile asks what it is', async ({ launch, folder }) => {
  const rows = ['...', '...', 'ccc', '...', '...', 'ddd', '...', '...', 'aaa']
  const { canvas, app, note, position } = await open(launch, folder, rows)
  await app.press('Enter')
  await expect(position).toHaveText('24, 128')
  await expect(note).toContainText('fell through this tile')
  await app.button('Only scenery', note).click()
  await expect(note).toBeHidden()

  await app.press('Enter')
  await app.button('One-way', note).click()
  await expect(note).toBeHidden()
  await app.press('Enter')
  await expect(position).toHaveText('24, 32')
  const { tiles } = (await canvas.saved()).tilesets[0].tileset
  expect([2, 3].map((key) => tiles.get(key)?.collision)).toEqual(['oneWay', undefined])
})

test('a map without collision can be played top-down', async ({ launch, folder }) => {
  const { canvas, app, note } = await open(launch, folder, ['ccc', 'ccc', 'ccc'], {}, { tiles: new Map() })
  await app.press('Enter')
  await app.button('Play top-down', note).click()
  await expect(note).toBeHidden()
  expect((await canvas.saved()).body).toEqual({ topDown: true })
})

test('the body takes the size of what shows of a sprite that is far from it', async ({ launch, folder }) => {
  const image = createImage(64, 64)
  for (let y = 16; y < 64; y++) image.data.fill(255, (y * 64 + 22) * 4, (y * 64 + 42) * 4)
  const { canvas, app, note } = await open(launch, folder, FLOOR)
  await app.drop(writeFile(`${folder}/giant (64x64).png`, png(image)))
  await expect(app.page.locator('nav [aria-current=true]')).toContainText('giant')
  await app.save(`${folder}/giant.sprite.json`)
  await app.tab('room').click()
  await app.page.setViewportSize({ width: 1280, height: 720 })
  await app.press('Enter')
  await expect(app.control('combobox', 'Plays as')).toBeInViewport({ ratio: 1 })
  await app.select('Plays as', 'giant')
  await app.button('Size the body to the sprite', note).click()
  await expect(note).toBeHidden()
  expect((await canvas.saved()).body).toEqual({ width: 20, height: 48 })
})

test('a view that was fitted is fitted again after play', async ({ launch, folder }) => {
  const { canvas, app } = await open(launch, folder, FLOOR)
  const fitted = await canvas.camera()
  await app.press('Enter')
  await expect.poll(() => canvas.camera()).not.toEqual(fitted)
  await app.press('Escape')
  await expect.poll(() => canvas.camera()).toEqual(fitted)
})

test('with no spawn, play starts in the middle of the view, with parallax off too', async ({ launch, folder }) => {
  const { app, position } = await open(launch, folder, FLOOR, { spawn: undefined })
  await app.menu('View', 'Apply parallax')
  await app.page.getByRole('contentinfo').hover()
  await app.press('Enter')
  await expect(position).toHaveText('32, 32')
})
