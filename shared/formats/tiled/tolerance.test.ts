import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { exportDocuments } from '#testing/formats/exports'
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
import { FLIP_X, makeCell, tileKey } from '../../map/cell'
import { readCells } from '../../map/cellGrid'
import { allObjects } from '../../map/layers'
import type { GameMap, TileLayer } from '../../map/model'

const rock = (id: number) => makeCell(1, tileKey(id % 4, id >> 2))
const cellsOf = (map: GameMap) => [...readCells((map.layers[0] as TileLayer).cells, map.bounds)]
const withData = (data: string, tilesets = rockTileset()) =>
  tmx(`${tilesets}<layer name="a" width="3" height="1">${data}</layer>`, { width: 3, height: 1 })
const csv = (text: string) => `<data encoding="csv">${text}</data>`
const ROCK = { firstgid: 1, name: 'rock', image: 'rock.png', tilewidth: 16, tileheight: 16 }
const tmj = (parts: object) =>
  JSON.stringify({ width: 3, height: 1, layers: [], tilesets: [ROCK], tilewidth: 16, tileheight: 16, ...parts })
const exportedJson = async (document, format = 'framefall') =>
  JSON.parse(readFileSync(await exported(document, format), 'utf8'))
const open = async (...file: Parameters<typeof tiledFile>) =>
  savedAndReopened((await openMap(tiledFile(...file))).document)

