import type { Point, Size } from '../base/geometry'
import type { Exportable } from '../document/exportTarget'
import type { KeepsUnknownKeys } from '../document/unknownKeys'
import type { Grid } from '../imaging/grid'
import type { PaletteSwap } from '../imaging/paletteSwap'
import type { LayerChoice, Picture } from '../imaging/picture'
import type { BoxData, Operator, ParameterValue, PlayMode, SocketData } from '../runtime/spriteData'
import type { Instance, UsesTypes } from '../types/model'

export type SourceId = string
export type SliceId = string
export type DirectionId = string
export type AnimationId = string
export type FrameId = string
export type NotifyId = string

export const DEFAULT_DURATION_MS = 100
export const MIN_DURATION_MS = 1

/** A sprite document. Sources are cut into slices; an animation's frames show one slice for each direction. */
export interface Sprite extends Exportable, KeepsUnknownKeys, UsesTypes {
  kind: 'sprite'
  sources: Source[]
  /** In the order that numbers them. */
  slices: Slice[]
  /** At least one. */
  directions: Direction[]
  /** In a slice's pixels; its bottom centre when absent. */
  pivot?: Point
  animations: Animation[]
  /** The colours that are shown and exported in place of the art's. */
  palette?: PaletteSwap
  variantOf?: VariantLink
  /** The orphans, under their stored name. Absent when there are none. */
  strays?: Orphan[]
  /** Absent when there are none. */
  reviews?: ArtReview[]
  /** Absent when there are none. */
  attachments?: Attachment[]
  graph?: Graph
  /** Absent when there are none. */
  combos?: ComboTest[]
}

/** Moves to play against an opponent. What its ids refer to may be gone. */
export interface Combo {
  moves: AnimationId[]
  /** Of the other sprite's document. By default, the sprite faces itself. */
  opponent?: string
  /** Between the two pivots, in pixels. */
  distance: number
  /** By default, the first. */
  direction?: DirectionId
}

/** `check` fails unless it combos. Exports leave it out. */
export interface ComboTest extends Combo {
  id: string
}

/** All that a variant takes from its original, but the art. */
export type Design = Omit<
  Sprite,
  'kind' | 'sources' | 'slices' | 'strays' | 'reviews' | 'exports' | 'unknownKeys' | 'variantOf'
>

/** A variant is a whole sprite, with its original's ids. Each refresh merges in what has changed there. */
export interface VariantLink {
  /** Of the original's document. */
  file: string
  /** Those that are the original's, and are cut as they are there. Any other is the variant's own. */
  sources: SourceId[]
  /** Those of them for which the variant has another file. */
  otherArt?: SourceId[]
  /** The original's design when it was last read. Where the variant differs from this, the designer changed it. */
  seen: Design
}

/** What plays after what. What its ids refer to may be gone: an export leaves such a transition out. */
export interface Graph {
  /** By default, the first animation. */
  start?: AnimationId
  parameters: Parameter[]
  triggers: Trigger[]
  /** In the order that they are tested. */
  transitions: Transition[]
  /** Those that the game's own code starts and ends, so that `check` expects no way in or out. Absent when empty. */
  manual?: AnimationId[]
}

export interface Parameter {
  id: string
  name: string
  value: ParameterValue
}

export interface Trigger {
  id: string
  name: string
  bufferMs?: number
}

export interface Transition {
  id: string
  /** Without it, every animation but `to`. */
  from?: AnimationId[]
  to: AnimationId
  /** Its id. */
  trigger?: string
  /** The name of a range. */
  during?: string
  atEnd?: boolean
  when?: Condition[]
}

export interface Condition {
  /** Its id. */
  parameter: string
  op: Operator
  value: ParameterValue
}

/** Another sprite, shown on every socket of one name. */
export interface Attachment extends KeepsUnknownKeys {
  socket: string
  /** Of the other sprite's document. */
  file: string
  /** By default, the animation named like the holder's current one, or else the first. */
  animation?: string
  /** Without it, only the preview shows it, as with every attachment of a version 1 document. */
  ships?: boolean
  /** On every frame. Only one that does not ship has this: a game goes by each socket's own. */
  behind?: boolean
}

export type Source = SheetSource | LinkedSource

interface SourceLink {
  id: SourceId
  path: string
  /** The merge base, which `reconcile` updates. Edits carry it along untouched, into a split-off sprite too. */
  seen?: MergeBase
  /** The sprite was split off from a part of the source, so it takes none of the source's new animations. */
  partial?: boolean
}

/** An image that the user slices. */
export interface SheetSource extends SourceLink {
  kind: 'sheet'
  /** Absent when the slices are free rectangles. */
  grid?: Grid
  colorKey?: string
  /** As it was last read. A sheet of another size may have another grid. */
  imageSize?: Size
}

