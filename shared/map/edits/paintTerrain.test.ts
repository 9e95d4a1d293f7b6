import fc from 'fast-check'
import { expect, test } from 'vitest'
import { groundOf, mapOf, rock } from '#testing/maps/lettered'
import { makeCell } from '../cell'
import { cellAt } from '../cellGrid'
import { chunkCount } from '../chunks'
import type { GameMap, TerrainSet, Tileset } from '../model'
import { eraseArea, paintRegion, paintStamp, pickStamp } from './paint'
import { fillTerrain, paintTerrain, spotNear, spotsOfCells } from './paintTerrain'
import { refitTerrains } from './refitTerrains'
import { regionOfRect } from './regions'
import { addTerrain, addTerrainSet, markIndexes, markTerrain, removeTerrain } from './terrainSets'
import { marksOfCell } from './terrainTiles'

const SIDE = 8

/** A tile for each word, whose digits are the terrains of the marks that the kind uses. */
function terrainMap(kind: TerrainSet['kind'], words: string[], parts: Partial<Tileset> = {}) {
  let tileset = addTerrainSet(rock({ image: { file: '/t.png', width: 1024, height: 16 }, ...parts }), {
    id: 's',
    name: 's',
    kind,
  })
  for (const name of ['sand', 'brick', 'cobble']) tileset = addTerrain(tileset, 's', { name, color: '#000000' })
  words.forEach((word, key) => {
    markIndexes(kind).forEach((index, at) => (tileset = markTerrain(tileset, 's', key, [index], Number(word[at]))))
  })
  return mapOf(['.'], { bounds: { x: 0, y: 0, width: SIDE, height: SIDE } }, tileset)
}

const blends = (a: number, b: number) =>
  Array.from({ length: 15 }, (_, bits) => [0, 1, 2, 3].map((bit) => (((bits + 1) >> bit) & 1 ? b : a)).join(''))
const filled = (map: GameMap) => paintRegion(map, 'ground', regionOfRect(map.bounds), makeCell(1, 0))
const paint = (map: GameMap, terrain: number, spots: { x: number; y: number }[]) =>
  paintTerrain(map, 'ground', { tileset: map.tilesets[0].id, set: 's', terrain, seed: 1 }, spots)

function marksAt(map: GameMap, x: number, y: number) {
  const [use] = map.tilesets
  return marksOfCell(use, use.tileset.terrainSets[0], cellAt(groundOf(map).cells, x, y))
}

function seams(map: GameMap) {
  const cells = Array.from({ length: (SIDE - 1) ** 2 }, (_, index) => [
    index % (SIDE - 1),
    Math.floor(index / (SIDE - 1)),
  ])
  const side = (x: number, y: number, indexes: number[]) =>
    indexes.map((index) => marksAt(map, x, y)?.[index] ?? 0).join()
  return cells.filter(
    ([x, y]) =>
      side(x, y, [1, 2, 3]) !== side(x + 1, y, [7, 6, 5]) || side(x, y, [3, 4, 5]) !== side(x, y + 1, [1, 0, 7]),
  )
}

test('a corner takes the four tiles that meet at it', () => {
  const map = paint(filled(terrainMap('corner', ['1111', ...blends(1, 2)])), 2, [
    spotNear('corner', { x: 2.9, y: 3.2 }),
  ])
  expect(marksAt(map, 2, 2)).toEqual([0, 1, 0, 2, 0, 1, 0, 1])
  expect(marksAt(map, 3, 3)).toEqual([0, 1, 0, 1, 0, 1, 0, 2])
  expect(seams(map)).toEqual([])
  expect(paint(map, 2, [{ x: 6, y: 6 }])).toBe(map)
})

test.each(['corner', 'edge'] as const)('%s terrains with no tile between them are joined through a third', (kind) => {
  const sand = filled(terrainMap(kind, ['1111', ...blends(1, 2), ...blends(1, 3)]))
  const place = fc.nat(SIDE - 1)
  fc.assert(
    fc.property(fc.array(fc.tuple(place, place, fc.integer({ min: 1, max: 3 })), { minLength: 1 }), (dabs) => {
      const map = dabs.reduce((map, [x, y, terrain]) => paint(map, terrain, spotsOfCells(kind, [{ x, y }])), sand)
      const [x, y, terrain] = dabs.at(-1)!
      expect(markIndexes(kind).map((index) => marksAt(map, x, y)![index])).toEqual(Array(4).fill(terrain))
      expect(seams(map)).toEqual([])
    }),
    { numRuns: 50 },
  )
})

test('on bare ground an island gets its border, turned from a few tiles, and is rubbed out again', () => {
  const transformations = { flipX: true, flipY: false, rotate: true, preferUntransformed: true }
  const spots = spotsOfCells('corner', [{ x: 3, y: 3 }])
  const island = paint(terrainMap('corner', ['1111', '1000', '1100'], { transformations }), 1, spots)
  expect(marksAt(island, 2, 2)).toEqual([0, 0, 0, 1, 0, 0, 0, 0])
  expect(marksAt(island, 3, 4)).toEqual([0, 1, 0, 0, 0, 0, 0, 1])
  expect(seams(island)).toEqual([])
  expect(chunkCount(groundOf(paint(island, 0, spots)).cells)).toBe(0)
})

test('removing a terrain renumbers the marks of the others', () => {
  const { tileset } = terrainMap('corner', ['2222', '1233']).tilesets[0]
  expect([...removeTerrain(tileset, 's', 2).terrainSets[0].tiles]).toEqual([[1, [0, 1, 0, 0, 0, 2, 0, 2]]])
})

const fillWith = (map: GameMap, terrain: number, area) =>
  fillTerrain(map, 'ground', { tileset: map.tilesets[0].id, set: 's', terrain, seed: 1 }, regionOfRect(area))
const erase = (map: GameMap, area) => refitTerrains(map, eraseArea(map, 'ground', area), 'ground')

test.each(['corner', 'edge'] as const)('filling, erasing and moving areas of %s terrain leaves no seam', (kind) => {
  const [place, side] = [fc.nat(SIDE - 3), fc.integer({ min: 1, max: 3 })]
  const area = fc.record({ x: place, y: place, width: side, height: side })
  fc.assert(
    fc.property(area, area, area, place, (first, second, lifted, x) => {
      const painted = fillWith(fillWith(terrainMap(kind, blends(0, 1)), 1, first), 1, second)
      expect(markIndexes(kind).map((index) => marksAt(painted, second.x, second.y)![index])).toEqual([1, 1, 1, 1])
      const beneath = erase(painted, lifted)
      expect(cellAt(groundOf(beneath).cells, lifted.x, lifted.y)).toBe(0)
      const put = paintStamp(beneath, 'ground', pickStamp(painted, 'ground', lifted), [{ x, y: 0 }])
      expect([painted, beneath, refitTerrains(beneath, put, 'ground')].flatMap(seams)).toEqual([])
    }),
    { numRuns: 50 },
  )
})

test('erasing leaves the neighbours alone where the set has no tile that meets bare ground', () => {
  const sand = filled(terrainMap('corner', ['1111', ...blends(1, 2)]))
  const hole = { x: 3, y: 3, width: 1, height: 1 }
  expect(groundOf(erase(sand, hole))).toEqual(groundOf(eraseArea(sand, 'ground', hole)))
})
