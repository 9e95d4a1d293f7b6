import { collisionCode } from '#shared/map/cell'
import { gridFromCells, readCells } from '#shared/map/cellGrid'
import { createObjectLayer } from '#shared/map/create'
import { allObjects } from '#shared/map/layers'
import { serializeDocument } from '#shared/project/documents'
import { objectLink } from '#shared/types/links'
import { entity, ENTITY_TYPES, valuesOf } from '#testing/maps/entities'
import { mapOf, tile } from '#testing/maps/lettered'
import { expect, test } from './app'
import { writeFile } from './art'
import { CANVAS, colorOf, flatRock, MapCanvas } from './mapCanvas'

const at = (x, y) => ({ x, y })
const write = (file, content) => writeFile(file, serializeDocument(content, file))

test('types are placed from the palette, and their fields are drawn on the canvas', async ({ launch, folder }) => {
  write(`${folder}/project.types.json`, ENTITY_TYPES)
  const file = write(`${folder}/cave.map.json`, mapOf(Array(12).fill('.'.repeat(20)), {}, flatRock(folder)))
  const app = await launch(folder)
  const canvas = new MapCanvas(app, file)
  const drag = (...points) => app.stroke(CANVAS, points)
  const objects = async () => allObjects(await canvas.saved())
  await app.open('cave.map.json')

  await app.button('Place a type').click()
  const palette = app.page.getByRole('region', { name: 'Type palette' })
  await expect(palette.locator('[aria-current]')).toContainText(['coin', 'guard', 'Key'])
  await drag([40, 40])
  await drag([42, 42])
  await app.press('Shift+N')
  await app.field('Find a type').fill('gu')
  await app.press('Enter')
  await drag([100, 100])
  const [coin, ...others] = await objects()
  expect([coin, ...others]).toMatchObject([
    { type: 'coin', x: 32, y: 32, width: 16, height: 16 },
    { type: 'guard', x: 92, y: 80, width: 24, height: 32 },
  ])

  await app.button('Draw “patrol” on the map').click()
  for (const point of [
    [200, 96],
    [200, 160],
    [280, 160],
  ])
    await drag(point)
  await app.press('Enter')
  await app.button('Pick “keeps” on the map').click()
  await drag([40, 40])
  await app.button('Place “post” on the map').click()
  await drag([24, 168])
  // A point is added halfway along, the last is removed, and then the guard takes the path along.
  await drag([200, 128], [232, 128])
  await drag([280, 160])
  await app.press('Delete')
  await drag([104, 96], [104, 80])
  expect(valuesOf((await objects())[1])).toEqual({
    patrol: [at(200, 80), at(232, 112), at(200, 144)],
    keeps: objectLink(coin.id),
    post: at(24, 168),
  })

  await app.button('Edit the types').click()
  await app.button('Choose a tile…').click()
  await app.stroke('Tile palette', [[40, 8]])
  await app.button('Use this tile').click()
  await expect(app.field('Width')).toHaveValue('16')
  await app.type('Width', 32)
  await app.tab('cave (unsaved)').click()
  await expect.poll(() => canvas.colorAt(56, 40)).toEqual(colorOf('c'))
})

test('a ledge is moved, copied and pasted with its coins and its collision', async ({ launch, folder }) => {
  const blank = mapOf(Array(12).fill('.'.repeat(20)), {}, flatRock(folder))
  const things = createObjectLayer({ name: 'things', objects: [entity('coin', 'coin', at(32, 32))] })
  const ground = { ...blank.layers[0], cells: gridFromCells({ x: 2, y: 3, width: 2 }, [tile('c'), tile('d')]) }
  const collision = gridFromCells({ x: 2, y: 3, width: 1 }, [collisionCode('oneWay')])
  const level = { ...blank, collision, layers: [ground, things] }
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, level)
  const { app } = canvas
  /** The cells of each tile, painted collision and coin. */
  async function places(shown = canvas) {
    const map = await shown.saved()
    const cellsOf = (grid) =>
      Array.from(readCells(grid, map.bounds)).flatMap((cell, index) =>
        cell ? `${index % 20},${Math.floor(index / 20)}` : [],
      )
    return [
      cellsOf(map.layers[0].cells),
      cellsOf(map.collision),
      allObjects(map).map(({ x, y }) => `${x / 16},${y / 16}`),
    ].join(' ')
  }

  await app.press('A')
  await canvas.drag([
    [2, 2],
    [3, 3],
  ])
  await canvas.hover(2, 2)
  await app.page.mouse.down()
  await canvas.hover(7, 6)
  await canvas.expectTile(7, 7, 'c')
  await app.page.mouse.up()
  expect(await places()).toBe('7,7,8,7 7,7 7,6')
  await app.press('Mod+Z')
  for (const key of ['ArrowDown', 'X', 'Mod+D']) await app.press(key)
  expect(await places()).toBe('2,4,3,4,4,4,5,4 3,4,5,4 3,3,5,3')
  await app.press('Mod+X')
  expect(await places()).toBe('2,4,3,4 3,4 3,3')

  const other = await canvas.alsoOpen(`${folder}/hall.map.json`, blank)
  await other.hover(10, 6)
  await app.press('Mod+V')
  await app.press('ArrowLeft')
  expect(await places(other)).toBe('8,6,9,6 9,6 9,5')
})
