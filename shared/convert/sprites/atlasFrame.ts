import type { SpriteData } from '../../runtime/spriteData'
import type { FlatFrame } from './flatten'

/**
 * A frame in the JSON that TexturePacker made common, and that Phaser, PixiJS and Aseprite share. Its anchor is the
 * pivot as a fraction of the untrimmed size.
 */
export function atlasFrame({ image, pivot }: Pick<FlatFrame, 'image' | 'pivot'>, duration?: number): object {
  const { x, y, width: w, height: h, offsetX, offsetY, sourceWidth, sourceHeight } = image
  return {
    frame: { x, y, w, h },
    rotated: false,
    trimmed: w !== sourceWidth || h !== sourceHeight,
    spriteSourceSize: { x: offsetX, y: offsetY, w, h },
    sourceSize: { w: sourceWidth, h: sourceHeight },
    duration,
    anchor: { x: pivot.x / sourceWidth, y: pivot.y / sourceHeight },
  }
}

/** A page in that JSON. */
export function atlasPage({ image, width, height }: SpriteData['pages'][number]): object {
  return { image: urlOf(image), format: 'RGBA8888', size: { w: width, h: height }, scale: 1 }
}

/** A neighbouring file's name for an engine that fetches it as it is written. Browsers escape the rest themselves. */
export function urlOf(fileName: string): string {
  return fileName.replace(/[%#]/g, encodeURIComponent)
}
