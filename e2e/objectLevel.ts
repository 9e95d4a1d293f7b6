import { readFileSync } from 'node:fs'
import { createObjectLayer } from '#shared/map/create'
import { allObjects } from '#shared/map/layers'
import { parseDocument } from '#shared/project/documents'
import { mapOf } from '#testing/maps/lettered'
import { expect } from './app'
import { CANVAS, flatRock, MapCanvas } from './mapCanvas'

/** A map of 320 by 192 pixels with these object layers. */
export async function openLevel(launch, folder, layers = []) {
  const blank = mapOf(Array(12).fill('.'.repeat(20)), {}, flatRock(folder))
  const map = { ...blank, layers: [...blank.layers, ...layers.map((parts) => createObjectLayer(parts))] }
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, map)
  const { app } = canvas
  const drag = (points, ...holding) => app.stroke(CANVAS, points, { holding })
  const click = (x, y, ...holding) => drag([[x, y]], ...holding)
  const read = () => parseDocument('map', readFileSync(canvas.file, 'utf8'), canvas.file)

  /** Gives the map that a gesture saves, and then undoes it: one step must bring back the saved state. */
  async function after(gesture) {
    const before = read()
    await gesture()
    const result = await canvas.saved()
    await app.press('Mod+Z')
    expect(await canvas.saved()).toEqual(before)
    return result
  }

  async function hover(x, y) {
    const at = await app.pointIn(CANVAS, x, y)
    await app.page.mouse.move(at.x, at.y)
  }

  async function escapes(from, to) {
    await hover(...from)
    await app.page.mouse.down()
    await hover(...to)
    await expect(app.tab('cave (unsaved)')).toBeVisible()
    await app.press('Escape')
    await app.page.mouse.up()
    await expect(app.tab('cave')).toBeVisible()
  }

  const objectsAfter = async (gesture) => allObjects(await after(gesture))
  const list = app.page.getByRole('navigation', { name: 'Object list' })
  const fields = app.page.getByRole('group', { name: 'Selected objects' })
  return { app, canvas, drag, click, hover, after, objectsAfter, escapes, list, fields }
}
