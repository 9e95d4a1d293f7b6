import { z } from 'zod'
import { id, payload, point } from '../document/fields'
import { OPERATORS } from '../runtime/graphRules'
import { mirrorBox, mirrorSocket } from '../runtime/mirror'
import type { BoxData, PoseData, SocketData } from '../runtime/spriteData'
import { MIN_DURATION_MS, type Frame, type Pose } from './model'

// The fields of a box, a socket, a pose and a frame, in the order that they are written. Saving, exporting, importing
// and merging all go by these tables, and a table does not compile until it has every field of its type.

type FieldTable<Item> = { [Key in keyof Required<Item>]: z.ZodType<Item[Key]> }

/** What a pose has besides its direction and its slice. */
export type PoseMetadata = Omit<Pose, 'direction' | 'slice'>
/** What a frame has besides its id and its poses. */
export type FrameMetadata = Omit<Frame, 'id' | 'poses'>

// Normalised to NFC, as a game's code spells it, even if it was pasted from a file name on macOS.
export const nameSchema = z.string().min(1).normalize('NFC')
export const durationSchema = z.number().min(MIN_DURATION_MS)
export const parameterValueSchema = z.union([z.number(), z.boolean()])
export const operatorSchema = z.enum(OPERATORS)

export const BOX_FIELDS = {
  name: nameSchema,
  ...point.shape,
  width: z.number().min(0),
  height: z.number().min(0),
  role: z.enum(['hit', 'hurt']).optional(),
  payload: payload.optional(),
} satisfies FieldTable<BoxData>

export const SOCKET_FIELDS = {
  name: nameSchema,
  ...point.shape,
  angle: z.number(),
  behind: z.boolean().optional(),
} satisfies FieldTable<SocketData>

/** The fields that are merged item by item. Any other is merged as one value. */
const POSE_LISTS = {
  boxes: z.array(z.object({ id, type: z.string().optional(), ...BOX_FIELDS })).optional(),
  sockets: z.array(z.object({ id, ...SOCKET_FIELDS })).optional(),
}

export const POSE_FIELDS = {
  pivot: point.optional(),
  flipX: z.boolean().optional(),
  motion: point.optional(),
  ...POSE_LISTS,
} satisfies FieldTable<PoseMetadata>

export const FRAME_FIELDS = { durationMs: durationSchema.optional() } satisfies FieldTable<FrameMetadata>

export function isPoseList(key: string): key is keyof typeof POSE_LISTS {
  return key in POSE_LISTS
}

export function keysOf<Key extends string>(table: Record<Key, unknown>): Key[] {
  return Object.keys(table).filter((key): key is Key => key in table)
}

/** Makes each field with `valueOf`, and leaves out those that come back undefined. */
export function buildFields<Key extends string>(table: Record<Key, unknown>, valueOf: (key: Key) => unknown): object {
  const built: Record<string, unknown> = {}
  for (const key in table) {
    const value = valueOf(key)
    if (value !== undefined) built[key] = value
  }
  return built
}

/** The item's fields that are set, in the table's order. */
export function pickFields<Key extends string, Item extends Partial<Record<NoInfer<Key>, unknown>>>(
  table: Record<Key, unknown>,
  item: Item,
): Pick<Item, Key> {
  return buildFields(table, (key) => (isSet(item[key]) ? item[key] : undefined)) as Pick<Item, Key>
}

export function hasPoseMetadata(pose: Pose): boolean {
  return keysOf(POSE_FIELDS).some((key) => isSet(pose[key]))
}

/** On the frame itself, or on one of its poses. */
export function hasFrameMetadata(frame: Frame): boolean {
  return keysOf(FRAME_FIELDS).some((key) => isSet(frame[key])) || frame.poses.some(hasPoseMetadata)
}

/** Mirrors a document's pose, or an exported one, about its pivot. */
export function mirrorPose<Item extends Pose | PoseData>(pose: Item): Item {
  const { motion } = pose
  const mirrored = {
    pivot: pose.pivot,
    flipX: !pose.flipX,
    motion: Array.isArray(motion) ? [0 - motion[0], motion[1]] : motion && { ...motion, x: 0 - motion.x },
    boxes: pose.boxes?.map((box) => mirrorBox(box)),
    sockets: pose.sockets?.map((socket) => mirrorSocket(socket)),
  } satisfies Record<keyof PoseMetadata, unknown>
  return { ...pose, ...mirrored }
}

/** False and an empty list mean the same as no value. */
function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false
}
