// What a playthrough reads from its maps, once.

import type { Cells, CellSource } from './cells.js'
import { type AsJson, checkAtLeast, checkFormat, unknownName } from './checks.js'
import type { Behavior, BodySettings, MapData, MapGrid, ObjectData, RoomsData } from './mapData.js'
import { unproject } from './projection.js'
import { type Offset, Track } from './track.js'
import { CELLS, TileMap } from './tileMap.js'

/** An exported map, or its objects and settings with a lookup for its cells. */
export type RoomSource = AsJson<MapData> | (CellSource & Pick<MapData, 'name' | 'spawn' | 'body' | 'layers'>)

export interface Edges {
  left: number
  top: number
  right: number
  bottom: number
}

/** The middle of the feet, in a room's own pixels. */
export interface Spot {
  room: Room
  x: number
  y: number
}

/** Its edges, and all that it holds, are in its own pixels. */
export interface Room extends Edges {
  name: string
  /** Where its own 0, 0 lies in the world. */
  x: number
  y: number
  depth: number
  cells: Cells
  spawn: { x: number; y: number } | undefined
  body: Partial<BodySettings>
  objects: ObjectData[]
  actors: Actor[]
}

/** An object that has a behaviour. The edges are those of its box. */
export interface Actor<Kind extends Behavior['kind'] = Behavior['kind']> extends Edges {
  object: ObjectData
  behavior: Behavior & { kind: Kind }
  room: Room
  /** A mover's. */
  track: Track | undefined
}

/** A point that was put on a floor by eye may lie a little way into it, so it counts this far around, in tiles. */
const POINT_RADIUS = 0.25
/** Sines differ in their last bits from one engine to the next, so a turned box is rounded. */
const TURNED_STEPS_PER_PIXEL = 1024

/** The room where play begins comes first. */
export function readRooms(
  json: RoomSource | AsJson<RoomsData>,
  maps: Readonly<Record<string, RoomSource>> = {},
): [Room, ...Room[]] {
  if (!isWorld(json)) return [readRoom(json)]
  const world = checkFormat<RoomsData>(json, 'framefall.rooms')
  const rooms = world.rooms.map(({ name, x, y, width, height, left = 0, top = 0, depth = 0 }) => {
    const map = Object.hasOwn(maps, name) ? maps[name] : undefined
    if (!map) throw unknownName('map of the room', name, Object.keys(maps))
    const edges = { left, top, right: left + width, bottom: top + height }
    // A world is laid out as it is seen, and played on the ground.
    const place = map.orientation ? unproject(map as MapGrid, { x, y }) : { x, y, ...edges }
    return Object.assign(readRoom(map), { name, depth }, place)
  })
  const start = roomNamed(rooms, world.start)
  return [start, ...rooms.filter((room) => room !== start)]
}

export function roomNamed(rooms: readonly Room[], name: string): Room {
  const found = rooms.find((room) => room.name === name)
  if (found) return found
  throw unknownName(
    'room',
    name,
    rooms.map((room) => room.name),
  )
}

export function isKind<Kind extends Behavior['kind']>(actor: Actor, kind: Kind): actor is Actor<Kind> {
  return actor.behavior.kind === kind
}

/** An object of type `goal` is one without saying so. */
export function behaviorOf({ behavior, type }: ObjectData): Behavior | undefined {
  return behavior ?? (type?.trim().toLowerCase() === 'goal' ? { kind: 'goal' } : undefined)
}

/** The middle of its bottom edge, where a door or a checkpoint puts the feet. */
export function footOf(room: Room, object: ObjectData): Spot {
  const { left, right, bottom } = edgesOf(object)
  return { room, x: (left + right) / 2, y: bottom }
}

/** The box that play takes an object to have. */
export function boxOfObject(object: ObjectData, tile: { tileWidth: number; tileHeight: number }): Edges {
  const { left, top, right, bottom } = edgesOf(object)
  const radius = left === right && top === bottom ? POINT_RADIUS * Math.min(tile.tileWidth, tile.tileHeight) : 0
  return { left: left - radius, top: top - radius, right: right + radius, bottom: bottom + radius }
}

/** A mover's lane, which is the box round all that it sweeps, or any other object's box. */
export function extentOfActor(actor: Actor): Edges {
  if (!actor.track) return actor
  const { left, top, right, bottom } = actor.track.span
  return { left: actor.left + left, top: actor.top + top, right: actor.right + right, bottom: actor.bottom + bottom }
}

export function shifted({ left, top, right, bottom }: Edges, { x, y }: Offset): Edges {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y }
}

export function overlap(a: Edges, b: Edges): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom
}

function isWorld(json: RoomSource | AsJson<RoomsData>): json is AsJson<RoomsData> {
  return typeof json === 'object' && json !== null && 'rooms' in json
}

function readRoom(source: RoomSource): Room {
  const cells = new TileMap(source)[CELLS]
  const { name = '', spawn, body = {}, layers = [] } = source as Partial<MapData>
  const room: Room = {
    name,
    x: 0,
    y: 0,
    depth: 0,
    left: cells.firstColumn * cells.tileWidth,
    top: cells.firstRow * cells.tileHeight,
    right: (cells.lastColumn + 1) * cells.tileWidth,
    bottom: (cells.lastRow + 1) * cells.tileHeight,
    cells,
    spawn,
    body,
    objects: layers.flatMap((layer) => (layer.type === 'objects' ? layer.objects : [])),
    actors: [],
  }
  for (const object of room.objects) {
    const behavior = behaviorOf(object)
    if (!behavior) continue
    checkBehavior(behavior, `"${object.name || object.id || object.type}" in "${name}"`)
    const track = behavior.kind === 'mover' ? new Track(behavior.path, behavior.periodMs) : undefined
    // A spread that comes first gives each object a hidden class of its own, and every tick then reads them slowly.
    room.actors.push({ object, behavior, room, track, ...boxOfObject(object, cells) })
  }
  return room
}

export const BEHAVIOR_KINDS = ['pickup', 'lock', 'door', 'checkpoint', 'spring', 'mover', 'goal'] as const
export const MOVER_ACTS = ['blocked', 'oneWay', 'hazard'] as const

function checkBehavior(behavior: Behavior, where: string): void {
  if (!BEHAVIOR_KINDS.includes(behavior.kind)) throw unknownName(`behavior of ${where}:`, behavior.kind, BEHAVIOR_KINDS)
  if (behavior.kind === 'spring') checkAtLeast(`The height of ${where}`, behavior.height, 0)
  if (behavior.kind !== 'mover') return
  checkAtLeast(`The periodMs of ${where}`, behavior.periodMs, 1)
  if (!MOVER_ACTS.includes(behavior.acts)) throw unknownName(`way to act of ${where}:`, behavior.acts, MOVER_ACTS)
}

function edgesOf({ x, y, width = 0, height = 0, pivot = [0, 0], points, rotation = 0 }: ObjectData): Edges {
  const [left, top] = [-pivot[0], -pivot[1]]
  const [right, bottom] = [left + width, top + height]
  const box: [number, number][] = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ]
  const corners = (points?.length ? points : box).map((corner) => turned(corner, rotation))
  const [xs, ys] = [corners.map(([dx]) => x + dx), corners.map(([, dy]) => y + dy)]
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) }
}

function turned([x, y]: [number, number], degrees: number): [number, number] {
  if (degrees === 0) return [x, y]
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  const rounded = (pixels: number): number => Math.round(pixels * TURNED_STEPS_PER_PIXEL) / TURNED_STEPS_PER_PIXEL
  return [rounded(x * cos - y * sin), rounded(x * sin + y * cos)]
}
