import pLimit from 'p-limit'
import { dirname } from 'pathe'
import { contains, minus, plus, type Point, type Rect } from '#shared/base/geometry'
import { newId } from '#shared/base/ids'
import { foldName, stemOf } from '#shared/base/names'
import { Cancelled, InputError, unlessFailed } from '#shared/base/problems'
import { createMap } from '#shared/map/create'
import { shareTileset } from '#shared/map/edits/tilesets'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { withPaths } from '#shared/project/documents'
import { addRoom, blankLike, copyOfRoom, updateMaps } from '#shared/world/edits'
import {
  areaBeside,
  boundsOfRooms,
  freeArea,
  nearestRoom,
  roomsOnFloor,
  snappedCorner,
  snappingFor,
} from '#shared/world/layout'
import type { Room, World } from '#shared/world/model'
import { areaOfRoom, extentOf, isLoaded, nameOfRoom } from '#shared/world/rooms'
import { call } from '../bridge/call'
import { placeNewDocument } from '../documents/newFiles'
import { loadReferred, readReferred } from '../documents/referredDocuments'
import { saveTab } from '../documents/save'
import { documentStore, type Tab } from '../documents/Tab'
import { ARROWS } from '../ui/keys'
import { boundsOfWorld, currentDepth, currentFloor, selectedRooms, selectRooms, showRoom, type WorldTab } from './view'

/** A room that is yet to be made from another. */
interface Plan {
  model: Room | undefined
  name: string
  area: Rect
  /** `newFiles` has the file of each new room, by its model's. */
  make: (model: GameMap, newFiles: Map<string, string>) => GameMap
}

/** So that two quick presses neither get one file nor one place. Each waits for the rooms, which are read after the world shows. */
const inTurn = pLimit(1)

/** Resolves once every room that was asked for has been added and selected. */
export function roomsAdded(): Promise<void> {
  return inTurn(() => undefined)
}

/** Beside the selected room or, with none, the floor's last. */
export function addBeside(tab: WorldTab, way: Point): Promise<void> {
  return inTurn(async () => {
    await loadReferred(tab.source)
    const model = selectedRooms(tab).at(-1) ?? currentFloor(tab).at(-1)
    const area = model ? areaBeside(areaOfRoom(model), way) : boundsOfWorld(tab.content)
    return addPlanned(tab, [blankPlan(model, freeArea(area, way, currentFloor(tab)))])
  })
}

/** Like the nearest room, and against it if there would be too little space between them. */
export function addAround(tab: WorldTab, point: Point): Promise<void> {
  return inTurn(async () => {
    await loadReferred(tab.source)
    const floor = currentFloor(tab)
    const model = nearestRoom(floor, point)
    const known = model ? areaOfRoom(model) : boundsOfWorld(tab.content)
    const beside = Object.values(ARROWS).map((way) => areaBeside(known, way))
    const centred = { ...known, ...minus(point, { x: known.width / 2, y: known.height / 2 }) }
    const area = beside.find((each) => contains(each, point)) ?? {
      ...centred,
      ...(model && snappedCorner(centred, snappingFor(tab.content, model, [], 0))),
    }
    return addPlanned(tab, [blankPlan(model, freeArea(area, ARROWS.Right, floor))])
  })
}

/** The copies lie as the originals do, to the right of them. */
export function duplicateSelected(tab: WorldTab): Promise<void> {
  return inTurn(async () => {
    const rooms = selectedRooms(tab).filter(isLoaded)
    const bounds = boundsOfRooms(rooms)
    if (!bounds) return
    const shift = minus(freeArea(bounds, ARROWS.Right, currentFloor(tab)), bounds)
    const plans = rooms.map((model) => {
      const area = { ...areaOfRoom(model), ...plus(areaOfRoom(model), shift) }
      return { model, name: nameOfRoom(model).replace(/(?<=.) \d+$/, ''), area, make: copyAmong }
    })
    await addPlanned(tab, plans)
  })
}

/** References between rooms that are copied together lead between the copies. */
function copyAmong(map: GameMap, newFiles: Map<string, string>): GameMap {
  return withPaths(copyOfRoom(map), (path, role) => (role === 'room' && newFiles.get(path)) || path)
}

