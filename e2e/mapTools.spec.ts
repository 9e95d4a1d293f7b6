import { flipCell, rotateCell, tileKey } from '#shared/map/cell'
import { cellAt } from '#shared/map/cellGrid'
import { EMPTY_GRID } from '#shared/map/chunks'
import { createGroupLayer, createObjectLayer } from '#shared/map/create'
import type { GameMap, TerrainSet } from '#shared/map/model'
import { drawn, png } from '#testing/images'
import { groundOf, lettersOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { expect, test } from './app'
import { readJson, writeFile } from './art'
import { colorOf, flatRock, MapCanvas } from './mapCanvas'

const START = ['abcd....', 'efgh....', '........', '........']

/** The gesture leaves these rows, and one undo takes all of it back. */
async function expectStep(canvas: MapCanvas, rows: string[], start = START) {
  expect(lettersOf(await canvas.saved())).toEqual(rows)
  await canvas.app.press('Mod+Z')
  expect(lettersOf(await canvas.saved())).toEqual(start)
}

test('brush, eraser, line, rectangle and fill each preview, paint and undo', async ({ launch, folder }) => {
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, mapOf(START, {}, flatRock(folder)))
  const { app } = canvas

  await test.step('the first tile is in hand, shows before the click, and follows a fast hand', async () => {
    await canvas.hover(5, 2)
    await canvas.expectTile(5, 2, 'a')
    await expect(app.button('Undo')).toBeDisabled()
    await canvas.drag([
      [0, 3],
      [7, 3],
      [7, 0],
    ])
    await expectStep(canvas, ['abcd...a', 'efgh...a', '.......a', 'aaaaaaaa'])
  })

  await test.step('Escape cancels a stroke', async () => {
    await canvas.hover(0, 2)
    await app.page.mouse.down()
    await canvas.hover(6, 2)
    await canvas.expectTile(3, 2, 'a')
    await app.press('Escape')
    await app.page.mouse.up()
    expect(lettersOf(await canvas.saved())).toEqual(START)
  })

  await test.step('a picked stamp goes down whole, along a line, and as a pattern', async () => {
    await canvas.pick([2, 0], [3, 1])
    await canvas.drag([[6, 3]])
    await expectStep(canvas, ['abcd....', 'efgh....', '.....cd.', '.....gh.'])
    await app.press('L')
    await canvas.drag(
      [
        [1, 3],
        [4, 0],
        [5, 2],
      ],
      { holding: ['Shift'] },
    )
    await expectStep(canvas, ['abcd....', 'efgh....', 'cdcdcd..', 'ghghgh..'])
    await app.press('P')
    await canvas.drag([
      [7, 3],
      [0, 0],
      [5, 1],
    ])
    await expectStep(canvas, ['abcd....', 'efgh.cdc', '.....ghg', '.....cdc'])
    await app.press('F')
    await canvas.hover(6, 0)
    await canvas.expectTile(1, 3, 'h')
    await canvas.drag([[6, 0]])
    await expectStep(canvas, ['abcdcdcd', 'efghghgh', 'cdcdcdcd', 'ghghghgh'])
  })

  await test.step('X, Y and Z turn the stamp', async () => {
    await app.press('B')
    await canvas.pick([0, 0], [1, 0])
    for (const key of ['X', 'Z', 'Y']) await app.press(key)
    await canvas.drag([[6, 2]])
    const { cells } = groundOf(await canvas.saved())
    const turned = (letter: string) => flipCell(rotateCell(flipCell(tile(letter), 'x')), 'y')
    expect([cellAt(cells, 6, 1), cellAt(cells, 6, 2)]).toEqual([turned('a'), turned('b')])
    await app.press('Mod+Z')
  })

  await test.step('random tiles come from the stamp, as previewed', async () => {
    await canvas.pick([0, 0], [2, 0])
    for (const key of ['Shift+D', 'F']) await app.press(key)
    await canvas.hover(6, 0)
    await expect.poll(async () => (await canvas.colorAt(8, 56))[1]).toBe(colorOf('a')[1])
    const previewed = await Promise.all([0, 1, 2, 3, 4, 5, 6, 7].map((column) => canvas.colorAt(column * 16 + 8, 56)))
    await canvas.drag([[6, 0]])
    const rows = lettersOf(await canvas.saved())
    expect(rows[3].split('').map(colorOf)).toEqual(previewed)
    expect(new Set(rows[2] + rows[3])).toEqual(new Set('abc'))
    expect(rows[2]).not.toBe(rows[3])
    await expectStep(canvas, rows)
  })

  await test.step('picking nothing takes up the eraser, which clears a rectangle with Shift', async () => {
    await canvas.pick([7, 3])
    await expect(app.button('Eraser')).toHaveAttribute('aria-pressed', 'true')
    await canvas.drag([
      [0, 0],
      [2, 0],
    ])
    await expectStep(canvas, ['...d....', ...START.slice(1)])
    await canvas.drag(
      [
        [1, 0],
        [2, 1],
      ],
      { holding: ['Shift'] },
    )
    await expectStep(canvas, ['a..d....', 'e..h....', ...START.slice(2)])
  })
})

