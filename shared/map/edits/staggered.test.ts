import fc from 'fast-check'
import { expect, test } from 'vitest'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { centerOf, contains, minus, type Point } from '../../base/geometry'
import { checkMap } from '../../check/checkMap'
import { parseDocument, serializeDocument } from '../../project/documents'
import { TileMap } from '../../runtime/index'
import { cellBox } from '../../runtime/projection'
import { FLIP_X, TURN_120, turnHexagon } from '../cell'
import { cellAt, forEachCell, gridFromCells } from '../cellGrid'
import { chunkCount, type CellGrid } from '../chunks'
import { compileMap } from '../compile/compile'
import { tileBlit } from '../drawing/blits'
import { placement, transformPoint } from '../drawing/matrix'
import { geometryOf } from '../gridGeometry'
import { STAGGER_AXES, STAGGER_INDEXES } from '../model'
import { adoptCells, copyCells } from './clipboard'
import { paintStamp, pickStamp } from './paint'
import { resizeMap } from './resize'
import { floodStaggered, neighboursOf } from './staggered'
import { singleStamp } from './stamps'
import { removeTileset } from './tilesets'

const grids = fc.record({
  orientation: fc.constantFrom('staggered', 'hexagonal'),
  staggerAxis: fc.constantFrom(...STAGGER_AXES),
  staggerIndex: fc.constantFrom(...STAGGER_INDEXES),
  tileWidth: fc.constant(16),
  tileHeight: fc.constant(16),
  hexSideLength: fc.constant(8),
})
const places = fc.record({ x: fc.integer({ min: -9, max: 9 }), y: fc.integer({ min: -9, max: 9 }) })
const HEX = { orientation: 'hexagonal', staggerAxis: 'y', staggerIndex: 'odd', hexSideLength: 8 } as const

function cellsIn(grid: CellGrid) {
  const cells: Point[] = []
  forEachCell(grid, (_, x, y) => cells.push({ x, y }))
  return cells.sort((a, b) => a.y - b.y || a.x - b.x)
}

test('neighbours are the cells that share two corners', () => {
  fc.assert(
    fc.property(grids, places, (grid, cell) => {
      const cornersOf = (at: Point) =>
        geometryOf(grid)
          .outlineOf({ ...at, width: 1, height: 1 })
          .map(({ x, y }) => `${x} ${y}`)
      const near = Array.from({ length: 25 }, (_, at) => ({
        x: cell.x - 2 + (at % 5),
        y: cell.y - 2 + Math.floor(at / 5),
      }))
      const touching = near.filter(
        (other) => cornersOf(other).filter((each) => cornersOf(cell).includes(each)).length === 2,
      )
      expect(new Set(neighboursOf(grid, cell))).toEqual(new Set(touching))
    }),
    { seed: 1 },
  )
})

test('a fill reaches what a walk from neighbour to neighbour does', { timeout: 60_000 }, () => {
  const sides = fc.constantFrom(1, 2, 7, 43)
  const walls = fc.array(fc.constantFrom(0, 0, 1), { minLength: 100, maxLength: 100 })
  fc.assert(
    fc.property(grids, places, sides, sides, walls, (grid, start, width, height, values) => {
      const [bounds, cells] = [{ ...start, width, height }, gridFromCells({ x: -5, y: -5, width: 10 }, values)]
      const walked = new Map([[`${start.x} ${start.y}`, start]])
      for (const cell of walked.values()) {
        for (const next of neighboursOf(grid, cell)) {
          const isAlike = cellAt(cells, next.x, next.y) === cellAt(cells, start.x, start.y)
          if (isAlike && contains(bounds, next)) walked.set(`${next.x} ${next.y}`, next)
        }
      }
      const expected = [...walked.values()].sort((a, b) => a.y - b.y || a.x - b.x)
      expect(JSON.stringify(cellsIn(floodStaggered(grid, cells, bounds, start)))).toBe(JSON.stringify(expected))
    }),
    { seed: 1 },
  )
})

