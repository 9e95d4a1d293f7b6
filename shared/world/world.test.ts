import { describe, expect, test } from 'vitest'
import { Dice } from '#testing/edits/dice'
import { worldEdits } from '#testing/edits/worldEdits'
import { openDocument } from '#testing/fixtures'
import { host } from '#testing/host'
import { CASTLE } from '#testing/maps/castle'
import { mapOf } from '#testing/maps/lettered'
import { compileMap } from '../map/compile/compile'
import { paintRegion } from '../map/edits/paint'
import { regionOfRect } from '../map/edits/regions'
import { shareTileset } from '../map/edits/tilesets'
import { pixelsOf } from '../imaging/image'
import { thumbnailOf } from '../pipeline/thumbnails/thumbnail'
import { DocumentStore } from '../project/DocumentStore'
import { mergeBranches, serializeDocument } from '../project/documents'
import { usesIn } from '../uses/findUses'
import { compileRooms } from './compile'
import { addRoom, blankLike, EMPTY_WORLD, moveRooms, resizeRoom, updateMaps } from './edits'
import { freeArea, roomToward, snappedCorner, snappedEdges } from './layout'
import { linksIn } from './links'
import { areaOfRoom } from './rooms'

const FILE = `${CASTLE}/castle.world.json`

async function openCastle() {
  const store = new DocumentStore()
  const names = ['castle.world', 'hall.map', 'tower.map', 'cellar.map']
  const read = await Promise.all(names.map((name) => openDocument(`${CASTLE}/${name}.json`)))
  const [world, hall, tower] = read.map((document) => store.add(document))
  return { store, world, hall, tower }
}

const namesOf = (documents) => documents.map(({ name }) => name).sort()

describe('in the store', () => {
  test('a room’s rules follow its neighbour’s unsaved cells and place, and none of that is stored', async () => {
    const { store, world, hall, tower } = await openCastle()
    const edge = () => compileMap(store.resolve(hall), 'hall').layers[0].data.at(-1)
    const cell = regionOfRect({ x: 0, y: 1, width: 1, height: 1 })
    expect(edge()).toBe(1)
    store.edit(tower, (map) => paintRegion(map, 'ground', cell, 1))
    expect(edge()).toBe(2)
    store.edit(world, (each) => moveRooms(each, ['r2'], { x: 0, y: 8 }))
    expect(edge()).toBe(1)
    expect([tower.content.neighbours, world.content.rooms[0].map]).toEqual([undefined, undefined])
    expect(store.unsavedWith(hall)).toEqual([])
  })

  test('a room that touches no change stays the very same, so its picture is kept', async () => {
    const { store, world, hall } = await openCastle()
    const before = store.resolve(hall)
    store.edit(world, (each) => moveRooms(each, ['r3'], { x: 8, y: 0 }))
    expect(store.resolve(hall)).toBe(before)
  })

  test('a new room, and the tileset that it comes to share, are one undo step and one save', () => {
    const store = new DocumentStore()
    const hall = store.add({ name: 'hall', file: '/hall.map.json', content: mapOf(['ab']) })
    const first = addRoom(
      EMPTY_WORLD,
      { id: 'hall', file: hall.file, map: hall.content },
      { x: 0, y: 0 },
      '/w.world.json',
    )
    const world = store.add({ name: 'w', file: '/w.world.json', content: first })
    store.edit(world, (before) => {
      const shared = updateMaps(before, ['hall'], (map) => shareTileset(map, map.tilesets[0].id, '/rock.tileset.json'))
      const map = blankLike(shared.rooms[0].map, { width: 32, height: 16 })
      return addRoom(shared, { id: 'new', file: '/new.map.json', map }, { x: 32, y: 0 }, world.file)
    })
    expect(namesOf(store.unsavedWith(world))).toEqual(['hall', 'new', 'rock', 'w'])
    store.undo(world)
    expect(store.unsavedWith(world)).toEqual([])
    store.redo(world)
    const [one, other] = store.resolve(world).rooms.map(({ map }) => map.tilesets[0].tileset)
    expect([one === other, one.image]).toEqual([true, expect.anything()])
  })

  test.each([1, 2, 3])('random edits can all be undone and redone (seed %i)', async (seed) => {
    const { store, world } = await openCastle()
    const dice = new Dice(seed * 7919)
    const files = () =>
      [world, ...world.content.rooms.map(({ file }) => store.find(file))].map(({ content, file }) =>
        serializeDocument(content, file),
      )
    const first = files()
    for (let step = 0; step < 60; step++)
      store.edit(world, (each) => dice.pick(Object.values(worldEdits(dice, each, FILE)))())
    const last = files()
    while (world.past.length > 0) store.undo(world)
    expect([files(), store.unsavedWith(world)]).toEqual([first, []])
    while (world.future.length > 0) store.redo(world)
    expect(files()).toEqual(last)
  })
})

