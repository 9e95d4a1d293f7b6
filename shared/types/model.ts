import type { Point, Rect, Size } from '../base/geometry'
import type { ImportedFrom } from '../document/importedFrom'
import type { DocumentPlace } from '../document/references'
import type { KeepsUnknownKeys } from '../document/unknownKeys'
import type { Borders } from '../imaging/nineSlice'
import type { JsonValue, Payload } from '../runtime/spriteData'
import type { BehaviorSettings } from './behaviorModel'

/** A types document: what a project's objects, tiles, notifies and boxes may be. */
export interface ProjectTypes extends KeepsUnknownKeys {
  kind: 'types'
  types: TypeDefinition[]
  enums: EnumDefinition[]
  /** The Tiled project that some of them came from. */
  importedFrom?: ImportedFrom
}

/** Definitions refer to each other by id. Instances go by name, as games and other editors do. */
export interface Definition extends KeepsUnknownKeys {
  id: string
  name: string
  /** They go on working, for what a rename cannot reach: another branch, or a payload in the artist's file. */
  formerNames?: string[]
}

export interface TypeDefinition extends Definition {
  /** `#rrggbb`. */
  color: string
  /** Any text, so that a document from a version with more icons still opens. */
  icon?: string
  /** Drawn on its objects, in place of the colour and the icon. */
  art?: TypeArt
  /** Of a new object, in pixels. One cell when absent. */
  size?: Size
  /** The point of an object that is placed and snapped, as shares of its size from the top left, which it is when absent. */
  pivot?: Point
  /** Its objects cannot be resized. */
  fixedSize?: boolean
  /** Whether a map's palette offers it. When absent, it does unless a field holds it as a struct. */
  inPalette?: boolean
  /** Words that a game finds on each of its objects, and that the palette finds it by. */
  tags?: string[]
  /** What its objects do in play. */
  behavior?: BehaviorSettings
  /** What on a map gets its fields; everything when absent. On anything else its name is only text. */
  usedFor?: TypeUse[]
  /** As with Tiled's classes, an instance may have properties that are no fields, and values that do not fit theirs. */
  isOpen?: boolean
  fields: Field[]
}

export const TYPE_USES = ['object', 'tile', 'layer', 'map', 'tileset', 'terrainSet', 'terrain'] as const
export type TypeUse = (typeof TYPE_USES)[number]

export type TypeArt = SpriteArt | TileArt

/** Its pivot stands on the type's. */
export interface SpriteArt {
  kind: 'sprite'
  /** The `NAME.sprite.json` document. */
  file: string
  animation?: string
}

/**
 * How a tile fills an object's box: whole and in proportion, in proportion and cut off, at its own size and cut off or
 * not, or repeated. What does not fill the box exactly is lined up with it by the type's pivot.
 */
export const TILE_FITS = ['contain', 'cover', 'crop', 'overflow', 'repeat'] as const
export type TileFit = (typeof TILE_FITS)[number]

export const LEFT_OUT_OF = ['png', 'game'] as const

/** One or more tiles, as a part of their tileset's image. */
export interface TileArt {
  kind: 'tile'
  image: Size & { file: string; colorKey?: string }
  rect: Rect
  /** It is stretched when absent. */
  fit?: TileFit
  /** Makes `repeat` a nine-slice. */
  borders?: Borders
  opacity?: number
  /** Of a map's PNG, as LDtk's entities are. Or of play and every export, as a marker for the editor. */
  leftOutOf?: (typeof LEFT_OUT_OF)[number]
}

export interface EnumDefinition extends Definition {
  values: Definition[]
  /** A field holds any number of its values, between commas. */
  flags?: boolean
  /** A game gets a value's place in the list or, of flags, a bit for each. */
  numbered?: boolean
}

export interface Field extends Definition {
  holds: ValueType
  /** Without one the field is optional: an instance that does not set it lacks it. A struct's has only what differs. */
  default?: JsonValue
  /** What its points are to an object: `follow` when absent. */
  points?: PointsMode
}

/** Places in the map's pixels that move with their object, or that stay behind; or mere numbers, such as a velocity. */
export const POINTS_MODES = ['follow', 'stay', 'numbers'] as const
export type PointsMode = (typeof POINTS_MODES)[number]

export const SIMPLE_KINDS = ['text', 'bool', 'color', 'point', 'path', 'file', 'reference'] as const

export type ValueType =
  | { kind: 'number'; integer?: boolean; min?: number; max?: number }
  | { kind: (typeof SIMPLE_KINDS)[number] }
  | { kind: 'enum'; enum: string }
  /** Has the fields of another type. */
  | { kind: 'struct'; type: string }
  /** With `nullable` an item may be null, which keeps the places of those after it. */
  | { kind: 'list'; item: ValueType; nullable?: boolean }

/** A sprite, a map or a tileset. */
export interface UsesTypes {
  /** The `NAME.types.json` document that defines its instances' types. Without one, they are all free text. */
  typesFile?: string
}

/** A notify or a box, or a view of anything in a map. Where `type` is defined, `payload` has what differs from it. */
export interface Instance {
  type?: string
  payload?: Payload
  /** Absent for a notify or a box. */
  use?: TypeUse
}

/** Where an instance is, and what its JSON does not say. */
export interface Site {
  role: 'object' | 'tile' | 'notify' | 'box' | 'other'
  /** What the user calls it. */
  name: string
  place: DocumentPlace
  /** The artist's file gives its payload, and would no longer be followed if that were rewritten. */
  isFromArt?: boolean
  /** How a map's property was declared, by the names that lead to it. */
  declared?: (path: string[]) => Declaration | undefined
}

export interface Declaration {
  type: string
  customType?: string
}

/** Gives back the very same instance to leave it alone. */
export type InstanceVisitor = (instance: Instance, site: Site) => Instance

export const NO_TYPES: ProjectTypes = { kind: 'types', types: [], enums: [] }
