import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { describe, expect, test } from 'vitest'
import { framefall } from '#testing/cli/run'
import { exportedIn, temporaryFolder } from '#testing/files'
import { exportDocuments } from '#testing/formats/exports'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { Documents } from '../../../electron/io/Documents'
import { createImage } from '../../imaging/image'
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, makeCell } from '../../map/cell'
import { gridFromCells } from '../../map/cellGrid'
import { createCollection, createImageLayer, createObject, createObjectLayer, createTileset } from '../../map/create'
import { addLayer, setLayer } from '../../map/edits/layers'
import { COLLISION, paintStamp } from '../../map/edits/paint'
import { singleStamp } from '../../map/edits/stamps'
import { markCollision } from '../../map/edits/tiles'
import { replaceTileset, shareTileset, updateTileset } from '../../map/edits/tilesets'
import type { GameMap, Tileset } from '../../map/model'
import { refreshDocument } from '../../pipeline/refresh/refreshDocument'
import { serializeDocument, withPaths, type Content, type NamedDocument } from '../../project/documents'

const blank = (width: number, height: number) => png(createImage(width, height))

/** Saves documents, whose paths are taken from the folder, beside `art/rock.png` and `files`. */
function workspace(documents: Record<string, GameMap | Tileset>, files: Record<string, string | Uint8Array> = {}) {
  const folder = temporaryFolder({ 'art/rock.png': blank(64, 32), ...files })
  for (const [name, content] of Object.entries(documents)) {
    const placed = withPaths(content, (path) => join(folder, path))
    writeFileSync(join(folder, name), serializeDocument(placed, join(folder, name)))
  }
  const open = (name = 'cave.map.json') => new Documents(host).open(join(folder, name))
  const exportAll = (sources = './cave.map.json') => framefall(folder, `export ${sources} --out ./out`)
  return { folder, open, exportAll }
}

async function exported(documents: NamedDocument[], format: string = 'framefall', chunk?: number) {
  const { files, problems } = await exportDocuments(documents, format, host, { chunk })
  const content = (name: string) => files.find((file) => file.name === name)!.content
  return {
    files,
    problems,
    names: files.map(({ name }) => name),
    json: (name = 'cave.json') => JSON.parse(content(name) as string),
    image: (name = 'cave.png') => host.decodeImage(content(name) as Uint8Array, name),
  }
}

const withCells = (map: GameMap, cells: number[]) => ({
  ...map,
  layers: [{ ...groundOf(map), cells: gridFromCells(map.bounds, cells) }],
})

test("a map goes out in the contract's shape, with the workspace's body under its own", async () => {
  const properties = [{ name: 'script', type: 'file', value: '/lua/door.lua' } as const]
  const door = createObject({ name: 'door', type: 'goal', x: 50, y: 32, shape: { kind: 'point' }, properties })
  const things = createObjectLayer({ name: 'things', offset: { x: 6, y: 0 }, objects: [door] })
  const map = addLayer(mapOf(['.bb.', 'aaah'], { spawn: { x: 8, y: 16 }, body: { gravity: 5 } }), things)
  const config = { 'framefall.json': '{ "body": { "gravity": 1, "width": 12 } }' }
  const { names, json } = await exported([await workspace({ 'cave.map.json': map }, config).open()])
  expect(names).toEqual(['rock.png', 'cave.json'])
  expect(json()).toMatchObject({
    format: 'framefall.map',
    width: 4,
    collision: ['.--.', '###.'],
    spawn: { x: 8, y: 16 },
    body: { gravity: 5, width: 12 },
    tilesets: [{ name: 'rock', firstId: 1, image: 'rock.png', columns: 4, tileCount: 8, margin: 0, spacing: 0 }],
    layers: [
      { type: 'tiles', name: 'ground', data: [0, 2, 2, 0, 1, 1, 1, 8] },
      { type: 'objects', objects: [{ type: 'goal', name: 'door', x: 56, properties: { script: 'lua/door.lua' } }] },
    ],
  })
})