test('growing a room to the left moves nothing in it, and the export says where it begins', async () => {
  const { store, world } = await openCastle()
  const grown = resizeRoom(store.resolve(world), 'r1', { x: -15, y: 0, width: 47, height: 16 })
  expect(areaOfRoom(grown.rooms[0])).toEqual({ x: -16, y: 0, width: 48, height: 16 })
  expect(compileRooms(grown, 'castle', String).rooms[0]).toMatchObject({ x: 0, left: -16, top: 0, width: 48 })
  expect(linksIn(grown).map(({ from, to }) => [from.at, to.at])).toEqual([
    [
      { x: 28, y: 4 },
      { x: 36, y: 4 },
    ],
  ])
})

test('an object’s uses are found in other rooms, and a namesake’s are not', async () => {
  const { hall, tower } = await openCastle()
  const usesOf = ({ file }) =>
    usesIn({ key: hall.file, content: hall.content }, { kind: 'object', name: '', document: file, id: 'door' })
  expect([usesOf(tower), usesOf(hall)]).toEqual([[expect.objectContaining({ holder: 'door.to' })], []])
})

test('a map that both sides added is one room', () => {
  const adding = (id, x) => ({ ...EMPTY_WORLD, rooms: [{ id, file: '/a.map.json', x, y: 0 }] })
  expect(mergeBranches(EMPTY_WORLD, adding('one', 0), adding('other', 8)).rooms).toHaveLength(1)
})

test('thumbnails show a world’s start floor, and a room as its neighbours make it', async () => {
  const pictureOf = async (name) =>
    host.decodeImage((await thumbnailOf({ file: `${CASTLE}/${name}.json`, side: 64 }, host)).png, name)
  const [castle, hall] = [await pictureOf('castle.world'), await pictureOf('hall.map')]
  const cellOf = (image, column) => [...pixelsOf(image).subarray(column * 8, column * 8 + 8)]
  expect([castle.width, castle.height]).toEqual([64, 8])
  expect(cellOf(hall, 3)).not.toEqual(cellOf(hall, 2))
  expect(cellOf(castle, 3)).toEqual(cellOf(hall, 3))
})

describe('laying out', () => {
  const area = { x: 0, y: 0, width: 100, height: 50 }
  const snapping = { step: { width: 16, height: 16 }, areas: [area], distance: 6 }

  test('a room snaps to an edge that is near, and otherwise to the step', () => {
    expect(snappedCorner({ ...area, x: 103, y: 21 }, snapping)).toEqual({ x: 100, y: 16 })
    expect(snappedCorner({ ...area, x: 103, y: 300 }, snapping)).toEqual({ x: 96, y: 304 })
  })

  test('only the dragged edge snaps, and it stops a step short of the other', () => {
    const before = { x: 3, y: 70, width: 40, height: 33 }
    expect(snappedEdges(before, { ...before, width: 59 }, snapping)).toEqual({ ...before, width: 61 })
    expect(snappedEdges(before, { ...before, x: 42, width: 1 }, snapping)).toEqual({ ...before, x: 27, width: 16 })
  })

  test('a new room is pushed past those in its way, and an arrow key leads to the one in line', () => {
    const rooms = [
      [0, 0],
      [32, 0],
      [32, 16],
      [96, 0],
    ].map(([x, y], id) => ({ id: `${id}`, file: '', x, y, map: mapOf(['ab']) }))
    expect(freeArea(areaOfRoom(rooms[0]), { x: 1, y: 0 }, rooms).x).toBe(64)
    expect([1, -1].map((x) => roomToward(rooms, rooms[0], { x, y: 0 })?.id)).toEqual(['1', undefined])
  })
})

test('resizing a room that ends within a cell leaves the edges that were not dragged', () => {
  const map = { ...mapOf(['abc', 'abc']), clip: { width: 36, height: 20 } }
  const world = addRoom(EMPTY_WORLD, { id: 'room', file: '/room.map.json', map }, { x: 0, y: 0 }, FILE)
  const boundsAfter = (edges) => resizeRoom(world, 'room', { x: 0, y: 0, ...map.clip, ...edges }).rooms[0].map.bounds
  expect(boundsAfter({ height: 48 })).toEqual({ x: 0, y: 0, width: 3, height: 3 })
  expect(boundsAfter({ x: -16, width: 52 })).toEqual({ x: -1, y: 0, width: 4, height: 2 })
})
