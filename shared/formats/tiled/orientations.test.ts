import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { temporaryFolder } from '#testing/files'
import { exportDocuments } from '#testing/formats/exports'
import { randomTiledMap, type MadeUpGrid } from '#testing/formats/orientedMaps'
import {
  differingPixels,
  exported,
  hasRasterizer,
  openMap,
  patterned,
  rasterize,
  readPicture,
  rockTileset,
  savedAndReopened,
  tiledFile,
  tmx,
} from '#testing/formats/tiled'
import { host } from '#testing/host'
import { ruledMap } from '#testing/maps/ruled'
import { plus } from '../../base/geometry'
import { createImage } from '../../imaging/image'
import { tileKey } from '../../map/cell'
import { gridFor } from '../../map/edits/grid'
import { forEachTileBlit, type Blit } from '../../map/drawing/blits'
import { drawImage } from '../../map/drawing/drawImage'
import { compose, placement } from '../../map/drawing/matrix'
import { pictureArea } from '../../map/drawing/placedLayers'
import { grownBounds, resizeMap } from '../../map/edits/resize'
import { pixelBounds } from '../../map/gridGeometry'
import type { GameMap } from '../../map/model'
import { importSource } from '../../pipeline/import/importSource'
import type { World } from '../../world/model'
import { renderMap } from '../png/renderMap'

/** How many pixels differ from Tiled's picture of the original: in its picture of our exports, and in our own. */
async function differences(file: string, tolerance = 0) {
  const original = await rasterize(file)
  expect(original.data.some(Boolean)).toBe(true)
  const document = await savedAndReopened((await openMap(file)).document)
  const [tmx, tmj, json] = await Promise.all(['tmx', 'tmj', 'framefall'].map((format) => exported(document, format)))
  expect(readFileSync(await exported((await openMap(tmj)).document, 'tmx'), 'utf8')).toBe(readFileSync(tmx, 'utf8'))
  const ours = await readPicture(await exported(document, 'png'))
  const { document: read, map } = await openMap(json)
  // It decides how much room an image layer is given, and a game has no use for it.
  const back = { ...read, content: { ...map, tiledHeight: document.content.tiledHeight } }
  return {
    tmx: differingPixels(await rasterize(tmx), original),
    tmj: differingPixels(await rasterize(tmj), original),
    png: differingPixels(ours, original, tolerance),
    json: differingPixels(await readPicture(await exported(back, 'png')), ours),
  }
}

/** Tiled rounds at each of the translucent edges that lie over one another. */
const BLENDING_TOLERANCE = 2
const NONE = { tmx: 0, tmj: 0, png: 0, json: 0 }

describe.skipIf(!hasRasterizer || !hasCorpus)(
  "Tiled's examples look the same after a round trip, and in our picture",
  () => {
    // The last has tiles turned by 60°, where the middles of four pixels lie on the very border of two.
    test.for([
      ['maps/isometric/isometric_grass_and_water.tmx', 0],
      ['tiled-examples/staggered/isometric_staggered_grass_and_water.tmx', 0],
      ['tiled-examples/hexagonal/hexagonal-mini.tmx', 0],
      ['tiled-examples/hexagonal/test_hexagonal_tile_60x60x30.tmx', 4],
    ] as const)('%s', { timeout: 120_000 }, async ([name, png]) => {
      expect(await differences(corpusPath(name), BLENDING_TOLERANCE)).toEqual({ ...NONE, png })
    })
  },
)

const randomFile = (grid: MadeUpGrid, seed: number) => `${temporaryFolder(randomTiledMap(grid, seed))}/level.tmx`

const staggers = ['x', 'y'].flatMap((staggeraxis) =>
  ['odd', 'even'].map((staggerindex) => ({ staggeraxis, staggerindex })),
)
const grids: MadeUpGrid[] = [
  ...[
    [32, 16],
    [16, 16],
    [18, 10],
    [12, 20],
    [33, 16],
    [32, 17],
    [21, 11],
  ].map(([tilewidth, tileheight]) => ({ orientation: 'isometric', tilewidth, tileheight })),
  ...staggers.flatMap((stagger, at) => [
    { orientation: 'staggered', tilewidth: 24 + (at & 1), tileheight: 12 + (at >> 1), ...stagger },
    { orientation: 'hexagonal', tilewidth: 20 + (at >> 1), tileheight: 18 + (at & 1), hexsidelength: 8, ...stagger },
  ]),
  { orientation: 'hexagonal', tilewidth: 20, tileheight: 18, hexsidelength: 7, staggeraxis: 'y', staggerindex: 'odd' },
]

describe.skipIf(!hasRasterizer)('so do random maps', () => {
  const cases = grids.flatMap((grid, seed) => [0, 1].map((infinite) => ({ grid: { ...grid, infinite }, seed })))
  test.for(cases.map((each) => [Object.values(each.grid).join(' '), each] as const))(
    '%s',
    { timeout: 60_000 },
    async ([, { grid, seed }]) => {
      expect(await differences(randomFile(grid, seed))).toEqual(NONE)
    },
  )
})

