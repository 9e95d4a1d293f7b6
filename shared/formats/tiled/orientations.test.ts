import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { randomTiledMap, type MadeUpGrid } from '#testing/formats/orientedMaps'
import {
  differingPixels,
  exported,
  hasRasterizer,
  openMap,
  rasterize,
  readPicture,
  savedAndReopened,
} from '#testing/formats/tiled'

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
      expect(await differences(randomTiledMap(grid, seed))).toEqual(NONE)
    },
  )
})
