import { readdirSync, statSync } from 'node:fs'
import { basename } from 'pathe'
import { union } from '#shared/base/geometry'
import { renderMap } from '#shared/formats/png/renderMap'
import { crop, type RgbaImage } from '#shared/imaging/image'
import { flipCell, rotateCell, tileKey } from '#shared/map/cell'
import { cellAt, gridFromCells, paintedBounds } from '#shared/map/cellGrid'
import { createGroupLayer, createImageLayer, createTileLayer } from '#shared/map/create'
import { channelsOf, pictureArea } from '#shared/map/drawing/placedLayers'
import { cellsOf } from '#shared/map/edits/paint'
import { allLayers, mapLayers } from '#shared/map/layers'
import type { GameMap } from '#shared/map/model'
import { importSource } from '#shared/pipeline/import/importSource'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { randomTiledMap } from '#testing/formats/orientedMaps'
import { host } from '#testing/host'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { ruledMap } from '#testing/maps/ruled'
import { expect, test } from './app'
import { blockSheet, writeFile } from './art'
import { CANVAS, colorOf, flatRock, MapCanvas } from './mapCanvas'

// The canvas keeps colours multiplied by their alpha in 8 bits, so each translucent layer may round a level differently.
const TRANSLUCENT_TOLERANCE = 2
const BACKGROUND = '#336699'

function countDifferences(shown: RgbaImage, exported: RgbaImage) {
  const background = channelsOf(BACKGROUND)
  let count = 0
  for (let at = 0; at < shown.data.length; at++) {
    const alpha = exported.data[at | 3] / 255
    const expected = at % 4 === 3 ? 255 : exported.data[at] * alpha + background[at % 4] * (1 - alpha)
    if (Math.abs(shown.data[at] - expected) > TRANSLUCENT_TOLERANCE) count++
  }
  return count
}

/** The `png` export is held to Tiled's own picture. It has no parallax, animation or outlines, so those are turned off. */
async function expectLikeExport(first: MapCanvas, file: string, original: GameMap) {
  // An import's shared tilesets have yet to be saved.
  const tilesets = original.tilesets.map((use) => ({ ...use, shared: undefined }))
  const map = mapLayers({ ...original, tilesets, background: BACKGROUND, spawn: undefined }, (layer) =>
    layer.kind === 'objects'
      ? { ...layer, objects: layer.objects.filter(({ shape }) => shape.kind === 'tile') }
      : layer,
  )
  const area = pictureArea({ ...map, layers: [] })
  const whole = pictureArea(map)
  const exported = crop(await renderMap(map, file, host, { showsValues: map.orientation !== undefined }), {
    ...area,
    x: area.x - whole.x,
    y: area.y - whole.y,
  })
  await first.app.page.setViewportSize({ width: Math.max(1280, area.width + 1000), height: area.height + 500 })
  const canvas = await first.alsoOpen(file, map)
  const { app } = canvas
  for (const item of ['Animate tiles and sprites', 'Apply parallax']) await app.menu('View', item)
  await app.press('Mod+0')
  await expect.poll(async () => countDifferences(await canvas.picture(area), exported), basename(file)).toBe(0)
  await app.press('Mod+W')
}

/** Some of the real maps are mostly bare, and comparing ten million empty pixels is slow. */
function withoutEmptyMargins(map: GameMap) {
  const layers = allLayers(map)
  if (layers.some(({ kind }) => kind === 'image')) return map
  const painted = layers.flatMap((layer) => (layer.kind === 'tiles' && paintedBounds(layer.cells)) || [])
  return { ...map, bounds: painted.reduce(union) }
}

test('the picture of each real map is the exported one', async ({ launch, folder }) => {
  test.skip(!hasCorpus)
  test.slow()
  const first = await MapCanvas.open(launch, `${folder}/first.map.json`, mapOf(['a'], {}, flatRock(folder)))
  const files = readdirSync(corpusPath('maps'), { recursive: true, encoding: 'utf8' })
  const maps = files.filter((file) => /\.tm[xj]$/.test(file))
  expect(maps.length).toBeGreaterThan(0)
  for (const file of maps) {
    const { documents } = await importSource(corpusPath('maps', file), host)
    await expectLikeExport(
      first,
      `${folder}/${basename(file)}.map.json`,
      withoutEmptyMargins(documents[0].content as GameMap),
    )
  }
})