test.for([0, 1, 2, 3])('a map in chunks reads back as the same picture, even after growing (%i)', async (seed) => {
  const { document, map } = await openMap(randomFile(grids.at(-seed * 4)!, 2 * seed))
  const tiles = map.layers.filter(({ kind }) => kind === 'tiles')
  const content = resizeMap({ ...map, layers: tiles }, grownBounds(map.bounds, { left: 1, top: 3 }))
  const picture = async (of: typeof document) => readPicture(await exported(of, 'png'))
  const { files } = await exportDocuments([{ ...document, content }], 'framefall', host, { chunk: 3 })
  const folder = temporaryFolder(Object.fromEntries(files.map(({ name, content }) => [name, content])))
  const expected = await picture({ ...document, content })
  for (const file of [`${folder}/level.json`, await exported({ ...document, content }, 'tmx')])
    expect(differingPixels(await picture((await openMap(file)).document), expected)).toBe(0)
})

describe.skipIf(!hasRasterizer)('an isometric rule layer is the same picture in every export', () => {
  const rock = { x: 0, y: 0, value: 1 }
  const rules = {
    'one tile a cell': [{ pattern: [rock] }, { pattern: [{ ...rock, value: 2 }] }],
    'stacked, moved and stamped tiles': [
      { pattern: [rock], chance: 0.5, goesOn: true, offset: { x: 1, y: -2 } },
      { pattern: [{ ...rock, value: 2 }], choices: [[tileKey(2, 2), tileKey(3, 2)]], goesOn: true },
      { pattern: [] },
    ],
  }
  test.for(Object.entries(rules))('%s', { timeout: 60_000 }, async ([name, listed]) => {
    const file = `${temporaryFolder({ 'tiles.png': patterned(64, 64) })}/tiles.png`
    const ruled = ruledMap(['1121', '2.11', '1212'], listed, { file })
    const document = {
      name: 'town',
      file: null,
      content: { ...ruled, orientation: 'isometric', tileHeight: 4 } as const,
    }
    const ours = await readPicture(await exported(document, 'png'))
    const [json, tmx] = [await exported(document, 'framefall'), await exported(document, 'tmx')]
    // Layers with offsets widen a picture, so each is drawn within the map's own box.
    const drawn = async (from: string) => {
      const { map } = await openMap(from)
      return renderMap({ ...map, clip: { width: ours.width, height: ours.height } }, from, host)
    }
    expect([differingPixels(await drawn(json), ours), differingPixels(await drawn(tmx), ours)]).toEqual([0, 0])
    if (name !== 'one tile a cell') return
    expect(differingPixels(await rasterize(tmx), ours)).toBe(0)
    expect(JSON.parse(readFileSync(json, 'utf8')).layers[0]).not.toHaveProperty('placed')
  })
})

test('a tileset’s isometric grid comes back from Tiled', async () => {
  const grid = '<grid orientation="isometric" width="16" height="8"/>'
  const { document, map } = await openMap(tiledFile(tmx(rockTileset(grid))))
  expect(gridFor(map.tilesets[0].tileset, 'isometric')).toMatchObject({ tileWidth: 16, tileHeight: 8 })
  expect(readFileSync(await exported(await savedAndReopened(document), 'tmx'), 'utf8')).toContain(grid)
})

const ISOMETRIC = { orientation: 'isometric', tilewidth: 32 }

test('the spawn of an isometric map is on the ground, where its tile stands', async () => {
  const player = '<objectgroup offsety="-8"><object id="1" name="player" gid="1" x="40" y="24"/></objectgroup>'
  expect((await openMap(tiledFile(tmx(rockTileset() + player, ISOMETRIC)))).map.spawn).toEqual({ x: 32, y: 16 })
})

test('an isometric room of a Tiled world has its box where Tiled has it', async () => {
  const world = JSON.stringify({ type: 'world', maps: [{ fileName: 'level.tmx', x: 100, y: 50 }] })
  const { documents } = await importSource(tiledFile(world, { 'level.tmx': tmx('', ISOMETRIC) }, 'land.world'), host)
  const [[room], map] = [(documents[0].content as World).rooms, documents[1].content as GameMap]
  expect(plus(room, pixelBounds(map))).toEqual({ x: 100, y: 50 })
})

test('the editor’s picture of odd isometric cells has them where the canvas does, without Tiled’s rounding', async () => {
  const { map } = await openMap(randomFile({ orientation: 'isometric', tilewidth: 21, tileheight: 11 }, 1))
  const layer = map.layers.find(({ kind }) => kind === 'tiles')
  const picture = await renderMap({ ...map, layers: [layer] }, 'a', host, { showsValues: true })
  const [expected, area] = [createImage(picture.width, picture.height), pictureArea({ ...map, layers: [layer] })]
  const blits: Blit[] = []
  forEachTileBlit(map, layer.cells, area, 0, (blit) => blits.push(blit))
  for (const { image, rect, transform } of blits) {
    const toPicture = compose(placement({ x: -area.x, y: -area.y }), transform)
    drawImage(expected, await readPicture(image.file), rect, toPicture, [1, 1, 1, 1])
  }
  expect(differingPixels(picture, expected)).toBe(0)
})
