import { copySample } from '#testing/sample'
import { listenToSounds } from '#testing/sounds'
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

test('the sample’s game is played with one click, and deleting its spring makes a soft lock', async ({ launch }) => {
  const app = await launch()
  const { page } = app
  const animation = page.getByLabel('Playing animation')
  await page.evaluate(listenToSounds)
  await app.button('Open the sample').click()
  await expect(page.getByRole('note')).toContainText('Play the world from its start')
  const play = app.button('Play the world from its start')
  // Until the rooms have been read. Unlike a real click, the one below does not wait for that.
  await expect(play).toBeEnabled()
  // Pressed as soon as the click has been taken, which is before the knight has been read.
  await play.evaluate(async (button: HTMLElement) => {
    button.click()
    await new Promise((resolve) => setTimeout(resolve))
    for (const type of ['keydown', 'keyup'])
      document.activeElement!.dispatchEvent(new KeyboardEvent(type, { code: 'KeyJ', key: 'j', bubbles: true }))
  })
  await expect(page.getByRole('list', { name: 'Play events' })).toContainText('swing')
  await expect(page.getByLabel('Room being played')).toHaveText('meadow')
  await expect(animation).toHaveText('idle · right')
  await page.keyboard.down('ArrowLeft')
  await expect(page.getByLabel('Player position')).toHaveText('22, 176')
  await page.keyboard.up('ArrowLeft')
  await expect(animation).toHaveText('idle · left')
  // A sound that a slow frame has left behind is skipped, so it swings until one is heard.
  await expect.poll(() => app.press('j').then(() => page.evaluate(() => window.heard.length))).toBeGreaterThan(0)

  await app.press('Escape')
  await expect(app.viewport('World canvas')).toBeVisible()
  await app.press('Shift+R')
  await expect(page.getByText('Items, in an order that works')).toBeVisible()
  await expect(page.getByText('No soft lock found')).toBeVisible()
  await app.tab('meadow').click()
  await expect(app.viewport('Map canvas')).toBeVisible()
  await app.press('S')
  await app.stroke('Map canvas', [[19.5 * 16, 12.75 * 16]])
  await app.press('Delete')
  await expect(page.getByText('Soft lock at')).toBeVisible()
  await expect(app.problems).toHaveCount(0)
})
