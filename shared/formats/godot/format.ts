import type { Point, Rect, Size } from '../../base/geometry'
import { fileNameFor } from '../../base/names'
import type { Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { flatten, stepNotifies, type FlatClip, type FlatFrame, type FlatStep } from '../../convert/sprites/flatten'
import type { PackedSprite } from '../../convert/sprites/packSprites'
import { SIGNATURE, type OutputFile } from '../../host/host'
import type { BoxData, JsonValue, SocketData } from '../../runtime/spriteData'
import { DEFAULT_DURATION_MS } from '../../sprite/model'

export const godot: Format = {
  name: 'godot',
  title: 'Godot 4 SpriteFrames',
  exporters: {
    sprite: spriteExporter(godotSprite, { mirroredCopies: true }, 'effects.onlyInJson'),
    map: mapExporter(),
  },
  ending: '.tres',
}

interface Playable {
  name: string
  loops: boolean
  steps: Pick<FlatStep, 'frame' | 'durationMs'>[]
}

/** Writes `NAME.tres`, a Godot 4 `SpriteFrames`, beside ours. */
function godotSprite(sprite: PackedSprite): OutputFile[] {
  const { frames, clips } = flatten(sprite)
  const { name, pages } = sprite.data
  const size = sizeCentredOnPivots(frames)
  const textures = new Map(frames.map((frame) => [frame, atlasTexture(frame, size)]))
  const ids = new Map(Array.from(new Set(textures.values()), (texture, index) => [texture, `AtlasTexture_${index}`]))
  const textureOf = (frame: FlatFrame): string => `SubResource("${ids.get(textures.get(frame) ?? '')}")`
  const animations = (clips.length > 0 ? clips : [plainImages(frames)]).map((clip) => animationOf(clip, textureOf))

  const sections = [
    `[gd_resource type="SpriteFrames" load_steps=${pages.length + ids.size + 1} format=3]`,
    `; ${SIGNATURE} The next export replaces it.`,
    // A relative path is from this file, so the export may lie anywhere in a project.
    ...pages.map(({ image }, page) => `[ext_resource type="Texture2D" path=${string(image)} id="page_${page}"]`),
    ...Array.from(ids, ([texture, id]) => `[sub_resource type="AtlasTexture" id="${id}"]\n${texture}`),
    ['[resource]', `animations = ${array(animations)}`, ...metadataOf(clips)].join('\n'),
  ]
  return [{ name: `${fileNameFor(name)}.tres`, content: `${sections.join('\n\n')}\n` }]
}

/** Godot has no pivot, but draws a texture about its centre and flips it there. */
function sizeCentredOnPivots(frames: FlatFrame[]): Size {
  const around = (pivot: number, length: number): number => Math.ceil(2 * Math.max(pivot, length - pivot))
  return frames.reduce(
    ({ width, height }, { image, pivot }) => ({
      width: Math.max(width, around(pivot.x, image.sourceWidth)),
      height: Math.max(height, around(pivot.y, image.sourceHeight)),
    }),
    { width: 0, height: 0 },
  )
}

function atlasTexture({ image, pivot }: FlatFrame, size: Size): string {
  const margin = {
    x: size.width / 2 - pivot.x + image.offsetX,
    y: size.height / 2 - pivot.y + image.offsetY,
    width: size.width - image.width,
    height: size.height - image.height,
  }
  return `atlas = ExtResource("page_${image.page}")\nregion = ${rect2(image)}\nmargin = ${rect2(margin)}`
}

/** A duration counts ticks of `1 / speed` seconds. The shortest frame is one, so an even animation reads as its FPS. */
function animationOf({ name, loops, steps }: Playable, textureOf: (frame: FlatFrame) => string): string {
  const tickMs = steps.reduce((least, { durationMs }) => Math.min(least, durationMs), steps[0]?.durationMs ?? 1000)
  const frames = steps.map(({ frame, durationMs }) => {
    return dictionary({ duration: float(durationMs / tickMs), texture: textureOf(frame) })
  })
  const fields = { frames: array(frames, '\n'), loop: String(loops), name: `&${string(name)}` }
  return dictionary({ ...fields, speed: float(1000 / tickMs) }, '\n')
}

/** Godot reaches a texture only through an animation. */
function plainImages(frames: FlatFrame[]): Playable {
  return { name: 'default', loops: false, steps: frames.map((frame) => ({ frame, durationMs: DEFAULT_DURATION_MS })) }
}

/** The lines of what a `SpriteFrames` has no property for. Each is a dictionary by animation, counting Godot's frames. */
function metadataOf(clips: FlatClip[]): string[] {
  function entry(key: string, itemsOf: (clip: FlatClip) => string[]): string {
    const byName = Object.fromEntries(clips.map((clip) => [clip.name, array(itemsOf(clip))]))
    return `metadata/${key} = ${dictionary(byName, '\n')}`
  }
  return [
    entry('notifies', notifiesOf),
    entry('boxes', ({ steps }) => steps.map(({ pose: { boxes = [] } }) => array(boxes.map(boxOf)))),
    entry('sockets', ({ steps }) => steps.map(({ pose: { sockets = [] } }) => array(sockets.map(socketOf)))),
  ]
}

function notifiesOf(clip: FlatClip): string[] {
  return stepNotifies(clip).map(({ name, frame, lastFrame, payload = {} }) => {
    return json({ name, frame, ...(lastFrame !== undefined && { last_frame: lastFrame }), payload })
  })
}

function boxOf(box: BoxData): string {
  const role = box.role && { role: string(box.role) }
  return dictionary({ name: string(box.name), rect: rect2(box), ...role, payload: json(box.payload ?? {}) })
}

function socketOf(socket: SocketData): string {
  return dictionary({ name: string(socket.name), position: vector2(socket), angle: float(socket.angle) })
}

// Each function gives a value as Godot's text resources spell it.

const ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' }

/**
 * Only ASCII is escaped: Godot decodes a string's UTF-8 after its escapes, which would garble any other.
 * Its strings can hold neither NUL nor half a surrogate pair.
 */
export function string(text: string): string {
  const escaped = text.replace(/["\\\p{Cc}\p{Cs}]/gu, (character) => {
    const code = character.charCodeAt(0)
    if (code === 0 || code >= 0xd800) return '\ufffd'
    return ESCAPES[character] ?? (code < 0x80 ? `\\u${code.toString(16).padStart(4, '0')}` : character)
  })
  return `"${escaped}"`
}

/** Without a point or an exponent it would be an `int`. */
export function float(value: number): string {
  return /[.e]/.test(String(value)) ? String(value) : `${value}.0`
}

function vector2({ x, y }: Point): string {
  return `Vector2(${x}, ${y})`
}

function rect2({ x, y, width, height }: Rect): string {
  return `Rect2(${x}, ${y}, ${width}, ${height})`
}

/** `gap` goes between the items: a space, or a line break. */
export function array(items: string[], gap = ' '): string {
  return `[${items.join(`,${gap}`)}]`
}

function dictionary(values: Record<string, string>, gap = ' '): string {
  const entries = Object.entries(values).map(([key, value]) => `${string(key)}: ${value}`)
  return `{${entries.join(`,${gap}`)}}`
}

export function json(value: JsonValue): string {
  if (typeof value === 'string') return string(value)
  if (typeof value === 'number') return Number.isSafeInteger(value) ? String(value) : float(value)
  if (typeof value === 'boolean' || value === null) return String(value)
  if (Array.isArray(value)) return array(value.map(json))
  return dictionary(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, json(item)])))
}
