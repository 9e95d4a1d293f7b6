import { expect, it } from 'vitest'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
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
