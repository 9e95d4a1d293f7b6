import type { Point } from '#shared/base/geometry'
import { copyPixels, createImage, type RgbaImage } from '#shared/imaging/image'
import { Animator } from '#shared/runtime/animator'
import type { SpriteData } from '#shared/runtime/spriteData'
import { host } from '../host'

/** The visible pixels by their place from the pivot, so that pictures on different canvases can be compared. */
export function inkAround({ data, width }: RgbaImage, pivot: Point, flipX = false) {
  const ink: Record<string, string> = {}
  for (let at = 0; at < data.length / 4; at++) {
    const [x, y] = [(at % width) - pivot.x, Math.floor(at / width) - pivot.y]
    if (data[at * 4 + 3]) ink[`${flipX ? -x - 1 : x},${y}`] = data.subarray(at * 4, at * 4 + 4).join()
  }
  return ink
}

/** What our runtime shows and fires in one pass of the one sprite among these exported files, frame by frame. */
export async function playedPass(files: Record<string, Buffer>, animation: string, direction?: string) {
  const data = JSON.parse(
    Object.entries(files)
      .find(([name]) => /^[^.]+\.json$/.test(name))![1]
      .toString(),
  )
  const pictures = await rebuildFrames(data, (page) => files[page])
  const animator = new Animator(data)
  const shown = []
  animator.on('frame', (frame) => {
    const { image, pivot, flipX, boxes = [], sockets = [] } = animator.pose
    const ink = inkAround(pictures[image], { x: pivot[0], y: pivot[1] }, flipX)
    const { durations, speed } = animator.animation
    shown.push({ ink, durationMs: durations[frame] / speed, boxes, sockets, fired: [] })
  })
  for (const type of ['notify', 'rangeStart'] as const) animator.on(type, ({ name }) => shown.at(-1).fired.push(name))
  animator.on('end', () => animator.stop())
  if (direction) animator.setDirection(direction)
  animator.play(animation)
  animator.update(3_600_000)
  return shown
}

/** When each step ends. */
export function endTimes(steps: { durationMs: number }[]) {
  let total = 0
  return steps.map(({ durationMs }) => (total += durationMs))
}

/** Each of an exported sprite's images, put back in its source frame as a game would. */
export async function rebuildFrames(sprite: SpriteData, readPage: (image: string) => Uint8Array) {
  const pages = await Promise.all(sprite.pages.map(({ image }) => host.decodeImage(readPage(image), image)))
  return sprite.images.map((image) => {
    const frame = createImage(image.sourceWidth, image.sourceHeight)
    copyPixels(pages[image.page], image, frame, { x: image.offsetX, y: image.offsetY })
    return frame
  })
}