test('a selection moves, turns, confines painting, and goes through the clipboard', async ({ launch, folder }) => {
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, mapOf(START, {}, flatRock(folder)))
  const { app } = canvas
  const selectCorner = async () => {
    for (const key of ['Escape', 'R']) await app.press(key)
    await canvas.drag([
      [0, 0],
      [1, 1],
    ])
  }

  await selectCorner()
  await canvas.drag([
    [0, 0],
    [2, 0],
    [5, 2],
  ])
  await expectStep(canvas, ['..cd....', '..gh....', '.....ab.', '.....ef.'])
  // The marquee came back with the cells.
  await app.press('Delete')
  await expectStep(canvas, ['..cd....', '..gh....', '........', '........'])

  await selectCorner()
  await canvas.drag(
    [
      [0, 0],
      [0, 2],
    ],
    { holding: ['ControlOrMeta'] },
  )
  await expectStep(canvas, ['abcd....', 'efgh....', 'ab......', 'ef......'])

  await selectCorner()
  await app.press('Mod+D')
  await expectStep(canvas, ['abab....', 'efef....', '........', '........'])

  await selectCorner()
  for (let step = 0; step < 4; step++) await app.press('ArrowRight')
  await expectStep(canvas, ['..cdab..', '..ghef..', '........', '........'])

  await selectCorner()
  await app.press('Z')
  expect(cellAt(groundOf(await canvas.saved()).cells, 1, 0)).toBe(rotateCell(tile('a')))
  await expectStep(canvas, ['??cd....', '??gh....', '........', '........'])

  await app.press('B')
  await canvas.drag([
    [0, 1],
    [7, 1],
  ])
  await expect(app.page.getByRole('note')).toContainText('inside the selection')
  await expectStep(canvas, ['abcd....', 'aagh....', '........', '........'])

  for (const key of ['Mod+A', 'Delete']) await app.press(key)
  await expectStep(canvas, Array(4).fill('........'))

  await selectCorner()
  await app.press('Mod+X')
  await expectStep(canvas, ['..cd....', '..gh....', '........', '........'])
  await app.press('Mod+V')
  await canvas.drag([[7, 1]])
  await expectStep(canvas, ['abcd..ab', 'efgh..ef', '........', '........'])

  const other = await canvas.alsoOpen(`${folder}/bare.map.json`, mapOf(['...', '...'], { tilesets: [] }))
  await expect(app.page.getByRole('note')).toHaveText('Add a tileset to paint with.')
  await app.press('Mod+V')
  await other.drag([[2, 1]])
  await other.expectTile(1, 0, 'a')
  expect(lettersOf(await other.saved())).toEqual(['.ab', '.ef'])
})

test('painted collision overrules the tiles, and the overlay shows what is exported', async ({ launch, folder }) => {
  const start = ['aab.....', '........', '........', '........']
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, mapOf(start, {}, flatRock(folder)))
  const { app } = canvas
  for (const key of ['Mod+G', 'C', 'P']) await app.press(key)
  await canvas.drag([
    [0, 2],
    [7, 3],
  ])
  for (const key of ['2', 'L']) await app.press(key)
  await canvas.drag([
    [4, 0],
    [7, 0],
  ])
  await app.press('B')
  await app.page.getByRole('radio', { name: 'Empty' }).click()
  await canvas.drag([[1, 0]])
  await app.press('E')
  await canvas.drag([
    [0, 0],
    [0, 2],
  ])
  await app.export(`${folder}/out`)
  expect(readJson(`${folder}/out/cave.json`).collision).toEqual(['#.-.----', '........', '.#######', '########'])
  expect(lettersOf(await canvas.saved())).toEqual(start)
  // Remembering the target was an edit too.
  await app.press('Mod+Z')

  // Without its colours, so that only a pattern can tell two cells apart.
  const patternAt = async ([column, row]: number[]) => {
    const { data } = await canvas.picture({ x: column * 16, y: row * 16, width: 16, height: 16 }, 'guides')
    return data
      .filter((_, at) => at % 4 === 3)
      .map((alpha) => Number(alpha > 200))
      .join('')
  }
  await app.button('Eraser').hover()
  await expect.poll(() => patternAt([0, 2])).not.toContain('1')
  const kinds = await Promise.all(
    [
      [0, 0],
      [1, 0],
      [2, 0],
      [3, 0],
      [4, 0],
      [1, 2],
    ].map(patternAt),
  )
  expect(new Set(kinds).size).toBe(6)

  for (let step = 0; step < 4; step++) await app.press('Mod+Z')
  expect((await canvas.saved()).collision).toEqual(EMPTY_GRID)
  await expect.poll(() => patternAt([1, 0])).toBe(kinds[0])
})

