import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { groundOf, lettersIn, lettersOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { collisionCode, EMPTY, slotOf } from '../cell'
import { cellAt, forEachCell, readCells } from '../cellGrid'
import { chunkCount, chunksOf, EMPTY_GRID } from '../chunks'
import { createGroupLayer } from '../create'
import { tileBlit } from '../drawing/blits'
import { transformPoint } from '../drawing/matrix'
import { adoptCells, copyCells } from './clipboard'
import { patternInk, randomInk } from './inks'
import { COLLISION, eraseArea, paintRegion, paintStamp, pickStamp } from './paint'
import { cellsBetween, floodRegion, lineCells, regionOfCells, regionOfRect } from './regions'
import { contentBounds, grownBounds, resizeMap } from './resize'
import { flipStamp, rotateStamp, singleStamp, stampFromTiles } from './stamps'

const at = (x: number, y: number) => ({ x, y })
const stampOf = (...rows: string[]) => pickStamp(mapOf(rows), 'ground', mapOf(rows).bounds)

describe('stamps', () => {
  test('a stamp leaves what is under its holes, and stops at the edge', () => {
    const painted = paintStamp(mapOf(['hhh', 'hhh']), 'ground', stampOf('a.', 'bc'), [at(0, 0), at(2, 1)])
    expect(lettersIn(groundOf(painted).cells, { x: 0, y: 0, width: 4, height: 3 })).toEqual(['ahh.', 'bca.', '....'])
  })

  test('tiles from the palette keep their places', () => {
    const stamp = stampFromTiles(mapOf(['.']).tilesets[0], [1, 1026])
    expect(lettersIn(stamp.cells, { ...stamp, x: 0, y: 0 })).toEqual(['b.', '.g'])
  })

  test('after any flips and turns, a pixel of the stamp is drawn where the whole picture would have it', () => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom('x', 'y', 'clockwise', 'counterclockwise')), (steps) => {
        let stamp = stampOf('a..', '...')
        let pixel = at(3, 1)
        for (const step of steps) {
          const [width, height, { x, y }] = [stamp.width * 16, stamp.height * 16, pixel]
          const moved = { x: at(width - x, y), y: at(x, height - y) }
          pixel = { ...moved, clockwise: at(height - y, x), counterclockwise: at(y, width - x) }[step]
          stamp = step === 'x' || step === 'y' ? flipStamp(stamp, step) : rotateStamp(stamp, step)
        }
        const drawn: object[] = []
        forEachCell(stamp.cells, (cell, x, y) => {
          drawn.push(transformPoint(tileBlit(mapOf(['.']), cell, x, y)!.transform, at(3, 1)))
        })
        expect(drawn).toEqual([pixel])
      }),
    )
  })

  test('collision is turned without gaining flips, and never lands in a tile layer', () => {
    const stamp = rotateStamp(singleStamp(collisionCode('oneWay'), 'collision'))
    const map = mapOf(['.'])
    expect(cellAt(paintStamp(map, COLLISION, stamp, [at(0, 0)]).collision, 0, 0)).toBe(collisionCode('oneWay'))
    expect(paintStamp(map, 'ground', stamp, [at(0, 0)])).toBe(map)
  })
})

