import { png } from '#testing/images'
import { meadow, walker } from '#testing/sheets/art'
import { onGrid } from '#testing/sheets/layOut'
import { expect, test } from './app'
import { readJson, writeFile } from './art'

const READINGS = { name: 'Ways to cut this image' }

test('an unsure sheet has its readings side by side, and a sure one has not', async ({ launch, folder }) => {
  const app = await launch(writeFile(`${folder}/grass.png`, png(meadow(96, 64))))
  const readings = app.page.getByRole('group', READINGS)
  const finer = readings.getByRole('button', { name: '16×16' })
  await expect(readings.getByRole('button', { name: '96×64' })).toHaveAttribute('aria-pressed', 'true')
  await finer.click()
  await expect(finer).toHaveAttribute('aria-pressed', 'true')
  await app.button('Keep this cut').click()
  await expect(readings).toBeHidden()
  await expect(app.problems).toHaveCount(0)
  await app.save(`${folder}/grass.sprite.json`)
  expect(readJson(`${folder}/grass.sprite.json`).slices).toHaveLength(24)

  await app.drop(writeFile(`${folder}/run.png`, png(onGrid([walker(32, 32, 6)]).image)))
  await expect(app.button('32×32: 6 slices, margin 0,0, spacing 0,0')).toBeVisible()
  await expect(readings).toBeHidden()

  await test.step('working on the frames accepts the cut too', async () => {
    await app.drop(writeFile(`${folder}/field.png`, png(meadow(96, 64))))
    await expect(readings).toBeVisible()
    await app.button('Add notify').click()
    await app.type('Notify name', 'step')
    await expect(readings).toBeHidden()
  })
})

test('an unsure tileset has its readings side by side, and the map takes the picked one', async ({
  launch,
  folder,
}) => {
  const app = await launch()
  await app.button('New map…').click()
  await app.drop(writeFile(`${folder}/grass.png`, png(meadow(96, 64))))
  for (const side of [16, 32]) {
    await app.page
      .getByRole('group', READINGS)
      .getByRole('button', { name: `${side}×${side}` })
      .click()
    await expect(app.field('Tile size width')).toHaveValue(String(side))
  }
  await app.button('Create map').click()
  await app.save(`${folder}/field.map.json`)
  expect(readJson(`${folder}/field.map.json`)).toMatchObject({ tileWidth: 32, tileHeight: 32 })
})