function blankPlan(model: Room | undefined, area: Rect): Plan {
  return { model, name: t('world.roomName'), area, make: (map) => blankLike(map, area) }
}

/** One undo step. The models' own tilesets move out to files, so that their rules stay the same in every room. */
async function addPlanned(tab: WorldTab, plans: Plan[]): Promise<void> {
  const worldFile = await fileOf(tab)
  const reserved: string[] = []
  async function place(name: string, kind: 'map' | 'tileset', beside: string): Promise<string> {
    const { file } = await placeNewDocument(name, kind, beside, reserved)
    reserved.push(file)
    return file
  }

  const edits: ((world: World) => World)[] = []
  const ids: string[] = []
  const newFiles = new Map<string, string>()
  for (const { model, name, area, make } of plans) {
    const beside = model?.map ? model.file : worldFile
    for (const use of model?.map?.tilesets.filter(({ shared }) => !shared) ?? []) {
      const file = await place(use.tileset.name, 'tileset', beside)
      edits.push((world) => updateMaps(world, model ? [model.id] : [], (map) => shareTileset(map, use.id, file)))
    }
    const room = { id: newId(), file: await place(name, 'map', beside), depth: currentDepth(tab) || undefined }
    ids.push(room.id)
    if (model) newFiles.set(model.file, room.file)
    edits.push((world) => {
      const map = make(world.rooms.find(({ id }) => id === model?.id)?.map ?? createMap(), newFiles)
      return addRoom(world, { ...room, map }, area, worldFile)
    })
  }
  tab.edit((world) => edits.reduce((edited, edit) => edit(edited), world))
  if (ids[0]) showRoom(tab, ids[0])
  selectRooms(tab, ids)
}

export async function chooseMapsToAdd(tab: WorldTab): Promise<void> {
  const near = dirname(await fileOf(tab))
  await addSavedMaps(tab, await call('chooseFiles', { only: 'sources', several: true, near }))
}

/** In a row, to the right of the selected room. One that is a room already is only selected. */
export async function addSavedMaps(tab: WorldTab, files: string[]): Promise<void> {
  const worldFile = await fileOf(tab)
  const maps = new Map<string, GameMap>()
  for (const file of files.filter((each) => tab.content.rooms.every((room) => room.file !== each))) {
    const names = [...tab.content.rooms.map(nameOfRoom), ...Array.from(maps.keys(), stemOf)].map(foldName)
    if (names.includes(foldName(stemOf(file)))) throw new InputError(file, 'world.nameTaken', { name: stemOf(file) })
    maps.set(file, await readFreeMap(file, worldFile))
  }
  const [beside, depth] = [selectedRooms(tab).at(-1) ?? currentFloor(tab).at(-1), currentDepth(tab)]
  tab.edit((before) =>
    [...maps].reduce((world, [file, map]) => {
      const { x, y } = beside ? areaOfRoom(beside) : extentOf(map)
      const area = freeArea({ ...extentOf(map), x, y }, ARROWS.Right, roomsOnFloor(world, depth))
      return addRoom(world, { id: newId(), file, map, depth: depth || undefined }, area, worldFile)
    }, before),
  )
  const ids = tab.content.rooms.flatMap(({ id, file }) => (files.includes(file) ? id : []))
  if (ids[0]) showRoom(tab, ids[0])
  selectRooms(tab, ids)
}

/** With its tilesets. A map can be a room of only one world, since its rules see its neighbours there. */
async function readFreeMap(file: string, worldFile: string): Promise<GameMap> {
  const document = await readReferred(file)
  if (document.content.kind !== 'map') throw new InputError(file, 'world.notAMap')
  const { world } = document.content
  const other =
    world === undefined || world === worldFile ? undefined : (await unlessFailed(readReferred(world)))?.content
  if (other?.kind === 'world' && other.rooms.some((room) => room.file === file))
    throw new InputError(file, 'world.inOtherWorld', { world: stemOf(world ?? '') })
  return documentStore.resolve(document) as GameMap
}

/** Its rooms have to name it. Only recovered work can be without a file. */
export async function fileOf(tab: WorldTab): Promise<string> {
  if (tab.document.file === null) await saveTab(tab as Tab)
  if (tab.document.file === null) throw new Cancelled()
  return tab.document.file
}
