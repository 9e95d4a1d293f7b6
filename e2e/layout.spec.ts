import { expect, test } from './app'
import { audit } from './screens/axe'
import { layoutFaults } from './screens/layout'
import { SMALL, Studio } from './screens/Studio'
import { CANVAS } from './mapCanvas'

async function onScreen({ page }: Studio, name: string) {
  await expect.poll(() => layoutFaults(page), { message: name }).toEqual([])
  await audit(page, name)
}

test('the main screens fit the smallest window, in Korean and the light theme', async ({ launch }) => {
  test.slow()
  const app = await Studio.launcher(launch, { language: 'ko', theme: 'light', onScreen })()
  await app.show('welcome')
  await app.openSample()
  await app.button('Show reach').click()
  await expect(app.control('group', 'Items, in an order that works')).toBeVisible()
  await app.show('a world and its reach')

  await app.open('meadow.map.json')
  await expect(app.viewport(CANVAS)).toHaveAttribute('data-camera')
  await app.button('Hide signs').click()
  await app.show('a room, with a hidden layer')
  await app.button('Show reach').click()
  await app.choose('Playtest')
  await app.button('Play from the spawn').click()
  await expect(app.control('status', 'Playing animation')).toContainText('idle')
  await app.show('play')
  await app.press('Escape')

  await app.open('knight.sprite.json')
  await app.button('Pause').click()
  await app.button('Clear the log').click()
  await app.show('a sprite')
  await app.menu('Animation', 'Show the graph')
  await app.choose('Table')
  await app.show('its graph')
  await app.press('Mod+Shift+E')
  await expect(app.page.getByRole('dialog').getByText('knight.json')).toBeVisible()
  await app.show('its export')

  await test.step('a canvas stays crisp when the window moves to a finer display', async () => {
    await app.press('Escape')
    const devtools = await app.page.context().newCDPSession(app.page)
    await devtools.send('Emulation.setDeviceMetricsOverride', { ...SMALL, deviceScaleFactor: 2, mobile: false })
    const canvas = app.viewport('Preview').locator('canvas').first()
    await expect.poll(() => canvas.evaluate(({ width, clientWidth }) => width / clientWidth)).toBe(2)
  })
})
