import { expect, test } from 'vitest'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { collisionCode, flipCell, rotateCell } from '../cell'
import { chunkKey, gridFromCells } from '../cellGrid'
import { createGroupLayer } from '../create'
import { setLayer } from '../edits/layers'
import { flipStamp, rotateStamp, stampFromGrid } from '../edits/stamps'
import { markCollision } from '../edits/tiles'
import type { GameMap } from '../model'
import { resolveCollision } from './collision'
import { compileCollision } from './compile'

const picture = (map: GameMap) => compileCollision(map, map.bounds).collision

test('tiles bring their marks, and a painted cell overrules them', () => {
  const painted = [0, 0, 0, collisionCode('empty'), collisionCode('oneWay'), collisionCode('blocked')]
  expect(picture(mapOf(['abcaa.'], { collision: gridFromCells({ x: 0, y: 0, width: 6 }, painted) }))).toEqual([
    '#-..-#',
  ])
})

test('a backdrop blocks nothing, but a hidden layer does', () => {
  expect(picture(setLayer(mapOf(['a']), 'ground', { collides: false }))).toEqual(['.'])
  expect(picture(setLayer(mapOf(['a']), 'ground', { visible: false }))).toEqual(['#'])
})

test('blocked beats one-way, whichever is on top', () => {
  const layers = [groundOf(mapOf(['ab'])), { ...groundOf(mapOf(['ba'])), id: 'top' }]
  expect(picture(mapOf(['..'], { layers }))).toEqual(['##'])
})

test('an oversized tile blocks what it covers, and an oversized platform only its top', () => {
  const map = mapOf(['.....', 'a..b.'], { tileWidth: 8, tileHeight: 8 }, rock())
  expect(picture(map)).toEqual(['##.--', '##...'])
})

test('collision follows the offsets of a layer and its groups, across a chunk border', () => {
  const flat = setLayer(mapOf([`${'.'.repeat(31)}a..`]), 'ground', { offset: { x: 10, y: 3 } })
  const map = { ...flat, layers: [createGroupLayer({ name: 'g', offset: { x: 20, y: 0 }, layers: flat.layers })] }
  expect(picture(map)).toEqual([`${'.'.repeat(33)}#`])
  expect(resolveCollision(map).chunkKeys()).toContain(chunkKey(33, 0))
})

test.for([
  ['slopeUp', 'RF#F##'],
  ['slopeDown', 'FR###R'],
  ['slopeUpLow', 'ad####'],
  ['ladderTop', 'TTTTTT'],
] as const)('a mark of %s turns with its tile, and blocks where it would be overhead or steep', ([kind, row]) => {
  const plain = tile('a')
  const once = rotateCell(plain)
  const twice = rotateCell(once)
  const cells = [plain, flipCell(plain, 'x'), flipCell(plain, 'y'), once, twice, rotateCell(twice)]
  const map = mapOf(['......'], {}, markCollision(rock(), [0], kind))
  expect(picture({ ...map, layers: [{ ...groundOf(map), cells: gridFromCells(map.bounds, cells) }] })).toEqual([row])
})

test.for([
  ['slopeUp', ['.R', 'R#']],
  ['slopeDownHigh', ['cd', '##']],
  ['ladderTop', ['TT', 'HH']],
] as const)('an oversized tile marked %s is one shape', ([kind, rows]) => {
  expect(picture(mapOf(['..', 'a.'], { tileWidth: 8, tileHeight: 8 }, markCollision(rock(), [0], kind)))).toEqual(rows)
})

test('a stamp of collision mirrors its slopes, and the legend names only what is used', () => {
  const map = mapOf(['...'])
  const codes = [collisionCode('slopeUpLow'), collisionCode('slopeUpHigh'), collisionCode('hazard')]
  const stamp = stampFromGrid(gridFromCells(map.bounds, codes), map.bounds, 'collision')
  expect(compileCollision({ ...map, collision: flipStamp(stamp, 'x').cells }, map.bounds)).toEqual({
    collision: ['xcd'],
    legend: { c: { floor: [1, 0.5] }, d: { floor: [0.5, 0] }, x: { hazard: true } },
  })
  expect(rotateStamp(rotateStamp(stamp), 'counterclockwise')).toEqual(stamp)
})
