import { expect, test } from 'vitest'
import { entity, ENTITY_TYPES, valuesOf } from '#testing/maps/entities'
import { lettersIn, mapOf, rock, tile } from '#testing/maps/lettered'
import { ruledMap } from '#testing/maps/ruled'
import { objectLink } from '../../types/links'
import { collisionCode, flipCell, makeCell } from '../cell'
import { cellAt, gridFromCells, readCells } from '../cellGrid'
import { createMap, createObjectLayer, createRuleLayer, createTileLayer } from '../create'
import { allObjects, findLayer } from '../layers'
import { adoptBlock, liftBlock, moveBlock, objectsWithin, pickBlock, putBlock, turnBlock } from './blocks'

const at = (x, y) => ({ x, y })
const BOUNDS = { x: 0, y: 0, width: 6, height: 3 }
const LEDGE = { x: 0, y: 0, width: 32, height: 32 }
const gridOf = (letters) => gridFromCells(BOUNDS, Array.from(letters, tile))
const tiles = (id, letters, parts = {}) => createTileLayer({ id, name: id, cells: gridOf(letters), ...parts })
const rowsOf = (map, name) => lettersIn(map.layers.find((layer) => layer.name === name).cells, BOUNDS)
const pick = (map, box) => pickBlock(map, box, objectsWithin(map, box), ENTITY_TYPES)

function changed(map, box, change) {
  const block = pick(map, box)
  return putBlock(liftBlock(map, block), change(block))
}

function pasted(from, box, into, to) {
  const { map, block } = adoptBlock(into, pick(from, box))
  return putBlock(map, moveBlock(block, to))
}

const level = mapOf(['......', '......', '......'], {
  spawn: at(4, 16),
  collision: gridFromCells(BOUNDS, [collisionCode('slopeUp')]),
  layers: [
    tiles('sky', 'hh', { parallax: at(0.5, 1) }),
    tiles('locked', 'gg', { locked: true }),
    tiles('hidden', 'ff', { visible: false }),
    tiles('ground', '......ab...c'),
    tiles('shifted', 'de', { offset: at(16, 0) }),
    createObjectLayer({
      id: 'things',
      name: 'things',
      offset: at(0, -16),
      objects: [
        entity('coin', 'coin', at(0, 16)),
        entity('zone', 'coin', { x: -64, y: -48, width: 160, height: 160 }),
        entity('guard', 'guard', at(16, 16), { patrol: [at(8, 8)], keeps: objectLink('coin') }),
        entity('far', 'coin', at(80, 16)),
      ],
    }),
  ],
})

test('a ledge moves with its collision, its objects, their paths and the spawn', () => {
  const map = changed(level, LEDGE, (block) => moveBlock(block, at(48, 16)))
  expect(rowsOf(map, 'ground')).toEqual(['......', '.....c', '...ab.'])
  expect(rowsOf(map, 'shifted')).toEqual(['.e....', '...d..', '......'])
  expect([cellAt(map.collision, 0, 0), cellAt(map.collision, 3, 1)]).toEqual([0, collisionCode('slopeUp')])
  expect(allObjects(map).map(({ id, x, y }) => `${id} ${x} ${y}`)).toEqual([
    'coin 48 32',
    'zone -64 -48',
    'guard 64 32',
    'far 80 16',
  ])
  expect([valuesOf(allObjects(map)[2]).patrol, map.spawn]).toEqual([[at(56, 24)], at(52, 32)])
  for (const id of ['sky', 'locked', 'hidden']) expect(findLayer(map, id)).toBe(findLayer(level, id))
})

test('a flip mirrors tiles, slopes, objects and paths in the same line', () => {
  const map = changed(level, LEDGE, (block) => turnBlock(level, block, 'x'))
  expect(cellAt(findLayer(map, 'ground').cells, 1, 1)).toBe(flipCell(tile('a'), 'x'))
  expect(cellAt(map.collision, 1, 0)).toBe(collisionCode('slopeDown'))
  const [coin, , guard] = allObjects(map)
  expect([coin.x, guard.x, valuesOf(guard).patrol]).toEqual([16, 0, [at(24, 8)]])
})

