import weakMemoize from '@emotion/weak-memoize'
import { plus, union, type Point, type Rect } from '../../base/geometry'
import { unproject } from '../../runtime/projection'
import { pixelBounds } from '../gridGeometry'
import type { Color, GameMap, GroupLayer, Layer, LayerBase } from '../model'

export type LeafLayer = Exclude<Layer, GroupLayer>
type Inherited = Pick<LayerBase, 'visible' | 'locked' | 'opacity' | 'tint' | 'offset' | 'parallax'>

/** A layer with the settings that it inherits from its groups. */
export interface PlacedLayer<Of extends LeafLayer = LeafLayer> extends Inherited {
  layer: Of
  /** Outermost first. */
  groups: GroupLayer[]
}

const ROOT: Inherited = { visible: true, locked: false, opacity: 1, offset: { x: 0, y: 0 }, parallax: { x: 1, y: 1 } }

/** The layer tree flattened, bottom first. Hidden layers are listed too. Do not modify it. */
export function placedLayers({ layers }: Pick<GameMap, 'layers'>): PlacedLayer[] {
  return flattened(layers)
}

// The editor asks dozens of times at each move of the camera.
const flattened = weakMemoize((layers: Layer[]) => layers.flatMap((layer) => place(layer, ROOT, [])))

function place(layer: Layer, above: Inherited, groups: GroupLayer[]): PlacedLayer[] {
  const own = inherit(layer, above)
  if (layer.kind !== 'group') return [{ ...own, layer, groups }]
  return layer.layers.flatMap((child) => place(child, own, [...groups, layer]))
}

/** The same, with their offsets on the ground, where they can be added to an object's position. */
export function groundLayers(map: GameMap): PlacedLayer[] {
  return placedLayers(map).map((placed) => ({ ...placed, offset: unproject(map, placed.offset) }))
}

/** Where Tiled has the origin of our picture. It moves an isometric map to the right by as much as it is high. */
export function originInTiled({ orientation, tileWidth, tiledHeight, bounds }: GameMap): Point {
  return { x: orientation === 'isometric' ? Math.floor(((tiledHeight ?? bounds.height) * tileWidth) / 2) : 0, y: 0 }
}

/** The world pixels that a map's picture covers: its `clip` or, as in Tiled, its cells and wherever a layer's offset moves them. */
export function pictureArea(map: GameMap): Rect {
  const cells = pixelBounds(map)
  if (map.clip) return { ...cells, ...map.clip }
  const offsets = placedLayers(map).map(({ layer, offset }) =>
    layer.kind === 'image' ? plus(offset, originInTiled(map)) : offset,
  )
  const moved = offsets.flatMap((offset) =>
    [Math.floor, Math.ceil].map((round) => ({ ...cells, x: cells.x + round(offset.x), y: cells.y + round(offset.y) })),
  )
  return moved.reduce(union, cells)
}

/** Where a layer's origin is drawn, in world pixels, while the view is centred on `viewCenter`. */
export function layerOrigin(map: GameMap, { offset, parallax }: PlacedLayer, viewCenter: Point): Point {
  const { x, y } = map.parallaxOrigin ?? ROOT.offset
  return {
    x: offset.x + (1 - parallax.x) * (viewCenter.x - x),
    y: offset.y + (1 - parallax.y) * (viewCenter.y - y),
  }
}

/** Red, green, blue and alpha, each from 0 to 255. */
export function channelsOf(color: Color): [number, number, number, number] {
  const at = (index: number): number => Number.parseInt(color.slice(1 + 2 * index, 3 + 2 * index) || 'ff', 16)
  return [at(0), at(1), at(2), at(3)]
}

/** A layer's settings combined with those of what it is in. */
export function inherit(layer: Layer, above: Inherited): Inherited {
  return {
    visible: above.visible && layer.visible,
    locked: above.locked || layer.locked,
    opacity: above.opacity * layer.opacity,
    tint: above.tint && layer.tint ? multiply(above.tint, layer.tint) : (above.tint ?? layer.tint),
    offset: plus(above.offset, layer.offset),
    parallax: { x: above.parallax.x * layer.parallax.x, y: above.parallax.y * layer.parallax.y },
  }
}

function multiply(a: Color, b: Color): Color {
  const factors = channelsOf(b)
  const product = channelsOf(a).map((channel, index) => Math.round((channel * (factors[index] ?? 255)) / 255))
  return `#${product.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`
}
