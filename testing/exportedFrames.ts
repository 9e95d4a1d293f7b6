import { copyPixels, createImage } from '#shared/imaging/image'
import type { SpriteData } from '#shared/runtime/spriteData'
import { host } from './host'

/** Each of an exported sprite's images, put back in its source frame as a game would. */
export async function rebuildFrames(sprite: SpriteData, readPage: (image: string) => Uint8Array) {
  const pages = await Promise.all(sprite.pages.map(({ image }) => host.decodeImage(readPage(image), image)))
  return sprite.images.map((image) => {
    const frame = createImage(image.sourceWidth, image.sourceHeight)
    copyPixels(pages[image.page], image, frame, { x: image.offsetX, y: image.offsetY })
    return frame
  })
}
