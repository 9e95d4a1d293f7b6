import { compileCollision } from '#shared/map/compile/compile'
import { createObject, createObjectLayer } from '#shared/map/create'
import { mapOf } from '#testing/maps/lettered'
import { expect, test } from './app'
import { flatRock, MapCanvas } from './mapCanvas'
import { undoChecker } from './savedDocument'

test('a part of a tile is dragged and typed, and an object takes its collision along', async ({ launch, folder }) => {
  const ground = mapOf(['......', '......', 'cd....'], {}, flatRock(folder))
  const crate = createObject({ name: 'crate', x: 48, y: 0, width: 16, height: 16, shape: { kind: 'rectangle' } })
  const start = { ...ground, layers: [...ground.layers, createObjectLayer({ name: 'things', objects: [crate] })] }
  const canvas = await MapCanvas.open(launch, `${folder}/hill.map.json`, start)
  const { app } = canvas
  const { page } = app
  const check = undoChecker(app, async () => compileCollision(await canvas.saved(), start.bounds))
  const shaped = (A: object) => ({ collision: ['......', '......', 'AA....'], legend: { A } })

  await test.step('on both of the selected tiles', async () => {
    await app.press('Mod+T')
    await app.stroke('Tileset canvas', [
      [40, 8],
      [56, 8],
    ])
    await check(() => app.select('Collision', 'Blocked, in part'), shaped({ rect: [0, 0.5, 1, 1] }))
    await check(
      async () => {
        const { x, y } = (await page.getByRole('slider', { name: 'Top edge' }).boundingBox())!
        await page.mouse.move(x + 6, y + 6)
        await page.mouse.down()
        // By way of the whole cell, which is another kind.
        for (const down of [-80, 32]) await page.mouse.move(x + 6, y + 6 + down, { steps: 2 })
        await page.mouse.up()
      },
      shaped({ rect: [0, 0.75, 1, 1] }),
    )
    await check(
      () => page.getByRole('slider', { name: 'Left edge' }).press('ArrowRight'),
      shaped({ rect: [0.0625, 0.75, 1, 1] }),
    )
    await check(() => app.select('Collision', 'Slope of any heights'), shaped({ floor: [0.25, 0.75] }))
    await app.type('Left height', 12)
    await app.type('Right height', 2)
    expect(compileCollision(await canvas.saved(), start.bounds)).toEqual(shaped({ floor: [0.75, 0.125] }))
    await app.press('Mod+T')
  })

  await test.step('in the export and in the overlay', async () => {
    await app.press('Shift+C')
    await app.press('S')
    await canvas.drag([[3, 0]])
    await check(() => app.select('Collision', 'Blocked'), { collision: ['...#..', '......', 'AA....'] })
    const colorsAt = async (row: number) =>
      (await canvas.picture({ x: 52, y: row * 16 + 4, width: 8, height: 8 }, 'guides')).data.some(Boolean)
    await expect.poll(() => colorsAt(0)).toBe(true)
    await check(
      () =>
        canvas.drag([
          [3, 0],
          [3, 2],
        ]),
      { collision: ['......', '......', 'AA.#..'] },
    )
    await canvas.drag([[5, 1]])
    await expect.poll(() => Promise.all([0, 2].map(colorsAt))).toEqual([false, true])
  })
})
