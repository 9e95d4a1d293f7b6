// Artists often paint hit and hurt boxes on layers of their own, which are no part of the picture.

import { range } from 'es-toolkit'
import type { Rect } from '../../base/geometry'
import type { AsepriteFile, FileLayer, FileSlice } from '../../codecs/aseprite/file'
import { layerEntries, withLayers } from '../../codecs/aseprite/layers'
import { renderAseprite } from '../../codecs/aseprite/render'
import type { Host } from '../../host/host'
import { findIslands, inkOf, isOneColor, type InkImage } from '../../imaging/slicing/ink'
import { roleInName } from '../../sprite/hitData'

export interface BoxLayer {
  layer: FileLayer
  path: string
  /** One for each box that a frame has at most. */
  slices: FileSlice[]
}

const SAYS_BOX = /box|박스|판정/i
/** Such a layer may as well hold a spark, so its pixels decide. `body` and `attack` are always art. */
const MAY_BE_BOXES = /^(hit|hurt)$/i
const NO_BOX: Rect = { x: 0, y: 0, width: 0, height: 0 }

export function boxLayersOf(file: AsepriteFile, host: Pick<Host, 'inflate'>): BoxLayer[] {
  const entries = layerEntries(file)
  return file.layers.flatMap((layer) => {
    const { name, index, userData } = layer
    const [path = name, saysBox] = [entries[index]?.path, SAYS_BOX.test(name)]
    if (layer.children || !roleInName(name) || !(saysBox || MAY_BE_BOXES.test(name))) return []
    const frames = renderAseprite(withLayers(file, { only: [path] }), host).map(({ draw }) => {
      const ink = inkOf(draw())
      const rects = findIslands(ink).map(({ x, y, width, height }) => ({ x, y, width, height }))
      return { rects, areRectangles: rects.every((rect) => isRectangle(ink, rect)) }
    })
    const drawn = frames.filter(({ rects }) => rects.length > 0)
    if (!saysBox && drawn.filter(({ areRectangles }) => areRectangles).length <= drawn.length / 2) return []
    const slices = range(Math.max(0, ...drawn.map(({ rects }) => rects.length))).map((nth) => {
      const keys = frames.map(({ rects }, frame) => ({ frame, rect: rects[nth] ?? NO_BOX }))
      return { name, isNinePatch: false, keys, userData }
    })
    return { layer, path, slices }
  })
}

/** Filled, or an outline. A spark's pixel or a streak is too thin to be a box. */
function isRectangle(ink: InkImage, rect: Rect): boolean {
  const { x, y, width, height } = rect
  const rows = [y, y + height - 1].map((row) => ({ ...rect, y: row, height: 1 }))
  const columns = [x, x + width - 1].map((column) => ({ ...rect, x: column, width: 1 }))
  return Math.min(width, height) > 2 && [...rows, ...columns].every((edge) => isOneColor(ink, edge))
}