test('isometric, staggered and hexagonal maps are drawn as exported', async ({ launch, folder }) => {
  const first = await MapCanvas.open(launch, `${folder}/first.map.json`, mapOf(['a'], {}, flatRock(folder)))
  const grids = [
    { orientation: 'isometric', tilewidth: 80, tileheight: 40 },
    { orientation: 'staggered', tilewidth: 65, tileheight: 33, staggeraxis: 'x', staggerindex: 'even' },
    { orientation: 'hexagonal', tilewidth: 56, tileheight: 64, hexsidelength: 32 },
  ]
  for (const [seed, grid] of grids.entries()) {
    for (const [name, content] of Object.entries(randomTiledMap(grid, seed)))
      writeFile(`${folder}/${seed}/${name}`, content)
    const { documents } = await importSource(`${folder}/${seed}/level.tmx`, host)
    await expectLikeExport(first, `${folder}/${grid.orientation}.map.json`, documents[0].content as GameMap)
  }
})

test('groups, tints, offsets, repeats and oversized tiles are drawn as exported', async ({ launch, folder }) => {
  const image = { file: writeFile(`${folder}/blocks.png`, blockSheet(4, 2)), width: 64, height: 32 }
  const base = mapOf(
    ['abab', 'b..a', 'abba'],
    { tileWidth: 12, tileHeight: 12, renderOrder: 'left-up' },
    rock({ image }),
  )
  const turned = gridFromCells({ x: 0, y: 1, width: 3 }, [flipCell(tile('c'), 'x'), rotateCell(tile('d')), tile('h')])
  const inner = createTileLayer({ name: 'inner', cells: turned, opacity: 0.7, offset: { x: 3, y: -2 } })
  const layers = [
    createImageLayer({ name: 'sky', image, repeatX: true, offset: { x: 20, y: 2 }, tint: '#80ffff', opacity: 0.8 }),
    groundOf(base),
    createTileLayer({ name: 'hidden', cells: turned, visible: false }),
    createGroupLayer({ name: 'group', layers: [inner], tint: '#ff8040', offset: { x: 4, y: 4 } }),
  ]
  const first = await MapCanvas.open(launch, `${folder}/first.map.json`, base)
  await expectLikeExport(first, `${folder}/all.map.json`, { ...base, layers })
})

test('stamps, offsets, pins and a grid of its own are drawn on a rule layer as exported', async ({
  launch,
  folder,
}) => {
  const file = writeFile(`${folder}/blocks.png`, blockSheet(4, 4))
  const rock = { x: 0, y: 0, value: 1 }
  const rules = [
    {
      pattern: [rock, { x: 1, y: 0, not: true }],
      choices: [[tileKey(2, 2), tileKey(4, 3)]],
      flipX: true,
      goesOn: true,
    },
    { pattern: [rock], choices: [[tileKey(6, 0)]], offset: { x: 3, y: -5 }, opacity: 0.5, goesOn: true },
    { pattern: [rock], choices: [[0], [tileKey(0, 6)]] },
  ]
  const layer = { cellSize: 6, opacity: 0.9, pins: [{ x: 3, y: 0, tiles: [{ cell: tile('d') }] }] }
  const map = ruledMap(['11..1..1', '.111...1', '11111.11'], rules, { file, layer, ruleSet: { dualGrid: true } })
  const first = await MapCanvas.open(launch, `${folder}/first.map.json`, mapOf(['a'], {}, flatRock(folder)))
  await expectLikeExport(first, `${folder}/ruled.map.json`, map)
})

test('a filled map has no seams, follows its image, and draws nothing while idle', async ({ launch, folder }) => {
  const canvas = await MapCanvas.open(
    launch,
    `${folder}/cave.map.json`,
    mapOf(Array(40).fill('f'.repeat(40)), {}, flatRock(folder)),
  )
  const { app } = canvas
  const middle = { x: 224, y: 224, width: 192, height: 192 }
  for (const zoom of [1.9392626, 1.0037, 0.7311, 0.3183]) {
    await canvas.hover(19.5, 19.5)
    const box = await app.pointIn(CANVAS, 320, 320)
    const deltaY = -400 * Math.log2(zoom / (await canvas.camera()).zoom)
    await app.viewport(CANVAS).dispatchEvent('wheel', { deltaY, clientX: box.x, clientY: box.y })
    await app.button('Brush').hover()
    await expect.poll(async () => (await canvas.camera()).zoom).toBeCloseTo(zoom, 6)
    await expect.poll(async () => (await canvas.colorsIn(middle)).size).toBe(1)
    await canvas.expectTile(20, 20, 'f')
  }

  flatRock(folder, {}, 'hhhhhhhh')
  await canvas.expectTile(20, 20, 'h')

  const drawsInThirtyFrames = () =>
    app.page.evaluate(async () => {
      const canvases = CanvasRenderingContext2D.prototype
      const original = Object.getOwnPropertyDescriptor(canvases, 'clearRect')!
      let draws = 0
      canvases.clearRect = () => draws++
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame)
      Object.defineProperty(canvases, 'clearRect', original)
      return draws
    })
  await expect.poll(drawsInThirtyFrames).toBe(0)

  const animation = [0, 1].map((key) => ({ tile: key, durationMs: 150 }))
  const moving = await canvas.alsoOpen(
    `${folder}/moving.map.json`,
    mapOf(['c'], {}, flatRock(`${folder}/new`, { tiles: new Map([[2, { animation }]]) })),
  )
  const seen = new Set<number>()
  await expect
    .poll(async () => [...seen.add((await moving.colorAt(8, 8))[0])], { intervals: [40] })
    .toEqual(expect.arrayContaining([colorOf('a')[0], colorOf('b')[0]]))
  await expect.poll(drawsInThirtyFrames).toBeGreaterThan(0)

  const lost = await canvas.alsoOpen(
    `${folder}/lost.map.json`,
    mapOf(['a'], { background: '#000000' }, rock({ image: { file: `${folder}/lost.png`, width: 64, height: 32 } })),
  )
  await expect.poll(async () => (await lost.colorAt(8, 8))[0]).toBeGreaterThan(50)
})

