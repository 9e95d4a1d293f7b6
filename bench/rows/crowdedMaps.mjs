import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { dragFrom, mapCanvasOf, wheel } from '../mapDrags.mjs'
import { SCRATCH } from '../measure.mjs'
import { inWindow, settled, workPerFrame } from '../window.mjs'
import { crowdedMap, layeredMap } from '../windowWorkloads.mjs'

const FRAMES = 120
const ZOOMS = { 'whole map': 'ControlOrMeta+/', '100%': 'ControlOrMeta+0' }
/** On a tile object near the middle of the map. */
const HELD = { x: 2040, y: 2024 }

export async function measure() {
  return [
    ...(await dragging(crowdedMap(join(SCRATCH, 'objects'), 10_000))),
    await zooming(layeredMap(join(SCRATCH, 'layers'), 50)),
  ]
}

function dragging(file) {
  const objectsOf = () => JSON.parse(readFileSync(file, 'utf8')).layers.at(-1).objects
  const placed = objectsOf()
  return inWindow([file], async (page) => {
    const canvas = mapCanvasOf(page)
    await canvas.waitFor()
    for (const key of ['s', 'ControlOrMeta+a']) await page.keyboard.press(key)
    const results = []
    for (const [zoom, key] of Object.entries(ZOOMS)) {
      await page.keyboard.press(key)
      await settled(page)
      const before = await canvas.screenshot()
      const work = `drag 10,000 objects at ${zoom}`
      results.push(await workPerFrame(page, work, () => dragFrom(page, HELD, { x: 2, y: 1 }, FRAMES)))
      assert.ok(!before.equals(await canvas.screenshot()), 'Nothing was seen to move')
      await canvas.dispatchEvent('pointerup')
      await page.getByRole('button', { name: 'world (unsaved)' }).waitFor()
      await page.keyboard.press('ControlOrMeta+s')
      await page.getByRole('button', { name: 'world', exact: true }).waitFor()
      const shifts = new Set(objectsOf().map(({ x, y }, index) => `${x - placed[index].x},${y - placed[index].y}`))
      assert.ok(shifts.size === 1 && !shifts.has('0,0'), 'They did not all move alike')
      await page.keyboard.press('ControlOrMeta+z')
    }
    return results
  })
}

function zooming(file) {
  return inWindow([file], async (page) => {
    const art = () => mapCanvasOf(page).evaluate((canvas) => canvas.querySelector('canvas').toDataURL())
    await mapCanvasOf(page).waitFor()
    await page.keyboard.press(ZOOMS['whole map'])
    await settled(page)
    const before = await art()
    // From the whole map to about 250%, and back.
    const steps = [-12.5, 12.5].flatMap((deltaY) => Array.from({ length: FRAMES }, () => deltaY))
    const result = await workPerFrame(page, 'zoom a map of 50 layers', () => wheel(page, steps))
    await page.keyboard.press(ZOOMS['whole map'])
    await settled(page)
    assert.ok((await art()) === before, 'It is not drawn as it was before')
    return result
  })
}
