import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { renameSync } from 'node:fs'
import { serializeDocument } from '#shared/project/documents'
import { mapOf } from '#testing/maps/lettered'
import { commandFor, expect, test, type Framefall } from './app'
import { blockSheet, readJson, writeFile } from './art'
import { flatRock, MapCanvas } from './mapCanvas'

const BOUNDS = { x: 120, y: 80, width: 1280, height: 720 }

const tabsOf = (app: Framefall) =>
  app.page.getByRole('navigation', { name: 'Open documents' }).locator('[aria-current]')
const boundsOf = (app: Framefall) =>
  app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())
const sidebarWidthOf = async (app: Framefall) => Math.round((await app.page.locator('#sidebar').boundingBox())!.width)

test('the window, its panels, workspace and tabs come back as they were left', async ({ launch, folder, scratch }) => {
  const file = `${folder}/cave.map.json`
  writeFile(file, serializeDocument(mapOf(['c.'], {}, flatRock(folder)), file))
  const frames = `${scratch}/art/bat`
  for (const frame of [0, 1]) writeFile(`${frames}/fly_${frame}.png`, blockSheet(1, 1, frame))
  writeFile(`${scratch}/art/용사.png`, blockSheet(4))

  let app = await launch(folder, frames, file)
  await expect(tabsOf(app)).toHaveText(['bat', 'cave'])

  await test.step('a second launch hands over a path that is relative to its own folder', async () => {
    const { executablePath, args, env } = commandFor(scratch, ['용사.png'])
    const second = spawn(executablePath, args, { env, cwd: `${scratch}/art`, stdio: 'ignore' })
    expect(await once(second, 'exit')).toEqual([0, null])
    await expect(app.tab('용사')).toHaveAttribute('aria-current', 'true')
  })

  await app.button('Frame 0').click()
  await app.type('Default duration', 250)
  await app.tab('cave').click()
  await app.electron.evaluate(({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0].setBounds(bounds), BOUNDS)
  await app.page.waitForFunction((width) => innerWidth === width, BOUNDS.width)
  await expect.poll(() => sidebarWidthOf(app)).toBe(208)
  await app.page.locator('#sidebar + [role=separator]').press('ArrowRight')
  await expect.poll(() => sidebarWidthOf(app)).toBeGreaterThan(208)
  const sidebarWidth = await sidebarWidthOf(app)
  await app.requestClose()
  await Promise.all([app.electron.waitForEvent('close'), app.button('Don’t save').dispatchEvent('click')])

  // The last to be opened is not the one that was in front, so its coming there is the end of the start.
  app = await launch(file, frames)
  await expect(app.tab('bat')).toHaveAttribute('aria-current', 'true')
  await expect(tabsOf(app)).toHaveText(['bat', 'cave', '용사'])
  await expect(app.file('cave.map.json')).toBeVisible()
  expect([await boundsOf(app), await sidebarWidthOf(app)]).toEqual([BOUNDS, sidebarWidth])
  await app.tab('용사').click()
  await expect(app.button('Frame 3')).toContainText('100')
  await app.tab('bat').click()
  await Promise.all([app.electron.waitForEvent('close'), app.requestClose()])

  await test.step('a screen and a workspace that have gone are left behind', async () => {
    const place = `${scratch}/user-data/window.json`
    writeFile(place, JSON.stringify({ ...readJson(place), bounds: { ...BOUNDS, x: -5000 } }))
    renameSync(folder, `${scratch}/moved`)
    app = await launch()
    await expect(tabsOf(app)).toHaveText(['bat', '용사'])
    await expect(app.tab('bat')).toHaveAttribute('aria-current', 'true')
    const screen = await app.electron.evaluate((electron) => electron.screen.getPrimaryDisplay().workArea)
    expect((await boundsOf(app)).x).toBe(screen.x)

    await app.drop(`${scratch}/moved`)
    await app.file('cave.map.json').dblclick()
    await new MapCanvas(app, `${scratch}/moved/cave.map.json`).expectTile(0, 0, 'c')
    await expect(app.problems).toHaveCount(0)
  })
})
