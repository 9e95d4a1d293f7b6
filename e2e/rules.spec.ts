import { readFileSync } from 'node:fs'
import { range } from 'es-toolkit'
import { keyOf, tileKey } from '#shared/map/cell'
import { GRIDS } from '#shared/map/layouts/orders'
import { RuleTiles } from '#shared/map/rules/RuleTiles'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { png } from '#testing/images'
import { sheetOf } from '#testing/maps/paintedLayouts'
import { ruledMap } from '#testing/maps/ruled'
import { expect, test, type Framefall } from './app'
import { writeFile } from './art'
import { flatRock, MapCanvas } from './mapCanvas'

const middleOf = ([column, row]: number[]): [number, number] => [column * 16 + 8, row * 16 + 8]
const listOf = (app: Framefall) => app.page.getByRole('region', { name: 'Rules', exact: true })

test('from a bare sheet to a drawn room takes seven gestures, and a second drag adds a ladder', async ({
  launch,
  folder,
}) => {
  const blob = GRIDS.find(({ kind, order }) => kind === 'blob' && order === 'godot')!.rows
  const rows = blob.map((row, y) => [...row, [16, 17, 1, -1][y]])
  const sheet = writeFile(`${folder}/earth.png`, png(sheetOf(rows)))
  const app = await launch()
  const canvas = new MapCanvas(app, `${folder}/cave.map.json`)
  const dialog = app.page.getByRole('dialog')
  const dragOver = (...corners: number[][]) => app.stroke('Tileset to drag over', corners.map(middleOf))
  await app.page.evaluate(() => {
    const count = () => (window.gestures = (window.gestures ?? 0) + 1)
    for (const type of ['pointerdown', 'keydown', 'drop']) window.addEventListener(type, count, { capture: true })
  })

  await app.button('New map…').click()
  await expect(dialog).toBeVisible()
  await app.drop(sheet)
  await expect(dialog).toContainText('52 tiles')
  await app.button('Create map').click()
  await app.button('Rules from a tile layout…').click()
  await dragOver([0, 0], [11, 3])
  await expect(dialog.getByRole('button', { pressed: true })).toContainText('Godot')
  await app.press('Enter')
  await canvas.drag([
    [2, 2],
    [8, 2],
    [8, 6],
    [2, 6],
    [2, 2],
  ])
  expect(await app.page.evaluate(() => window.gestures)).toBe(7)
  await expect.poll(() => canvas.colorAt(5 * 16 + 8, 6 * 16 + 1)).toEqual([0x58, 0xb0, 0x48])

  await app.button('Rules from a tile layout…').click()
  await dragOver([12, 0], [12, 2])
  await app.type('Value name', 'ladder', dialog)
  await app.select('Collision', 'Ladder', dialog)
  await app.button('Make the rules').click()
  await canvas.drag([
    [5, 3],
    [5, 5],
  ])

  await app.save(canvas.file)
  const map = await canvas.saved()
  expect(map.layers.map(({ kind }) => kind)).toEqual(['tiles', 'rules'])
  expect(map.tilesets[0].tileset.ruleSets).toMatchObject([
    { values: [{ collision: 'blocked' }, { name: 'ladder', collision: 'ladder' }] },
  ])
  const tiles = new RuleTiles(map, map.layers[1])
  const keyAt = (x, y) => keyOf(tiles.within({ x, y, width: 1, height: 1 })[0].cell)
  expect([keyAt(2, 2), keyAt(8, 6), keyAt(5, 3), keyAt(5, 4)]).toEqual([
    tileKey(1, 0),
    tileKey(3, 2),
    tileKey(12, 0),
    tileKey(12, 1),
  ])
})

/** Three rows of rock under the sky, in a map that shares its tileset. */
function sharedCave(folder: string, rules) {
  const ruled = ruledMap(['......', '.1111.', '.1111.', '......'], rules)
  const tileset = flatRock(folder, { ruleSets: ruled.tilesets[0].tileset.ruleSets })
  const file = `${folder}/rock.tileset.json`
  writeFile(file, serializeDocument(tileset, file))
  const map = {
    ...ruled,
    tileWidth: 16,
    tileHeight: 16,
    tilesets: [{ ...ruled.tilesets[0], tileset, shared: { file } }],
  }
  return { map, file, savedSet: () => parseDocument('tileset', readFileSync(file, 'utf8'), file).ruleSets[0] }
}

const ROCK = { pattern: [{ x: 0, y: 0, value: 1 }], choices: [[0]] }

