import { readFileSync, writeFileSync } from 'node:fs'
import { deflateSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { dirname, join } from 'pathe'
import { describe, expect, test } from 'vitest'
import { damaged } from '#testing/badInput/mutations'
import {
  exported,
  openMap,
  patterned,
  rockTileset,
  savedAndReopened,
  tiledFile,
  tileLayer,
  tmx,
} from '#testing/formats/tiled'
import { host } from '#testing/host'
import { InputError } from '../../base/problems'
import { FLIP_X, FLIP_Y, makeCell, tileKey } from '../../map/cell'
import { cellAt, readCells } from '../../map/cellGrid'
import { allObjects } from '../../map/layers'
import type { GameMap, TileLayer } from '../../map/model'
import { importSource } from '../../pipeline/import/importSource'

const rock = (id: number, flips = 0) => makeCell(1, tileKey(id % 4, id >> 2), flips)
const cellsOf = (map: GameMap) => [...readCells((map.layers[0] as TileLayer).cells, map.bounds)]
const withData = (data: string) =>
  tmx(`${rockTileset()}<layer name="a" width="2" height="1">${data}</layer>`, { width: 2, height: 1 })
const base64 = (bytes: Uint8Array, compression = '') =>
  `<data encoding="base64" compression="${compression}">\n ${Buffer.from(bytes).toString('base64')}\n</data>`
const ROCK = { firstgid: 1, name: 'rock', image: 'rock.png', tilewidth: 16, tileheight: 16 }
const tmj = (parts: object) =>
  JSON.stringify({ width: 2, height: 1, layers: [], tilesets: [ROCK], tilewidth: 16, tileheight: 16, ...parts })

describe('layer data', () => {
  const gids = [6, FLIP_X + 2]
  const raw = new Uint8Array(Uint32Array.from(gids).buffer)
  const zstd = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, 8, 0x41, 0, 0, ...raw)
  const layer = { type: 'tilelayer', name: 'a', width: 2, height: 1 }

  test.for(
    Object.entries({
      csv: withData(`<data encoding="csv">\r\n${gids.join(', ')},\r\n</data>`),
      elements: withData(`<data>${gids.map((gid) => `<tile gid="${gid}"/>`).join('')}</data>`),
      base64: withData(base64(raw)),
      zlib: withData(base64(deflateSync(raw), 'zlib')),
      gzip: withData(base64(gzipSync(raw), 'gzip')),
      zstd: withData(base64(zstd, 'zstd')),
      'a JSON array': tmj({ layers: [{ ...layer, data: gids }] }),
      'a JSON array with signed gids': tmj({ layers: [{ ...layer, data: gids.map((gid) => gid | 0) }] }),
      'JSON with zlib': tmj({
        layers: [{ ...layer, encoding: 'base64', compression: 'zlib', data: deflateSync(raw).toString('base64') }],
      }),
    }),
  )('is read from %s, whatever the file is called', async ([, text]) => {
    expect(cellsOf((await openMap(tiledFile(text, {}, 'level.txt'))).map)).toEqual([rock(5), rock(1, FLIP_X)])
  })

  test('the gid 3221225687 is tile 215 flipped both ways, and is written back as it was', async () => {
    const text = tmj({ layers: [{ ...layer, data: [3221225687, 0] }] })
    const { document, map } = await openMap(tiledFile(text, { 'rock.png': patterned(256, 256) }))
    expect(cellsOf(map)[0]).toBe(makeCell(1, tileKey(6, 13), FLIP_X + FLIP_Y))
    const reopened = await savedAndReopened(document)
    expect(readFileSync(await exported(reopened, 'tmx'), 'utf8')).toContain('\n3221225687,0\n')
    expect(JSON.parse(readFileSync(await exported(reopened, 'tmj'), 'utf8')).layers[0].data).toEqual([3221225687, 0])
  })

  test("an infinite map's bounds are the chunks that hold tiles", async () => {
    const chunks = [{ x: -18, y: -1, width: 2, height: 1, data: [0, 3] }]
    const { map } = await openMap(tiledFile(tmj({ infinite: true, layers: [{ ...layer, chunks }] })))
    expect(map.bounds).toEqual({ x: -32, y: -16, width: 16, height: 16 })
    expect(cellAt((map.layers[0] as TileLayer).cells, -17, -1)).toBe(rock(2))
  })
})