test.each([
  ['x', 2],
  ['y', 2],
  ['clockwise', 4],
  ['counterclockwise', 4],
])('turning %s %i times changes nothing', (turn, times) => {
  const turned = (block) => Array.from({ length: times }).reduce((each) => turnBlock(level, each, turn), block)
  const map = changed(level, { ...LEDGE, width: 48 }, turned)
  expect([rowsOf(map, 'ground'), allObjects(map), map.spawn]).toEqual([
    rowsOf(level, 'ground'),
    allObjects(level),
    level.spawn,
  ])
})

test('a copy refers to its own objects, and leaves the spawn', () => {
  const map = pasted(level, LEDGE, level, at(32, 0))
  const [coin, guard] = allObjects(map).slice(4)
  expect([rowsOf(map, 'ground')[1], map.layers.length, map.spawn]).toEqual(['abab.c', level.layers.length, level.spawn])
  expect([coin.x, valuesOf(guard)]).toEqual([32, { patrol: [at(40, 8)], keeps: objectLink(coin.id) }])
})

test('another map takes it on the layers of the same names, and gains those that it lacks or has locked', () => {
  const layers = [{ ...tiles('ground', ''), id: 'other' }, tiles('shifted', '', { locked: true })]
  const map = pasted(level, LEDGE, createMap(rock(), { bounds: BOUNDS, layers }), at(16, 0))
  expect(map.layers.map(({ name }) => name)).toEqual(['ground', 'shifted 2', 'shifted', 'things'])
  expect([rowsOf(map, 'ground')[1], rowsOf(map, 'shifted 2')[0], map.tilesets.length]).toEqual(['.ab...', '.d....', 1])
  expect(allObjects(map)).toMatchObject([at(16, 16), at(32, 16)])
})

const pin = (x, y) => ({ x, y, tiles: [{ cell: makeCell(1, 5) }] })
const valuesIn = (layer, width = 4) => readCells(layer.values, { x: 0, y: 0, width, height: 1 }).join('')
const PAIR = { x: 0, y: 0, width: 16, height: 8 }

function withReader(layer = {}) {
  const map = ruledMap(['12..'], [], { layer: { pins: [pin(0, 0)], ...layer } })
  const reader = createRuleLayer({
    id: 'moss',
    name: 'moss',
    tileset: map.tilesets[0].id,
    source: 'ground',
    pins: [pin(1, 0)],
  })
  return { ...map, layers: [...map.layers, reader] }
}

test('hidden values move if another layer draws them, with the pins of both', () => {
  const { layers } = changed(withReader({ visible: false }), PAIR, (block) => moveBlock(block, at(8, 0)))
  expect([valuesIn(layers[0]), layers[0].pins, layers[1].pins]).toEqual(['0120', [pin(1, 0)], [pin(2, 0)]])
})

test('pins stay on values that are locked', () => {
  const map = withReader({ locked: true })
  expect(changed(map, PAIR, (block) => moveBlock(block, at(8, 0))).layers).toEqual(map.layers)
})

test('a finer grid moves as far, and a dual grid’s pins stay on their corners in a flip', () => {
  const fine = changed(ruledMap(['12..'], [], { layer: { cellSize: 4 } }), PAIR, (block) => moveBlock(block, at(8, 0)))
  expect(valuesIn(fine.layers[0])).toBe('0012')
  const dual = ruledMap(['12..'], [], { layer: { pins: [pin(0, 1)] }, ruleSet: { dualGrid: true } })
  expect(changed(dual, PAIR, (block) => turnBlock(dual, block, 'x')).layers[0].pins).toMatchObject([at(2, 1)])
})

test('a map without rule layers gains them, with their rules', () => {
  const blank = createMap(undefined, { tileWidth: 8, tileHeight: 8, layers: [] })
  const { layers, tilesets } = pasted(withReader(), PAIR, blank, at(16, 0))
  expect([valuesIn(layers[0]), tilesets.length, tilesets[0].tileset.ruleSets[0].id]).toEqual(['0012', 1, 'set'])
  expect(layers).toMatchObject([{ tileset: tilesets[0].id }, { source: layers[0].id, pins: [pin(3, 0)] }])
})