test('a rule is made beside the map, which shows it at once, and is shared with the tileset’s own tab', async ({
  launch,
  folder,
}) => {
  const { map, file, savedSet } = sharedCave(folder, [ROCK])
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, map)
  const { app } = canvas
  const row = (name: string) => app.button(name, listOf(app))
  const isLit = async (column, line) =>
    (await canvas.colorsIn({ x: column * 16 + 6, y: line * 16 + 6, width: 2, height: 2 }, 'guides')).has(0) === false
  await app.press('U')
  await expect(listOf(app)).toContainText('Shared through rock.tileset.json')
  await expect(row('group #1')).toHaveAccessibleDescription('Fires in 8 cells.')

  await app.button('New rule').click()
  await app.button('0, -1: anything').click({ button: 'right' })
  await app.stroke('Tiles of the rule', [middleOf([2, 0])])
  await canvas.expectTile(2, 1, 'c')
  await canvas.expectTile(2, 2, 'a')
  await expect(row('group #1')).toHaveAccessibleDescription('Fires in 4 cells.')
  await expect.poll(async () => [await isLit(2, 1), await isLit(2, 2)]).toEqual([true, false])

  await canvas.hover(2, 2)
  await expect(app.page.getByRole('note')).toContainText('Drawn by group #2')
  await canvas.drag([[2, 2]])
  await expect(row('group #2')).toHaveAttribute('aria-current', 'true')
  await row('group #2').dragTo(row('group #1'))
  await canvas.expectTile(2, 1, 'a')
  await app.press('Alt+ArrowDown')
  await canvas.expectTile(2, 1, 'c')
  await app.button('Turn group #1 off').click()
  await canvas.expectTile(2, 1, 'a')
  await app.press('Mod+Z')

  await row('group #1').click()
  await app.select('Pattern size', '9×9')
  await app.select('Paint the pattern with', 'any of “solid”')
  await app.button('0, 0: rock').focus()
  for (const key of ['ArrowDown', 'Enter']) await app.press(key)
  await app.page.getByRole('radio', { name: 'A stamp' }).click()
  await app.stroke(
    'Tiles of the rule',
    [
      [0, 1],
      [1, 1],
    ].map(middleOf),
    { holding: ['Shift'] },
  )
  await app.button('Also mirrored left to right').click()
  await app.type('Chance', 40)
  await app.select('Later rules', 'Draw under it')
  await app.button('More settings').click()
  await app.select('Off the map', 'empty')
  for (const [name, value] of [
    ['Every X', 2],
    ['Offset Y', -3],
    ['Jitter from X', 2],
    ['Pivot Y', 1],
    ['Opacity', 50],
  ])
    await app.type(name, value)
  await app.select('Stagger', 'Every other row')
  await app.page.getByRole('switch', { name: 'Noise' }).click()
  await app.type('Patch size', 10)
  await row('group').click()
  await app.type('Biomes', 'cave, snow')
  await app.save()
  expect(savedSet().groups[0].biomes).toEqual(['cave', 'snow'])
  expect(savedSet().groups[0].rules[0]).toMatchObject({
    pattern: [
      { x: 0, y: -1, value: 1, not: true },
      { x: 0, y: 0, value: 1 },
      { x: 0, y: 1, group: 'solid' },
    ],
    choices: [[2], [tileKey(0, 1), tileKey(1, 1)]],
    flipX: true,
    chance: 0.4,
    goesOn: true,
    outside: 0,
    modulo: { x: 2, y: 1 },
    stagger: 'rows',
    opacity: 0.5,
    offset: { x: 0, y: -3 },
    jitter: { min: { x: 2, y: 0 }, max: { x: 2, y: 0 } },
    pivot: { x: 0, y: 1 },
    noise: { scale: 0.1 },
  })

  await app.drop(file)
  await app.stroke('Tileset canvas', [middleOf([2, 0])])
  await app.press('Shift+F12')
  await app.page.getByRole('button', { name: /group #1/ }).click()
  await expect(row('group #1')).toHaveAttribute('aria-current', 'true')
  await row('group #1').click()
  await app.press('Delete')
  await app.stroke('Tileset canvas', [middleOf([3, 1])])
  await app.save()
  expect(savedSet().groups[0].rules).toMatchObject([{ id: 'rule 0', choices: [[tileKey(3, 1)]] }])

  await app.page.getByRole('radio', { name: 'Tileset', exact: true }).click()
  await app.type('Tile size width', 32)
  await expect(app.page.getByText('1 rule draws a tile that this cut does not have.')).toBeVisible()
})

test('of 500 rules, only those in view have rows, and a click on the map finds the last', async ({
  launch,
  folder,
}) => {
  const unmatched = range(499).map(() => ({ ...ROCK, pattern: [{ x: 0, y: 0, value: 2 }] }))
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, sharedCave(folder, [...unmatched, ROCK]).map)
  await canvas.app.press('U')
  await expect(canvas.app.button('group #1', listOf(canvas.app))).toBeVisible()
  await canvas.drag([[2, 2]])
  await expect(canvas.app.button('group #500', listOf(canvas.app))).toBeInViewport()
  expect(await listOf(canvas.app).locator('[data-rule-row]').count()).toBeLessThan(40)
})
