import type { Payload } from './spriteData.js'

/** What a map and a chunked world's index both say. Positions are world pixels. */
export interface MapHeader {
  version: number
  name: string
  /** In cells. */
  width: number
  height: number
  tileWidth: number
  tileHeight: number
  /** The first cell's place in the world. Either may be negative. */
  originColumn?: number
  originRow?: number
  /** The middle of the feet. */
  spawn?: { x: number; y: number }
  body?: Partial<BodySettings>
  tilesets: TilesetData[]
}

/** An exported map's JSON. */
export interface MapData extends MapHeader {
  format: 'framefall.map'
  /** A string for each row: `.` is empty, `#` blocked and `-` one-way. `legend` defines any other character. */
  collision: string[]
  legend?: Record<string, LegendEntry>
  /** Bottom first. */
  layers: LayerData[]
}

export interface LegendEntry {
  oneWay?: boolean
  /** A slope's left and right heights, in tiles. */
  floor?: [number, number]
  ladder?: boolean
  hazard?: boolean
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
}

export interface TilesetData {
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
}

export type LayerData = TileLayerData | ObjectLayerData

export interface TileLayerData {
  type: 'tiles'
  name: string
  /** Row-major ids with Tiled's flip bits, one for each cell of the map. */
  data: number[]
}

export interface ObjectLayerData {
  type: 'objects'
  name: string
  objects: ObjectData[]
}

export interface ObjectData {
  type: string
  name: string
  x: number
  y: number
  properties?: Payload
}

/** The index of a map exported in chunks. A chunk that it does not list is empty. */
export interface WorldData extends MapHeader {
  format: 'framefall.world'
  /** A chunk's side, in cells. */
  chunkSize: number
  chunks: ChunkEntry[]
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
