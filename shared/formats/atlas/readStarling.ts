import { XmlElement } from '@rgrove/parse-xml'
import { z } from 'zod'
import { checkShape } from '../../base/text/parseJson'
import { parseXmlRoot } from '../../base/text/parseXml'
import { measure } from '../../document/fields'
import type { Atlas, AtlasFrame } from './atlas'

const number = z.string().trim().min(1).transform(Number).pipe(measure)
const pixels = number.transform(Math.round)
const extent = pixels.pipe(z.int().min(0))

const subTexture = z.object({
  name: z.string(),
  x: pixels,
  y: pixels,
  width: extent,
  height: extent,
  rotated: z.stringbool().optional(),
  frameX: pixels.default(0),
  frameY: pixels.default(0),
  frameWidth: extent.default(0),
  frameHeight: extent.default(0),
  pivotX: number.optional(),
  pivotY: number.optional(),
})

/** Starling's XML, which Sparrow, Adobe Animate and Kenney's packs use too. */
export function readStarlingAtlas(text: string, file: string): Atlas {
  const root = parseXmlRoot(text, file)
  const SubTexture = root.children
    .filter((child) => child instanceof XmlElement)
    .filter(({ name }) => name === 'SubTexture')
    .map(({ attributes }) => attributes)
  const checked = checkShape(z.object({ SubTexture: z.array(subTexture) }), { SubTexture }, file)
  return { pages: [{ image: root.attributes.imagePath, frames: withInheritedPivots(checked.SubTexture.map(frameOf)) }] }
}

function frameOf(stored: z.infer<typeof subTexture>): AtlasFrame {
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
