import type { Box, ImageLayerData, MapHeader } from '../runtime/index.js'

/** How far past the map a repeated image goes on: more than any view is wide. */
const OVERHANG = 4096

/** What an image layer covers, measured from its offset. A repeat starts on a whole copy. */
export function imageArea(map: MapHeader, layer: ImageLayerData): Box {
  const { originColumn = 0, originRow = 0, tileWidth, tileHeight } = map
  const [x, width] = layer.repeatX
    ? span(originColumn * tileWidth, map.width * tileWidth, layer.width)
    : [0, layer.width]
  const [y, height] = layer.repeatY
    ? span(originRow * tileHeight, map.height * tileHeight, layer.height)
    : [0, layer.height]
  return { x, y, width, height }
}

/** It takes in zero too, since parallax draws the view towards it. */
function span(mapStart: number, mapLength: number, step: number): [start: number, length: number] {
  const start = Math.floor((Math.min(0, mapStart) - OVERHANG) / step) * step
  return [start, Math.max(0, mapStart + mapLength) + OVERHANG - start]
}
