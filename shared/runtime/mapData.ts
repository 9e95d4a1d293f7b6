import type { LegendEntry, LegendKind } from './cellKinds.js'
import type { GraphData, NotifyData, Payload } from './spriteData.js'

/** What the designer attached to a map, a layer, a tileset or a tile. */
export interface Annotations {
  class?: string
  properties?: Payload
}

/** The shape of a map's cells. `projection.ts` says where they lie. */
export interface MapGrid {
  tileWidth: number
  tileHeight: number
  /** Absent when it is orthogonal. */
  orientation?: 'isometric' | 'staggered' | 'hexagonal'
  /** On a staggered or hexagonal map, `y` shifts every other row to the right, and `x` every other column down. */
  staggerAxis?: 'x' | 'y'
  /** Which of them it shifts, counted from the world's origin. */
  staggerIndex?: 'odd' | 'even'
  /** In pixels: a hexagon's two sides that lie along `staggerAxis`. */
  hexSideLength?: number
}

/** What a map and a chunked world's index both say. Positions are world pixels. */
export interface MapHeader extends MapGrid, Annotations {
  version: number
  name: string
  /** In cells. */
  width: number
  height: number
  /** The first cell's place in the world. Either may be negative. */
  originColumn?: number
  originRow?: number
  /** In pixels, from the first cell's corner. Nothing beyond it is meant to show. */
  clip?: { width: number; height: number }
  /** The middle of the feet. */
  spawn?: { x: number; y: number }
  body?: Partial<BodySettings>
  /** `#rrggbb` or `#rrggbbaa`. */
  background?: string
  /** The order in which oversized tiles overlap; `right-down` when absent. */
  renderOrder?: 'right-down' | 'right-up' | 'left-down' | 'left-up'
  /** Where the view's centre is when parallax shifts nothing. */
  parallaxOrigin?: { x: number; y: number }
  tilesets: TilesetData[]
  /** The groups of layers that have a class or properties. */
  groups?: GroupData[]
}

export interface GroupData extends Annotations {
  name: string
  /** The `id` of each layer in it, at any depth. */
  layers: string[]
}

/** An exported map's JSON. */
export interface MapData extends MapHeader {
  format: 'framefall.map'
  /** A string for each row: `.` is empty, `#` blocked and `-` one-way. `legend` defines any other character. */
  collision: string[]
  legend?: Record<string, LegendEntry>
  /** Bottom first. */
  layers: LayerData[]
  player?: PlayerData
}

/** How the editor plays a sprite on this map. The adapters and the Godot addon play that sprite in the same way. */
export interface PlayerData {
  /** Its name. It is not exported with the map. */
  sprite: string
  /** Its art has no directions, and looks left. */
  facesLeft?: boolean
  /** Its triggers, by the `KeyboardEvent.code` of their keys. */
  keys: Record<string, string>
  /** Made from the names of its animations, where its own graph does not follow the body. */
  guessed?: {
    graph: GraphData
    /** The ranges that its transitions wait for, by the name of each of the sprite's animations. */
    ranges: Record<string, NotifyData[]>
  }
  /** The animation that stands still while the body does, on a ladder. */
  climb?: string
  /** A landing that no jump or fall leads to, and so is played by name. */
  land?: string
  /** What a dash fires, in a graph that is not told of `dashing`. */
  dashTrigger?: string
}

