import type { Point, Rect, Size } from '../../base/geometry'
import type { Payload } from '../../runtime/spriteData'

/** What an `.aseprite` file holds, with its pixels still compressed. */
export interface AsepriteFile extends Size {
  path: string
  /** Indexed, greyscale with alpha, or RGBA. */
  bytesPerPixel: 1 | 2 | 4
  transparentIndex: number
  hasLayerOpacity: boolean
  /** Whether a group is flattened first, and then drawn with its own opacity and blend mode. */
  composesGroups: boolean
  hasSquarePixels: boolean
  /** Bottom first, each group before its children. */
  layers: FileLayer[]
  frames: FileFrame[]
  tags: Tag[]
  slices: FileSlice[]
  tilesets: Map<number, FileTileset>
}

/** The part of a file that makes animations. Aseprite's JSON has it too. */
export interface Timeline extends Pick<AsepriteFile, 'path' | 'width' | 'height' | 'tags' | 'slices'> {
  layers: Pick<FileLayer, 'name' | 'index'>[]
  frames: { cels: ReadonlyMap<number, { content?: WithUserData }> }[]
}

export interface UserData {
  text?: string
  properties?: Payload
}

export interface WithUserData {
  userData?: UserData
}

export interface FileLayer extends WithUserData {
  name: string
  index: number
  depth: number
  /** False for a reference layer too, which Aseprite never exports. */
  visible: boolean
  isBackground: boolean
  blendMode: number
  opacity: number
  /** Only a group has them. */
  children?: FileLayer[]
  tilesetId?: number
}

export interface FileFrame {
  durationMs: number
  /** 256 pixels. Frames share it until one changes it. */
  palette: Uint32Array
  /** By layer index. */
  cels: Map<number, Cel>
}

export interface Cel extends Point {
  opacity: number
  zIndex: number
  /** Linked cels share one. */
  content: CelContent
}

/** Its size is in tiles when it has `tileBits`. */
export interface CelContent extends Size, WithUserData {
  data: Uint8Array
  compressed: boolean
  tileBits?: TileBits
}

/** The size of a tilemap's cell, and the masks of its parts. */
export interface TileBits {
  bytesPerTile: number
  id: number
  flipX: number
  flipY: number
  flipDiagonal: number
}

export interface FileTileset {
  tile: Size
  /** The tiles in one column. Absent when they are kept in another file. */
  strip?: CelContent
}

export interface Tag extends WithUserData {
  name: string
  from: number
  to: number
  reverse: boolean
  pingPong: boolean
  /** Zero is endless. Each way of a ping-pong counts as one. */
  repeat: number
}

export interface FileSlice extends WithUserData {
  name: string
  isNinePatch: boolean
  keys: SliceKey[]
}

/** Holds from its frame until the next key. An empty rectangle hides the slice. */
export interface SliceKey {
  frame: number
  rect: Rect
  /** On the canvas. */
  pivot?: Point
}
