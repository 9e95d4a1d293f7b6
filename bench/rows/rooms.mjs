import assert from 'node:assert/strict'
import { join } from 'node:path'
import { BUTTON, drag, mapCanvasOf } from '../mapDrags.mjs'
import { percentile, workload } from '../measure.mjs'
import { atMost, within } from '../results.mjs'
import { inWindow, settled } from '../window.mjs'

const ROOMS = 200
const FRAMES = 240
const KEYS_FOR_ZOOM = { 'whole world': [], '25%': ['ControlOrMeta+0', '-', '-'], '100%': ['ControlOrMeta+0'] }

export function measure() {
  return inWindow([join(workload('rooms', ROOMS), 'castle.world.json')], async (page) => {
    const world = page.getByRole('application', { name: 'World canvas' })
    await world.waitFor()
    await settled(page)
    const idleMs = percentile(await drag(page, { frames: FRAMES }, world), 0.95)
    const results = []

    async function time(work, canvas, button) {
      await settled(page)
      const before = await canvas.screenshot()
      const frames = await drag(page, { button, frames: FRAMES }, canvas)
      assert.ok(!before.equals(await canvas.screenshot()), `To ${work} changed nothing`)
      return frames
    }
    const lateIn = (frames) => frames.filter((ms) => ms > 1.5 * idleMs).length

    for (const [zoom, keys] of Object.entries(KEYS_FOR_ZOOM)) {
      for (const key of keys) await page.keyboard.press(key)
      const work = `pan ${ROOMS} rooms at ${zoom}`
      results.push(
        within(0, `${work}: late frames of ${FRAMES}`, 'frames', lateIn(await time(work, world, BUTTON.pan))),
      )
    }

    await page.keyboard.press('ControlOrMeta+ArrowRight')
    await page.keyboard.press('Enter')
    const work = `paint one of ${ROOMS} rooms`
    const frames = await time(work, mapCanvasOf(page), BUTTON.paint)
    results.push({
      ...atMost(1.5, `${work}, beside an idle frame`, 'ms', percentile(frames, 0.95), idleMs),
      note: `${lateIn(frames)} of ${FRAMES} late`,
    })
    return results
  })
}
