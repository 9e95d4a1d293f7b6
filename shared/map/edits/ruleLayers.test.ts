import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ruledMap } from '#testing/maps/ruled'
import { conflictsOf } from '../../document/storedConflicts'
import { mergeBranches } from '../../project/documents'
import { flipCell, makeCell } from '../cell'
import { cellAt, readCells } from '../cellGrid'
import { resolveCollision } from '../compile/collision'
import { compileCollision } from '../compile/compile'
import { createGroupLayer, createMap, createRuleLayer, createTileset } from '../create'
import { allLayers, findLayer } from '../layers'
import type { GameMap } from '../model'
import { ruleSetOf } from '../ruleLayers'
import { adoptCells, copyCells } from './clipboard'
import { addLayer, duplicateLayer, groupLayers, moveLayer, removeLayer, setLayer } from './layers'
import { cellsOf, eraseArea, paintRegion, paintStamp, pickStamp, pinsOf } from './paint'
import { regionOfRect } from './regions'
import { addRuleLayer, addValue, removeValue, setCellSize, setRuleSet, setSource, valuesOf } from './ruleLayers'
import { addRuleSet } from './ruleSets'
import { flipStamp } from './stamps'
import { removeTileset, replaceTileset, updateTileset } from './tilesets'
import { BARE, releaseLoosePins } from './values'

const ON_ROCK = [{ pattern: [{ x: 0, y: 0, value: 1 }] }]
const TILE = makeCell(1, 5)
const rect = (x: number, y: number, width = 1, height = 1) => ({ x, y, width, height })
const paint = (map: GameMap, target: string, ink: number, ...area: number[]) =>
  paintRegion(map, target, regionOfRect(rect(...area)), ink)
const row = (map: GameMap, width: number, id = 'ground') => readCells(cellsOf(map, id), rect(0, 0, width)).join('')
const pinsIn = (map: GameMap) => findLayer(map, 'ground').pins
const withReader = (map: GameMap) =>
  addLayer(map, createRuleLayer({ id: 'moss', name: 'moss', tileset: map.tilesets[0].id, source: 'ground' }))

test('a new rule layer can be stood on at once, with or without a tileset, and a second shares its values', () => {
  const blank = addRuleLayer(createMap(), { id: 'a', name: 'a' })
  const map = paint(blank, 'a', valuesOf(blank, 'a')[0].number, 2, 3)
  expect(resolveCollision(map).at(2, 3)).toBe('blocked')
  const second = addRuleLayer(map, { id: 'b', name: 'b' }, map.tilesets[0].id)
  expect(valuesOf(second, 'b')).toBe(valuesOf(map, 'a'))
})

test.each([
  ['of its number', { 3: 'a', 2: 'b', 1: 'c' }, '1230'],
  ['of its name', { 7: 'Water', 8: 'ice', 9: 'rock' }, '9870'],
  ['in its place in the list', { 7: 'a', 8: 'b' }, '7830'],
  ['in its place among those that are left', { 7: 'water', 8: 'a', 9: 'b' }, '8970'],
])('in another rule set, a cell gets the value %s, and its own again on the way back', (_, names, cells) => {
  const values = Object.entries(names).map(([number, name]) => ({ id: name, name, number: +number, color: '#000000' }))
  const painted = ruledMap(['123.'], [])
  const tileset = painted.tilesets[0].id
  const map = updateTileset(painted, tileset, (own) => addRuleSet(own, { id: 'other', name: '', values, groups: [] }))
  const switched = setRuleSet(map, 'ground', { tileset, ruleSet: 'other' })
  expect(row(switched, 4)).toBe(cells)
  expect(row(setRuleSet(switched, 'ground', { tileset, ruleSet: 'set' }), 4)).toBe('1230')
})

test('a deleted value leaves this map, and a new one does not take its number', () => {
  const map = removeValue(ruledMap(['1323'], []), 'ground', 'water')
  expect(row(map, 4)).toBe('1020')
  const added = addValue(map, 'ground', { id: 'lava', name: 'lava', color: '#ff0000' })
  expect(valuesOf(added, 'ground').map(({ number }) => number)).toEqual([1, 2, expect.toSatisfy((each) => each > 3)])
})

test('values that two branches add to a shared rule set merge with no conflict, and keep their numbers', () => {
  const base = ruledMap(['1'], [])
  const tilesetOf = (map: GameMap) => map.tilesets[0].tileset
  for (let run = 0; run < 100; run++) {
    const sides = [`lava ${run}`, `mud ${run}`].map((id) =>
      addValue(base, 'ground', { id, name: id, color: '#ff0000' }),
    )
    const merged = mergeBranches(tilesetOf(base), tilesetOf(sides[0]), tilesetOf(sides[1]))
    expect(conflictsOf(merged)).toEqual([])
    expect(merged.ruleSets[0].values).toEqual(expect.arrayContaining(sides.flatMap((side) => valuesOf(side, 'ground'))))
  }
})

