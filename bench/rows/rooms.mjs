import assert from 'node:assert/strict'
import { join } from 'node:path'
import { BUTTON, drag, mapCanvasOf } from '../mapDrags.mjs'
import { percentile, workload } from '../measure.mjs'
import { atMost, within } from '../results.mjs'
import { busyClock, inWindow, settled } from '../window.mjs'

const ROOMS = 200
const FRAMES = 240
/** A pan starts over before the rooms would leave the view. */
const ZOOMS = {
  'whole world': { keys: [], period: 13 },
  '25%': { keys: ['ControlOrMeta+0', '-', '-'], period: 90 },
  '100%': { keys: ['ControlOrMeta+0'] },
}

export function measure() {
  return inWindow([join(workload('rooms', ROOMS), 'castle.world.json')], async (page) => {
    const world = page.getByRole('application', { name: 'World canvas' })
    await world.waitFor()
    await settled(page)
    const idleMs = percentile(await drag(page, { frames: FRAMES }, world), 0.95)
    const results = []
    const busyMs = await busyClock(page)

    async function time(work, canvas, button, period) {
      await settled(page)
      const [before, startMs] = [await canvas.screenshot(), await busyMs()]
      const frames = await drag(page, { button, frames: FRAMES, period }, canvas)
      const workMs = ((await busyMs()) - startMs) / FRAMES
      assert.ok(!before.equals(await canvas.screenshot()), `To ${work} changed nothing`)
      const late = frames.filter((ms) => ms > 1.5 * idleMs).length
      return { frames, late, note: `${late} of ${FRAMES} late, ${workMs.toFixed(1)} ms of work each` }
    }

    for (const [zoom, { keys, period }] of Object.entries(ZOOMS)) {
      for (const key of ['ControlOrMeta+/', ...keys]) await page.keyboard.press(key)
      const work = `pan ${ROOMS} rooms at ${zoom}`
      const { late, note } = await time(work, world, BUTTON.pan, period)
      results.push({ ...within(0, `${work}: late frames`, 'frames', late), note })
    }

    await page.keyboard.press('ControlOrMeta+ArrowRight')
    await page.keyboard.press('Enter')
    const work = `paint one of ${ROOMS} rooms`
    const { frames, note } = await time(work, mapCanvasOf(page), BUTTON.paint)
    return [
      ...results,
      { ...atMost(1.5, `${work}, beside an idle frame`, 'ms', percentile(frames, 0.95), idleMs), note },
    ]
  })
}