test('parallax moves a layer with the view, painting follows it, and H dims the other layers', async ({
  launch,
  folder,
}) => {
  const base = mapOf(['b.......', '........', '........', '........'], {}, flatRock(folder))
  const map = {
    ...base,
    layers: [
      { ...groundOf(base), id: 'near' },
      { ...groundOf(base), parallax: { x: 0.5, y: 0.5 } },
    ],
  }
  const canvas = await MapCanvas.open(launch, `${folder}/far.map.json`, map)
  await canvas.expectTile(2, 1, 'b')
  await canvas.drag([[5, 2]])
  expect(cellAt(cellsOf(await canvas.saved(), 'ground'), 3, 1)).toBe(tile('a'))
  await canvas.expectTile(0, 0, 'b')
  await canvas.app.press('H')
  await expect.poll(() => canvas.colorAt(8, 8)).not.toEqual(colorOf('b'))
  await canvas.expectTile(2, 1, 'b')

  // Painting has not moved the view, so it is fitted to a narrower window.
  const [{ page }, { zoom }] = [canvas.app, await canvas.camera()]
  await page.setViewportSize(
    await page.evaluate((less) => ({ width: innerWidth - less, height: innerHeight }), 32 * zoom),
  )
  await expect.poll(async () => (await canvas.camera()).zoom).toBeLessThan(zoom)
  await canvas.expectTile(2, 1, 'b')
})

test('a 4096×4096 map pans, paints, undoes and saves in little memory', async ({ launch, folder }) => {
  const map = mapOf(['b'], { bounds: { x: 0, y: 0, width: 4096, height: 4096 } }, flatRock(folder))
  const canvas = await MapCanvas.open(launch, `${folder}/world.map.json`, map)
  const { app } = canvas
  const devtools = await app.page.context().newCDPSession(app.page)
  async function megabytesInUse() {
    await devtools.send('HeapProfiler.collectGarbage')
    const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage')
    return (usedSize + backingStorageSize) / 2 ** 20
  }

  await app.press('Mod+0')
  const minimap = app.page.getByRole('img', { name: 'Minimap' })
  await minimap.click({ position: { x: 96, y: 96 } })
  const from = await canvas.camera()
  await canvas.hover(3072, 3072)
  await app.page.mouse.down({ button: 'middle' })
  await canvas.hover(3077, 3072)
  await app.page.mouse.up({ button: 'middle' })
  await expect.poll(async () => (await canvas.camera()).x).toBe(from.x + 80)

  await canvas.drag([
    [3060, 3070],
    [3075, 3070],
  ])
  await canvas.expectTile(3065, 3070, 'a')
  expect(cellAt(groundOf(await canvas.saved()).cells, 3065, 3070)).toBe(tile('a'))
  expect(statSync(canvas.file).size).toBeLessThan(10_000)

  await app.press('F')
  await canvas.drag([[3070, 3075]])
  await app.press('B')
  await app.press('Mod+/')
  await expect(minimap).toBeHidden()
  await canvas.expectTile(2000, 4000, 'a')
  // One layer of this size takes 64 MB as a plain array.
  expect(await megabytesInUse()).toBeLessThan(48)
  expect(cellAt(groundOf(await canvas.saved()).cells, 4095, 4095)).toBe(tile('a'))

  for (const key of ['Mod+Z', 'Mod+Z']) await app.press(key)
  expect(groundOf(await canvas.saved()).cells).toEqual(groundOf(map).cells)
})