test('the terrain brush chooses corner tiles and lays roads, as the line does, and the eraser mends their ends', async ({
  launch,
  folder,
}) => {
  const terrainMap = (kind: TerrainSet['kind'], marks: string[]) => {
    const tiles = new Map(marks.map((each, id) => [tileKey(id % 4, id >> 2), each.split('').map(Number)]))
    const terrains = [{ id: 'grass', name: 'grass', color: '#00ff00', probability: 1 }]
    return mapOf(
      Array(3).fill('.....'),
      {},
      flatRock(folder, { terrainSets: [{ id: 'set', name: 'set', kind, terrains, tiles }] }),
    )
  }
  const corners = terrainMap('corner', [
    '00010000',
    '00000100',
    '01000000',
    '00000001',
    '00010100',
    '01000001',
    '01010101',
  ])
  const canvas = await MapCanvas.open(launch, `${folder}/corners.map.json`, corners)
  await canvas.app.press('T')
  await canvas.hover(0.4, 0.4)
  await canvas.expectTile(1, 1, 'd')
  await canvas.drag([
    [0.4, 0.4],
    [3.4, 0.4],
  ])
  await expectStep(canvas, ['aeeeb', 'cfffd', '.....'], lettersOf(corners))
  // The rectangle keeps the terrain in hand.
  await canvas.app.press('P')
  await canvas.drag([
    [0, 0],
    [4, 2],
  ])
  await expectStep(canvas, Array(3).fill('ggggg'), lettersOf(corners))

  const roads = terrainMap('edge', ['00100000', '00000010', '00100010', '00001010', '10000000', '00001000'])
  const other = await canvas.alsoOpen(`${folder}/roads.map.json`, roads)
  await canvas.app.press('T')
  await other.drag([
    [0.3, 1],
    [3, 1],
    [3, 2],
  ])
  await expectStep(other, ['.....', 'accd.', '...e.'], lettersOf(roads))
  await other.drag([[0.4, 1]])
  await expectStep(other, ['.....', 'ab...', '.....'], lettersOf(roads))

  await canvas.app.press('L')
  await other.drag([
    [0, 1],
    [4, 1],
  ])
  await canvas.app.press('E')
  await other.drag([[2, 1]])
  await expectStep(other, ['.....', 'ab.ab', '.....'], ['.....', 'acccb', '.....'])
})

test('the tile in hand at first is not a blank one', async ({ launch, folder }) => {
  const image = { file: writeFile(`${folder}/dots.png`, png(drawn('..r.', '....'))), width: 4, height: 2 }
  const map = mapOf(
    ['..'],
    { tileWidth: 16, tileHeight: 16 },
    rock({ image, tileWidth: 1, tileHeight: 1, fitToGrid: true }),
  )
  const canvas = await MapCanvas.open(launch, `${folder}/cave.map.json`, map)
  await canvas.hover(1, 0)
  await expect.poll(() => canvas.colorAt(24, 8)).toEqual([255, 0, 0])
  await canvas.drag([[1, 0]])
  expect(lettersOf(await canvas.saved())).toEqual(['.c'])
})

test('a layer that cannot be painted says why', async ({ launch, folder }) => {
  const map = mapOf(START, {}, flatRock(folder))
  const ground = groundOf(map)
  const cases: [string, GameMap['layers']][] = [
    ['“ground” is locked.', [{ ...ground, locked: true }]],
    ['“ground” is hidden.', [{ ...ground, visible: false }]],
    ['is in a locked group.', [createGroupLayer({ name: 'all', locked: true, layers: [ground] })]],
    ['“things” is not a tile layer.', [createObjectLayer({ name: 'things' })]],
  ]
  const first = await MapCanvas.open(launch, `${folder}/cave.map.json`, map)
  for (const [index, [reason, layers]] of cases.entries()) {
    const canvas = await first.alsoOpen(`${folder}/${index}.map.json`, { ...map, layers })
    await canvas.app.press('B')
    await canvas.drag([
      [0, 3],
      [4, 3],
    ])
    await expect(canvas.app.page.getByRole('note')).toContainText(reason)
    await expect(canvas.app.button('Undo')).toBeDisabled()
  }
})
