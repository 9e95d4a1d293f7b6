import assert from 'node:assert/strict'
import { cpSync, mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { percentile, SCRATCH, workload } from '../measure.mjs'
import { atMost, within } from '../results.mjs'
import { frameTimes, inWindow } from '../window.mjs'

const FRAMES = 300
const OPENING_MS = 3000

export function measure() {
  // A copy, since documents are saved into it.
  const roster = mkdtempSync(join(SCRATCH, 'reviewed-'))
  cpSync(workload('roster', 10), roster, { recursive: true })
  return inWindow([], async (page, app) => {
    await page.getByRole('menubar').waitFor()
    const idleMs = percentile(await frameTimes(page, FRAMES), 0.95)

    const startMs = performance.now()
    await app.evaluate(({ app: running }, path) => running.emit('open-file', new Event('open-file'), path), roster)
    await page.getByRole('button', { name: 'hero9', exact: true }).locator('img').waitFor()
    const openMs = performance.now() - startMs
    await page.getByRole('button', { name: 'Save 10 sprites' }).click()
    await page.waitForFunction(() => document.querySelectorAll('[aria-label=Preview] canvas').length > 1)
    const saveMs = performance.now() - startMs - openMs

    await page.getByRole('button', { name: /^move/ }).click()
    await page.getByRole('radio', { name: 'Loop' }).click()
    await page.keyboard.press('d')
    await page.waitForTimeout(1000)
    const frames = await frameTimes(page, FRAMES)
    assert.ok(await page.getByRole('button', { name: 'Pause' }).isVisible(), 'It has stopped playing')
    return [
      within(OPENING_MS, 'open roster in the window', 'ms', openMs),
      within(OPENING_MS, 'save its sprites from the review', 'ms', saveMs),
      {
        ...atMost(1.5, 'play its eight directions, beside an idle frame', 'ms', percentile(frames, 0.95), idleMs),
        note: `${frames.filter((ms) => ms > 1.5 * idleMs).length} of ${FRAMES} late`,
      },
    ]
  })
}
