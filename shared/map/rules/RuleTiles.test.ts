import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { ruledMap, rulesOf } from '#testing/maps/ruled'
import { conflictsOf } from '../../document/storedConflicts'
import { mergeBranches, parseDocument, serializeDocument, settleConflicts } from '../../project/documents'
import { columnOf, FLIP_X, keyOf, makeCell, tileKey } from '../cell'
import { cellAt, chunkKey } from '../cellGrid'
import { compileMap } from '../compile/compile'
import { paintRegion } from '../edits/paint'
import { regionOfRect } from '../edits/regions'
import { resizeMap } from '../edits/resize'
import { pinCells } from '../edits/values'
import { RuleTiles } from './RuleTiles'

const tilesOf = (map, before?) => new RuleTiles(map, map.layers[0], before)
const all = (tiles) => tiles.within(tiles.area)
const paint = (map, x, y, value) => paintRegion(map, 'ground', regionOfRect({ x, y, width: 1, height: 1 }), value)
const pin = (map, x, y, column) => pinCells(map, 'ground', [{ x, y }], () => [{ cell: makeCell(1, column) }])

/** The column of each cell's top tile, with a letter for one that is mirrored. */
function drawn(map) {
  const rows = Array.from({ length: map.bounds.height }, () => Array(map.bounds.width).fill('.'))
  for (const { column, row, cell } of all(tilesOf(map)))
    rows[row][column] = (cell & FLIP_X ? 'abcdefgh' : '01234567')[columnOf(keyOf(cell))]
  return rows.map((row) => row.join(''))
}

const own = { x: 0, y: 0 }
const LEFT_EDGE = { pattern: [own, { x: -1, y: 0, not: true }] }
const FILL = { pattern: [own] }

describe('a rule', () => {
  it.each([
    ['wins over later ones', [LEFT_EDGE, FILL], '.0111.01'],
    ['is mirrored', [{ ...LEFT_EDGE, flipX: true }, FILL], '.011a.01'],
    [
      'asks for a value, or a group',
      [{ pattern: [{ ...own, value: 2 }] }, { pattern: [{ ...own, group: 'solid' }] }],
      '.110..11',
    ],
    ['says what lies outside', [{ ...LEFT_EDGE, flipX: true, outside: 0 }, FILL], '.011a.0a'],
    ['fails outside', [{ pattern: [own, { x: 1, y: 0, value: 2, not: true }], outside: 'fails' }], '.0.00.0.'],
    ['has a modulo', [{ modulo: { x: 3, y: 1 }, phase: { x: 1, y: 0 } }], '.0..0..0'],
  ])('%s', (_, rules, expected) => {
    expect(drawn(ruledMap(['.1123.11'], rules))).toEqual([expected])
  })

  it('sees into a neighbour, and else the nearest cell', () => {
    const room = ruledMap(['11', '11'], [LEFT_EDGE, FILL])
    const neighbours = [{ map: ruledMap(['1.'], []), offset: { x: -16, y: 0 } }]
    expect([drawn(room), drawn({ ...room, neighbours })]).toEqual([
      ['11', '11'],
      ['01', '11'],
    ])
  })

  it('of an optional group or a biome applies where the layer asks for it', () => {
    const [snow, moss, plain] = rulesOf([FILL, FILL, FILL])
    const groups = [
      { id: 'snow', name: 'snow', biomes: ['cold', 'high'], allBiomes: true, rules: [snow] },
      { id: 'moss', name: 'moss', optional: true, rules: [moss] },
      { id: 'plain', name: 'plain', rules: [plain] },
    ]
    const layers = [{}, { optionalGroups: ['moss'] }, { biomes: ['cold'] }, { biomes: ['high', 'cold'] }]
    expect(layers.flatMap((layer) => drawn(ruledMap(['1'], [], { layer, ruleSet: { groups } })))).toEqual([
      '2',
      '1',
      '2',
      '0',
    ])
  })

  it.each([
    [{ chance: 0.3 }, 0.3],
    [{ noise: { seed: 5, scale: 0.2, octaves: 2 } }, 0.5],
  ])('with %j draws in about that share of the cells', (rule, share) => {
    expect(all(tilesOf(ruledMap(Array(100).fill('1'.repeat(100)), [rule]))).length / 100 ** 2).toBeCloseTo(share, 1)
  })
})

const place = fc.integer({ min: -4, max: 4 })
const anyRule = fc.record({
  pattern: fc.array(
    fc.record({ x: place, y: place, value: fc.option(fc.constantFrom(1, 2), { nil: undefined }), not: fc.boolean() }),
    { maxLength: 2 },
  ),
  flipX: fc.boolean(),
  goesOn: fc.boolean(),
  chance: fc.constantFrom(1, 0.5),
  choices: fc.constantFrom([[0], [1]], [[tileKey(0, 0), tileKey(1, 1)]]),
})

