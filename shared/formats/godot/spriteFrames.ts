import type { Size } from '../../base/geometry'
import { fileNameFor } from '../../base/names'
import { flatten, stepNotifies, type FlatClip, type FlatFrame, type FlatStep } from '../../convert/sprites/flatten'
import type { PackedSprite } from '../../convert/sprites/packSprites'
import type { OutputFile } from '../../host/host'
import type { BoxData, SocketData } from '../../runtime/spriteData'
import { DEFAULT_DURATION_MS } from '../../sprite/model'
import { SIGNATURE_LINE } from './Scene'
import { array, dictionary, float, json, rect2, string, vector2 } from './values'

interface Playable {
  name: string
  loops: boolean
  steps: Pick<FlatStep, 'frame' | 'durationMs'>[]
}

/** Writes `NAME.tres`, a Godot 4 `SpriteFrames`, beside ours. */
export function godotSprite(sprite: PackedSprite): OutputFile[] {
  const { frames, clips } = flatten(sprite)
  const { name, pages } = sprite.data
  const size = sizeCentredOnPivots(frames)
  const textures = new Map(frames.map((frame) => [frame, atlasTexture(frame, size)]))
  const ids = new Map(Array.from(new Set(textures.values()), (texture, index) => [texture, `AtlasTexture_${index}`]))
  const textureOf = (frame: FlatFrame): string => `SubResource("${ids.get(textures.get(frame) ?? '')}")`
  const animations = (clips.length > 0 ? clips : [plainImages(frames)]).map((clip) => animationOf(clip, textureOf))

  const sections = [
    `[gd_resource type="SpriteFrames" load_steps=${pages.length + ids.size + 1} format=3]`,
    SIGNATURE_LINE,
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
