import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { drawImage, shadeOf } from '#shared/map/drawing/drawImage'
import { boundsOf, copyPixels, createImage, type RgbaImage } from '#shared/imaging/image'
import { makeCell, tileKey } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import { forEachTileBlit, placedBlit } from '#shared/map/drawing/blits'
import { compose, placement } from '#shared/map/drawing/matrix'
import { paintRegion } from '#shared/map/edits/paint'
import { regionOfRect } from '#shared/map/edits/regions'
import { RENDER_ORDERS } from '#shared/map/drawingModel'
import type { GameMap } from '#shared/map/model'
import { RuleTiles } from '#shared/map/rules/RuleTiles'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { ruledMap } from '#testing/maps/ruled'
import { tileStyle } from './cellBitmaps'
import { cellsOfGrid, cellsOfStack } from './rasterize'
import { RenderTileCache, type RenderRequest } from './RenderTileCache'
import { cellsOfRules, ruleStyle } from './ruleCells'

const art = createImage(64, 32)
art.data.forEach((_, at) => (art.data[at] = at % 4 === 3 ? (at % 7 ? 255 : 0) : (at * 37) % 251))

const styleOf = (map: GameMap) => tileStyle(map, { opacity: 1, animated: true, pixelsOf: () => art })
const paint = (map: GameMap, x: number, y: number, side: number, letter: string) =>
  paintRegion(map, 'ground', regionOfRect({ x, y, width: side, height: side }), tile(letter))
const emptyMap = (side: number, tileset = rock()) =>
  mapOf(['.'], { bounds: { x: 0, y: 0, width: side, height: side } }, tileset)

function canvasFor(first: GameMap) {
  const open = new Set<RgbaImage>()
  let painted = 0
  const cache = new RenderTileCache((image) => {
    painted++
    open.add(image)
    return { image, close: () => open.delete(image) }
  })
  const defaults = {
    style: styleOf(first),
    visible: { x: 0, y: 0, width: 1024, height: 1024 },
    deviceZoom: 1,
    timeMs: 0,
  }
  function show(map: GameMap, request: Partial<RenderRequest> = {}) {
    painted = 0
    const result = cache.update({
      ...defaults,
      cells: request.cells ?? cellsOfGrid(groundOf(map).cells),
      hasTime: () => true,
      ...request,
    })
    return { ...result, painted }
  }
  return { show, open }
}

test('render tiles fit together into what the export draws, with oversized, shifted and flipped tiles in any order', () => {
  const cells = fc.array(fc.tuple(fc.nat(2), fc.nat(7)), { minLength: 16, maxLength: 16 })
  const shift = fc.integer({ min: -20, max: 20 })
  const view = { x: -96, y: -96, width: 192, height: 192 }
  fc.assert(
    fc.property(cells, fc.constantFrom(...RENDER_ORDERS), shift, shift, (tiles, renderOrder, x, y) => {
      const bounds = { x: -2, y: -2, width: 4, height: 4 }
      const base = mapOf(
        ['.'],
        { bounds, renderOrder, tileWidth: 16, tileHeight: 16 },
        rock({ tileWidth: 20, tileHeight: 32, tileOffset: { x, y } }),
      )
      const grid = gridFromCells(
        bounds,
        tiles.map(([key, flips]) => makeCell(1, key, flips << 29)),
      )
      const map = { ...base, layers: [{ ...groundOf(base), cells: grid }] }
      const [expected, shown] = [createImage(192, 192), createImage(192, 192)]
      forEachTileBlit(map, grid, view, 0, ({ rect, transform }) =>
        drawImage(expected, art, rect, compose(placement({ x: 96, y: 96 }), transform), [1, 1, 1, 1]),
      )
      for (const { bitmap, area } of canvasFor(map).show(map, { visible: view }).placed) {
        copyPixels(bitmap.image, boundsOf(bitmap.image), shown, { x: area.x * 16 + 96, y: area.y * 16 + 96 })
      }
      expect(Buffer.compare(shown.data, expected.data)).toBe(0)
    }),
    { numRuns: 25 },
  )
})

test('an edit has only the render tiles of its chunk painted again, and a still map asks for no more frames', () => {
  const map = paint(emptyMap(64), 0, 0, 64, 'a')
  const { show } = canvasFor(map)
  expect(show(map)).toMatchObject({ painted: 16, nextMs: Infinity })
  expect(show(map).painted).toBe(0)
  expect(show(paint(map, 40, 40, 1, 'b')).painted).toBe(4)
  expect(show(map, { style: styleOf(map) }).painted).toBe(16)
})

