import { sortBy } from 'es-toolkit'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { ruledMap } from '#testing/maps/ruled'
import { coversOf as coversInGame } from '../../adapters/covers'
import { MapArt } from '../../adapters/MapArt'
import { boundsOf } from '../../adapters/stamps'
import { plus } from '../../base/geometry'
import { compileMap } from '../../map/compile/compile'
import { createObject, createObjectLayer } from '../../map/create'
import { blitBounds } from '../../map/drawing/blits'
import { coversOf } from './covers'

/** `a` is the crown of a tree, and `e`, under it in the tileset, its trunk. `h` is grass. */
const tiles = new Map([[tile('e') & 0xfff, { collision: 'blocked' }]])
const layer = (name, rows) => ({ ...groundOf(mapOf(rows)), id: name, name })
const GRASS = layer('ground', ['hhh', 'hhh', 'hhh', 'hhh'])
const TREE = ['...', '.a.', '.e.', '...']

/** The layers that cover a player whose feet are that far down. */
function covering(
  layers,
  depth,
  { rise = 0, parts = {}, area = { x: 18, y: depth - 24, width: 12, height: 24 } } = {},
) {
  const map = mapOf(TREE, { layers, ...parts }, rock({ tiles }))
  const covers = coversOf(map, {
    area,
    depth,
    viewCenter: { x: 0, y: 0 },
    timeMs: 0,
    placeOf: (object) => object,
    boundsOf: ({ x, y, width, height }) => ({ x, y: y - height, width, height }),
    topOf: (blit) => blitBounds(blit).y - (blit.rect.x === 48 ? 0 : rise),
  })
  return [...new Set(covers.map(({ placed }) => placed.layer.name))]
}

it.each([
  ['behind a tree of two tiles', [GRASS, layer('things', TREE)], 30, ['things']],
  ['in front of it', [GRASS, layer('things', TREE)], 60, []],
  ['in front of its roots', [GRASS, layer('things', TREE)], 46, []],
  ['over a path', [GRASS, layer('path', ['.b.', '.b.', '.b.', '.b.'])], 30, []],
  ['over a patch that nothing blocks', [GRASS, layer('patch', ['...', '.b.', '.f.', '...'])], 30, []],
  ['behind such a picture in a fringe', [GRASS, layer('Fringe', ['...', '.b.', '.f.', '...'])], 30, ['Fringe']],
  ['behind the cap of a wall', [GRASS, layer('walls', ['...', '.c.', '.e.', '...'])], 32, ['walls']],
  ['under a roof, wherever that is', [GRASS, layer('Above Player', TREE)], 60, ['Above Player']],
  ['over the lowest layer', [layer('roof', TREE)], 30, []],
])('is %s', (_, layers, depth, expected) => {
  expect(covering(layers, depth)).toEqual(expected)
})

it('is sorted among objects, and is under the layers above them', () => {
  const statue = createObject({ x: 16, y: 48, width: 16, height: 32, shape: { kind: 'tile', cell: tile('b') } })
  const objects = createObjectLayer({ name: 'objects', objects: [statue] })
  const layers = [GRASS, objects, layer('mist', ['hhh', 'hhh', 'hhh', 'hhh'])]
  expect([covering(layers, 40), covering(layers, 56)]).toEqual([['objects', 'mist'], ['mist']])
})

it('is sorted with a tall isometric tile by the middle of its cell', () => {
  const layers = [GRASS, layer('cubes', ['...', '.c.', '...', '...'])]
  const options = { rise: 16, parts: { orientation: 'isometric' }, area: { x: -6, y: 0, width: 12, height: 40 } }
  expect([covering(layers, 20, options), covering(layers, 28, options)]).toEqual([['cubes'], []])
})

it('covers the player with the same tiles in a game as in the editor', () => {
  const row = fc.string({ unit: fc.constantFrom(...'...abef'.split('')), minLength: 3, maxLength: 3 })
  const anyLayer = fc.record({
    name: fc.constantFrom('things', 'walls', 'roof'),
    rows: fc.array(row, { minLength: 4, maxLength: 4 }),
    offset: fc.constantFrom({ x: 0, y: 0 }, { x: 3, y: -5 }),
  })
  const anyMap = fc.record({
    layers: fc.array(anyLayer, { minLength: 1, maxLength: 3 }),
    orientation: fc.constantFrom(undefined, 'isometric'),
    tileOffset: fc.constantFrom(undefined, { x: 0, y: -8 }),
  })
  const anyFeet = fc.record({ x: fc.integer({ min: -16, max: 48 }), y: fc.integer({ min: 0, max: 72 }) })
  fc.assert(
    fc.property(anyMap, anyFeet, ({ layers, orientation, tileOffset }, feet) => {
      const painted = layers.map(({ name, rows, offset }, at) => ({ ...layer(name, rows), id: `${at}`, offset }))
      const map = mapOf(TREE, { layers: [GRASS, ...painted], orientation }, rock({ tiles, tileOffset }))
      const { inGame, inEditor } = coveringBoxes(map, feet)
      expect(inGame).toEqual(inEditor)
    }),
    { numRuns: 150 },
  )
}, 60_000)

it.each([undefined, 'isometric'])('does so with the tiles of rules too (%s)', (orientation) => {
  const rules = [{ offset: { x: 1, y: -12 }, goesOn: true, choices: [[1]] }, { choices: [[2]] }]
  const map = { ...ruledMap(['121', '.11', '111'], rules), orientation }
  const counts = [0, 6, 12, 18, 40].map((y) => {
    const { inGame, inEditor } = coveringBoxes(map, { x: 6, y })
    // An export draws the tiles of rules that overlap nothing first.
    expect(sortBy(inGame, ['y', 'x'])).toEqual(sortBy(inEditor, ['y', 'x']))
    return inGame.length
  })
  expect([counts[0] > 0, counts.at(-1)]).toEqual([true, 0])
})

/** Those of the tiles that cover a player with its feet there. */
function coveringBoxes(map, { x, y: depth }) {
  const topOf = (blit) => blitBounds(blit).y + (blit.rect.x === 0 ? 8 : 0)
  const sight = { area: { x: x - 6, y: depth - 24, width: 12, height: 24 }, depth }
  const data = compileMap(map, 'grove', { topOf })
  const scenery = {
    data,
    art: new MapArt(data, undefined, {}),
    tints: true,
    imageOf: (name) => name,
    stateOf: ({ offsetX: x = 0, offsetY: y = 0 }) => ({ x, y, alpha: 1 }),
  }
  const covers = coversOf(map, { ...sight, viewCenter: { x: 0, y: 0 }, timeMs: 0, topOf })
  return {
    inEditor: covers.map(({ blit, origin }) => ({ ...blitBounds(blit), ...plus(blitBounds(blit), origin) })),
    inGame: coversInGame(scenery, sight).map((stamp) => boundsOf([stamp])),
  }
}
