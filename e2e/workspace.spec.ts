import { expect, test } from './app'
import { blockSheet, writeFile } from './art'

test('the File menu goes back to a recent folder while a document is open', async ({ launch, scratch }) => {
  for (const name of ['first', 'second']) writeFile(`${scratch}/${name}/${name}.png`, blockSheet(2))
  const app = await launch(`${scratch}/first`)
  await expect(app.tab('first')).toBeVisible()
  await app.willChoose(`${scratch}/second`)
  await app.menu('File', 'Open workspace…')
  await expect(app.file('second.png')).toBeVisible()
  await expect(app.tab('first')).toBeHidden()

  await app.menu('File', 'Open recent folder…')
  await expect(app.button('first', app.page.getByRole('dialog'))).toBeFocused()
  await app.press('Enter')
  await expect(app.file('first.png')).toBeVisible()
})

test('a new problem is scrolled into view below the older ones', async ({ launch, folder }) => {
  const app = await launch()
  await app.drop(...['a', 'b', 'c', 'd', 'e', 'f'].map((name) => writeFile(`${folder}/${name}.gif`, 'GIF8')))
  await expect(app.problems).toHaveCount(6)
  await expect(app.problems.filter({ hasText: 'f.gif' })).toBeInViewport()
})