/** A file or folder that says for itself what its frames are. */
export interface LinkedSource extends SourceLink {
  kind: 'linked'
  /** Relative to `path`: only these images, as one animation. */
  files?: string[]
  /** An atlas's, as it was last read: how large its frames are beside the artist's originals. */
  scale?: number
  /** The import options, used again at each refresh. */
  options?: {
    cell?: Size
    margin?: Point
    spacing?: Point
    colorKey?: string | null
    strips?: StripGrid[]
    layers?: LayerChoice
  }
}

/** The designer's word on how one image of a folder is cut. */
export interface StripGrid {
  /** Its path in the folder. */
  image: string
  /** Absent when it is one picture. */
  grid?: Grid
}

/** What a source held when it was last read. Where the sprite differs from this, the designer changed it. */
export interface MergeBase extends Pick<Sprite, 'directions' | 'pivot' | 'animations'> {
  /** Sorted by id. */
  slices: SliceFingerprint[]
  /** Absent when there are none. */
  deleted?: DeletedPicture[]
}

/** A picture that the designer had deleted when it left its source, and which stays deleted if it returns. */
export interface DeletedPicture {
  hash: string
  /** Where it was deleted from. Without it, from the whole sprite. */
  animation?: AnimationId
}

/** Enough of a slice to recognise it. */
export type SliceFingerprint = Pick<Slice, 'id' | 'name' | 'hash' | 'signature'> & Pick<Picture, 'index' | 'rect'>

/** One picture from a source, with the size that it has once cut. */
export interface Slice extends Size {
  id: SliceId
  source: SourceId
  /** What the source calls it. */
  name?: string
  picture: Picture
  /** Of its pixels when last read, so that it is recognised after it moves. */
  hash?: string
  /** As `formatSignature` writes it, so that it is recognised after it is repainted. */
  signature?: string
  /** How long the source shows it. */
  durationMs?: number
}

export interface Direction {
  id: DirectionId
  name: string
  /** Degrees clockwise from +x. */
  angle?: number
  /** Shows that direction's poses, mirrored, in every animation that has them. */
  mirrorOf?: DirectionId
}

export interface Animation {
  id: AnimationId
  name: string
  mode: PlayMode
  reverse: boolean
  speed: number
  defaultDurationMs: number
  frames: Frame[]
  /** In the order that they fire within a frame. */
  notifies: Notify[]
  /** Absent when there are none. */
  hits?: HitData[]
}

/** The type and payload of an animation's hit boxes of one name, in every frame and direction. It outlives them. */
export interface HitData extends Instance {
  name: string
}

export interface Frame {
  id: FrameId
  /** Overrules the source's duration and the animation's default. */
  durationMs?: number
  /** At most one for each direction. A direction without one goes on showing its last. */
  poses: Pose[]
}

export interface Pose {
  direction: DirectionId
  slice: SliceId
  /** Overrules the sprite's. */
  pivot?: Point
  /** Mirrors the picture about the pivot. Boxes and sockets stay where they are. */
  flipX?: boolean
  /** How far the frame moves its owner. */
  motion?: Point
  boxes?: PoseBox[]
  sockets?: Socket[]
}

export interface PoseBox extends BoxData, Instance {
  id: string
}

export interface Socket extends SocketData {
  id: string
}

export interface Notify extends Instance {
  id: NotifyId
  name: string
  frame: FrameId
  /** Makes it a range. */
  lastFrame?: FrameId
  /** The file that it plays. */
  sound?: string
  effect?: Effect
}

/** A sprite's animation, which a notify plays once. */
export interface Effect {
  /** Of that sprite's document. */
  file: string
  animation: string
  /** Where it plays. By default, at the pivot. */
  socket?: string
}

/** The designer's edits to a frame whose slice left its source. What its ids refer to may be gone. */
export interface Orphan {
  id: string
  source: SourceId
  animation: AnimationId
  /** The frame as it was, with only the poses that were lost. */
  frame: Frame
  /** The frame that it came after. */
  after?: FrameId
  /** The designer put these pictures here, so the source will not put them back. */
  arranged?: boolean
  /** The designer had reordered the source's frames, so its position must be restored too. */
  reordered?: boolean
  /** Those that started or ended on it. */
  notifies: Notify[]
  slices: SliceFingerprint[]
}

/** Something that a change to the art has left for the designer to look at. */
export type ArtReview =
  | MatchReview
  /** A new frame has its neighbour's boxes and sockets. */
  | { id: string; kind: 'inherited'; animation: AnimationId; frame: FrameId }
  /** The source has another name for an animation, which keeps the one that the game knows. */
  | { id: string; kind: 'renamed'; animation: AnimationId; name: string }

/** The work that was on one drawing is now on `slice`, which may not be that drawing. */
export interface MatchReview {
  id: string
  kind: 'match'
  slice: SliceId
  was: Pick<SliceFingerprint, 'name' | 'rect' | 'signature'>
}
