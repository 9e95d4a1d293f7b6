import type { Point } from '../../base/geometry'
import type { ImageData } from '../../runtime/spriteData'
import type { FlatFrame } from './flatten'

interface ShortSize {
  w: number
  h: number
}

/** A frame in the JSON that TexturePacker made common, and that Phaser, PixiJS and Aseprite share. */
export interface AtlasFrame {
  frame: Point & ShortSize
  rotated: false
  trimmed: boolean
  spriteSourceSize: Point & ShortSize
  sourceSize: ShortSize
}

export function atlasFrame(image: ImageData): AtlasFrame {
  const { x, y, width: w, height: h, offsetX, offsetY, sourceWidth, sourceHeight } = image
  return {
    frame: { x, y, w, h },
    rotated: false,
    trimmed: w !== sourceWidth || h !== sourceHeight,
    spriteSourceSize: { x: offsetX, y: offsetY, w, h },
    sourceSize: { w: sourceWidth, h: sourceHeight },
  }
}

/** The pivot as a fraction of the untrimmed size. */
export function anchorOf({ image, pivot }: FlatFrame): Point {
  return { x: pivot.x / image.sourceWidth, y: pivot.y / image.sourceHeight }
}

/** A neighbouring file's name for an engine that fetches it as it is written. Browsers escape the rest themselves. */
export function urlOf(fileName: string): string {
  return fileName.replace(/[%#]/g, encodeURIComponent)
}
