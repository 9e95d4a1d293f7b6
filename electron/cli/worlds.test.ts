import { cpSync, readFileSync, rmSync } from 'node:fs'
import { beforeEach, expect, test, vi } from 'vitest'
import { updateObjects } from '#shared/map/edits/objects'
import { removeRooms } from '#shared/world/edits'
import { framefall } from '#testing/cli/run'
import { exportedIn, temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { CASTLE, copyOfCastle, editSaved, readSaved } from '#testing/maps/castle'
import { duplicate } from '../io/moves/duplicate'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const jsonOf = (file) => JSON.parse(readFileSync(file, 'utf8'))
const floorOf = (file) => jsonOf(file).layers[0].data.slice(4)
const moveTower = (root, place) =>
  editSaved(`${root}/castle.world.json`, (world) => ({
    ...world,
    rooms: world.rooms.map((room) => (room.id === 'r2' ? { ...room, ...place } : room)),
  }))

test('a world goes out as an index and its rooms, whose rules see their own floor’s neighbours', async () => {
  const root = copyOfCastle()
  expect(await framefall(root, 'export ./castle.world.json --out ./out')).toMatchObject({ status: 0, stderr: '' })
  expect(jsonOf(`${root}/out/castle.json`)).toEqual({
    format: 'framefall.rooms',
    version: 1,
    name: 'castle',
    start: 'hall',
    grid: { width: 32, height: 16 },
    rooms: [
      { name: 'hall', file: 'hall.json', x: 0, y: 0, width: 32, height: 16 },
      { name: 'cellar', file: 'cellar.json', x: 32, y: 0, width: 32, height: 16, depth: -1 },
      { name: 'tower', file: 'tower.json', x: 32, y: 0, width: 32, height: 16 },
    ],
  })
  expect(floorOf(`${root}/out/hall.json`)).toEqual([2, 2, 2, 1])
  expect(jsonOf(`${root}/out/hall.json`).layers[1].objects[0].properties).toEqual({ to: 'tower/door' })
})

test.each(['framefall', 'tmx', 'png'])('a room is the same in %s, alone or through its world', async (format) => {
  const root = copyOfCastle()
  await framefall(root, `export ./castle.world.json --format ${format} --out ./all`)
  await framefall(root, `export ./hall.map.json --format ${format} --out ./one`)
  const [all, one] = ['all', 'one'].map((folder) => exportedIn(`${root}/${folder}`, 'hex'))
  const ending = format === 'framefall' ? 'json' : format
  expect(Object.keys(all)).toEqual(
    expect.arrayContaining(['hall', 'tower', 'cellar'].map((name) => `${name}.${ending}`)),
  )
  expect(all[`hall.${ending}`]).toBe(one[`hall.${ending}`])
  expect('castle.json' in all).toBe(format !== 'png')
})

test('exporting one room brings its world and its neighbours in that folder up to date', async () => {
  const root = copyOfCastle()
  await framefall(root, 'export ./castle.world.json --out ./out')
  moveTower(root, { x: 64 })
  await framefall(root, 'export ./tower.map.json --out ./out')
  expect(floorOf(`${root}/out/hall.json`)).toEqual([2, 2, 2, 2])
  expect(jsonOf(`${root}/out/castle.json`).rooms[2].x).toBe(64)
})

test.each(['castle.json', ''])('the export opens again from “%s”, as a source and as documents', async (name) => {
  const root = copyOfCastle()
  const places = (folder) => jsonOf(`${root}/${folder}/castle.json`)
  expect((await framefall(root, `export ./exported/${name} --out ./again`)).status).toBe(0)
  expect((await framefall(root, `import ./exported/${name} --out ./saved`)).status).toBe(0)
  expect(await framefall(root, 'export ./saved --out ./third')).toMatchObject({ status: 0, stderr: '' })
  expect([places('again'), places('third')]).toEqual([places('exported'), places('exported')])
  expect(floorOf(`${root}/third/hall.json`)).toEqual(floorOf(`${CASTLE}/exported/hall.json`))
})

test('a move repairs the world, its rooms and the references between them', async () => {
  const root = copyOfCastle()
  await framefall(root, 'move ./tower.map.json ./high/keep.map.json')
  await framefall(root, 'move ./castle.world.json ./high/fort.world.json')
  expect(await framefall(root, 'export ./high/fort.world.json --out ./out')).toMatchObject({ status: 0, stderr: '' })
  expect(jsonOf(`${root}/out/hall.json`).layers[1].objects[0].properties).toEqual({ to: 'keep/door' })
  expect(floorOf(`${root}/out/hall.json`)).toEqual([2, 2, 2, 1])
  expect(readSaved(`${root}/hall.map.json`).world).toBe(`${root}/high/fort.world.json`)
})

test.each([
  ['a lost room', (root) => rmSync(`${root}/cellar.map.json`), 'cellar.map.json'],
  [
    'a room of no world',
    (root) => editSaved(`${root}/cellar.map.json`, (map) => ({ ...map, world: undefined })),
    'does not link back to this world',
  ],
  [
    'a lost object in another room',
    (root) => editSaved(`${root}/tower.map.json`, (map) => ({ ...map, layers: map.layers.slice(0, 1) })),
    'door.to',
  ],
  ['no rooms', (root) => editSaved(`${root}/castle.world.json`, (world) => ({ ...world, rooms: [] })), 'no rooms'],
])('check fails on %s', async (_, spoil, said) => {
  const root = copyOfCastle()
  expect((await framefall(root, 'check ./ --json')).json.errors).toEqual([])
  spoil(root)
  for (const source of ['./', './castle.world.json'])
    expect((await framefall(root, `check ${source} --json`)).json.errors).toEqual([expect.stringContaining(said)])
})

test('check proves the goal of a room from the start room’s spawn, and wants no other', async () => {
  const root = copyOfCastle()
  const spawnInHall = (spawn) => editSaved(`${root}/hall.map.json`, (map) => ({ ...map, spawn }))
  spawnInHall({ x: 16, y: -8 })
  editSaved(`${root}/tower.map.json`, (map) => ({
    ...updateObjects(map, ['door'], (door) => ({ ...door, type: 'goal' })),
    spawn: undefined,
  }))
  expect(await framefall(root, 'check ./')).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringContaining('Goals reached: 1'),
  })
  spawnInHall(undefined)
  for (const source of ['./', './castle.world.json', './tower.map.json']) {
    const { errors } = (await framefall(root, `check ${source} --json`)).json
    expect(errors).toEqual([expect.stringContaining('start room “hall” has no spawn')])
  }
})

