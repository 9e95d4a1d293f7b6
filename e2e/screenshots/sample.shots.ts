import { expect, test, type Framefall } from '../app'
import { openDocument, openSample, shoot, showPage } from './studio'

/** From the cave's spawn, running right: how long each jump is held, and the run after it. The last is caught in the air. */
const JUMPS_MS = [
  [400, 80],
  [500, 230],
  [40, 540],
  [270, 0],
]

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
  const { clock, keyboard } = app.page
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

  await test.step('the cave, played with its reach shown', async () => {
    await openDocument(app, 'cave.map.json')
    await showPage(app, 'Playtest')
    await app.button('Hide signs').click()
    await app.save()
    await app.button('Show grid').click()
    await app.menu('View', 'Show object names')
    await app.press('Mod+0')
    await app.button('Zoom in').click()
    await app.press('Shift+R')
    await expect(app.page.getByText('Goal “chest”: reached in')).toBeVisible()
    await withStillClock(app, async () => {
      await app.button('Play from the spawn').click()
      await clock.runFor(500)
      await keyboard.down('ArrowRight')
      for (const [heldMs, runMs] of JUMPS_MS) {
        await keyboard.down('Space')
        await clock.runFor(heldMs)
        await keyboard.up('Space')
        await clock.runFor(runMs)
      }
      await shoot(app, 'playtest')
    })
  })
})

test('objects that act, in the sample’s cave', async ({ launch }) => {
  const app = await launch()
  await openSample(app)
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