/** In pixels and seconds, unless the name says otherwise. */
export interface BodySettings {
  width: number
  height: number
  gravity: number
  maxFallSpeed: number
  runSpeed: number
  jumpHeight: number
  /** How fast the running speed changes. 0 is instant. */
  acceleration: number
  /** How long after walking off a ledge a jump still starts. */
  coyoteMs: number
  /** How long before landing a press of jump still counts. */
  jumpBufferMs: number
  climbSpeed: number
  /** Seen from above: no gravity or jumps, and `moveY` walks. */
  topDown: boolean
  /** Gravity while falling. This and the settings after it are off at 0. */
  fallGravity: number
  /** Gravity while jump is held and the body rises or falls slower than `apexSpeed`. */
  apexGravity: number
  apexSpeed: number
  /** In place of `acceleration`, when it is not steered. */
  deceleration: number
  /** In place of `acceleration` and `deceleration`, in the air. */
  airAcceleration: number
  /** How far a rising body is eased round a corner. */
  cornerNudge: number
  /** Further jumps of `jumpHeight`, until it next lands. */
  airJumps: number
  /** The fastest fall while it pushes on a wall. */
  wallSlideSpeed: number
  /** The sideways speed of a jump of `jumpHeight` off a wall. */
  wallJumpSpeed: number
  /** A dash needs both. There is one until it next lands. */
  dashSpeed: number
  dashMs: number
}

export interface TilesetData extends Annotations {
  name: string
  /** The id of its top left tile. Ids go on in reading order, and 0 is no tile. */
  firstId: number
  /** Relative to the JSON. */
  image: string
  tileWidth: number
  tileHeight: number
  columns: number
  tileCount: number
  margin: number
  spacing: number
  /** Shifts every tile as it is drawn. */
  offsetX?: number
  offsetY?: number
  /** Its tiles are drawn at the size of the map's cells. */
  fitToGrid?: boolean
  /** A tile that is resized, to the grid or as an object, keeps its proportions, in the middle of its box. */
  preserveAspect?: boolean
  /** The tiles that have something to say. */
  tiles?: TileData[]
}

export interface TileData extends Annotations {
  /** From 0, within its tileset. */
  id: number
  /** For a tile from an image collection, which lies at the bottom left of its place in the image. */
  width?: number
  height?: number
  /** Already counted in the map's `collision`. */
  collision?: 'blocked' | 'oneWay' | LegendKind
  /** In place of `collision`, for a tile that collides in part or is a slope that has no name. */
  collisionPart?: LegendEntry
  animation?: { id: number; durationMs: number }[]
}

export type LayerData = TileLayerData | ObjectLayerData | ImageLayerData

/** A layer's settings, with whatever its groups hand down. What is absent changes nothing. */
export interface LayerLooks extends Annotations {
  name: string
  id?: string
  /** The names of the groups that it is in, outermost first. */
  groups?: string[]
  visible?: boolean
  opacity?: number
  tint?: string
  /** As Tiled names it, such as `add` or `multiply`. Framefall draws every layer normally. */
  blendMode?: string
  /** Never on an object layer, whose positions include it. */
  offsetX?: number
  offsetY?: number
  parallaxX?: number
  parallaxY?: number
  /** On a map that is seen from above, all of it is drawn over the player. */
  overhead?: boolean
}

export interface ImageLayerData extends LayerLooks {
  type: 'image'
  /** Relative to the JSON. */
  image: string
  width: number
  height: number
  repeatX: boolean
  repeatY: boolean
  /** Like the map's `background`, it is no part of the map's picture. */
  isBackground?: boolean
}

export interface TileLayerData extends LayerLooks {
  type: 'tiles'
  /** False when its tiles' marks were left out of `collision`. */
  collides?: boolean
  /** Row-major ids with Tiled's flip bits, one for each cell of the map. */
  data: number[]
  /** What `data` cannot hold: tiles that stack, lie off the grid or are faint. They are drawn over it, in this order. */
  placed?: PlacedTileData[]
  /** In a chunk, a number for each of `placed`. Among all chunks, a higher one is drawn over a lower. */
  placedOrder?: number[]
  /**
   * On a map that is seen from above, two numbers for each tile that stands up. The first is what to add to the last such
   * tile's index, or to 0, for its own in `data` and then `placed`. The second is how far its foot is below the top of its
   * cell's box, or a placed tile's own. It is drawn over a player who stands no lower in the picture than that.
   */
  feet?: number[]
}

/** An id with flip bits, the tile's top left in the layer's pixels, and its opacity unless that is 1. */
export type PlacedTileData = [id: number, x: number, y: number, opacity?: number]