test('cells are pinned, pinned bare and given back like any others, and imported pins are released together', () => {
  const loose = { x: 3, y: 0, tiles: [{ cell: TILE }], loose: true }
  const start = ruledMap(['1111'], ON_ROCK, { layer: { pins: [loose] } })
  const map = paint(paint(start, pinsOf('ground'), TILE, 0, 0, 2), pinsOf('ground'), BARE, 1, 0)
  expect(pinsIn(map)).toEqual([{ x: 0, y: 0, tiles: [{ cell: TILE }] }, { x: 1, y: 0, tiles: [] }, loose])
  const picked = pickStamp(map, pinsOf('ground'), rect(0, 0, 3))
  expect([...readCells(picked.cells, rect(0, 0, 3))]).toEqual([TILE, 0, makeCell(1, 0)])
  expect(pinsIn(paintStamp(map, pinsOf('ground'), picked, [{ x: 1, y: 0 }]))[2]).toEqual({ x: 2, y: 0, tiles: [] })
  expect(pinsIn(releaseLoosePins(map, 'ground'))).toHaveLength(2)
  const released = eraseArea(map, pinsOf('ground'), map.bounds)
  expect([pinsIn(released), row(released, 4)]).toEqual([undefined, '1111'])
})

test('pins go with the values that are moved and flipped', () => {
  const map = paint(ruledMap(['12...'], ON_ROCK), pinsOf('ground'), TILE, 0, 0)
  const stamp = flipStamp(pickStamp(map, 'ground', rect(0, 0, 2)), 'x')
  const moved = paintStamp(eraseArea(map, 'ground', rect(0, 0, 2)), 'ground', stamp, [{ x: 3, y: 0 }])
  expect(row(moved, 5)).toBe('00021')
  expect(pinsIn(moved)).toEqual([{ x: 4, y: 0, tiles: [{ cell: flipCell(TILE, 'x') }] }])
})

test('values pasted into another rule set keep their meaning', () => {
  const values = [{ id: 'other', number: 1, name: 'water', color: '#000080' }]
  const clip = copyCells(ruledMap(['13'], []), 'ground', rect(0, 0, 2))
  const { map, stamp } = adoptCells(ruledMap(['..'], [], { ruleSet: { values } }), clip, 'ground')
  const pasted = paintStamp(map, 'ground', stamp, [{ x: 0, y: 0 }])
  expect(row(pasted, 2)).toBe(`${valuesOf(pasted, 'ground')[1].number}1`)
  expect(resolveCollision(pasted).at(0, 0)).toBe('blocked')
})

test('painting a reader paints its source, on the grid of the source, unless that is locked', () => {
  const map = withReader(setCellSize(ruledMap(['..'], []), 'ground', 4))
  expect(cellAt(cellsOf(paint(map, 'moss', 1, 3, 1), 'ground'), 3, 1)).toBe(1)
  const locked = setLayer(map, 'ground', { locked: true })
  expect(paint(locked, 'moss', 1, 0, 0)).toBe(locked)
  expect(setSource(map, 'ground', 'moss')).toBe(map)
})

test('what is painted and pinned stays in place when the cell size changes', () => {
  const fine = setCellSize(paint(ruledMap(['1.2'], []), pinsOf('ground'), TILE, 2, 0), 'ground', 4)
  expect([row(fine, 6), pinsIn(fine)[0].x]).toEqual(['110022', 4])
  const back = setCellSize(fine, 'ground', 8)
  expect([row(back, 3), findLayer(back, 'ground').cellSize]).toEqual(['102', undefined])
})

test('collision on a grid of its own is the same stroke by stroke as afresh', () => {
  const strokes = fc.array(fc.tuple(fc.nat(2), fc.nat(70), fc.nat(8), fc.integer({ min: 1, max: 9 })), { minLength: 1 })
  const kinds = (map: GameMap) =>
    Array.from({ length: 40 * 6 }, (_, at) => resolveCollision(map).at(at % 40, Math.floor(at / 40)))
  fc.assert(
    fc.property(strokes, fc.constantFrom(3, 4, 8, 20), fc.nat(9), (dabs, cellSize, x) => {
      let map = ruledMap(Array(6).fill('.'.repeat(40)), [], { layer: { cellSize, offset: { x, y: 0 } } })
      for (const [value, left, top, side] of dabs)
        resolveCollision((map = paint(map, 'ground', value, left, top, side, side)))
      expect(kinds(map)).toEqual(kinds(structuredClone(map)))
    }),
    { numRuns: 30 },
  )
})