describe('regions', () => {
  test('a line has no gaps, and a rectangle repeats its stamp', () => {
    const blank = mapOf(['.....', '.....'])
    const line = regionOfCells(lineCells(at(4, 1), at(1, 0)))
    expect(lettersOf(paintRegion(blank, 'ground', line, tile('a')))).toEqual(['.aa..', '...aa'])
    const rect = regionOfRect(cellsBetween(at(9, 0), at(1, -3)))
    expect(lettersOf(paintRegion(blank, 'ground', rect, patternInk(stampOf('ab'), at(3, 0))))).toEqual([
      '.abab',
      '.....',
    ])
  })

  test('a fill takes exactly the cells that a plain search reaches', () => {
    const bounds = { x: -35, y: -33, width: 75, height: 70 }
    const corner = fc.record({ x: fc.integer({ min: -35, max: 39 }), y: fc.integer({ min: -33, max: 36 }) })
    fc.assert(
      fc.property(fc.array(fc.tuple(corner, corner), { maxLength: 6 }), corner, (walls, start) => {
        const region = regionOfCells(walls.flatMap(([from, to]) => lineCells(from, to)))
        const { cells } = groundOf(paintRegion(mapOf(['.'], { bounds }), 'ground', region, tile('a')))
        const values = readCells(cells, bounds)
        const first = (start.y - bounds.y) * 75 + start.x - bounds.x
        const reached = new Set([first])
        for (const index of reached) {
          const sides = [index - 75, index + 75, index % 75 ? index - 1 : -1, (index + 1) % 75 ? index + 1 : -1]
          for (const next of sides) if (values[next] === values[first]) reached.add(next)
        }
        const flooded = readCells(floodRegion(cells, bounds, start), bounds)
        expect(flooded.join('')).toBe(values.map((_, index) => Number(reached.has(index))).join(''))
      }),
      { numRuns: 40 },
    )
  })

  test('filling 4096×4096 makes one chunk, and a dab on it makes one more', () => {
    const blank = mapOf(['.'], { bounds: { x: 0, y: 0, width: 4096, height: 4096 } })
    const filled = paintRegion(blank, 'ground', floodRegion(EMPTY_GRID, blank.bounds, at(9, 9)), tile('a'))
    const dabbed = paintStamp(filled, 'ground', stampOf('b'), [at(4095, 4095)])
    expect(chunkCount(groundOf(filled).cells)).toBe(128 * 128)
    expect(
      [filled, dabbed].map((map) => new Set(chunksOf(groundOf(map).cells).map(([, chunk]) => chunk)).size),
    ).toEqual([1, 2])
    expect(chunkCount(groundOf(eraseArea(dabbed, 'ground', blank.bounds)).cells)).toBe(0)
  })

  test('random variation follows the probabilities, and repeats for a seed', () => {
    const tiles = new Map([3, 1, 0].map((probability, key) => [key, { probability }]))
    const map = mapOf(['.'], { bounds: { x: 0, y: 0, width: 60, height: 60 } }, rock({ tiles }))
    const scatter = (seed: number) =>
      lettersOf(paintRegion(map, 'ground', regionOfRect(map.bounds), randomInk(map, stampOf('abc'), seed))).join('')
    expect(scatter(1).replaceAll('b', '').length / 3600).toBeCloseTo(0.75, 1)
    expect(scatter(1)).toMatch(/^[ab]+$/)
    expect(scatter(1)).toBe(scatter(1))
    expect(scatter(2)).not.toBe(scatter(1))
  })
})

test('an edit that changes nothing, or meets a locked group, gives the same map back', () => {
  const map = mapOf(['a.'])
  expect(paintStamp(map, 'ground', stampOf('a'), [at(0, 0)])).toBe(map)
  expect(paintRegion(map, 'ground', regionOfCells([at(1, 0)]), EMPTY)).toBe(map)
  const locked = { ...map, layers: [createGroupLayer({ name: 'g', locked: true, layers: map.layers })] }
  expect(eraseArea(locked, 'ground', map.bounds)).toBe(locked)
})

test('pasting into another map brings the tileset, once', () => {
  const clip = copyCells(mapOf(['ab']), 'ground', { x: 0, y: 0, width: 2, height: 1 })
  const other = mapOf(['c...'], {}, rock({ image: { file: '/art/ice.png', width: 64, height: 32 } }))
  const { map, stamp } = adoptCells(adoptCells(other, clip).map, clip)
  const pasted = paintStamp(map, 'ground', stamp, [at(1, 0), at(2, 0)])
  expect(pasted.tilesets.map(({ tileset }) => tileset.image?.file)).toEqual(['/art/ice.png', '/art/rock.png'])
  expect(Array.from(readCells(groundOf(pasted).cells, pasted.bounds), slotOf)).toEqual([1, 2, 2, 2])
})

test('resizing moves nothing, and what it cuts off stays gone', () => {
  const map = mapOf(['ab', 'cd'])
  const resized = resizeMap(map, grownBounds(map.bounds, { left: 1, right: -1, top: 1 }))
  expect(lettersOf(resized)).toEqual(['..', '.a', '.c'])
  expect(contentBounds(resized)).toEqual({ x: 0, y: 0, width: 1, height: 2 })
  expect(() => resizeMap(map, grownBounds(map.bounds, { left: -2 }))).toThrow('65536')
})
