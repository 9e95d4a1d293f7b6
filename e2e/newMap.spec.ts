import { expect, test } from './app'
import { flatRock } from './mapCanvas'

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