it('gives the same tiles after any strokes as it does afresh, and after the map has grown', () => {
  const stroke = fc.tuple(fc.integer({ min: 26, max: 39 }), fc.nat(2), fc.nat(2))
  fc.assert(
    fc.property(
      fc.array(anyRule, { minLength: 1, maxLength: 3 }),
      fc.array(stroke, { maxLength: 8 }),
      (rules, strokes) => {
        let map = ruledMap(
          Array(3).fill('.'.repeat(40)),
          rules.map((rule) => ({ ...rule, outside: 0 })),
        )
        let tiles = tilesOf(map)
        for (const [x, y, value] of strokes) {
          all(tiles)
          map = paint(map, x, y, value)
          tiles = tilesOf(map, tiles)
        }
        expect(all(tiles)).toEqual(all(tilesOf(map)))
        expect(tilesOf(resizeMap(map, { x: -5, y: -7, width: 50, height: 12 })).within(map.bounds)).toEqual(all(tiles))
      },
    ),
    { numRuns: 40 },
  )
})

it('works out again only the chunks that can see a stroke', () => {
  const map = ruledMap(['1'.repeat(96)], [FILL])
  const before = tilesOf(map)
  const lists = (tiles) => [0, 32, 64].map((x) => tiles.inChunk(chunkKey(x, 0)))
  const old = lists(before)
  expect(lists(tilesOf(paint(map, 33, 0, 0), before)).map((list, at) => list === old[at])).toEqual([false, false, true])
})

it('keeps a pin until its cell is painted, and a loose one until a cell near it is', () => {
  const pins = [{ x: 6, y: 0, loose: true, tiles: [] }]
  const map = pin(ruledMap(['1'.repeat(12)], [FILL], { layer: { pins } }), 0, 0, 7)
  expect([map, paint(map, 1, 0, 2), paint(map, 2, 0, 2), paint(map, 0, 0, 2)].flatMap(drawn)).toEqual([
    '700000.00000',
    '700000.00000',
    '700000000000',
    '000000.00000',
  ])
})

describe('an export', () => {
  it('has the values’ collision, and plain tiles in version 1', () => {
    const { version, collision, layers } = compileMap(ruledMap(['123.'], [FILL]), 'room')
    expect([version, collision, layers]).toMatchObject([1, ['#-..'], [{ data: [1, 1, 1, 0] }]])
  })

  it('lists what stacks or lies off the grid, in version 2, in the order of drawing', () => {
    const rules = [
      { pattern: [{ ...own, value: 2 }], opacity: 0.5, goesOn: true },
      { pattern: [{ ...own, value: 1 }], offset: { x: 3, y: 0 }, goesOn: true },
      FILL,
    ]
    const { version, layers } = compileMap(ruledMap(['12'], rules), 'room')
    expect([version, layers]).toMatchObject([
      2,
      [
        {
          data: [3, 3],
          placed: [
            [2, 3, 0],
            [1, 8, 0, 0.5],
          ],
        },
      ],
    ])
  })

  it('gives larger cells’ collision to the map’s that they cover', () => {
    const map = ruledMap(['12..', '....'], [], { layer: { cellSize: 16 } })
    expect(compileMap(map, 'room').collision).toEqual(['##--', '##..'])
  })
})

it('is saved in version 2, and opens the same', () => {
  const map = pin(ruledMap(['1123', '..1.'], [{ ...LEFT_EDGE, jitter: { min: own, max: { x: 2, y: 2 } } }]), 1, 1, 5)
  const text = serializeDocument(map, '/room.map.json')
  expect(JSON.parse(text)).toMatchObject({ version: 2, layers: [{ values: [{ rows: ['1*2 2 3', '.*2 1'] }] }] })
  expect(parseDocument('map', text, '/room.map.json')).toEqual(map)
})

it('merges values and pins cell by cell', () => {
  const base = ruledMap(['....'], [FILL])
  const merged = mergeBranches(
    base,
    pin(paint(paint(base, 0, 0, 1), 1, 0, 1), 3, 0, 7),
    pin(paint(base, 1, 0, 2), 2, 0, 6),
  )
  const settled = settleConflicts(merged, conflictsOf(merged), 'theirs')
  expect([conflictsOf(merged).length, drawn(settled), cellAt(settled.layers[0].values, 1, 0)]).toEqual([1, ['0067'], 2])
})

it('ends a grid of its own at the map’s clip, and sees the outside from there', () => {
  const atEdge = { pattern: [{ x: 1, y: 0, value: 2 }], outside: 2 }
  const map = { ...ruledMap(['..'], [atEdge], { layer: { cellSize: 4 } }), clip: { width: 10, height: 4 } }
  expect(all(tilesOf(map))).toMatchObject([{ column: 2, row: 0 }])
})
