import { chunk, range, sumBy } from 'es-toolkit'
import { resolve } from 'pathe'
import { describe, expect, test } from 'vitest'
import { ImageLoader } from '#shared/codecs/imageLoader'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { Dice } from '#testing/edits/dice'
import { host } from '#testing/host'
import { sheetOf, SIDE } from '#testing/maps/paintedLayouts'
import { ruledMap } from '#testing/maps/ruled'
import { keyOf, tileKey } from '../cell'
import { createTileset } from '../create'
import { RuleTiles } from '../rules/RuleTiles'
import { assign } from './assign'
import { MASKS, SIDES, withCorners } from './layout'
import { layoutRules } from './layoutRules'
import { blockLayout, GRIDS, SEQUENCES } from './orders'
import { readLayouts } from './readLayouts'

const keysIn = (width, height, top = 0) => range(height).map((y) => range(width).map((x) => tileKey(x, top + y)))

function read(image, side, keys = keysIn(image.width / side, image.height / side)) {
  return readLayouts(createTileset({ file: '/a.png', ...image }, { tileWidth: side, tileHeight: side }), image, keys)
}

function shuffled(items, seed) {
  const dice = new Dice(seed)
  return items
    .map((item) => [dice.int(0, 1e9), item])
    .sort((a, b) => a[0] - b[0])
    .map(([, item]) => item)
}

const tilesOf = (rows, isDual) =>
  rows.flatMap((row, y) =>
    row.flatMap((mask, x) => (mask < 0 || (isDual && mask === 0) ? [] : { key: tileKey(x, y), mask })),
  )

/** The key of the tile in each cell. */
function drawn(rows, layout) {
  const map = ruledMap(rows, layoutRules(layout, 1), { ruleSet: { dualGrid: layout.kind === 'dual' } })
  const tiles = new RuleTiles(map, map.layers[0])
  const placed = tiles.within(tiles.area)
  return (x, y) => placed.flatMap(({ column, row, cell }) => (column === x && row === y ? keyOf(cell) : []))
}

test('an assignment is the cheapest there is', () => {
  const dice = new Dice(3)
  const cheapest = ([row, ...rest], taken = []) =>
    row
      ? Math.min(...row.map((cost, at) => (taken.includes(at) ? Infinity : cost + cheapest(rest, [...taken, at]))))
      : 0
  for (let run = 0; run < 50; run++) {
    const costs = range(5).map(() => range(6).map(() => dice.int(-9, 9)))
    const columns = assign(costs)
    expect(new Set(columns).size).toBe(5)
    expect(sumBy(range(5), (row) => costs[row][columns[row]])).toBe(cheapest(costs))
  }
})

const ORDERS = [
  ...GRIDS,
  ...SEQUENCES.map((each) => ({
    ...each,
    rows: chunk([...each.masks, -1].slice(0, each.kind === 'blob' ? 48 : 16), each.kind === 'blob' ? 8 : 4),
  })),
]

test.each(ORDERS)('$kind in the order $order is whole, and is recognised', ({ kind, order, rows }) => {
  expect(rows.flat()).toEqual(expect.arrayContaining(kind !== 'block' && order ? MASKS[kind] : []))
  const [best] = read(sheetOf(rows, kind === 'dual'), SIDE)
  expect([best.kind, best.order, best.tiles]).toEqual([kind, order, tilesOf(rows, kind === 'dual')])
})

test.each(['sides', 'dual', 'blob'])('%s in an order that nobody uses is read from its pixels', (kind) => {
  for (const seed of [1, 2]) {
    const rows = chunk(shuffled(kind === 'blob' ? [...MASKS.blob, -1] : MASKS[kind], seed), kind === 'blob' ? 12 : 4)
    const [best] = read(sheetOf(rows, kind === 'dual'), SIDE)
    expect([best.kind, best.order, best.tiles]).toEqual([kind, 'pixels', tilesOf(rows, kind === 'dual')])
  }
})

test('16 tiles that are drawn as paths are read too, in a known order or not', () => {
  const { rows: known } = GRIDS.find(({ kind }) => kind === 'sides')
  for (const rows of [known, chunk(shuffled(MASKS.sides, 1), 4)]) {
    const [best] = read(sheetOf(rows.map((row) => row.map((mask) => mask & SIDES))), SIDE)
    expect([best.order, best.tiles]).toEqual([rows === known ? 'godot' : 'pixels', tilesOf(rows, false)])
  }
})

