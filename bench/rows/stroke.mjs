import assert from 'node:assert/strict'
import { join } from 'node:path'
import { BUTTON, drag, mapCanvasOf } from '../mapDrags.mjs'
import { inTurns, workload } from '../measure.mjs'
import { atMost } from '../results.mjs'
import { busyClock, inWindow, settled } from '../window.mjs'

/** The small one still fills the view, so that both have as much to draw. */
const [SMALL, LARGEST] = [128, 3240]
/** The recovery copy follows an edit within this time. */
const RECOVERY_MS = 1500

export async function measure() {
  const [small, largest] = [await costOn(SMALL), await costOn(LARGEST)]
  return [
    atMost(1.25, 'a stroke, its undo and their recovery copies: largest map, beside a small one', 'ms', largest, small),
  ]
}

/** The work of the page's thread, in ms. */
function costOn(side) {
  return inWindow([join(workload('world', side), 'world.tmj')], async (page) => {
    await mapCanvasOf(page).waitFor()
    await page.keyboard.press('ControlOrMeta+0')
    await page.waitForTimeout(RECOVERY_MS)
    await settled(page)
    const busyMs = await busyClock(page)
    const canUndo = () => page.getByRole('button', { name: 'Undo', exact: true }).isEnabled()

    async function strokeAndUndo() {
      const before = await busyMs()
      await drag(page, { button: BUTTON.paint, frames: 60 })
      await page.waitForTimeout(RECOVERY_MS)
      assert.ok(await canUndo())
      await page.keyboard.press('ControlOrMeta+Z')
      await page.waitForTimeout(RECOVERY_MS)
      assert.ok(!(await canUndo()))
      return { ms: (await busyMs()) - before }
    }

    const [{ ms }] = await inTurns([strokeAndUndo])
    return ms
  })
}
