import { CopyPlus, DoorOpen, FileInput, Flag, Link, Plus, Trash2 } from 'lucide-react'
import { idsOf } from '#shared/base/collections'
import type { Point } from '#shared/base/geometry'
import { listOfNames } from '#shared/base/names'
import { patched } from '#shared/base/patching'
import { grownBounds, resizeMap } from '#shared/map/edits/resize'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { documentKindOf } from '#shared/project/documents'
import { moveRooms, resizeRoom, updateMaps } from '#shared/world/edits'
import { roomToward, stepOf } from '#shared/world/layout'
import type { Room } from '#shared/world/model'
import { areaOfRoom, isLoaded, nameOfRoom, startOf } from '#shared/world/rooms'
import { actionOn, type Action } from '../actions/action'
import { tabsOfKind, useTabs } from '../documents/tabs'
import { showStatus } from '../notices/notices'
import { enterRoom, takeOutOfWorld } from '../rooms/membership'
import { warnOfResizedRoom } from '../rooms/resizeWarnings'
import type { PanelId } from '../ui/focus'
import { ARROW_NAMES, ARROWS } from '../ui/keys'
import { addBeside, addSavedMaps, chooseMapsToAdd, duplicateSelected, fileOf, roomsAdded } from './addRooms'
import {
  currentDepth,
  currentFloor,
  depthsIn,
  onlySelected,
  selectedRooms,
  selectRooms,
  showRoom,
  worldView,
  type WorldTab,
} from './view'

const PANELS: PanelId[] = ['canvas', 'rooms']

type Parts = Omit<Action<WorldTab>, 'run'>

function onSelection(parts: Parts, run: (tab: WorldTab, rooms: [Room, ...Room[]]) => unknown): Action<WorldTab> {
  function selection(tab: WorldTab): [Room, ...Room[]] | undefined {
    const [first, ...others] = selectedRooms(tab)
    return first && !tab.isInGesture ? [first, ...others] : undefined
  }
  return actionOn(selection, { panels: PANELS, ...parts }, run)
}

const isReadable = (tab: WorldTab): boolean => selectedRooms(tab).every(isLoaded)
const isOneReadable = (tab: WorldTab): boolean => onlySelected(tab)?.map !== undefined

export const addRoom: Action<WorldTab> = {
  label: 'world.add',
  icon: Plus,
  menu: 'editor',
  keys: ['N'],
  run: (tab) => addBeside(tab, ARROWS.Right),
}

export const addMaps: Action<WorldTab> = {
  label: 'world.addMaps',
  icon: FileInput,
  menu: 'editor',
  run: chooseMapsToAdd,
}

export const enter = onSelection(
  { label: 'world.enter', icon: DoorOpen, menu: 'editor', separated: true, keys: ['Enter'], enabled: isOneReadable },
  (_, [room]) => enterRoom(room),
)

export const rename = onSelection(
  { label: 'world.rename', menu: 'editor', keys: ['F2'], enabled: isOneReadable },
  async (tab) => {
    // Straight after "Add room" it is meant for the new room, whose file may not have been found yet.
    await roomsAdded()
    worldView(tab).setState({ renaming: selectedRooms(tab)[0]?.id })
  },
)

export const makeStart = onSelection(
  {
    label: 'world.makeStart',
    icon: Flag,
    menu: 'editor',
    enabled: (tab) => isOneReadable(tab) && onlySelected(tab) !== startOf(tab.content),
  },
  (tab, [{ id }]) => tab.edit((world) => ({ ...world, start: id })),
)

export const duplicate = onSelection(
  { label: 'world.duplicate', icon: CopyPlus, menu: 'editor', keys: ['Mod+D'], enabled: isReadable },
  duplicateSelected,
)

export const remove = onSelection(
  { label: 'world.remove', icon: Trash2, menu: 'editor', keys: ['Delete', 'Backspace'] },
  async (tab, rooms) => {
    takeOutOfWorld(
      tab.source,
      await fileOf(tab),
      rooms.map(({ file }) => file),
    )
    showStatus(t('world.removed', { names: listOfNames(rooms.map((room) => ({ name: nameOfRoom(room) }))) }))
  },
)

/** The rooms whose maps name another world or none, as after a merge or "Save as". */
export function strangeRooms(tab: WorldTab): Room[] {
  return selectedRooms(tab).filter(({ map }) => map && map.world !== tab.document.file)
}

