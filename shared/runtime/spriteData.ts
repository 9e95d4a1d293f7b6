export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue }
export type Payload = { [key: string]: JsonValue }
export type BoxRole = 'hit' | 'hurt'
export type PlayMode = 'once' | 'loop' | 'pingpong'

/** An exported sprite's JSON. */
export interface SpriteData {
  format: 'framefall.sprite'
  version: number
  name: string
  pages: PageData[]
  images: ImageData[]
  animations: AnimationData[]
  attachments?: AttachmentData[]
  graph?: GraphData
}

/** The names in one sprite. An export with `--types` writes them out, so that the compiler catches a wrong one. */
export interface SpriteNames {
  animation: string
  direction: string
  notify: string
  range: string
  socket: string
  box: string
  /** Optional, like `trigger`, since a sprite without a graph has none. */
  parameter?: string
  trigger?: string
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
  /** Relative to the JSON. */
  sound?: string
  effect?: EffectData
}

/** Another sprite's animation, played once where a socket is, or at the pivot. */
export interface EffectData {
  sprite: string
  animation: string
  socket?: string
}

/** Another sprite, shown on every socket of one name. */
export interface AttachmentData {
  socket: string
  sprite: string
  /** By default, the animation named like the holder's current one, or else the first. */
  animation?: string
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
  /** How far this frame moves its owner, spread evenly over its duration. It is written already mirrored too. */
  motion?: [number, number]
  boxes?: BoxData[]
  sockets?: SocketData[]
}

export interface BoxData<Name extends string = string> {
  name: Name
  x: number
  y: number
  width: number
  height: number
  role?: BoxRole
  payload?: Payload
}

export interface SocketData {
  name: string
  x: number
  y: number
  angle: number
  /** What is attached here is drawn behind the sprite. */
  behind?: boolean
}

export type ParameterValue = number | boolean
export type Operator = '==' | '!=' | '<' | '<=' | '>' | '>='

/** Its states are the sprite's animations. */
export interface GraphData {
  start: string
  /** With the values that they start at. */
  parameters?: Record<string, ParameterValue>
  triggers?: Record<string, { bufferMs?: number }>
  /** The first that holds is taken. */
  transitions: TransitionData[]
}

export interface TransitionData {
  /** Without it, every animation but `to`. */
  from?: string[]
  to: string
  trigger?: string
  /** The name of a range that must be open. */
  during?: string
  atEnd?: boolean
  when?: ConditionData[]
}

export interface ConditionData {
  parameter: string
  op: Operator
  value: ParameterValue
}
