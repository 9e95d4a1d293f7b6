import assert from 'node:assert/strict'
import { BUTTON, drag, mapCanvasOf } from './mapDrags.mjs'
import { inTurns } from './measure.mjs'
import { busyClock, inWindow, settled } from './window.mjs'

/** The recovery copy follows an edit within this time. */
const RECOVERY_MS = 1500

/** The work of the page's thread for a stroke on a map, its undo and their recovery copies, in ms. */
export function strokeCost(file) {
  return inWindow([file], async (page) => {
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
