import { readFileSync, rmSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { addMap, addSprite, editJson, game, paintSprite, readJson, redsIn, swatch } from '#testing/cli/exportFolders'
import { framefall } from '#testing/cli/run'
import { filesIn, temporaryFolder } from '#testing/files'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const file = (name, value) => ({ name, type: 'file', value })
const placed = (root, name, animation?) => ({
  id: name,
  shape: { kind: 'sprite', file: join(root, `${name}.sprite.json`), animation },
})

test.each([
  ['framefall', ['hero.json', 'room.json'], 'room.json'],
  ['phaser', ['hero.phaser.json', 'room.phaser.json'], 'room.json'],
  ['tmj', ['hero.json', 'room.tmj'], 'room.tmj'],
])('as %s, a map takes along its sprites and the rooms that it names', async (format, files, room) => {
  const { root, out, run, names, reds } = game({ 'tiles.png': swatch(5) })
  await addSprite(root, 'hero', [10])
  addMap(root, 'cave.map.json', 'tiles.png', { properties: [file('next', join(root, 'deep/Room.map.json'))] })
  addMap(root, 'deep/room.map.json', 'tiles.png', {
    properties: [file('back', join(root, 'cave.map.json'))],
    objects: [placed(root, 'hero', 'IDLE')],
  })
  const { files: written, errors } = await run(`./cave.map.json --format ${format}`)
  expect(errors).toEqual([])
  expect(names()).toEqual(expect.arrayContaining(files))
  expect(await reds('hero.json')).toEqual([10])
  expect(
    readFileSync(
      written.find((path) => path.includes('/cave.')),
      'utf8',
    ),
  ).toContain(`"${room}"`)
  expect((await framefall(root, `check ${out}`)).status).toBe(0)
})

test('a sprite that is taken along keeps the options that it was exported with', async () => {
  const { root, run } = game({ 'tiles.png': swatch(5) })
  await addSprite(root, 'hero', [10, 20])
  addMap(root, 'cave.map.json', 'tiles.png', { objects: [placed(root, 'hero')] })
  await run('./hero.sprite.json --shared-pages all --padding 4 --types')
  expect(await run('./cave.map.json')).toMatchObject({
    written: [expect.stringContaining('tiles.png'), expect.stringContaining('cave.json')],
    removed: [],
  })
})

test('art and sounds are taken along, and any other file goes out as a relative path', async () => {
  const { root, out, run, names } = game({
    'tiles.png': swatch(5),
    'maps/sfx/hit.wav': 'RIFF one',
    'hit.wav': 'RIFF two',
    'icons/tiles.png': swatch(6),
    'maps/key.png': 'secret',
    'boss.lua': '',
  })
  const paths = {
    near: 'maps/sfx/hit.wav',
    far: 'hit.wav',
    icon: 'icons/tiles.png',
    fake: 'maps/key.png',
    script: 'boss.lua',
    lost: 'maps/lost.ogg',
  }
  const properties = [
    ...Object.entries(paths).map(([name, path]) => file(name, join(root, path))),
    { ...file('home', '/home/ana/notes.txt'), asWritten: '/home/ana/notes.txt' },
  ]
  addMap(root, 'maps/cave.map.json', 'tiles.png', { properties })
  expect(await run('./')).toMatchObject({
    status: 0,
    warnings: [expect.stringContaining('lost.ogg'), expect.stringContaining('notes.txt')],
  })
  const { icon, ...rest } = readJson(out, 'cave.json').properties
  expect(rest).toEqual({
    near: 'sfx/hit.wav',
    far: 'hit.wav',
    fake: 'key.png',
    script: '../boss.lua',
    lost: 'lost.ogg',
    home: 'notes.txt',
  })
  expect(readFileSync(join(out, icon))).toEqual(swatch(6))
  expect(await redsIn(out, 'cave.json')).toEqual([5])
  expect(filesIn(out)).toMatchObject({ 'sfx/hit.wav': 'RIFF one', 'hit.wav': 'RIFF two' })
  expect(names()).not.toContain('key.png')
})

test.each([
  ['../tiled/hit.txt', 'hit.txt'],
  ['other/bighit.txt', 'other/bighit.txt'],
  ['other/hit.txt', 'other/hit.txt'],
])('an imported file property whose value is %s goes out as %s', async (value, exported) => {
  const tmx =
    '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><properties><property name="sound" type="file" value="hit.txt"/></properties></map>'
  const { root, out, run } = game({ 'tiled/cave.tmx': tmx })
  await framefall(root, 'import ./tiled/cave.tmx --out ./maps')
  editJson(root, 'maps/cave.map.json', (map) => (map.properties[0].value = value))
  await run('./')
  expect(readJson(out, 'cave.json').properties).toEqual({ sound: exported })
})

test('documents without a target are named, unless they are taken along', async () => {
  const { root } = game({ 'tiles.png': swatch(5) })
  for (const name of ['hero', 'orc', 'imp']) await addSprite(root, name, [10])
  addMap(root, 'cave.map.json', 'tiles.png', {
    objects: [placed(root, 'hero')],
    exports: [{ format: 'framefall', folder: join(root, 'out') }],
  })
  const { json } = await framefall(root, 'export ./ --json')
  expect(json).toMatchObject({ errors: [], warnings: [expect.stringContaining('(2): imp, orc.')] })
})

test.each([
  [
    'object',
    'lever.opens',
    () => ({
      objects: [{ id: 'a', name: 'lever', properties: [{ name: 'opens', type: 'object', value: 'gone' }] }],
    }),
  ],
  ['animation', '“fly”', (root) => ({ objects: [placed(root, 'hero', 'fly')] })],
  [
    'player’s animation',
    '“fly”',
    (root) => ({ player: { sprite: join(root, 'hero.sprite.json'), animations: { run: 'fly' } } }),
  ],
  ['sprite', 'ghost.sprite.json', (root) => ({ objects: [placed(root, 'ghost')] })],
  ['map', 'room.map.json', (root) => ({ properties: [file('next', join(root, 'room.map.json'))] })],
  ['image', 'sky.png', () => ({ tiles: 'sky.png' })],
  ['tileset', 'rock.tileset.json', () => ({ tileset: 'rock.tileset.json' })],
])('a missing %s fails the check and that map’s export, and no other', async (_, named, partsIn) => {
  const { root, out, run, reds } = game({ 'tiles.png': swatch(5) })
  await addSprite(root, 'hero', [10])
  addMap(root, 'cave.map.json', 'tiles.png')
  await run('./')
  const before = filesIn(out, 'hex')
  const { tiles = 'tiles.png', tileset, ...parts } = partsIn(root)
  addMap(root, 'cave.map.json', tiles, parts)
  if (tileset) editJson(root, 'cave.map.json', (map) => (map.tilesets = [{ id: 'a', slot: 1, file: tileset }]))
  paintSprite(root, 'hero', [20])

  expect((await framefall(root, 'check ./ --json')).json).toMatchObject({
    ok: false,
    errors: [expect.stringContaining(named)],
    warnings: [],
  })
  expect(await run('./')).toMatchObject({
    status: 1,
    errors: [expect.stringContaining(named)],
    warnings: expect.arrayContaining([expect.stringMatching(/cave.map.json: It was not exported/)]),
  })
  expect(filesIn(out, 'hex')).toMatchObject({ 'cave.json': before['cave.json'], 'tiles.png': before['tiles.png'] })
  expect(await reds('hero.json')).toEqual([20])
})

test('a notify whose frame has gone fails its sprite, and a map that has no earlier export of that to use', async () => {
  const { root, run, names, reds } = game({ 'tiles.png': swatch(5) })
  await addSprite(root, 'hero', [10, 20, 30])
  editJson(root, 'hero.sprite.json', ({ animations: [idle] }) =>
    idle.notifies.push({ id: 'n', name: 'step', frame: idle.frames[2].id }),
  )
  addMap(root, 'cave.map.json', 'tiles.png', { objects: [placed(root, 'hero')] })
  await run('./hero.sprite.json')
  rmSync(join(root, 'art/hero/idle/2.png'))
  expect((await framefall(root, 'check ./hero.sprite.json --json')).json.errors).toEqual([
    expect.stringContaining('step'),
  ])
  expect((await run('./')).status).toBe(1)
  expect(await reds('hero.json')).toEqual([10, 20, 30])
  expect(names()).toContain('cave.json')

  const { json } = await framefall(root, 'export ./cave.map.json --out ./fresh --json')
  expect(json).toMatchObject({
    written: [],
    errors: expect.arrayContaining([expect.stringMatching(/cave.*needs.*hero/)]),
  })
})

test('a deleted sprite’s export stays while a map’s last export needs it', async () => {
  const { root, run, names } = game({ 'tiles.png': swatch(5) })
  for (const name of ['hero', 'orc']) await addSprite(root, name, [10])
  addMap(root, 'cave.map.json', 'tiles.png', { objects: [placed(root, 'hero')] })
  await run('./')
  rmSync(join(root, 'hero.sprite.json'))
  expect(await run('./')).toMatchObject({ status: 1, removed: [] })
  addMap(root, 'cave.map.json', 'tiles.png')
  await run('./')
  expect(names()).not.toContain('hero.json')
})