describe('what Tiled opens', () => {
  const layers = [{ type: 'tilelayer', name: 'a', data: ['1', 0, 2] }]
  const [usual, nothing] = [
    [rock(0), 0, rock(1)],
    [0, 0, 0],
  ]
  test.for([
    ['a tile past its tileset', withData(csv('1,0,10')), [rock(0), 0, rock(9)], { goneTiles: 'a (2, 0): gid 10' }],
    ['a tile in no tileset', withData(csv('0,7,0'), ''), nothing, { unknownGids: 'a (1, 0): gid 7' }],
    ['a tile past any tileset', withData(csv('1,99999999,2')), usual, { unknownGids: 'a (1, 0): gid 99999999' }],
    ['a layer with no data', withData(''), nothing, { shortLayers: 'a' }],
    ['blank data', withData('<data encoding="base64" compression="zlib"> </data>'), nothing, { shortLayers: 'a' }],
    ['too few elements', withData('<data><tile gid="1"/><tile/></data>'), [rock(0), 0, 0], { shortLayers: 'a' }],
    ['nothing between commas', withData(csv('1,,2')), usual, {}],
    ['litter in base64', withData('<data encoding="base64">AQAAAAAA\\AAACAAAA</data>'), usual, {}],
    ['litter after the map', `${withData(csv('1,0,2'))}p>\0`, usual, {}],
    ['quoted gids', tmj({ layers }), usual, {}],
    ['a script', `(function(name,data){\n onTileMapLoaded(name,data);\n})("a",\n${tmj({ layers })});`, usual, {}],
    ['an address for an image', tmj({ layers, tilesets: [{ ...ROCK, image: 'file:///C:/art/rock.png' }] }), usual, {}],
    [
      'an embedded image',
      withData(csv('1,0,2'), rockTileset().replace(/<image.*?>/, '<image format="png"><data>AA</data></image>')),
      usual,
      { embeddedImages: 'rock' },
    ],
    [
      'a lost image of no stated size',
      tmj({ layers, tilesets: [{ ...ROCK, image: 'gone.png' }] }),
      usual,
      { noTiles: 'rock' },
    ],
    [
      'a terrain that its set lacks',
      withData(csv('1,0,2'), rockTileset('<terraintypes><terrain/></terraintypes><tile id="0" terrain="0,0,0,5"/>')),
      usual,
      { badTerrains: 'rock' },
    ],
  ] as const)('%s', async ([, text, cells, odd]) => {
    const { document, told } = await openMap(tiledFile(text))
    expect(cellsOf((await savedAndReopened(document)).content)).toEqual(cells)
    for (const [key, items] of Object.entries(odd)) expect(told[`tiled.${key}`]).toBe(items)
    expect('tiled.missingImages' in told).toBe('noTiles' in odd)
  })

  test('values of the wrong kind are converted or left to their defaults, and named', async () => {
    const objects = [{ id: 1.2, name: 7, x: '4', gid: (FLIP_X + 1) | 0, properties: null }, { polygon: [{ x: 2 }] }]
    const properties = [
      { name: 'hp', type: 'int', value: 'many' },
      { name: 'on', type: 'bool', value: 'yes' },
    ]
    const layer = { type: 'objectgroup', visible: 0, opacity: 'half', tintcolor: '#f80', objects }
    const text = tmj({ width: '3', renderorder: 'sideways', backgroundcolor: 'sky', properties, layers: [layer] })
    const { map, told } = await openMap(tiledFile(text))
    expect(map).toMatchObject({
      bounds: { width: 3 },
      renderOrder: 'right-down',
      background: undefined,
      properties: [{ value: 0 }, { value: true }],
      layers: [{ visible: false, opacity: 1, tint: '#ff8800' }],
    })
    expect(allObjects(map)).toMatchObject([
      { tiledId: 1, name: '7', x: 4, shape: { cell: FLIP_X + rock(0) } },
      { shape: { points: [{ x: 2, y: 0 }] } },
    ])
    for (const odd of ['renderorder ("sideways")', 'layers.0.opacity ("half")', 'hp ("many")'])
      expect(told['tiled.oddValues']).toContain(odd)
  })

  test('a missing tileset gets a stand-in, where it is used', async () => {
    const tilesets = `${rockTileset()}<tileset firstgid="9" source="gone.tsx"/>`
    const { map, told } = await openMap(tiledFile(withData(csv('1,0,14'), tilesets)))
    expect(told).toHaveProperty(['tiled.missingFile'])
    expect(cellsOf(map)).toEqual([rock(0), 0, makeCell(2, 5)])
    expect(map.tilesets[1].shared).toMatchObject({ isMissing: true })
    expect((await openMap(tiledFile(withData(csv('1,0,2'), tilesets)))).map.tilesets).toHaveLength(1)
  })

  test('an object whose template is lost keeps its own values', async () => {
    const text = tmx('<objectgroup><object id="3" template="gone.tx" x="5"/></objectgroup>')
    const { map, told } = await openMap(tiledFile(text))
    expect(allObjects(map)).toMatchObject([{ x: 5 }])
    expect(Object.keys(told)).toContain('tiled.missingFile')
    expect(told['tiled.lostTemplates']).toBe('#3 (5, 0)')
  })

  test("old tiles keep their shape layer's properties, and the frames that their properties list", async () => {
    const listed = (values: object) =>
      `<properties>${Object.entries(values)
        .map(([name, value]) => `<property name="${name}" value="${value}"/>`)
        .join('')}</properties>`
    const tiles = `<tile id="0">${listed({ a: 'own' })}<objectgroup>${listed({ a: 'old', b: 'old' })}</objectgroup></tile>
      <tile id="1">${listed({ 'animation-frame0': 2, 'animation-delay0': 5 })}</tile>`
    const { tileset } = (await open(tmx(rockTileset(tiles)))).content.tilesets[0]
    expect(tileset.tiles.get(0)?.properties?.map(({ value }) => value)).toEqual(['own', 'old'])
    expect(tileset.tiles.get(1)?.animation).toEqual([{ tile: 2, durationMs: 50 }])
  })
})

