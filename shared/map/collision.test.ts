import { expect, test } from 'vitest'
import { groundOf, mapOf, rock } from '#testing/maps'
import { collisionCode } from './cell'
import { chunkKey, gridFromCells } from './cellGrid'
import { resolveCollision } from './collision'
import { createGroupLayer } from './create'
import { setLayer } from './edits/layers'
import type { GameMap } from './model'

function picture(map: GameMap) {
  const letter = (x: number, y: number) => ({ empty: '.', blocked: '#', oneWay: '-' })[resolveCollision(map).at(x, y)]
  return Array.from({ length: map.bounds.height }, (_, y) =>
    Array.from({ length: map.bounds.width }, (_, x) => letter(x, y)).join(''),
  )
}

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