test('with time for one render tile a frame it paints them in turn, showing the last zoom meanwhile', () => {
  const map = paint(emptyMap(64), 0, 0, 64, 'a')
  const { show } = canvasFor(map)
  show(map, { deviceZoom: 0.25 })
  const frames = Array.from({ length: 16 }, () =>
    show(map, { hasTime: vi.fn<() => boolean>(() => false).mockReturnValueOnce(true) }),
  )
  expect(frames.map(({ painted, placed }) => [painted, placed.length])).toEqual(frames.map(() => [1, 16]))
  expect(frames.map(({ nextMs }) => nextMs).slice(-2)).toEqual([0, Infinity])
})

test('a render tile of many layers may take several frames, is never shown in part, and starts over after an edit', () => {
  const map = mapOf(['....'])
  const stackOf = (...rows: string[]) => cellsOfStack(rows.map((row) => ({ grid: groundOf(mapOf([row])).cells })))
  const [before, cells] = [stackOf('dddd', '.bbb', '..cc'), stackOf('aaaa', '.bbb', '..cc')]
  const { show } = canvasFor(map)
  const frames = [before, cells, cells, cells].map((each) =>
    show(map, { cells: each, hasTime: vi.fn<() => boolean>(() => false).mockReturnValueOnce(true) }),
  )
  expect(frames.map(({ nextMs }) => nextMs)).toEqual([0, 0, 0, Infinity])
  const [shown, whole] = [frames.flatMap(({ placed }) => placed), canvasFor(map).show(map, { cells }).placed]
  expect(shown).toHaveLength(1)
  expect(Buffer.compare(shown[0].bitmap.image.data, whole[0].bitmap.image.data)).toBe(0)
})

test('a render tile that takes several frames gets done beside one that is painted again in each', () => {
  const animation = [0, 1].map((key) => ({ tile: key, durationMs: 10 }))
  const empty = emptyMap(64, rock({ tiles: new Map([[0, { animation }]]) }))
  const layers = [paint(empty, 20, 0, 1, 'a'), ...Array(4).fill(paint(empty, 40, 0, 1, 'b'))]
  const cells = cellsOfStack(layers.map((map) => ({ grid: groundOf(map).cells })))
  const [{ show }, visible] = [canvasFor(empty), { x: 256, y: 0, width: 512, height: 256 }]
  const shownAt = (timeMs: number) =>
    show(empty, { cells, visible, timeMs, hasTime: vi.fn<() => boolean>(() => false).mockReturnValueOnce(true) })
  expect([0, 10, 20, 30, 40].map((timeMs) => shownAt(timeMs).placed.length)).toEqual([1, 1, 1, 1, 2])
})

test('zooming back out leaves no hole, though nothing has been painted for it yet', () => {
  const map = paint(emptyMap(64), 0, 0, 64, 'a')
  const { show } = canvasFor(map)
  show(map, { deviceZoom: 0.25 })
  for (let x = 0; x < 1024; x += 256) show(map, { visible: { x, y: 0, width: 256, height: 256 } })
  const { placed } = show(map, { deviceZoom: 0.5, hasTime: () => false })
  expect(placed.map(({ area }) => area)).toEqual(Array(4).fill({ x: 0, y: 0, width: 64, height: 64 }))
})

test('panning across a large map keeps only a few screenfuls', () => {
  const map = paint(emptyMap(4096), 0, 0, 4096, 'a')
  const { show, open } = canvasFor(map)
  for (let x = 0; x < 100; x++) show(map, { visible: { x: x * 256, y: 0, width: 256, height: 256 } })
  expect(open.size).toBeLessThan(20)
})

test('one painted cell still shows when many cells share a pixel', () => {
  const map = paint(emptyMap(4096), 1001, 2003, 1, 'a')
  const visible = { x: 0, y: 0, width: 65_536, height: 65_536 }
  const { placed } = canvasFor(map).show(map, { visible, deviceZoom: 1 / 128 })
  expect(
    placed.flatMap(({ bitmap }) => [...bitmap.image.data].filter((byte, at) => at % 4 === 3 && byte)),
  ).toHaveLength(1)
})

