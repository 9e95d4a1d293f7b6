import assert from 'node:assert/strict'
import { BUTTON, drag, mapCanvasOf } from '../mapDrags.mjs'
import { percentile } from '../measure.mjs'
import { atMost } from '../results.mjs'
import { inWindow, settled } from '../window.mjs'
import { savedWorld } from '../windowWorkloads.mjs'

const FRAMES = 240
const KEYS_FOR_ZOOM = { '100%': ['ControlOrMeta+0'], '25%': ['-', '-'], 'whole map': ['ControlOrMeta+/'] }

export function measure() {
  return inWindow([savedWorld(1024)], async (page) => {
    const canvas = mapCanvasOf(page)
    await canvas.waitFor()
    await settled(page)
    const idleMs = percentile(await drag(page, { frames: FRAMES }), 0.95)
    const results = []
    for (const [zoom, keys] of Object.entries(KEYS_FOR_ZOOM)) {
      for (const key of keys) await page.keyboard.press(key)
      for (const [work, button] of Object.entries(BUTTON)) {
        await settled(page)
        const before = await canvas.screenshot()
        const frames = await drag(page, { button, frames: FRAMES })
        assert.ok(!before.equals(await canvas.screenshot()), `To ${work} at ${zoom} changed nothing`)
        const dropped = frames.filter((ms) => ms > 1.5 * idleMs).length
        const name = `${work} world at ${zoom}, beside an idle frame`
        results.push({
          ...atMost(1.5, name, 'ms', percentile(frames, 0.95), idleMs),
          note: `${dropped} of ${FRAMES} late`,
        })
      }
    }
    return results
  })
}
