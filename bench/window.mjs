import { execFileSync } from 'node:child_process'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { _electron } from '@playwright/test'
import { IS_ROOT } from '../scripts/commands.mjs'
import { provideElectron } from '../scripts/electron.mjs'
import { PROJECT, SCRATCH } from './measure.mjs'
import { within } from './results.mjs'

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

/** Starts the real app under a script of bench/driven, and gives what that returns. */
export function driven(script, plan, args = freshFlags()) {
  const printed = execFileSync(ELECTRON, [join(PROJECT, 'bench/driven/entry.mjs'), ...args], {
    encoding: 'utf8',
    env: {
      ...process.env,
      DRIVEN: JSON.stringify({ main: APP_MAIN, script, plan }),
      FRAMEFALL_STATE: join(SCRATCH, 'state'),
    },
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 600_000,
  })
  const result = JSON.parse(printed)
  if (result.error) throw new Error(`${script}: ${result.error}`)
  return result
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

/** A frame at 60 fps. */
const FRAME_MS = 1000 / 60

/**
 * Runs `act`, which gives the time from each of its frames to the next. The line holds when the page's thread, which
 * also draws, works for less than a frame in each; unlike the frames' times, that holds still on a busy machine.
 */
export async function workPerFrame(page, work, act) {
  const busyMs = await busyClock(page)
  const startMs = await busyMs()
  const frames = await act()
  const workMs = ((await busyMs()) - startMs) / frames.length
  const late = frames.filter((ms) => ms > 1.5 * FRAME_MS).length
  return { ...within(16.7, `${work}: work in a frame`, 'ms', workMs), note: `${late} of ${frames.length} late` }
}

/** The time from each frame to the next. */
export function frameTimes(page, count) {
  return page.evaluate(async (wanted) => {
    const times = []
    while (times.length <= wanted) times.push(await new Promise(requestAnimationFrame))
    return times.slice(1).map((time, index) => time - times[index])
  }, count)
}