describe('what goes out', () => {
  const collection = (attributes: string, ...files: [id: number, file: string][]) =>
    `<tileset firstgid="9" name="props" tilewidth="64" tileheight="32" ${attributes}>
      ${files.map(([id, file]) => `<tile id="${id}"><image source="${file}" width="64" height="32"/></tile>`).join('')}</tileset>`

  test.for(['framefall', 'phaser', 'tmx', 'png'])('as %s, a lost image matters only if it is used', async (format) => {
    const tilesets = rockTileset().replace('rock.png', 'lost.png') + collection('', [0, 'gone.png'], [1, 'rock.png'])
    const exporting = async (gids: string) => exportDocuments([await open(withData(csv(gids), tilesets))], format, host)
    expect((await exporting('0,10,0')).problems).toEqual([])
    await expect(exporting('9,10,0')).rejects.toThrow('gone.png')
    await expect(exporting('1,10,0')).rejects.toThrow('lost.png')
  })

  test.for(['framefall', 'tmj'])('as %s, tilesets of one name get distinct ones', async (format) => {
    const another = (firstgid: number, name: string) =>
      rockTileset().replace('"1" name="rock"', `"${firstgid}" name="${name}"`)
    const { tilesets } = await exportedJson(
      await open(tmx(rockTileset() + another(9, 'rock') + another(17, 'rock 2'))),
      format,
    )
    expect(tilesets.slice(0, 3).map(({ name }) => name)).toEqual(['rock', 'rock 3', 'rock 2'])
  })

  test.for(['framefall', 'tmj'])("as %s, a tileset's and a template's paths lead from the map", async (format) => {
    const file = (value: string) => `<properties><property name="sound" type="file" value="${value}"/></properties>`
    const document = await open(
      tmx('<tileset firstgid="1" source="sets/rock.tsx"/><objectgroup><object template="sets/door.tx"/></objectgroup>'),
      {
        'sets/rock.tsx': rockTileset(`<tile id="0">${file('sfx/step.wav')}</tile>`),
        'sets/rock.png': patterned(64, 32),
        'sets/door.tx': `<template><object>${file('../open.lua')}</object></template>`,
      },
    )
    const text = JSON.stringify(await exportedJson(document, format))
    expect(text).toContain('"sets/sfx/step.wav"')
    expect(text).toContain('"open.lua"')
  })

  test("a collection's order and columns, and a sheet's order", async () => {
    const sheet = rockTileset([7, 6, 5, 4, 3, 2, 1, 0].map((id) => `<tile id="${id}"/>`).join(''))
    const document = await open(tmx(sheet + collection('columns="3"', [1, 'rock.png'], [0, 'rock.png'])))
    const [first, second] = (await exportedJson(document, 'tmj')).tilesets
    expect(first.tiles.map(({ id }) => id)).toEqual([7, 6, 5, 4, 3, 2, 1, 0])
    expect(second).toMatchObject({ columns: 3, tiles: [{ id: 1 }, { id: 0 }] })
  })

  test("a group's class and properties, and a tileset's proportions, are in our JSON and come back from it", async () => {
    const document = await open(
      tmx(`${rockTileset('', 'fillmode="preserve-aspect-fit"')}<group name="room" class="Room">
        <properties><property name="music" value="cave"/></properties>${tileLayer('a', ['1'])}</group>`),
    )
    const { groups, layers } = await exportedJson(document)
    expect(groups).toEqual([{ name: 'room', class: 'Room', properties: { music: 'cave' }, layers: [layers[0].id] }])
    expect((await openMap(await exported(document, 'framefall'))).map).toMatchObject({
      layers: [{ type: 'Room', properties: [{ value: 'cave' }] }],
      tilesets: [{ tileset: { preserveAspect: true } }],
    })
  })

  test('a list is an array in our JSON, and a list of the same types in Tiled', async () => {
    const document = await open(
      tmx(`<properties><property name="loot" type="list"><item value="key"/><item type="int" value="3"/>
        <item type="float" value="2"/><item type="color" value="#80112233"/><item propertytype="Way" value="up"/>
        <item type="list"><item type="bool" value="true"/></item></property></properties>`),
    )
    expect((await exportedJson(document)).properties).toEqual({ loot: ['key', 3, 2, '#11223380', 'up', [true]] })
    for (const format of ['tmx', 'tmj'])
      expect((await openMap(await exported(document, format))).map.properties).toEqual(document.content.properties)
  })

  test("body settings are plain properties, and the first release's class is still read", async () => {
    const document = await open(tmx(''))
    const tuned = { ...document, content: { ...document.content, body: { runSpeed: 200 } } }
    const file = await exported(tuned, 'tmx')
    const [text, plain] = [
      readFileSync(file, 'utf8'),
      '<property name="framefall:body.runSpeed" type="float" value="200"/>',
    ]
    expect(text).toContain(plain)
    const asClass = `<property name="framefall:body" type="class"><properties>${plain.replace('framefall:body.', '')}</properties></property>`
    expect((await open(text.replace(plain, asClass))).content.body).toEqual({ runSpeed: 200 })
  })
})

test('a fault among the members of an object’s property is told by its place', async () => {
  const properties = [{ name: 'loot', type: 'class', members: [{ name: 7, value: 'gold' }] }]
  const layers = [{ type: 'objectgroup', objects: [{ id: 1, properties }] }]
  const { map, told } = await openMap(tiledFile(tmj({ layers })))
  expect(allObjects(map)[0].properties[0].value).toEqual([{ name: '7', type: 'string', value: 'gold' }])
  expect(told['tiled.oddValues']).toBe('layers.0.objects.0.properties.0.members.0.name (7)')
})