describe('a file that cannot be read says why', () => {
  const huge = (side: number) =>
    tmx(`<layer name="a" width="${side}" height="${side}">${base64(deflateSync('x'), 'zlib')}</layer>`)
  test.for([
    ['oblique', tmx('', { orientation: 'oblique' }), /is oblique/],
    ['a word for a gid', withData('<data encoding="csv">1,x7</data>'), /holds "x7"/],
    ['a gid over 32 bits', withData('<data encoding="csv">1,4294967297</data>'), /holds "4294967297"/],
    ['a fraction for a gid', tmj({ layers: [{ type: 'tilelayer', data: [1, 1.5] }] }), /holds 1.5/],
    ['too few cells', withData('<data encoding="csv">1</data>'), /has 1 cells where its size calls for 2/],
    ['truncated data', withData(base64(deflateSync(new Uint8Array(8)).subarray(0, 6), 'zlib')), /damaged/],
    ['data that unpacks to too much', withData(base64(deflateSync(new Uint8Array(1e6)), 'zlib')), /damaged/],
    ['an unknown compression', withData(base64(new Uint8Array(8), 'lzma')), /stored as base64 lzma/],
    ['an absurd layer', huge(60_000), /limit of 268,435,456/],
    ['an absurd map', tmx('', { width: 2e9 }), /2000000000×3 cells/],
    ['a size that is no number', tmx('', { width: 'wide' }), /\$\.width/],
    ['truncated XML', tmx(rockTileset()).slice(0, -30), /cut short/],
    ['malformed XML', tmx(rockTileset('<tile>')), /not valid XML.* line 3/],
    ['a template alone', '<template><object/></template>', /Open a map that uses it/],
  ] as const)('%s', async ([, text, message]) => {
    await expect(openMap(tiledFile(text))).rejects.toThrow(message)
  })
})

describe('tilesets', () => {
  const sixth = '<layer name="a" width="1" height="1"><data encoding="csv">6</data></layer>'
  const single = (tileset: string) => tmx(tileset + sixth, { width: 1, height: 1 })

  test('an old one is cut by the real size of its image, and keeps its colour key', async () => {
    const old =
      '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="rock.png" trans="FF00FF" width="32" height="64"/></tileset>'
    const { map } = await openMap(tiledFile(single(old)))
    expect(cellsOf(map)).toEqual([rock(5)])
    expect(map.tilesets[0].tileset).toMatchObject({
      name: 'rock',
      image: { width: 64, height: 32, colorKey: '#ff00ff' },
    })
  })

  test('an image widened since the map was saved leaves each tile where it was', async () => {
    const { map, told } = await openMap(tiledFile(single(rockTileset()), { 'rock.png': patterned(96, 32) }))
    expect(cellsOf(map)).toEqual([makeCell(1, tileKey(1, 1))])
    expect(told).toHaveProperty(['tiled.resizedImages'], 'rock')
  })

  test('a missing image loses nothing, and exports once it is back', async () => {
    const file = tiledFile(single(rockTileset().replace('rock.png', 'gone.png')))
    const { document, told } = await openMap(file)
    expect(told['tiled.missingImages']).toMatch(/gone\.png$/)
    const reopened = await savedAndReopened(document)
    await expect(exported(reopened, 'tmx')).rejects.toThrow(/gone\.png/)
    writeFileSync(join(dirname(file), 'gone.png'), patterned(64, 32))
    expect(readFileSync(await exported(reopened, 'tmx'), 'utf8')).toContain('\n6\n')
  })

  test('paths are relative to the file that names them, however they are spelled', async () => {
    const file = tiledFile(single('<tileset firstgid="1" source="sets\\Rock.TSJ"/>'), {
      'sets/rock.tsj': JSON.stringify({ ...ROCK, image: '../art/바위.png' }),
      ['art/바위.png'.normalize('NFD')]: patterned(64, 32),
    })
    const { map, told } = await openMap(file)
    expect(map.tilesets[0].tileset.image?.file.normalize()).toBe(join(dirname(file), 'art/바위.png'))
    expect(told).not.toHaveProperty(['tiled.missingImages'])
  })

  test('one opens alone, with old terrains and old Wang sets as terrain sets', async () => {
    const tsx =
      rockTileset(`<terraintypes><terrain name="grass" tile="5"/><terrain name="sand" tile="-1"/></terraintypes>
      <tile id="4" terrain="0,1,,0" probability="0.5"><animation><frame tileid="5" duration="80"/></animation></tile>
      <wangsets><wangset name="roads" tile="-1"><wangedgecolor name="road" color="#ff0000"/>
        <wangcornercolor name="curb" color="#00ff00"/><wangtile tileid="1" wangid="0x10000001"/></wangset></wangsets>`)
    const { documents } = await importSource(tiledFile(tsx, {}, 'rock.tsx'), host)
    expect(documents[0].content).toMatchObject({
      kind: 'tileset',
      tiles: new Map([[tileKey(0, 1), { probability: 0.5, animation: [{ tile: tileKey(1, 1), durationMs: 80 }] }]]),
      terrainSets: [
        {
          kind: 'corner',
          terrains: [{ name: 'grass', icon: tileKey(1, 1) }, { name: 'sand' }],
          tiles: new Map([[tileKey(0, 1), [0, 2, 0, 1, 0, 0, 0, 1]]]),
        },
        {
          kind: 'mixed',
          terrains: [{ name: 'road' }, { name: 'curb' }],
          tiles: new Map([[1, [1, 0, 0, 0, 0, 0, 0, 2]]]),
        },
      ],
    })
  })

  test('JSON from before Tiled 1.2 keeps its properties', async () => {
    const tilesets = [{ ...ROCK, tiles: { 1: { type: 'ice' } }, tileproperties: { 1: { solid: 'true' } } }]
    const { map } = await openMap(
      tiledFile(tmj({ version: 1, properties: { hp: 3 }, propertytypes: { hp: 'int' }, tilesets })),
    )
    expect(map.properties).toEqual([{ name: 'hp', type: 'int', value: 3 }])
    expect(map.tilesets[0].tileset.tiles.get(1)).toMatchObject({ type: 'ice', collision: 'blocked' })
  })
})

