import { z } from 'zod'
import { checkShape } from '../../base/text/parseJson'
import { childrenNamed, parseXmlRoot } from '../../base/text/parseXml'
import { extentText, numberText, pixelText, type Atlas, type AtlasFrame } from './atlas'

export function isStarlingAtlas(start: string): boolean {
  return /^\s*<[^]*?(?<=<)TextureAtlas[\s>]/.test(start)
}

const subTexture = z.object({
  name: z.string(),
  x: pixelText,
  y: pixelText,
  width: extentText,
  height: extentText,
  rotated: z.stringbool().optional(),
  frameX: pixelText.default(0),
  frameY: pixelText.default(0),
  frameWidth: extentText.default(0),
  frameHeight: extentText.default(0),
  pivotX: numberText.optional(),
  pivotY: numberText.optional(),
})

/** Starling's XML, which Sparrow, Adobe Animate and Kenney's packs use too. */
export function readStarlingAtlas(text: string, file: string): Atlas {
  const root = parseXmlRoot(text, file)
  const SubTexture = childrenNamed(root, 'SubTexture').map(({ attributes }) => attributes)
  const checked = checkShape(z.object({ SubTexture: z.array(subTexture) }), { SubTexture }, file)
  return {
    pages: [{ image: root.attributes.imagePath, frames: withInheritedPivots(checked.SubTexture.map(starlingFrame)) }],
  }
}

function starlingFrame(stored: z.infer<typeof subTexture>): AtlasFrame {
  const { name, x, y, width, height, rotated, frameX, frameY, frameWidth, frameHeight, pivotX, pivotY } = stored
  // The file places the frame around the picture; we place the picture in the frame.
  const frame = { x: 0 - frameX, y: 0 - frameY, width: frameWidth, height: frameHeight }
  return {
    name,
    rect: { x, y, width, height },
    ...(rotated && { rotated: 'clockwise' }),
    ...(frameWidth > 0 && frameHeight > 0 && { frame }),
    ...((pivotX ?? pivotY) !== undefined && { pivot: { x: pivotX ?? 0, y: pivotY ?? 0 } }),
  }
}

/** Animate writes the pivot on a symbol's first frame only. */
function withInheritedPivots(frames: AtlasFrame[]): AtlasFrame[] {
  const pivots = new Map<string, AtlasFrame['pivot']>()
  return frames.map((frame) => {
    const symbol = frame.name.replace(/\d+$/, '')
    const pivot = frame.pivot ?? pivots.get(symbol)
    pivots.set(symbol, pivot)
    return pivot ? { ...frame, pivot } : frame
  })
}
