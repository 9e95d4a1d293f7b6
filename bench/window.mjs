import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { _electron } from '@playwright/test'
import { IS_ROOT } from '../scripts/commands.mjs'
import { provideElectron } from '../scripts/electron.mjs'
import { PROJECT, SCRATCH } from './measure.mjs'

export const ELECTRON = provideElectron()
export const APP_MAIN = join(PROJECT, 'out/main/index.cjs')

/** The flags of a first launch. */
export function freshFlags() {
  const userData = mkdtempSync(join(SCRATCH, 'user-data-'))
  return [`--user-data-dir=${userData}`, '--lang=en-US', ...(IS_ROOT ? ['--no-sandbox'] : [])]
}

/** Runs `work` with the page of the real app, which has been given these paths to open. */
export async function inWindow(paths, work) {
  const env = { ...process.env, FRAMEFALL_STATE: join(SCRATCH, 'state') }
  const app = await _electron.launch({ executablePath: ELECTRON, args: [PROJECT, ...freshFlags(), ...paths], env })
  try {
    const page = await app.firstWindow()
    page.setDefaultTimeout(120_000)
    await app.evaluate(({ BrowserWindow }) => {
      const [window] = BrowserWindow.getAllWindows()
      window.setIgnoreMouseEvents(true)
      window.setContentSize(1440, 900)
    })
    return await work(page, app)
  } finally {
    const closed = app.waitForEvent('close')
    await app.evaluate(({ app: running }) => void setImmediate(() => running.exit()))
    await closed
  }
}

/** Waits until the page's thread has had next to nothing to do for half a second. */
export async function settled(page) {
  const busyMs = await busyClock(page)
  for (let before = -Infinity, now = await busyMs(); now - before > 15; before = now, now = await busyMs()) {
    await page.waitForTimeout(500)
  }
}

/** Gives a function that reads how long the page's thread has worked so far. */
export async function busyClock(page) {
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' })
  return async () => {
    const { metrics } = await devtools.send('Performance.getMetrics')
    return metrics.find(({ name }) => name === 'TaskDuration').value * 1000
  }
}
