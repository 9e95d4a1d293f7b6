import type { Point, Size } from '../base/geometry'
import type { Exportable } from '../document/exportTarget'
import type { KeepsUnknownKeys } from '../document/unknownKeys'
import type { GameMap } from '../map/model'

export type RoomId = string

/** In pixels, each way from the origin. */
export const WORLD_REACH = 2 ** 30

/** A world document: maps laid out on one canvas. Each of them names it in turn, as its `world`. */
export interface World extends Exportable, KeepsUnknownKeys {
  kind: 'world'
  /** Where play begins; the first room when absent. */
  start?: RoomId
  /** In pixels. Rooms are moved and sized in these steps; freely when absent. */
  grid?: Size
  rooms: Room[]
}

/** `x` and `y` are where its map's origin lies, in pixels, so growing the map moves nothing. Its name is its file's. */
export interface Room extends Point, KeepsUnknownKeys {
  id: RoomId
  /** The `NAME.map.json` document. */
  file: string
  /** Its floor; 0 when absent. Only rooms of one depth are neighbours. */
  depth?: number
  /** Never stored: a resolved world holds the maps that could be read. */
  map?: GameMap
}

export type LoadedRoom = Room & { map: GameMap }
