import { isEqual } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import type { Point, Rect } from '../../base/geometry'
import { fileNameFor } from '../../base/names'
import { InputError } from '../../base/problems'
import { formatJson } from '../../base/text/formatJson'
import { atlasFrame } from '../../convert/sprites/atlasFrame'
import {
  canvasAround,
  flatten,
  placeOn,
  roundDurations,
  stepNotifies,
  type Canvas,
  type FlatClip,
  type FlatStep,
} from '../../convert/sprites/flatten'
import type { PackedSprite } from '../../convert/sprites/packSprites'
import { SIGNATURE, type OutputFile } from '../../host/host'
import { MAX_PAGE_SIZE } from '../../imaging/packing/atlas'
import type { NotifyData, Payload, PoseData } from '../../runtime/spriteData'
import { DEFAULT_DURATION_MS } from '../../sprite/model'

/** A clip, and the frame of the timeline at which it starts. */
interface Tagged {
  clip: FlatClip
  from: number
}

/** Writes `NAME.aseprite.json` beside ours: one timeline on one canvas, with a tag for each clip. */
export function asepriteSprite(sprite: PackedSprite): OutputFile[] {
  const [page, ...otherPages] = sprite.data.pages
  if (otherPages.length > 0) throw new InputError(sprite.origin, 'engines.asepritePages', { size: MAX_PAGE_SIZE })
  if (!page) return []

  const { frames, clips } = flatten(sprite)
  const canvas = canvasAround(frames)
  const tagged: Tagged[] = []
  const steps: FlatStep[] = []
  for (const clip of clips) {
    tagged.push({ clip, from: steps.length })
    for (const step of roundDurations(clip.steps)) steps.push(step)
  }
  const timeline = clips.length > 0 ? steps : frames.map((frame) => ({ frame, durationMs: DEFAULT_DURATION_MS }))
  const entries = timeline.map(({ frame, durationMs }, index) => {
    return [index, atlasFrame({ image: placeOn(canvas, frame), pivot: canvas.pivot }, durationMs)] as const
  })
  const meta = {
    // As Aseprite writes them, for readers that tell packers apart by these.
    app: 'https://www.aseprite.org/',
    version: '1.3',
    comment: SIGNATURE,
    image: page.image,
    format: 'RGBA8888',
    size: { w: page.width, h: page.height },
    scale: '1',
    frameTags: tagged.map(tagOf),
    layers: notifyLayers(tagged),
    slices: slicesOf(steps, canvas),
  }
  const content = formatJson({ frames: Object.fromEntries(entries), meta }, ['frameTags', 'cels', 'keys'])
  return [{ name: `${fileNameFor(sprite.data.name)}.aseprite.json`, content }]
}

function tagOf({ clip: { name, steps, loops }, from }: Tagged): object {
  const to = from + steps.length - 1
  return { name, from, to, direction: 'forward', color: '#000000ff', ...(!loops && { repeat: '1' }) }
}

/** A cel has room for one notify, so a frame's second goes on a second layer. */
function notifyLayers(tagged: Tagged[]): object[] {
  const cels = tagged.flatMap(({ clip, from }) => stepNotifies(clip).map((notify) => celOf(notify, from)))
  const stacked = [...groupBy(cels, ({ frame }) => frame).values()].flatMap((ofFrame) => [...ofFrame.entries()])
  return [...groupBy(stacked, ([depth]) => depth)].map(([depth, ofLayer]) => {
    const name = depth === 0 ? 'notifies' : `notifies ${depth + 1}`
    return { name, opacity: 255, blendMode: 'normal', cels: ofLayer.map(([, cel]) => cel) }
  })
}

function celOf({ name, frame, lastFrame, payload }: NotifyData, from: number): { frame: number } {
  const userData = { data: name, properties: payload }
  return { frame: from + frame, ...userData, ...(lastFrame !== undefined && { lastFrame: from + lastFrame }) }
}

/** Where a slice is, from one frame until its next key. */
interface SlicePlace {
  bounds: Point & { w: number; h: number }
  /** From the top left of `bounds`. */
  pivot?: Point
  /** Ours: Aseprite has no place for it. */
  angle?: number
}

interface PoseShape {
  name: string
  properties?: Payload
  place: SlicePlace
}

interface ExportedSlice extends Omit<PoseShape, 'place'> {
  color: string
  keys: (SlicePlace & { frame: number })[]
}

const COLOR = '#0000ffff'
const HIDDEN: SlicePlace = { bounds: { x: 0, y: 0, w: 0, h: 0 } }

/** The pivot, the boxes and the sockets of a timeline, which has a step for each frame. */
function slicesOf(steps: FlatStep[], canvas: Canvas): ExportedSlice[] {
  const whole = { bounds: { x: 0, y: 0, w: canvas.width, h: canvas.height }, pivot: rounded(canvas.pivot) }
  const slices: ExportedSlice[] = [{ name: 'pivot', color: COLOR, keys: [{ frame: 0, ...whole }] }]

  // User data belongs to a whole slice, so a box with another payload is another slice. So is a namesake in one frame.
  const shown = steps.flatMap(({ pose }, frame) => {
    const alike = groupBy(shapesOf(pose, canvas.pivot), ({ name, properties, place }) => {
      return JSON.stringify([name, properties, 'pivot' in place])
    })
    return [...alike].flatMap(([kind, shapes]) =>
      shapes.map((shape, nth) => ({ ...shape, frame, id: `${nth} ${kind}` })),
    )
  })
  for (const shapes of groupBy(shown, ({ id }) => id).values()) {
    const [{ name, properties }] = shapes
    const places = new Map(shapes.map(({ frame, place }) => [frame, place]))
    slices.push({ name, color: COLOR, properties, keys: keysOf(steps.map((_, frame) => places.get(frame) ?? HIDDEN)) })
  }
  return slices
}

function shapesOf({ boxes = [], sockets = [] }: PoseData, pivot: Point): PoseShape[] {
  function boundsOf({ x, y, width, height }: Rect): SlicePlace['bounds'] {
    const from = rounded({ x: pivot.x + x, y: pivot.y + y })
    const to = rounded({ x: pivot.x + x + width, y: pivot.y + y + height })
    return { ...from, w: Math.max(1, to.x - from.x), h: Math.max(1, to.y - from.y) }
  }
  return [
    ...boxes.map((box) => ({ name: box.name, properties: box.payload, place: { bounds: boundsOf(box) } })),
    ...sockets.map(({ name, x, y, angle }) => {
      return { name, place: { bounds: boundsOf({ x, y, width: 1, height: 1 }), pivot: { x: 0, y: 0 }, angle } }
    }),
  ]
}

/** A key for each change. A slice does not show before its first key. */
function keysOf(places: SlicePlace[]): ExportedSlice['keys'] {
  return places.flatMap((place, frame) => (isEqual(place, places[frame - 1] ?? HIDDEN) ? [] : { frame, ...place }))
}

/** Aseprite's coordinates are whole, and typed readers refuse any others. */
function rounded({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) }
}
