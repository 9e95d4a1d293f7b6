import type { StyledText } from '../adapters/styledText'
import type { CollisionAnswers, LayerCollision } from '../base/collisionAnswers'
import type { Point, Rect, Size } from '../base/geometry'
import { LIMITS } from '../base/limits'
import type { Exportable } from '../document/exportTarget'
import type { ImportedFrom } from '../document/importedFrom'
import type { KeepsUnknownKeys } from '../document/unknownKeys'
import type { Picture } from '../imaging/picture'
import type { BodySettings, MapGrid } from '../runtime/mapData'
import type { JsonValue } from '../runtime/spriteData'
import type { BehaviorSettings } from '../types/behaviorModel'
import type { UsesTypes } from '../types/model'
import type { Cell, TileKey } from './cell'
import type { CellGrid } from './chunks'
import type { Alignment, LayerBlendMode, RenderOrder } from './drawingModel'
import type { RuleLayer, RuleSet } from './ruleModel'
import type { LandingTest } from './testModel'

export type LayerId = string
export type ObjectId = string
export type TilesetId = string

/** As in CSS: `#rrggbb` or `#rrggbbaa`. */
export type Color = string

export const ORIENTATIONS = ['isometric', 'staggered', 'hexagonal'] as const
export const STAGGER_AXES = ['y', 'x'] as const
export const STAGGER_INDEXES = ['odd', 'even'] as const

export const MAX_MAP_SIDE = LIMITS.mapSide

/** What a game may want to know about a map, a layer, a tile or an object. */
export interface Annotated extends KeepsUnknownKeys {
  /** Tiled's "class". */
  type?: string
  properties?: Property[]
}

export type Property = PropertyName & PropertyValue

interface PropertyName extends KeepsUnknownKeys {
  name: string
  /** The name of the user's enum or class. */
  customType?: string
}

type PropertyValue =
  | { type: 'string'; value: string }
  | { type: 'int' | 'float'; value: number }
  | { type: 'bool'; value: boolean }
  /** A `Color`, an absolute path or an `ObjectId`; empty when unset. An imported path keeps its text, and the folder that is relative to. An object in another map has that as its `room`. */
  | { type: 'color' | 'file' | 'object'; value: string; asWritten?: string; writtenIn?: string; room?: string }
  | { type: 'class'; value: Property[] }
  /** What none of the others can hold, such as a list. One from Tiled has the types of its `items`, for the way back. */
  | { type: 'json'; value: JsonValue; items?: ItemType[] }

interface ItemType {
  type: Property['type']
  customType?: string
}

/** A map document. Cells and pixels are both counted from the world's origin, so resizing moves nothing. */
export interface GameMap extends MapGrid, Annotated, Exportable, UsesTypes {
  kind: 'map'
  /** In cells; `x` and `y` may be negative. Nothing is painted outside. */
  bounds: Rect
  /** In pixels, from the corner of `bounds`. Its picture is cut to this, which need not be whole cells. */
  clip?: Size
  /** It was infinite in Tiled, and goes back so. */
  infinite?: boolean
  /** The height that Tiled states for an infinite isometric map, which decides where it draws it. */
  tiledHeight?: number
  renderOrder: RenderOrder
  background?: Color
  parallaxOrigin?: Point
  /** The middle of the feet. */
  spawn?: Point
  /** Overrules the workspace's settings, one by one. */
  body?: Partial<BodySettings>
  /** Absent when it is played as a box. */
  player?: MapPlayer
  tests?: LandingTest[]
  tilesets: MapTileset[]
  /** Bottom first. */
  layers: Layer[]
  /** Painted `collisionCode`s, which overrule the tiles' marks. */
  collision: CellGrid
  /** For an imported map: what its object layers, classes and properties were taken to mean. */
  collisionAnswers?: CollisionAnswers
  /** The `NAME.world.json` document that it is a room of. */
  world?: string
  /** The rooms that touch it, which its rules see. Never stored: whoever has read its world fills this in. */
  neighbours?: Neighbour[]
}

export interface Neighbour {
  map: GameMap
  /** Where that map's origin lies in this one's pixels. */
  offset: Point
}

export const MOTIONS = ['idle', 'run', 'jump', 'fall', 'land', 'climb', 'dash', 'wallSlide'] as const
export type Motion = (typeof MOTIONS)[number]

