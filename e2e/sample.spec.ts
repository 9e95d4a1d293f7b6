import { copySample } from '#testing/sample'
import { expect, test } from './app'

test('the sample unpacks its hero, and its level does what its note says', async ({ launch, folder }) => {
  const app = await launch(copySample(folder))
  const note = app.page.getByRole('note')
  await expect(app.status).toContainText('Unpacked')
  await app.file('hero.sprite.json').dblclick()
  await expect(note).toContainText('eight directions')
  await expect(app.page.getByRole('region', { name: 'Events' })).toContainText('footstep')
  await app.button('Dismiss', note).click()
  await expect(note).toBeHidden()

  await app.file('cave.map.json').dblclick()
  await expect(note).toContainText('Shift+R')
  await app.press('Shift+R')
  await expect(app.page.getByText('12 of 13 surfaces reachable')).toBeVisible()
  await app.page.getByRole('radio', { name: 'Playtest' }).click()
  await app.type('Jump height', 66)
  await expect(app.page.getByText('13 of 13 surfaces reachable')).toBeVisible()
  await expect(app.button('plank · 나무 발판: passes')).toBeVisible()
  await app.page.getByRole('region', { name: 'Layers' }).getByText('ground').click()
  await app.press('E')
  await app.stroke('Map canvas', [[18.5 * 16, 7.5 * 16]])
  await app.page.getByRole('radio', { name: 'Playtest' }).click()
  await expect(app.button('plank · 나무 발판: fails')).toBeVisible()
  await expect(app.problems).toHaveCount(0)

  await app.page.getByRole('menubar').getByRole('menuitem', { name: 'View' }).click()
  await app.page.getByRole('menu').getByText('한국어').click()
  await expect(note).toContainText('점프 높이')
})
