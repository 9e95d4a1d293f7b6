import { groupBy } from '../../base/collections'
import { fileNameFor } from '../../base/names'
import { InputError } from '../../base/problems'
import { formatJson } from '../../base/text/formatJson'
import { anchorOf, atlasFrame } from '../../convert/sprites/atlasFrame'
import { canvasAround, placeOn } from '../../convert/sprites/canvas'
import { flatten, roundDurations, stepNotifies, type FlatClip } from '../../convert/sprites/flatten'
import type { PackedSprite } from '../../convert/sprites/packSprites'
import { SIGNATURE, type OutputFile } from '../../host/host'
import { MAX_PAGE_SIZE } from '../../imaging/packing/atlas'
import type { NotifyData } from '../../runtime/spriteData'
import { DEFAULT_DURATION_MS } from '../../sprite/model'
import { slicesOf } from './exportSlices'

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
  const steps = clips.flatMap((clip) => roundDurations(clip.steps))
  const timeline = clips.length > 0 ? steps : frames.map((frame) => ({ frame, durationMs: DEFAULT_DURATION_MS }))
  const tagged = layOut(clips)
  const entries = timeline.map(({ frame, durationMs }, index) => {
    const image = placeOn(canvas, frame)
    const anchor = anchorOf({ ...frame, image, pivot: canvas.pivot })
    return [index, { ...atlasFrame(image), duration: durationMs, anchor }] as const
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
    slices: slicesOf(
      steps.map(({ pose }) => pose),
      canvas,
    ),
  }
  const content = formatJson({ frames: Object.fromEntries(entries), meta }, ['frameTags', 'cels', 'keys'])
  return [{ name: `${fileNameFor(sprite.data.name)}.aseprite.json`, content }]
}

function layOut(clips: FlatClip[]): Tagged[] {
  let length = 0
  return clips.map((clip) => {
    const from = length
    length += clip.steps.length
    return { clip, from }
  })
}

function tagOf({ clip: { name, steps, loops }, from }: Tagged): object {
  const to = from + steps.length - 1
  return { name, from, to, direction: 'forward', color: '#000000ff', ...(!loops && { repeat: '1' }) }
}

/** A cel has room for one notify, so a frame's second goes on a second layer. */
function notifyLayers(tagged: Tagged[]): object[] {
  const cels = tagged.flatMap(({ clip, from }) => stepNotifies(clip).map((notify) => celOf(notify, from)))
  const stacked = [...groupBy(cels, ({ frame }) => frame).values()].flatMap((ofFrame) => [...ofFrame.entries()])
  return Array.from(
    groupBy(stacked, ([depth]) => depth),
    ([depth, ofLayer]) => ({
      name: depth === 0 ? 'notifies' : `notifies ${depth + 1}`,
      opacity: 255,
      blendMode: 'normal',
      cels: ofLayer.map(([, cel]) => cel),
    }),
  )
}

function celOf({ name, frame, lastFrame, payload }: NotifyData, from: number): { frame: number } {
  const userData = { data: name, properties: payload }
  return { frame: from + frame, ...userData, ...(lastFrame !== undefined && { lastFrame: from + lastFrame }) }
}