/** The sprite that plays a map in the editor. Exports leave it out. */
export interface MapPlayer {
  /** The `NAME.sprite.json` document. */
  sprite: string
  /** Its art looks left, where no direction's angle says which way it looks. */
  facesLeft?: boolean
  /** Overrules the guesses, one by one. Null is no animation. */
  animations?: Partial<Record<Motion, string | null>>
  bindings?: KeyBinding[]
  /** By a trigger's name, the key that fires it in place of the one that is offered. */
  triggerKeys?: Record<string, string>
}

export interface KeyBinding extends KeepsUnknownKeys {
  /** A `KeyboardEvent.code`. */
  key: string
  animation: string
}

/** A tileset as one map uses it. */
export interface MapTileset {
  id: TilesetId
  /** What this map's cells call it, from 1 to `MAX_SLOT`. Only a merge changes it, when both sides chose it. */
  slot: number
  tileset: Tileset
  /** Absent when it is embedded. */
  shared?: SharedLink
}

export interface SharedLink {
  /** The `NAME.tileset.json` document. */
  file: string
  /** It has not been read, or cannot be, so `tileset` is an empty stand-in. A stored map has only these. */
  isMissing?: true
}

/** One of the artist's images, with the size that it had when last read. One with a `nineSlice` is never stored. */
export interface SizedImage extends Size, Pick<Picture, 'file' | 'colorKey' | 'nineSlice'> {}

/** How a tileset's image is cut. */
export interface TileGrid {
  tileWidth: number
  tileHeight: number
  margin: number
  spacing: number
}

/** A tileset document, or the same embedded in a map. */
export interface Tileset extends TileGrid, Annotated, UsesTypes {
  kind: 'tileset'
  name: string
  /** Absent in a collection, where each tile has its own. */
  image?: SizedImage
  /** How many a collection shows side by side. */
  columns?: number
  /** As they were rearranged in Tiled. It changes no tile's id. */
  tileOrder?: TileKey[]
  /** Shifts every tile as it is drawn. */
  tileOffset?: Point
  /** The cell of the isometric maps that it was drawn for. Its terrain marks are shown on that diamond. */
  isometricCell?: Size
  /** The point of a tile object that its position names. When absent, `bottomleft`, or `bottom` on an isometric map. */
  objectAlignment?: Alignment
  /** Draws tiles at the size of the map's cells rather than their own. */
  fitToGrid?: boolean
  /** Keeps a resized tile's proportions. */
  preserveAspect?: boolean
  /** How a terrain brush may turn tiles to make the ones that are lacking. */
  transformations?: { flipX: boolean; flipY: boolean; rotate: boolean; preferUntransformed: boolean }
  /** The tiles that have something to say: in a collection, all of them. */
  tiles: ReadonlyMap<TileKey, Tile>
  terrainSets: TerrainSet[]
  ruleSets?: RuleSet[]
  /** Tiled's external tileset, which the maps that are imported later find it by. */
  importedFrom?: ImportedFrom
}

/** Slopes go up or down as they are read, from the left. One half as steep takes two cells, a low and a high. */
export const COLLISION_KINDS = [
  'empty',
  'blocked',
  'oneWay',
  'slopeUp',
  'slopeDown',
  'slopeUpLow',
  'slopeUpHigh',
  'slopeDownHigh',
  'slopeDownLow',
  'ladder',
  'ladderTop',
  'hazard',
] as const
export type NamedKind = (typeof COLLISION_KINDS)[number]

export const PART_ROLES = ['blocked', 'oneWay', 'hazard', 'slope', 'oneWaySlope'] as const
export type PartRole = (typeof PART_ROLES)[number]
/**
 * A part of a cell, in tiles: `blocked 0 0.5 1 1` has a left, top, right and bottom, and `slope 0.25 0.75` a left and a
 * right height. It is text, so that equal kinds are `===`. Make one with `kindOfRect` or `kindOfFloor`.
 */
export type PartKind = `${PartRole} ${string}`

export type CollisionKind = NamedKind | PartKind

/** What an object's shape does to a body. `tile` leaves that to a tile object's tile. */
export const OBJECT_COLLISIONS = ['blocked', 'oneWay', 'ladder', 'hazard', 'tile'] as const
export type ObjectCollision = (typeof OBJECT_COLLISIONS)[number]