test('blank rows and columns are passed over, and a blank or huge rectangle is nothing', () => {
  const gap = [-1, -1, -1, -1, -1, -1]
  const rows = [[28, -1, 124, -1, 112, -1], gap, [31, -1, 255, -1, 241, -1], gap, [7, -1, 199, -1, 193, -1]]
  expect(read(sheetOf(rows), SIDE)[0].tiles).toEqual(tilesOf(rows, false))
  expect(read(sheetOf([gap]), SIDE)).toEqual([])
  expect(read(sheetOf(range(13).map(() => Array(13).fill(255))), SIDE)).toEqual([])
})

test('a block and a ring beside it draw a cave, inner corners and all', () => {
  const cave = ['1111111', '1111111', '11...11', '11...11', '11...11', '1111111', '1111111']
  const rows = [
    [28, 124, 112, 247, 199, 223],
    [31, 255, 241, 241, -1, 31],
    [7, 199, 193, 253, 124, 127],
  ]
  const at = drawn(cave, read(sheetOf(rows), SIDE)[0])
  const corners = [at(1, 1), at(5, 1), at(1, 5), at(5, 5)]
  expect(corners).toEqual([[tileKey(3, 0)], [tileKey(5, 0)], [tileKey(3, 2)], [tileKey(5, 2)]])
  expect(at(3, 3)).toEqual([])
})

const AROUND = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
]

test.each(['sides', 'blob', 'dual'])('the rules of %s give every neighbourhood its own tile', (kind) => {
  const layout = { kind, tiles: MASKS[kind].map((mask) => ({ key: mask, mask })) }
  const cells = range(3).map(() => Array(3 * 256).fill('.'))
  for (const around of range(256)) {
    cells[1][3 * around + 1] = '1'
    AROUND.forEach(([x, y], part) => around & (1 << part) && (cells[1 + y][3 * around + 1 + x] = '1'))
  }
  const at = drawn(
    cells.map((row) => row.join('')),
    layout,
  )
  for (const around of range(256)) {
    const corners = 8 | (around & 128) | (around & 1 ? 2 : 0) | (around & 64 ? 32 : 0)
    const expected = { sides: withCorners(around), blob: withCorners(around) & around, dual: corners }
    expect(at(3 * around + 1, 1)).toEqual([expected[kind]])
  }
})

describe('a 3×3', () => {
  const layout = blockLayout([
    [7, 8, 9],
    [4, 5, 6],
    [1, 2, 3],
  ])
  const picture = (rows, of = layout) => {
    const at = drawn(rows, of)
    return rows.map((row, y) => Array.from(row, (_, x) => at(x, y)[0] ?? '.').join(''))
  }

  test('draws a ledge with its top row, a pillar with its middle column, and a single cell with its top', () => {
    const rows = ['...........', '.111.1.111.', '.111.1.....', '.111.1..1..', '...........']
    expect(picture(rows)).toEqual(['...........', '.789.8.789.', '.456.5.....', '.123.2..8..', '...........'])
  })

  test('with thick sides draws a pillar with those', () => {
    expect(picture(['...', '.1.', '.1.', '.1.', '...'], { ...layout, hasThickSides: true })[2]).toMatch(/\.[46]\./)
  })

  test('cut down to a row is a ledge, and to two rows a surface', () => {
    expect(picture(['.111.1.', '.111...'], blockLayout([[1, 2, 3]]))).toEqual(['.123.2.', '.123...'])
    expect(picture(['...', '.1.', '.1.', '...'], blockLayout([[1], [2]]))).toEqual(['...', '.1.', '.2.', '...'])
  })
})

// Model-labelled. The artist's order is none of the known ones.
const PIRATE_START = [
  [28, 124, 112, 16],
  [31, 255, 241, 17],
  [7, 199, 193, 1],
  [4, 68, 64, 0],
]

test.skipIf(!hasCorpus).each([
  ['outside', 0],
  ['inside', 0],
  ['inside', 4],
])('a real sheet is read: %s, from row %i', async (name, top) => {
  const file = corpusPath('more-sheets', `pirate-tilesets-${name}.png`)
  const image = await new ImageLoader(host).image({ file })
  const [{ kind, tiles }] = read(image, 64, keysIn(12, 4, top))
  expect([kind, tiles.length]).toEqual(['blob', 47])
  expect(keysIn(4, 4, top).map((row) => row.map((key) => tiles.find((tile) => tile.key === key)?.mask))).toEqual(
    PIRATE_START,
  )
})

test('the sample’s rock is read in the order that it was drawn in', async () => {
  const image = await new ImageLoader(host).image({ file: resolve('resources/sample/art/cave-tiles.png') })
  const [best] = read(image, 16, keysIn(4, 4))
  expect([best.kind, best.order]).toEqual(['sides', 'clockwise'])
})
