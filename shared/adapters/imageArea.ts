import { areaBox, type Box, type ImageLayerData, type MapHeader } from '../runtime/index.js'

/** How far past the map a repeated image goes on: more than any view is wide. */
const OVERHANG = 4096

/** What an image layer covers, measured from its offset. A repeat starts on a whole copy. */
export function imageArea(
  map: Omit<MapHeader, 'version' | 'name' | 'tilesets'>,
  layer: Pick<ImageLayerData, 'width' | 'height' | 'repeatX' | 'repeatY'>,
): Box {
  const cells = areaBox(map, { ...map, x: map.originColumn ?? 0, y: map.originRow ?? 0 })
  const [x, width] = layer.repeatX ? span(cells.x, cells.width, layer.width) : [0, layer.width]
  const [y, height] = layer.repeatY ? span(cells.y, cells.height, layer.height) : [0, layer.height]
  return { x, y, width, height }
}

/** It takes in zero too, since parallax draws the view towards it. */
function span(mapStart: number, mapLength: number, step: number): [start: number, length: number] {
  const start = Math.floor((Math.min(0, mapStart) - OVERHANG) / step) * step
  return [start, Math.max(0, mapStart + mapLength) + OVERHANG - start]
}
