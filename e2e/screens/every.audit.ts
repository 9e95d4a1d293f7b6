import { expect, test } from '../app'
import { writeFile } from '../art'
import { audit } from './axe'
import { layoutFaults } from './layout'
import { SCENES } from './scenes'
import { SMALL, Studio } from './Studio'

const DISPLAYS = [
  { width: 1920, height: 1080, deviceScaleFactor: 1 },
  { ...SMALL, deviceScaleFactor: 2 },
  { ...SMALL, deviceScaleFactor: 1 },
]

/** Judges a screen on every display, and leaves its pictures in `test-results` to be looked at. */
async function onScreen(app: Studio, name: string) {
  const { page, visit } = app
  // Axe waits for timers.
  await app.letTimePass()
  const devtools = await page.context().newCDPSession(page)
  for (const display of DISPLAYS) {
    const title = `${name}-${visit.language}-${display.width}@${display.deviceScaleFactor}`
    await devtools.send('Emulation.setDeviceMetricsOverride', { ...display, mobile: false })
    // Panes follow the window a frame or two later, and canvases follow them.
    await page.waitForTimeout(400)
    const { data } = await devtools.send('Page.captureScreenshot', { optimizeForSpeed: true })
    writeFile(test.info().outputPath(`${title}.png`), Buffer.from(data, 'base64'))
    expect.soft(await layoutFaults(page), title).toEqual([])
  }
  await audit(page, name)
}

// A theme moves nothing, and axe judges the colours of both on each visit.
for (const look of [
  { language: 'ko', theme: 'light' },
  { language: 'en', theme: 'dark' },
] as const) {
  for (const [name, scene] of Object.entries(SCENES)) {
    test(`${name} in ${look.language}`, ({ launch, folder, scratch }) =>
      scene({ launch: Studio.launcher(launch, { ...look, onScreen }), folder, scratch }))
  }
}
