import { expect, test } from './app'
import { readJson } from './art'

test('Help has the version, the sample and every editor’s keys, and the shell follows the tab', async ({ launch }) => {
  const app = await launch()
  const { page } = app
  const dialog = page.getByRole('dialog')
  await app.menu('Help', 'About Framefall')
  await expect(dialog).toContainText(readJson(`${import.meta.dirname}/../package.json`).version)
  await app.button('Close').click()

  await app.press('Shift+?')
  await expect(dialog.getByRole('region', { name: 'File' })).toContainText('Export againCtrl+E')
  await page.keyboard.type('stamp')
  await expect(dialog.getByRole('region', { name: 'Map › Mouse' })).toContainText('Right-drag')
  await expect(dialog).not.toContainText('Ctrl+E')
  await dialog.getByRole('radio', { name: 'Map' }).click()
  await dialog.getByRole('textbox').fill('objects a cell')
  await expect(dialog.getByRole('listitem')).toHaveText(['Move objects a cellShift+← → ↑ ↓'])
  await expect(dialog.getByRole('radio', { checked: true })).toHaveCount(0)
  await app.press('Escape')

  await app.menu('Help', 'Open the sample')
  await expect(page).toHaveTitle('quest – Sample – Framefall')
  await app.tab('tank').click()
  await expect(page).toHaveTitle('tank – Sample – Framefall')
  await app.press('F1')
  await expect(dialog.getByRole('region', { name: 'Animation' })).toContainText('Add notifyN')
  await expect(dialog.getByRole('listitem').filter({ hasText: 'Nudge slices' })).toHaveText([
    'Nudge slices← → ↑ ↓',
    'Nudge slices 10 pxShift+← → ↑ ↓',
  ])
  await app.press('Escape')

  await page.getByRole('menuitem', { name: 'Sprite' }).click()
  await expect(page.getByRole('menu').getByRole('menuitem').last()).toBeInViewport({ ratio: 1 })
  await app.press('Escape')

  await app.press('Mod+S')
  await expect(app.status).toHaveText('Saved tank.sprite.json.')
  const place = await app.tab('cave').boundingBox()
  await app.file('hero.sprite.json').click()
  await app.press('ArrowUp')
  await app.press('Enter')
  await expect(page).toHaveTitle(/^cave/)
  await expect(app.status).toBeEmpty()
  expect((await app.tab('cave').boundingBox())!.x).toBe(place!.x)

  const tabs = page.getByRole('navigation', { name: 'Open documents' }).locator('[aria-current]')
  await app.tab('cave').dragTo(app.tab('tank'))
  await expect(tabs).toHaveText(['hero', 'tank', 'cave', 'quest'])
  await app.tab('tank').click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Close the other tabs' }).click()
  await expect(tabs).toHaveText(['tank'])
  await app.file('art').click()
  await app.press('End')
  await app.press('ArrowRight')
  await expect(app.file('hero.zip')).toBeVisible()
})