test('a reference into a room that was removed from the world is warned of', async () => {
  const root = copyOfCastle()
  editSaved(`${root}/castle.world.json`, (world) => removeRooms(world, ['r2']))
  editSaved(`${root}/tower.map.json`, (map) => ({ ...map, world: undefined }))
  const { status, stderr } = await framefall(root, 'export ./castle.world.json --out ./out')
  expect([status, stderr]).toEqual([0, expect.stringContaining('“door.to” refers to an object in “tower”')])
})

test('a copy of a room that the world does not list is warned of, and has no neighbours', async () => {
  const root = copyOfCastle()
  cpSync(`${root}/hall.map.json`, `${root}/copy.map.json`)
  const { status, stderr } = await framefall(root, 'export ./copy.map.json --out ./out')
  expect([status, stderr]).toEqual([0, expect.stringContaining('does not list it')])
  expect(floorOf(`${root}/out/copy.json`)).toEqual([2, 2, 2, 2])
})

test('a duplicate of a room is in no world, and one of a world has rooms of its own', async () => {
  const root = copyOfCastle()
  const copy = (name) => duplicate({ folder: root, path: `${root}/${name}.json`, into: root }, host)
  const [world, room] = [await copy('castle.world'), await copy('hall.map')]
  expect(readSaved(room).world).toBeUndefined()
  expect(await framefall(root, ['export', world, '--out', './out'])).toMatchObject({ status: 0, stderr: '' })
  expect(jsonOf(`${root}/out/hall 2.json`).layers[1].objects[0].properties).toEqual({ to: 'tower 2/door' })
})
