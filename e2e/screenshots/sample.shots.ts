import { rmSync } from 'node:fs'
import { copySample } from '#testing/sample'
import { expect, test, type Framefall } from '../app'
import { openDocument, openSample, resize, shoot, showPage } from './studio'

const ACTORS = [
  ['Key', 56, 184],
  ['Lock', 408, 232],
  ['Boots', 120, 136],
  ['Spring', 216, 232],
  ['Platform', 184, 88],
  ['Door', 472, 104],
] as const

/** Time passes only in `runFor`, so that a picture is the same on a slow machine. */
async function withStillClock({ page }: Framefall, act: () => Promise<void>) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000)
  await act()
  await page.clock.resume()
}

test('the sample, as it comes', async ({ launch }) => {
  const app = await launch()
  const { clock } = app.page
  await clock.install()
  await openSample(app)

  await test.step('the tank after a lag spike', async () => {
    await openDocument(app, 'tank.sprite.json')
    await withStillClock(app, async () => {
      await app.press('Home')
      await app.button('Clear the log').click()
      await app.button('1 s spike').click()
      await clock.runFor(1050)
      await app.button('Pause').click()
      await app.button('shell on frame 2').click()
      await clock.runFor(100)
      const events = app.page.getByRole('region', { name: 'Events' })
      await expect(app.page.getByText('Never drawn, yet fired')).toContainText('shell')
      await events.getByText('shell', { exact: true }).scrollIntoViewIfNeeded()
      await shoot(app, 'spike')
    })
  })

  await test.step('the hero in eight directions', async () => {
    await openDocument(app, 'hero.sprite.json')
    await showPage(app, 'Pose')
    await app.press('D')
    await app.button('Frame 1').click()
    await shoot(app, 'directions')
  })
})

test('the sample’s game, on the ferry', async ({ launch }) => {
  const app = await launch()
  const { clock, keyboard, mouse } = app.page
  async function hold(key: string, ms: number) {
    await keyboard.down(key)
    await clock.runFor(ms)
    await keyboard.up(key)
  }
  await clock.install()
  await openSample(app)
  await app.open('lake.map.json')
  await app.button('Hide signs').click()
  await app.save()
  const shore = await app.pointIn('Map canvas', 296, 172)
  await mouse.click(shore.x, shore.y, { button: 'middle' })
  await withStillClock(app, async () => {
    await app.press('Shift+Enter')
    // Until the ferry is at this shore.
    await clock.runFor(2650)
    await hold('ArrowLeft', 420)
    await hold('ArrowRight', 20)
    await hold('Space', 50)
    await hold('j', 125)
    await shoot(app, 'playtest')
  })
})

test('objects that act, in the sample’s cave', async ({ launch, folder }) => {
  // Without the game's types, the palette offers the ready-made ones.
  rmSync(`${copySample(`${folder}/Sample`)}/quest`, { recursive: true })
  const app = await launch(`${folder}/Sample`)
  await resize(app)
  await openDocument(app, 'cave.map.json')
  await app.button('Hide signs').click()
  await app.button('Show grid').click()
  await app.press('N')
  const palette = app.page.getByRole('region', { name: 'Type palette' })
  for (const [label, x, y] of ACTORS) {
    await app.button(label, palette).click()
    await expect(app.button(label.toLowerCase(), palette)).toHaveAttribute('aria-current', 'true')
    await app.stroke('Map canvas', [[x, y]])
  }
  await app.stroke('Map canvas', [[472, 232]])
  await app.button('Pick “Leads to” on the map').click()
  await app.stroke('Map canvas', [[ACTORS[5][1], ACTORS[5][2]]])
  await app.stroke('Map canvas', [[ACTORS[2][1], ACTORS[2][2]]])
  await shoot(app, 'behaviors')
})