test('once the image is widened from 64 to 96, the tile at (1,1) is id 7 and collides as before', async () => {
  const map = mapOf(['fa'], {}, markCollision(rock(), [1025], 'oneWay'))
  const { json } = await exported([await workspace({ 'cave.map.json': map }, { 'art/rock.png': blank(96, 32) }).open()])
  expect(json().layers[0].data[0] - json().tilesets[0].firstId).toBe(7)
  expect(json().collision).toEqual(['-#'])
})

test('tiles that a shrunken image has lost are reported, and stay in the document', async () => {
  const cave = await workspace({ 'cave.map.json': mapOf(['ah']) }, { 'art/rock.png': blank(32, 32) }).open()
  expect(await exported([cave])).toMatchObject({ problems: [{ key: 'tileset.docLostTiles' }] })
  expect(serializeDocument(cave.content, '/m')).toContain('1:3,1')
})

test('images are written once, under names of their own, with colour keys baked in', async () => {
  const keyed = createTileset(
    { file: '/ROCK.png', width: 2, height: 1, colorKey: '#ff00ff' },
    { tileWidth: 1, tileHeight: 1 },
  )
  const documents = {
    'a.map.json': mapOf(['a']),
    'b.map.json': mapOf(['a'], {}, keyed),
    'c.map.json': mapOf(['b']),
    'r.tileset.json': rock(),
  }
  const { folder, exportAll } = workspace(documents, { 'ROCK.png': png(drawn('mr')) })
  await exportAll('./')
  const files = exportedIn(join(folder, 'out'), 'base64')
  expect(Object.keys(files)).toEqual(['ROCK.2.png', 'a.json', 'b.json', 'c.json', 'rock.png'])
  expect(await host.decodeImage(Buffer.from(files['ROCK.2.png'], 'base64'), '')).toEqual(drawn('.r'))
})

describe('a shared tileset', () => {
  const bare = mapOf(['ab'])
  const documents = {
    'cave.map.json': shareTileset(bare, bare.tilesets[0].id, '/rock.tileset.json'),
    'rock.tileset.json': rock(),
  }
  const refreshed = async (document: NamedDocument, content: Content = document.content) =>
    (await refreshDocument({ ...document, content }, host)).content

  test('is read with the map, and a refresh keeps the one that the map holds, which may be unsaved', async () => {
    const { folder, open } = workspace(documents)
    const cave = await open()
    const { id, tileset } = (cave.content as GameMap).tilesets[0]
    expect(await refreshed(cave)).toBe(cave.content)
    const file = join(folder, 'rock.tileset.json')
    writeFileSync(file, serializeDocument(markCollision(tileset, [1], 'blocked'), file))
    expect((await exported([await open()])).json().collision).toEqual(['##'])
    const edited = updateTileset(cave.content as GameMap, id, (tileset) => markCollision(tileset, [0], 'empty'))
    expect(await refreshed(cave, edited)).toBe(edited)
  })

  test('that is damaged stops an export with its own fault', async () => {
    const { open, exportAll } = workspace(documents)
    const cave = await open()
    writeFileSync((cave.content as GameMap).tilesets[0].shared!.file, '{ "format": ')
    expect((await exportAll()).stderr).toMatch(/rock\.tileset\.json: It is cut short/)
  })

  test('that is missing costs the map nothing, stops an export, and can be relinked', async () => {
    const { folder, open, exportAll } = workspace({ ...documents, 'moved.tileset.json': rock() })
    const saved = serializeDocument((await open()).content, '/m')
    rmSync(join(folder, 'rock.tileset.json'))
    const cave = await open()
    expect(serializeDocument(cave.content, '/m')).toBe(saved)
    expect(await exportAll()).toMatchObject({ status: 1, stdout: '' })
    const map = cave.content as GameMap
    const content = replaceTileset(
      map,
      map.tilesets[0].id,
      (await open('moved.tileset.json')).content as Tileset,
      join(folder, 'moved.tileset.json'),
    )
    expect((await exported([{ ...cave, content }])).json().collision).toEqual(['#-'])
  })
})