test('a picked stamp keeps its shape on a line of the other parity', () => {
  fc.assert(
    fc.property(grids, places, places, (grid, from, to) => {
      const area = { ...from, width: 3, height: 3 }
      const source = mapOf(['ab.', '.cd', 'e.f'], { ...grid, bounds: area })
      const blank = mapOf(['.'], { ...grid, bounds: { x: -20, y: -20, width: 40, height: 40 } })
      const shapeOf = (cells: CellGrid, corner: Point) =>
        cellsIn(cells).map(({ x, y }) => [
          cellAt(cells, x, y),
          minus(cellBox(grid, x, y), cellBox(grid, corner.x, corner.y)),
        ])
      const painted = paintStamp(blank, 'ground', pickStamp(source, 'ground', area), [to])
      expect(new Set(shapeOf(groundOf(painted).cells, to))).toEqual(new Set(shapeOf(groundOf(source).cells, from)))
    }),
    { seed: 1 },
  )
})

test('growing by one row at the top shifts no row', () => {
  const map = mapOf(['ab', 'cd'], HEX)
  const grown = resizeMap(map, { x: -1, y: -1, width: 3, height: 3 })
  expect(tileBlit(grown, tile('a'), 0, 1)).toEqual(tileBlit(map, tile('a'), 0, 1))
  expect(compileMap(grown, 'hills')).toMatchObject({ ...HEX, version: 2, originRow: -1 })
})

test('a hexagon turns by sixths and flips as it is seen, however it lies already', () => {
  const map = mapOf(['a'], HEX)
  const middle = centerOf(cellBox(map, 0, 0))
  const seen = (cell: number) => minus(transformPoint(tileBlit(map, cell, 0, 0)!.transform, { x: 1, y: 4 }), middle)
  const near = ({ x, y }: Point) => ({ x: expect.closeTo(x), y: expect.closeTo(y) })
  for (let flags = 0; flags < 16; flags++) {
    const cell = tile('a') + flags * TURN_120
    const { x, y } = seen(cell)
    expect(seen(turnHexagon(cell, 'x'))).toEqual(near({ x: -x, y }))
    expect(seen(turnHexagon(cell, 'y'))).toEqual(near({ x, y: -y }))
    expect(seen(turnHexagon(cell, 'clockwise'))).toEqual(near(transformPoint(placement({ x: 0, y: 0 }, 60), { x, y })))
    expect(seen(turnHexagon(turnHexagon(cell, 'clockwise'), 'counterclockwise'))).toEqual(near({ x, y }))
  }
})

test('a tile turned by 120° is saved, exported, pasted and removed as one of its tileset', () => {
  const turned = tile('a') + TURN_120 + FLIP_X
  const map = paintStamp(mapOf(['.'], HEX), 'ground', singleStamp(turned), [{ x: 0, y: 0 }])
  const reopened = parseDocument('map', serializeDocument(map, '/hills.map.json'), '/hills.map.json')
  expect(compileMap(reopened, 'hills')).toMatchObject({ collision: ['#'], layers: [{ data: [1 + TURN_120 + FLIP_X] }] })
  const clip = copyCells(map, 'ground', map.bounds)
  const pastedInto = (parts: object) => cellAt(adoptCells(mapOf(['.'], parts, rock()), clip).stamp.cells, 0, 0)
  expect([pastedInto(HEX), pastedInto({})]).toEqual([turned, tile('a') + FLIP_X])
  expect(chunkCount(groundOf(removeTileset(map, map.tilesets[0].id)).cells)).toBe(0)
})

test.for(['staggered', 'hexagonal'] as const)('a %s map says that it cannot be played', (orientation) => {
  const map = mapOf(['a'], { ...HEX, orientation, spawn: { x: 4, y: 4 } })
  expect(() => new TileMap(compileMap(map, 'hills'))).toThrow(`A ${orientation} map cannot be played`)
  expect(checkMap(map, 'hills').problems).toMatchObject([{ severity: 'warning', key: 'orientation.cannotBePlayed' }])
})
