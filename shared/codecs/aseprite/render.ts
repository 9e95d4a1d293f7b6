import { intersection, type Point } from '../../base/geometry'
import type { Host } from '../../host/host'
import {
  boundsOf,
  createImage,
  pixelsOf,
  refuseHugeAnimation,
  type RgbaImage,
  type TimedImage,
} from '../../imaging/image'
import { BLEND_MODES, blendPixel, multiply } from './blend'
import { CelPixels, type Surface } from './celPixels'
import type { AsepriteFile, FileFrame, Layer } from './file'

/** Each frame with its layers flattened, as Aseprite draws it. */
export function renderAseprite(file: AsepriteFile, host: Pick<Host, 'inflate'>): TimedImage[] {
  refuseHugeAnimation(file, file.frames.length, file.path)
  const celPixels = new CelPixels(file, host)

  function flatten(layers: Layer[], frame: FileFrame): RgbaImage {
    const canvas = createImage(file.width, file.height)
    for (const layer of inDrawingOrder(layers, frame, file.composesGroups)) {
      const cel = frame.cels.get(layer.index)
      if (layer.children) {
        draw(surfaceOf(flatten(layer.children, frame)), { x: 0, y: 0 }, layer.opacity, layer.blendMode, canvas)
      } else if (cel) {
        const surface = celPixels.surfaceOf(cel.content, layer, frame.palette)
        if (surface) draw(surface, cel, multiply(cel.opacity, layer.opacity), layer.blendMode, canvas)
      }
    }
    return canvas
  }

  const topLevel = file.layers.filter(({ depth }) => depth === 0)
  return file.frames.map((frame) => ({ image: flatten(topLevel, frame), durationMs: frame.durationMs }))
}

/** A cel's z-index moves it by that many rows of the stack, and past the layer that it then ties with. */
function inDrawingOrder(layers: Layer[], { cels }: FileFrame, composesGroups: boolean): Layer[] {
  return (composesGroups ? layers : withGroupsOpened(layers))
    .map((layer, row) => ({ layer, row, z: cels.get(layer.index)?.zIndex ?? 0 }))
    .sort((a, b) => a.row + a.z - (b.row + b.z) || a.z - b.z)
    .map(({ layer }) => layer)
    .filter(({ visible, children }) => visible && (composesGroups || !children))
}

/** Groups and hidden layers take up a row, but what is inside a hidden group does not. */
function withGroupsOpened(layers: Layer[]): Layer[] {
  return layers.flatMap((layer) => [layer, ...(layer.visible ? withGroupsOpened(layer.children ?? []) : [])])
}

function surfaceOf(image: RgbaImage): Surface {
  const { width, height } = image
  const pixels = pixelsOf(image)
  return { width, height, pixelAt: (x, y) => pixels[y * width + x] ?? 0 }
}

function draw(surface: Surface, at: Point, opacity: number, blendMode: number, canvas: RgbaImage): void {
  const area = intersection({ ...boundsOf(surface), x: at.x, y: at.y }, boundsOf(canvas))
  if (!area) return
  const pixels = pixelsOf(canvas)
  const mode = BLEND_MODES[blendMode]
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x, index = y * canvas.width + x; x < area.x + area.width; x++, index++) {
      pixels[index] = blendPixel(pixels[index] ?? 0, surface.pixelAt(x - at.x, y - at.y), opacity, mode)
    }
  }
}