test('chunks leave out what is empty, however large the map', async () => {
  const bounds = { x: -3, y: 0, width: 60_000, height: 60_000 }
  const map = paintStamp(mapOf(['a'], { bounds }), 'ground', singleStamp(tile('b')), [{ x: 50_001, y: 7 }])
  const cave = await workspace({ 'cave.map.json': map }).open()
  const { json } = await exported([cave], 'framefall', 5)
  expect(json().chunks).toEqual([
    { column: -1, row: 0, file: 'cave.chunks/-1_0.json' },
    { column: 10_000, row: 1, file: 'cave.chunks/10000_1.json' },
  ])
  expect(json('cave.chunks/-1_0.json')).toMatchObject({
    originColumn: -3,
    collision: ['#..', '...', '...', '...', '...'],
  })
  await expect(exported([cave])).rejects.toThrow('--chunk')
})

test('objects keep their order through chunks', async () => {
  const objects = [40, 0, 20].map((x) => createObject({ id: `at ${x}`, x, y: 0, shape: { kind: 'point' } }))
  const { folder, open } = workspace({
    'cave.map.json': addLayer(mapOf(['aaa']), createObjectLayer({ name: 'a', objects })),
  })
  for (const { name, content } of (await exported([await open()], 'framefall', 1)).files) {
    mkdirSync(dirname(join(folder, 'out', name)), { recursive: true })
    writeFileSync(join(folder, 'out', name), content)
  }
  expect((await open('out/cave.json')).content.layers[1].objects).toMatchObject(objects)
})

describe('pictures', () => {
  const files = { 't.png': png(drawn('rg', 'bw')), 'pole.png': png(drawn('k', 'r', 'g')) }
  const [square, pole] = [
    { file: '/t.png', width: 2, height: 2 },
    { file: '/pole.png', width: 1, height: 3 },
  ]
  const tileset = createTileset(square, { tileWidth: 2, tileHeight: 2 })
  const pictureOf = async (map: GameMap) =>
    (await exported([await workspace({ 'cave.map.json': map }, files).open()], 'png')).image()

  test('the diagonal flip comes first', async () => {
    const cells = [FLIP_X, FLIP_X + FLIP_Y, FLIP_DIAGONAL, FLIP_DIAGONAL + FLIP_X].map((flips) => makeCell(1, 0, flips))
    expect(await pictureOf(withCells(mapOf(['....'], {}, tileset), cells))).toEqual(drawn('grwbrbbr', 'wbgrgwwg'))
  })

  test('an offset widens the picture, a tint multiplies, and a hidden layer is left out', async () => {
    const tinted = setLayer(mapOf(['a'], {}, tileset), 'ground', { offset: { x: -1, y: 0 }, tint: '#0000ff' })
    const hidden = createImageLayer({ name: 'hidden', image: square, visible: false })
    expect(await pictureOf(addLayer(tinted, hidden))).toEqual(drawn('kk.', 'bb.'))
  })

  test.each([undefined, 2])('an export, opened again, looks and collides the same (chunk %s)', async (chunk) => {
    const tiles = new Map([
      [3, { image: square, collision: 'blocked' as const }],
      [9, { image: pole }],
    ])
    const props = { ...createCollection('props'), tiles, objectAlignment: 'topright' as const }
    const base = mapOf(
      ['...', '...'],
      { tileWidth: 2, tileHeight: 2, bounds: { x: -1, y: 0, width: 3, height: 2 } },
      props,
    )
    const post = createObject({ x: 4, y: 0, shape: { kind: 'tile', cell: makeCell(1, 9) } })
    const tiled = withCells(base, [0, 0, 0, makeCell(1, 3), makeCell(1, 9, FLIP_Y), 0])
    const painted = paintStamp(tiled, COLLISION, singleStamp(3, 'collision'), [{ x: 1, y: 0 }])
    const map = addLayer(painted, createObjectLayer({ name: 'things', objects: [post] }))
    const { folder, open } = workspace({ 'cave.map.json': map }, files)
    for (const { name, content } of (await exported([await open()], 'framefall', chunk)).files) {
      mkdirSync(dirname(join(folder, 'out', name)), { recursive: true })
      writeFileSync(join(folder, 'out', name), content)
    }
    const again = await open('out/cave.json')
    expect(await pictureOf(map)).toEqual(drawn('.....k', '..g..r', 'rgr..g', 'bwk...'))
    expect(await (await exported([again], 'png')).image()).toEqual(await pictureOf(map))
    expect((await exported([again])).json().collision).toEqual(['..-', '#..'])
  })
})