test('only render tiles with an animated tile are painted again, when its frame ends', () => {
  const animation = [100, 50].map((durationMs, key) => ({ tile: key, durationMs }))
  const map = paint(paint(emptyMap(64, rock({ tiles: new Map([[1, { animation }]]) })), 0, 0, 64, 'a'), 3, 3, 1, 'b')
  const { show } = canvasFor(map)
  const frames = [0, 99, 100, 470].map((timeMs) => show(map, { timeMs }))
  expect(frames.map(({ painted, nextMs }) => [painted, nextMs])).toEqual([
    [16, 100],
    [0, 100],
    [1, 150],
    [1, 550],
  ])
})

function ruledView(map: GameMap, before?: RuleTiles) {
  const tiles = new RuleTiles(map, map.layers[0], before)
  const style = ruleStyle(map, map.layers[0], tiles, { opacity: 1, animated: true, pixelsOf: () => art })
  return { tiles, style, cells: cellsOfRules(map, map.layers[0], tiles) }
}

const ON_ROCK = [{ x: 0, y: 0, value: 1 }]

test('a rule layer is drawn as the export draws it, with stamps, offsets, flips and pins across render tiles', () => {
  const shift = fc.record({ x: fc.integer({ min: -20, max: 20 }), y: fc.integer({ min: -20, max: 20 }) })
  const rows = fc.array(fc.stringMatching(/^[.12]{40}$/), { minLength: 3, maxLength: 3 })
  const sizes = fc.constantFrom(undefined, 4, 12)
  fc.assert(
    fc.property(rows, shift, shift, fc.boolean(), sizes, (rows, offset, pinned, dualGrid, cellSize) => {
      const stamp = [tileKey(0, 0), tileKey(2, 1)]
      const rules = [
        { pattern: [...ON_ROCK, { x: 1, y: 0, value: 2 }], choices: [stamp], offset, flipX: true, goesOn: true },
        { pattern: ON_ROCK, jitter: { min: { x: -3, y: 0 }, max: { x: 3, y: 2 } } },
      ]
      const pins = [{ x: 20, y: 1, tiles: [{ cell: makeCell(1, 3, 1 << 29), offset: pinned }] }]
      const map = ruledMap(rows, rules, { layer: { pins, cellSize }, ruleSet: { dualGrid } })
      const { tiles, ...request } = ruledView(map)
      const [expected, shown] = [createImage(448, 160), createImage(448, 160)]
      for (const tile of tiles.within(tiles.area)) {
        const { rect, transform } = placedBlit(map, tile.cell, tile, 0)
        drawImage(expected, art, rect, compose(placement({ x: 64, y: 64 }), transform), shadeOf(tile))
      }
      const visible = { x: -64, y: -64, width: 448, height: 160 }
      for (const { bitmap, area } of canvasFor(map).show(map, { ...request, visible }).placed) {
        const { x, y } = tiles.geometry.toPixels(area)
        copyPixels(bitmap.image, boundsOf(bitmap.image), shown, { x: x + 64, y: y + 64 })
      }
      expect(Buffer.compare(shown.data, expected.data)).toBe(0)
    }),
    { numRuns: 25 },
  )
})

function rockField(side: number) {
  const bounds = { x: 0, y: 0, width: side, height: side }
  return paintRegion({ ...ruledMap(['.'], [{ pattern: ON_ROCK }]), bounds }, 'ground', regionOfRect(bounds), () => 1)
}

test('painting a value has only the render tiles that its rules can see painted again', () => {
  const map = rockField(128)
  const { show } = canvasFor(map)
  const { tiles, style, cells } = ruledView(map)
  expect(show(map, { style, cells }).painted).toBe(16)
  const edited = paintRegion(map, 'ground', regionOfRect({ x: 48, y: 48, width: 1, height: 1 }), () => 0)
  expect(show(edited, { style, cells: ruledView(edited, tiles).cells }).painted).toBe(1)
})

test('from far away a huge rule layer shows without its rules being run', () => {
  const map = rockField(1024)
  const { tiles, ...request } = ruledView(map)
  const run = vi.spyOn(tiles, 'inChunk')
  const visible = { x: 0, y: 0, width: 16_384, height: 16_384 }
  expect(canvasFor(map).show(map, { ...request, visible, deviceZoom: 1 / 64 }).painted).toBeGreaterThan(0)
  expect(run).not.toHaveBeenCalled()
})