test('an object takes from its template whatever it does not say itself', async () => {
  const template = {
    type: 'template',
    tileset: { firstgid: 11, source: '../rock.tsx' },
    object: {
      gid: FLIP_X + 12,
      name: 'chest',
      class: 'Loot',
      rotation: 90,
      properties: [
        { name: 'gold', type: 'int', value: 5 },
        { name: 'script', type: 'file', value: 'open.lua' },
      ],
    },
  }
  const objects = `<objectgroup><object id="1" template="parts/chest.tj" x="4" y="8"/>
    <object id="2" template="parts/chest.tj" name="big" gid="3" width="32" height="32" rotation="0">
      <properties><property name="gold" type="int" value="50"/></properties></object></objectgroup>`
  const file = tiledFile(tmx(`<tileset firstgid="1" source="rock.tsx"/>${objects}`), {
    'rock.tsx': rockTileset(),
    'parts/chest.tj': JSON.stringify(template),
  })
  const { map } = await openMap(file)
  const script = { value: join(dirname(file), 'parts/open.lua') }
  expect(map.tilesets).toHaveLength(1)
  expect(allObjects(map)).toMatchObject([
    {
      name: 'chest',
      type: 'Loot',
      x: 4,
      width: 16,
      rotation: 90,
      shape: { cell: rock(1, FLIP_X) },
      properties: [{ value: 5 }, script],
    },
    {
      name: 'big',
      type: 'Loot',
      width: 32,
      rotation: 0,
      shape: { cell: rock(2) },
      properties: [{ value: 50 }, script],
    },
  ])
})

test('what cannot be kept is listed', async () => {
  const { told } = await openMap(
    tiledFile(
      tmx(`${rockTileset()}${tileLayer('glow', ['11111'], 'mode="add"')}
        <objectgroup><object id="1" name="pill"><capsule/></object><object id="1" name="twin"/></objectgroup>`),
    ),
  )
  expect(told).toMatchObject({
    'tiled.blendModes': 'glow (add)',
    'tiled.outsideTheMap': 'glow',
    'tiled.capsules': 'pill #1',
    'tiled.repeatedIds': 'twin #1',
  })
})

test.for(['tmx', 'tmj'] as const)(
  'a %s file with bad values is refused, or else can be saved',
  { timeout: 60_000 },
  async (format) => {
    const sample =
      tmx(`${rockTileset(`<tile id="1" probability="2"><animation><frame tileid="2" duration="9"/></animation></tile>
      <wangsets><wangset name="w" tile="1"><wangcolor color="#ff0000"/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>`)}
    <group offsetx="2">${tileLayer('walls', ['12..', '.3..', '8888'])}</group>
    <objectgroup name="collision"><object id="1" x="1" y="2" width="20" height="9" rotation="5"><ellipse/></object>
      <object id="2" x="9" y="9"><polyline points="0,0 30,20"/></object><object id="3" name="player" gid="2" x="5" y="5"/></objectgroup>`)
    const file = await exported((await openMap(tiledFile(sample))).document, format)
    // Without our own marks, so that the collision is guessed.
    const text = readFileSync(file, 'utf8').replaceAll('framefall:', '')
    const numbers = [...text.matchAll(/\d+/g)]
    const withOddNumber = fc
      .tuple(
        fc.noBias(fc.constantFrom(...numbers)),
        fc.constantFrom('0', '-1', '0.5', '99999', '4294967295', '1e15', '1e308'),
      )
      .map(([{ 0: old, index }, odd]) => text.slice(0, index) + odd + text.slice(index + old.length))

    await fc.assert(
      fc.asyncProperty(fc.oneof(withOddNumber, damaged(Buffer.from(text))), async (content) => {
        writeFileSync(file, content)
        const opened = await openMap(file).catch((error: unknown) => {
          if (!(error instanceof InputError)) throw error
        })
        const reopened = opened && (await savedAndReopened(opened.document))
        expect(reopened?.content.bounds).toEqual(opened?.map.bounds)
      }),
      { numRuns: 120 },
    )
  },
)
