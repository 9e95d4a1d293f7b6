import { GRIDS } from '#shared/map/layouts/orders'
import { TileMap } from '#shared/runtime/index'
import { png } from '#testing/images'
import { sheetOf } from '#testing/maps/paintedLayouts'
import { expect, test } from '../app'
import { readJson, writeFile } from '../art'
import { framefall } from '../cli'
import { CANVAS, MapCanvas } from '../mapCanvas'

/** A new map's size, in cells. */
const [WIDTH, HEIGHT] = [40, 24]
const FLOOR = HEIGHT - 3

test('a bare sheet becomes three rooms whose floor runs through them without a seam', async ({ launch, folder }) => {
  const { rows } = GRIDS.find(({ kind, order }) => kind === 'blob' && order === 'godot')!
  const app = await launch()
  const canvas = new MapCanvas(app, `${folder}/hall.map.json`)
  const rooms = app.page.getByRole('navigation', { name: 'The world’s rooms' })

  async function paintFloor(left: number, right: number) {
    await app.button('Rectangle fill').click()
    await canvas.drag([
      [left, FLOOR],
      [right, HEIGHT - 1],
    ])
  }

  await test.step('set the rules up with one drag, and block out the first room', async () => {
    await app.button('New map…').click()
    await expect(app.page.getByRole('dialog')).toBeVisible()
    await app.drop(writeFile(`${folder}/earth.png`, png(sheetOf(rows))))
    await expect(app.page.getByRole('dialog')).toContainText('48 tiles')
    await app.button('Create map').click()
    await app.button('Rules from a tile layout…').click()
    await app.stroke('Tileset to drag over', [
      [8, 8],
      [11 * 16 + 8, 3 * 16 + 8],
    ])
    await app.button('Make the rules').click()
    await paintFloor(5, WIDTH - 1)
    await app.save(canvas.file)
  })

  await test.step('add two rooms to its right, and carry the floor on', async () => {
    await app.menu('Map', 'New world from this map')
    for (const [name, right] of [
      ['bridge', WIDTH - 1],
      ['vault', 30],
    ] as const) {
      await app.press('Alt+ArrowRight')
      await app.press('F2')
      await app.type('Room name', name, rooms)
      await expect(app.button(name, rooms)).toBeVisible()
      await app.menu('World', 'Enter room')
      await expect(app.viewport(CANVAS)).toHaveAttribute('data-camera')
      await paintFloor(0, right)
      await app.press('Shift+M')
    }
    await expect(rooms.getByRole('button')).toHaveText(['bridge', 'hall', 'vault'])
    await app.save()
    await app.export(`${folder}/out`)
    await expect(app.problems).toHaveCount(0)
  })

  const world = readJson(`${folder}/out/world.json`)
  expect(world).toMatchObject({
    format: 'framefall.rooms',
    start: 'hall',
    rooms: ['hall', 'bridge', 'vault'].map((name, index) => ({ name, x: index * WIDTH * 16, y: 0 })),
  })
  const maps = world.rooms.map(({ file }) => readJson(`${folder}/out/${file}`))
  const floor = maps
    .flatMap(({ layers }) => layers.at(-1).data.slice(FLOOR * WIDTH, (FLOOR + 1) * WIDTH))
    .slice(5, 2 * WIDTH + 31)
  // A corner at each end of the whole floor, and one tile all the way between.
  expect([new Set(floor).size, new Set(floor.slice(1, -1)).size, floor.includes(0)]).toEqual([3, 1, false])
  expect(maps.map((map) => new TileMap(map).cellAt(20, FLOOR))).toEqual(['blocked', 'blocked', 'blocked'])
  expect(framefall('check', folder).status).toBe(0)
})