export interface Tile extends Annotated {
  /** In a collection. */
  image?: SizedImage
  /** The part of `image` to use; all of it when absent. */
  rect?: Rect
  collision?: CollisionKind
  /** Its weight when a brush chooses at random; 1 when absent. */
  probability?: number
  animation?: TileFrame[]
  /** Tiled's collision shapes, kept for the way back. They count only while `collision` is what they give. */
  shapes?: MapObject[]
}

export interface TileFrame extends KeepsUnknownKeys {
  tile: TileKey
  durationMs: number
}

/** Tiled's Wang set. */
export interface TerrainSet extends Annotated {
  id: string
  name: string
  kind: 'corner' | 'edge' | 'mixed'
  icon?: TileKey
  terrains: Terrain[]
  tiles: ReadonlyMap<TileKey, TerrainMarks>
}

/** Eight terrain numbers, clockwise from the top edge: even places are edges, odd ones corners. 0 is none, 1 the first. */
export type TerrainMarks = readonly number[]

export interface Terrain extends Annotated {
  /** Marks number terrains by their place in the list. A merge goes by this instead. */
  id: string
  name: string
  color: Color
  icon?: TileKey
  probability: number
}

export type Layer = TileLayer | RuleLayer | ObjectLayer | ImageLayer | GroupLayer

export interface LayerBase extends Annotated {
  id: LayerId
  /** The id that it had in Tiled, which a game may rely on. */
  tiledId?: number
  name: string
  visible: boolean
  locked: boolean
  opacity: number
  tint?: Color
  blendMode?: LayerBlendMode
  offset: Point
  parallax: Point
  /** The map's picture leaves it out, as it does the background colour. */
  isBackground?: boolean
}

export interface TileLayer extends LayerBase {
  kind: 'tiles'
  /** Whether its tiles' collision marks count. */
  collides: boolean
  /** What its tiles are while it collides, where they have no mark or are marked as blocked. */
  actsAs?: LayerCollision
  cells: CellGrid
}

export interface ObjectLayer extends LayerBase {
  kind: 'objects'
  color?: Color
  /** `topdown` draws by y, `index` in the order of the list. */
  drawOrder: 'topdown' | 'index'
  objects: MapObject[]
}

export interface ImageLayer extends LayerBase {
  kind: 'image'
  image?: SizedImage
  repeatX: boolean
  repeatY: boolean
}

export interface GroupLayer extends LayerBase {
  kind: 'group'
  /** Bottom first. */
  layers: Layer[]
}

/** `x` and `y` are its top left, but a tile's `objectAlignment` point and a sprite's pivot. It turns about that point. */
export interface MapObject extends Rect, Annotated {
  id: ObjectId
  /** The id that it had in Tiled, which a game may rely on. */
  tiledId?: number
  name: string
  /** Degrees clockwise. */
  rotation: number
  visible: boolean
  /** 1 when absent. */
  opacity?: number
  shape: Shape
  /** Absent when it stops nothing. A tile object's outline is its tile's shapes or mark, or else its box. */
  collision?: ObjectCollision
  /** What it does in play, where that is not as its type says. On a map that is ready for export, all of it. */
  behavior?: BehaviorSettings
  tags?: string[] // Never stored: its type's, for an export.
  /** Never stored: what it was before an export gave it its type's art, whose outline is not its own. */
  collidesAs?: MapObject
}

export type Shape =
  | MarkerShape
  /** Measured from the object's position. */
  | { kind: 'polygon' | 'polyline'; points: Point[] }
  /** `ofType` is never stored: an export has given it its type's tile. That is drawn in `box`, from the position. */
  | { kind: 'tile'; cell: Cell; ofType?: { box?: Rect; isLeftOutOfPng: boolean } }
  /** `pivot` is where its position is within its box. A type's sprite has one in an export, and when that is opened. */
  | { kind: 'sprite'; file: string; animation?: string; flipX?: boolean; pivot?: Point }
  | TextShape

/** It looks as its type says. */
export interface MarkerShape {
  kind: 'point' | 'rectangle' | 'ellipse'
  /** Mirrors its type's sprite or tile. */
  flipX?: boolean
}

export interface TextShape extends StyledText {
  kind: 'text'
}
