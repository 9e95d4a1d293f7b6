// The designer paints values, and rules draw the tiles. Rules belong to the tileset that they draw from, so a shared
// tileset defines them once for the project.

import type { Point } from '../base/geometry'
import type { KeepsUnknownKeys } from '../document/unknownKeys'
import type { Cell, TileKey } from './cell'
import type { CellGrid } from './chunks'
import type { CollisionKind, Color, LayerBase, LayerId, TilesetId } from './model'

/** How many cells away a rule may look. */
export const RULE_REACH = 4

/** The greatest number that a value may have. */
export const MAX_VALUE = 999_999

export interface RuleLayer extends LayerBase {
  kind: 'rules'
  tileset: TilesetId
  /** One of that tileset's. Without one, the layer shows only its pins. */
  ruleSet?: string
  /** The `number` of a value in each cell. */
  values: CellGrid
  /** Another rule layer, whose values this one draws in place of its own. */
  source?: LayerId
  /** The side of its cells in pixels, where they are not the map's. */
  cellSize?: number
  seed: number
  /** The ids of the optional groups that are on here. */
  optionalGroups?: string[]
  biomes?: string[]
  /** A tile layer, or a rule layer's pins, wherever which has a tile the rules draw none. */
  hiddenBy?: LayerId
  /** In reading order. */
  pins?: Pin[]
}

/** What a cell shows in place of what the rules give it. */
export interface Pin extends Point {
  /** Bottom first. None leaves the cell bare. */
  tiles: PinnedTile[]
  /** It keeps an imported look, and goes when a value that its rules can see is painted. */
  loose?: true
}

export interface PinnedTile {
  cell: Cell
  /** In pixels, from the cell's top left to its own. */
  offset?: Point
  opacity?: number
  /** It is drawn in this rule's turn, and without one over all. */
  rule?: string
}

export interface RuleSet extends KeepsUnknownKeys {
  id: string
  name: string
  /** What may be painted. A set that draws another layer's values has none. */
  values: CellValue[]
  /** Earlier rules win, and are drawn on top. */
  groups: RuleGroup[]
  /** Its tiles lie on the corners of the cells: each is drawn half a cell up and to the left. */
  dualGrid?: boolean
  /** Where a rule that `goesOn` draws one of these in place, nothing could show below, so it stops after all. */
  opaqueTiles?: TileKey[]
}

export interface CellValue {
  id: string
  /** What cells and patterns call it, from 1. */
  number: number
  name: string
  color: Color
  collision?: CollisionKind
  /** A pattern can ask for any value of a group. */
  group?: string
}

export type NewValue = Omit<CellValue, 'number'>

export interface RuleGroup {
  id: string
  name: string
  off?: boolean
  /** It applies only in the layers that turn it on. */
  optional?: boolean
  /** It applies only in a layer that has one of these or, with `allBiomes`, every one. */
  biomes?: string[]
  allBiomes?: boolean
  rules: Rule[]
}

export interface Rule {
  id: string
  /** Added to the layer's, for all that it leaves to chance. */
  seed: number
  off?: boolean
  /** All must hold. */
  pattern: CellTest[]
  /**
   * The value of cells beyond the map, or that the rule `fails` if it looks there. By default it sees the neighbouring
   * room or, where there is none, the map's nearest cell.
   */
  outside?: number | 'fails'
  /** The mirrored pattern is tried too, and draws mirrored tiles. */
  flipX?: boolean
  flipY?: boolean
  /** Its other flips and later rules are still tried where it has matched. */
  goesOn?: boolean
  /** From 0 to 1, in steps of 1%. */
  chance?: number
  /** It applies in every so many columns and rows, counted from `phase`. */
  modulo?: Point
  phase?: Point
  /** Every other one of these is moved by a cell. */
  stagger?: 'rows' | 'columns'
  /** It applies in about half of the map, in patches. */
  noise?: Noise
  /** One is chosen at random. Several tiles are a stamp, laid out as they are in the tileset. */
  choices: TileKey[][]
  /** The point of a stamp that lies on the cell, from 0 to 1 each way. Its top left, by default. */
  pivot?: Point
  /** In pixels, like the random `jitter`. A flip reverses both. */
  offset?: Point
  jitter?: { min: Point; max: Point }
  opacity?: number
}

/** What the cell so far from the rule's own must hold: that value, one of that group or, with neither, any. */
export interface CellTest extends Point {
  value?: number
  group?: string
  not?: boolean
}

export interface Noise {
  seed: number
  /** Patches are about `1 / scale` cells across. */
  scale: number
  octaves: number
}