test('a reader follows its source when that is moved or copied with it, and lets go when it is deleted', () => {
  const map = groupLayers(
    withReader(ruledMap(['1'], [])),
    ['ground', 'moss'],
    createGroupLayer({ id: 'both', name: 'both' }),
  )
  const [ground, moss] = allLayers(findLayer(duplicateLayer(map, 'both', 'copy'), 'copy'))
  expect(moss.source).toBe(ground.id)
  expect(findLayer(moveLayer(map, 'ground', { index: 0 }), 'moss').source).toBe('ground')
  expect(findLayer(removeLayer(map, 'ground'), 'moss').source).toBeUndefined()
})

test('removing the art keeps the block-out and its collision, and removing the values then takes the layer', () => {
  const art = paint(ruledMap(['12'], ON_ROCK), pinsOf('ground'), TILE, 0, 0)
  const map = removeTileset(art, art.tilesets[0].id)
  expect([row(map, 2), pinsIn(map), resolveCollision(map).at(1, 0)]).toEqual(['12', undefined, 'oneWay'])
  expect(removeTileset(map, map.tilesets[0].id).layers).toEqual([])
})

test.each([undefined, '/art/new.tileset.json'])('rules outlive their tileset being replaced by %s', (file) => {
  const map = ruledMap(['1'], ON_ROCK)
  const other = createTileset({ file: '/art/new.png', width: 64, height: 64 }, { tileWidth: 8, tileHeight: 8 })
  const replaced = replaceTileset(map, map.tilesets[0].id, other, file)
  expect(ruleSetOf(replaced, replaced.layers[0])).toBe(ruleSetOf(map, map.layers[0]))
})

test('a merge keeps the layer and the tileset that one side deleted and the other began to draw', () => {
  const base = ruledMap(['1'], ON_ROCK)
  const bare = { ...base, layers: [], tilesets: [] }
  const merged = mergeBranches(base, bare, withReader(base))
  expect([merged.layers.map(({ id }) => id).sort(), merged.tilesets]).toEqual([['ground', 'moss'], base.tilesets])
  expect(conflictsOf(merged)).toHaveLength(2)
})

test('two sides delete different values without a conflict', () => {
  const base = ruledMap(['1'], [])
  const merged = mergeBranches(base, removeValue(base, 'ground', 'ice'), removeValue(base, 'ground', 'water'))
  expect([conflictsOf(merged), valuesOf(merged, 'ground').length]).toEqual([[], 1])
})

test.each([4, 16])('a merge carries what one side painted and pinned onto the other’s %i px cells', (side) => {
  const base = withReader(ruledMap(['11......', '11......'], []))
  const work = (map: GameMap) => paint(paint(map, 'ground', 2, 4, 0, 2, 2), pinsOf('moss'), TILE, 6, 0)
  const [regridded, both] = [base, work(base)].map((map) => setCellSize(map, 'ground', side))
  const looks = (map: GameMap) => [row(map, 16), findLayer(map, 'moss').pins, conflictsOf(map)]
  expect(looks(mergeBranches(base, regridded, work(base)))).toEqual(looks(both))
  expect(looks(mergeBranches(base, work(base), regridded))).toEqual(looks(both))
})

test('a layer is no longer hidden by one that has come to lie on another grid', () => {
  const plain = ruledMap(['11'], ON_ROCK, { layer: { hiddenBy: 'cover' } })
  const map = addLayer(plain, createRuleLayer({ id: 'cover', name: 'cover', tileset: plain.tilesets[0].id }))
  const coversAfter = (id: string, side: number) => findLayer(setCellSize(map, id, side), 'ground').hiddenBy
  expect([coversAfter('ground', 4), coversAfter('cover', 4), coversAfter('cover', 8)]).toEqual([
    undefined,
    undefined,
    'cover',
  ])
})

const withKinds = (...kinds: string[]) => ({
  values: kinds.map((collision, at) => ({ id: `v${at}`, number: at + 1, name: '', color: '#000000', collision })),
})

test('a value on larger cells is one long slope or one ladder, and on smaller ones the strongest decides', () => {
  const ruleSet = withKinds('slopeUp', 'ladderTop', 'blocked', 'oneWay')
  const rowsOf = (rows: string[], cellSize: number) => {
    const map = ruledMap(rows, [], { ruleSet, layer: { cellSize } })
    return compileCollision(map, map.bounds).collision
  }
  expect(rowsOf(['12..', '....'], 16)).toEqual(['.RTT', 'R#HH'])
  expect(rowsOf(['3443'], 4)).toEqual(['##..'])
})

test('a flip swaps each slope value for its mirror, where the rule set has one', () => {
  const ruleSet = withKinds('slopeUp', 'slopeUp', 'slopeDown', 'slopeDown', 'slopeUpLow', 'blocked')
  const map = ruledMap(['123456'], [], { ruleSet })
  const flipped = (axis: 'x' | 'y') => flipStamp(pickStamp(map, 'ground', map.bounds), axis, valuesOf(map, 'ground'))
  expect([flipped('x'), flipped('y')].map(({ cells }) => readCells(cells, map.bounds).join(''))).toEqual([
    '652143',
    '123456',
  ])
})
