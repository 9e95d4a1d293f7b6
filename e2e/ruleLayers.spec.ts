import { tileKey } from '#shared/map/cell'
import { readCells } from '#shared/map/cellGrid'
import { valuesOf } from '#shared/map/edits/ruleLayers'
import { boundsOfLayer, ruleLayersOf } from '#shared/map/ruleLayers'
import { mapOf, tile } from '#testing/maps/lettered'
import { expect, test } from './app'
import { flatRock, MapCanvas } from './mapCanvas'

async function savedValues(canvas: MapCanvas) {
  const map = await canvas.saved()
  const [layer] = ruleLayersOf(map)
  const bounds = boundsOfLayer(map, layer)
  const numbers = [0, ...valuesOf(map, layer.id).map(({ number }) => number)]
  const digits = Array.from(readCells(layer.values, bounds), (number) => numbers.indexOf(number) || '.').join('')
  return digits.match(new RegExp(`.{${bounds.width}}`, 'g'))
}

test('a level is blocked out with every tool, on a grid of its own, and played', async ({ launch, folder }) => {
  const empty = mapOf(Array(6).fill('........'), { spawn: { x: 24, y: 64 } }, flatRock(folder))
  const canvas = await MapCanvas.open(launch, `${folder}/room.map.json`, empty)
  const { app } = canvas
  const drag = async (key: string, ...cells: number[]) => {
    await app.press(key)
    await canvas.drag([cells.slice(0, 2), cells.slice(-2)])
  }
  await app.menu('Layer', 'New rule layer')
  await drag('P', 0, 4, 7, 5)
  await drag('E', 4, 4, 5, 4)
  await app.button('New value').click()
  await app.type('Value name', 'water')
  await app.type('Value colour', '#0000ff')
  await drag('L', 6, 0, 7, 1)
  await expect.poll(() => canvas.colorAt(6 * 16 + 8, 8)).toEqual([0, 0, 255])
  await drag('R', 6, 0, 7, 1)
  await app.press('X')
  await drag('R', 7, 0, 5, 0)
  await app.press('Escape')
  await canvas.pick([0, 5])
  await drag('B', 0, 0)
  expect(await savedValues(canvas)).toEqual(['1....2..', '....2...', '........', '........', '1111..11', '11111111'])

  await test.step('the ground goes from under the player', async () => {
    await app.press('E')
    await app.press('Enter')
    await expect(app.page.getByLabel('Player position')).toHaveText('24, 64')
    await app.stroke('Map canvas', [[24, 72]])
    await expect(app.page.getByLabel('Player position')).toHaveText('24, 80')
    await app.press('Escape')
  })

  await app.press('Shift+R')
  await expect(app.page.getByText(/[1-9]\d* of \d+ surfaces reachable/)).toBeVisible()
  await app.press('Shift+R')

  await app.type('Cell size', 32)
  await app.button('water').click()
  await drag('F', 0, 0)
  expect(await savedValues(canvas)).toEqual(['2222', '2222', '1111'])
  await app.button('Delete value').click()
  expect(await savedValues(canvas)).toEqual(['....', '....', '1111'])
})

test('rules draw under the pointer, and a cell is pinned and given back', async ({ launch, folder }) => {
  const values = [{ id: 'rock', number: 1, name: 'rock', color: '#808080' }]
  const rock = { x: 0, y: 0, value: 1 }
  const rules = [
    { id: 'top', seed: 0, pattern: [rock, { x: 0, y: -1, not: true }], choices: [[tileKey(1, 0)]] },
    { id: 'inside', seed: 0, pattern: [rock], choices: [[tileKey(2, 0)]] },
  ]
  const ruleSets = [{ id: 'set', name: 'set', values, groups: [{ id: 'group', name: 'group', rules }] }]
  const canvas = await MapCanvas.open(
    launch,
    `${folder}/room.map.json`,
    mapOf(Array(4).fill('....'), {}, flatRock(folder, { ruleSets })),
  )
  const { app } = canvas
  const pins = async () => ruleLayersOf(await canvas.saved())[0].pins
  await app.menu('Layer', 'New rule layer')
  await canvas.drag([
    [0, 3],
    [3, 3],
  ])
  await canvas.expectTile(1, 3, 'b')
  await canvas.hover(1, 2)
  await canvas.expectTile(1, 3, 'c')

  // The rules give way to the palette.
  await app.press('U')
  await app.press('Shift+P')
  await canvas.drag([[0, 3]])
  await app.button('Pin cells bare').click()
  await canvas.drag([[2, 3]])
  await canvas.expectTile(0, 3, 'a')
  expect(await pins()).toEqual([
    { x: 0, y: 3, tiles: [{ cell: tile('a') }] },
    { x: 2, y: 3, tiles: [] },
  ])
  await app.button('Give cells back to the rules').click()
  await canvas.drag([
    [0, 3],
    [3, 3],
  ])
  await canvas.expectTile(0, 3, 'b')
  expect(await pins()).toBeUndefined()
})
