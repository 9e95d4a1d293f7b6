export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue }
export type Payload = { [key: string]: JsonValue }
export type PlayMode = 'once' | 'loop' | 'pingpong'

/** An exported sprite's JSON. */
export interface SpriteData {
  format: 'framefall.sprite'
  version: number
  name: string
  pages: PageData[]
  images: ImageData[]
  animations: AnimationData[]
}

/** The names in one sprite. An export with `--types` writes them out, so that the compiler catches a wrong one. */
export interface SpriteNames {
  animation: string
  direction: string
  notify: string
  range: string
  socket: string
  box: string
}

export interface PageData {
  /** Relative to the JSON. */
  image: string
  width: number
  height: number
}

/** A trimmed rectangle of a page, which belongs at its offset in the source frame. */
export interface ImageData {
  page: number
  x: number
  y: number
  width: number
  height: number
  offsetX: number
  offsetY: number
  sourceWidth: number
  sourceHeight: number
  /** Left, top, right, bottom. */
  uv: [number, number, number, number]
}

export interface AnimationData<Name extends string = string> {
  name: Name
  mode: PlayMode
  reverse: boolean
  speed: number
  /** In milliseconds, one for each frame. */
  durations: number[]
  notifies: NotifyData[]
  directions: DirectionData[]
}

export interface NotifyData<Name extends string = string> {
  name: Name
  frame: number
  /** Makes it a range. */
  lastFrame?: number
  payload?: Payload
}

export interface DirectionData {
  name: string
  /** Degrees clockwise from +x. */
  angle?: number
  frames: PoseData[]
}

export interface PoseData {
  image: number
  /** In the source frame's pixels. Boxes and sockets are measured from it. */
  pivot: [number, number]
  /** Mirrors the image about the pivot. Boxes and sockets are written already mirrored. */
  flipX?: boolean
  boxes?: BoxData[]
  sockets?: SocketData[]
}

export interface BoxData<Name extends string = string> {
  name: Name
  x: number
  y: number
  width: number
  height: number
  payload?: Payload
}

export interface SocketData {
  name: string
  x: number
  y: number
  angle: number
}
