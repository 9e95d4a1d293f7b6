import { compileCollision } from '#shared/map/compile/compile'
import { mapOf } from '#testing/maps/lettered'
import { expect, test } from './app'
import { flatRock, MapCanvas } from './mapCanvas'

test('slopes, ladders and hazards are painted, flipped and marked on tiles', async ({ launch, folder }) => {
  const start = mapOf(['........', '........', '........'], {}, flatRock(folder))
  const canvas = await MapCanvas.open(launch, `${folder}/hill.map.json`, start)
  const { app } = canvas
  const rows = async () => compileCollision(await canvas.saved(), start.bounds).collision

  await test.step('a mark set in the palette is mirrored with its tile', async () => {
    await app.select('Mark as a slope, ladder or hazard', 'Slope up, 45°')
    await canvas.drag([[0, 2]])
    await app.press('X')
    await canvas.drag([[1, 2]])
    expect((await rows())[2]).toBe('RF......')
  })

  await test.step('each kind is painted, and drawn in its own way', async () => {
    const names = ['Gentle slope up, low half', 'Gentle slope up, high half', 'Ladder', 'Ladder with a top', 'Hazard']
    await app.press('C')
    for (const [column, name] of names.entries()) {
      await app.select('Paint a slope, ladder or hazard', name)
      await canvas.drag([[column, 0]])
    }
    await app.press('4')
    await app.press('X')
    await canvas.drag([[5, 0]])
    expect((await rows())[0]).toBe('abHTxF..')

    await canvas.hover(7, 2)
    const lookOf = async (column: number) =>
      (await canvas.picture({ x: column * 16 + 2, y: 2, width: 12, height: 12 }, 'guides')).data.join()
    await expect.poll(async () => new Set(await Promise.all([0, 1, 2, 3, 4, 5, 6].map(lookOf))).size).toBe(7)
  })
})