export const adopt = onSelection(
  { label: 'world.adopt', icon: Link, enabled: (tab) => strangeRooms(tab).length > 0 },
  async (tab, rooms) => {
    const file = await fileOf(tab)
    tab.edit((world) => updateMaps(world, idsOf(rooms), (map) => patched(map, { world: file })))
  },
)

export const ROOM_ACTIONS = [enter, rename, makeStart, duplicate, remove]

function nudge(tab: WorldTab, rooms: [Room, ...Room[]], way: Point): void {
  const { width, height } = stepOf(tab.content, rooms[0])
  const ids = idsOf(rooms)
  tab.edit((world) => moveRooms(world, ids, { x: way.x * width, y: way.y * height }), `move ${ids.join()}`)
}

/** Moves its right or its bottom edge. */
function stretch(tab: WorldTab, room: Room, way: Point): void {
  const grown = (map: GameMap): GameMap => resizeMap(map, grownBounds(map.bounds, { right: way.x, bottom: way.y }))
  const [area, step] = [areaOfRoom(room), stepOf(tab.content, room)]
  const [width, height] = [area.width + way.x * step.width, area.height + way.y * step.height]
  if (room.map?.orientation) tab.edit((world) => updateMaps(world, [room.id], grown), `size ${room.id}`)
  else if (width > 0 && height > 0)
    tab.edit((world) => resizeRoom(world, room.id, { ...area, width, height }), `size ${room.id}`)
  warnOfResizedRoom(tab, room)
}

function selectToward(tab: WorldTab, way: Point): void {
  const [from, floor] = [selectedRooms(tab).at(-1), currentFloor(tab)]
  const next = from ? roomToward(floor, from, way) : floor[0]
  if (next) showRoom(tab, next.id)
}

const ARROW_ACTIONS = ARROW_NAMES.flatMap((name): Action<WorldTab>[] => {
  const [way, key] = [ARROWS[name], `Arrow${name}`]
  return [
    onSelection({ label: `map.nudge${name}`, keys: [key], panels: ['canvas'] }, (tab, rooms) => nudge(tab, rooms, way)),
    onSelection({ label: `world.size${name}`, keys: [`Shift+${key}`], enabled: isOneReadable }, (tab, [room]) =>
      stretch(tab, room, way),
    ),
    { label: `world.select${name}`, keys: [`Mod+${key}`], panels: PANELS, run: (tab) => selectToward(tab, way) },
    onSelection({ label: `world.add${name}`, keys: [`Alt+${key}`] }, (tab) => addBeside(tab, way)),
  ]
})

export function showFloor(tab: WorldTab, depth: number): void {
  worldView(tab).setState({ depth, selection: [] })
}

function changingFloor(label: Parts['label'], key: string, step: 1 | -1): Action<WorldTab> {
  function next(tab: WorldTab): { depth: number } | undefined {
    const depths = depthsIn(tab.content)
    const depth = depths[depths.indexOf(currentDepth(tab)) + step]
    return depth === undefined ? undefined : { depth }
  }
  return actionOn(next, { label, menu: 'view', keys: [key] }, (tab, { depth }) => showFloor(tab, depth))
}

export const WORLD_ACTIONS: Action<WorldTab>[] = [
  addRoom,
  addMaps,
  ...ROOM_ACTIONS,
  adopt,
  {
    label: 'map.selectAll',
    menu: 'edit',
    separated: true,
    keys: ['Mod+A'],
    panels: PANELS,
    run: (tab) => selectRooms(tab, idsOf(currentFloor(tab))),
  },
  onSelection({ label: 'map.deselect', menu: 'edit', keys: ['Escape', 'Mod+Shift+A'] }, (tab) => selectRooms(tab, [])),
  ...ARROW_ACTIONS,
  changingFloor('world.floorUp', 'PageUp', 1),
  changingFloor('world.floorDown', 'PageDown', -1),
]

function activeWorld(): WorldTab | undefined {
  const { active } = useTabs.getState()
  return tabsOfKind(active ? [active] : [], 'world')[0]
}

export const addFileToWorld: Action<string> = {
  label: 'world.addToWorld',
  icon: Plus,
  enabled: (file) => documentKindOf(file) === 'map' && activeWorld() !== undefined,
  async run(file) {
    const tab = activeWorld()
    if (tab) await addSavedMaps(tab, [file])
  },
}