export interface ObjectLayerData extends LayerLooks {
  type: 'objects'
  /** By y, or in the order of the list. */
  drawOrder?: 'topdown' | 'index'
  objects: ObjectData[]
}

export interface ObjectData {
  type: string
  name: string
  x: number
  y: number
  /** What a property that points at this object holds. From another room, that is `ROOM/ID`. */
  id?: string
  /** The id that it had in Tiled. */
  tiledId?: number
  shape?: 'point' | 'rectangle' | 'ellipse' | 'polygon' | 'polyline' | 'tile' | 'sprite' | 'text'
  width?: number
  height?: number
  /** Where `x` and `y` are within the box of a tile, or of a type's sprite. Other boxes have them at the top left. */
  pivot?: [number, number]
  /** Degrees clockwise, about `x` and `y`. */
  rotation?: number
  visible?: boolean
  opacity?: number
  /** Measured from `x` and `y`. */
  points?: [number, number][]
  /** An id with flip bits, as in a tile layer. */
  tile?: number
  /** The left, top, width and height that `tile` is drawn in, from `x` and `y`, where that is not the object's box. */
  tileBox?: [number, number, number, number]
  /** The name of an exported sprite, whose pivot goes at `x` and `y`. */
  sprite?: string
  animation?: string
  flipX?: boolean
  text?: string
  style?: Payload
  /** Already counted in the map's `collision`. `tile` is as its tile is marked. */
  collision?: 'blocked' | 'oneWay' | 'ladder' | 'hazard' | 'tile'
  /** On a map that is seen from above, it is drawn over a player who stands higher than this far below its place. */
  foot?: number
  /** In a chunk, its index among all of its layer's objects. */
  order?: number
  properties?: Payload
  /** Its type's. */
  tags?: string[]
  behavior?: Behavior
}

/** What an object does in a `Playthrough`. */
export type Behavior =
  /** `body` has the settings that it changes. */
  | { kind: 'pickup'; gives: string; body?: Partial<BodySettings> }
  | { kind: 'lock'; needs: string; consumes?: boolean }
  /** `to` is an object's id, and `room` is where that is, if elsewhere. */
  | { kind: 'door'; to: string; room?: string }
  | { kind: 'checkpoint' }
  | { kind: 'spring'; height: number }
  /** `path` is measured from the object's place. It goes along that and back once in each period. */
  | { kind: 'mover'; acts: 'blocked' | 'oneWay' | 'hazard'; path: [number, number][]; periodMs: number }
  /** `after` has the items that it is meant to take. It fires without them too. */
  | { kind: 'goal'; after?: string[] }

/** An exported world: maps laid out side by side. */
export interface RoomsData {
  format: 'framefall.rooms'
  version: number
  name: string
  /** The name of the room at whose spawn play begins. */
  start: string
  /** The steps, in pixels, in which the rooms were laid out. */
  grid?: { width: number; height: number }
  rooms: RoomData[]
}

/** In pixels. A room's own coordinates are shifted by its `x` and `y`. */
export interface RoomData {
  name: string
  /** Its exported map, relative to this JSON. */
  file: string
  x: number
  y: number
  width: number
  height: number
  /** Where its box begins in its own coordinates, for a map that has an origin. */
  left?: number
  top?: number
  /** Its floor; 0 when absent. Only rooms of one depth touch. */
  depth?: number
}

/** The index of a map exported in chunks. A chunk that it does not list is empty. */
export interface WorldData extends MapHeader {
  format: 'framefall.world'
  /** A chunk's side, in cells. */
  chunkSize: number
  chunks: ChunkEntry[]
  /** Every layer, bottom first, without its tiles or objects. Image layers are only here. */
  layers?: LayerData[]
}

/**
 * A chunk covers `chunkSize` cells each way from the world's cell (column × chunkSize, row × chunkSize).
 * Its file is an ordinary `MapData` with an origin, which may be cropped to a part of that square.
 */
export interface ChunkEntry {
  /** In chunks. Either may be negative. */
  column: number
  row: number
  /** Relative to the index. */
  file: string
}
