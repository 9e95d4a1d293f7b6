import assert from 'node:assert/strict'
import { join } from 'node:path'
import { SCRATCH } from '../measure.mjs'
import { frameTimes, inWindow, workPerFrame } from '../window.mjs'
import { crowdedSprite } from '../windowWorkloads.mjs'

const FRAMES = 240

export async function measure() {
  return [
    await playing('500 notify names', { animations: 1, notifies: 500 }),
    await playing('200 animations', { animations: 200, notifies: 4 }),
  ]
}

function playing(listed, counts) {
  return inWindow([crowdedSprite(join(SCRATCH, listed), counts)], async (page) => {
    const lastEvent = page.getByRole('region', { name: 'Events' }).getByRole('listitem').last()
    await lastEvent.waitFor()
    await frameTimes(page, FRAMES / 2)
    const before = await lastEvent.textContent()
    const result = await workPerFrame(page, `play with ${listed}`, () => frameTimes(page, FRAMES))
    assert.notEqual(await lastEvent.textContent(), before, 'No event was logged')
    const preview = page.getByRole('application', { name: 'Preview' })
    assert.ok(!(await preview.screenshot()).equals(await preview.screenshot()), 'The preview stands still')
    return result
  })
}
