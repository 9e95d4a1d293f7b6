import type { JSX } from 'react'
import { Group } from 'react-konva'
import { useStore } from 'zustand'
import type { Point, Rect } from '#shared/geometry'
import { layerOrigin, placedLayers, type LeafLayer, type PlacedLayer } from '#shared/map/drawing/placedLayers'
import type { SceneProps } from '../tools/tool'
import { mapDisplay, pixelBounds } from '../view'
import { ImageLayerView } from './ImageLayerView'
import { ObjectLayerView } from './ObjectLayerView'
import { TileLayerView } from './TileLayerView'

/** A layer draws in its own pixels, which `visible` is in too. Opacity and tint are left to it. */
export interface LayerProps<Of extends LeafLayer> extends SceneProps {
  layer: Of
  placed: PlacedLayer
}

interface Props extends SceneProps {
  /** Decides where parallax puts each layer. */
  center: Point
  /** Leaves out objects and animation. */
  miniature?: boolean
}

/** The visible layers, bottom first, each where its offset and parallax put it. */
export function Layers({ center, miniature = false, ...scene }: Props): JSX.Element[] {
  const animated = useStore(mapDisplay(scene.tab), ({ animation }) => animation && !miniature)
  const shown = placedLayers(scene.map).filter(({ visible }) => visible)
  return shown.map((placed) => {
    const { layer } = placed
    const origin = layerOrigin(scene.map, placed, center)
    const props = { ...scene, visible: seenFrom(origin, scene.visible), placed }
    const mapArea = seenFrom(origin, pixelBounds(scene.map))
    return (
      <Group key={layer.id} {...origin}>
        {layer.kind === 'tiles' && <TileLayerView {...props} layer={layer} animated={animated} />}
        {layer.kind === 'image' && <ImageLayerView {...props} layer={layer} mapArea={mapArea} />}
        {layer.kind === 'objects' && !miniature && <ObjectLayerView {...props} layer={layer} />}
      </Group>
    )
  })
}

export function seenFrom(origin: Point, area: Rect): Rect {
  return { ...area, x: area.x - origin.x, y: area.y - origin.y }
}
