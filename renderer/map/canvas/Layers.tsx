import type { JSX } from 'react'
import { Group } from 'react-konva'
import type { Point } from '#shared/geometry'
import { layerOrigin, placedLayers, type LeafLayer, type PlacedLayer } from '#shared/map/drawing/placedLayers'
import type { SceneProps } from '../tools/tool'
import { ObjectLayerView } from './ObjectLayerView'

/** A layer draws in its own pixels, which `visible` is in too. Opacity and tint are left to it. */
export interface LayerProps<Of extends LeafLayer> extends SceneProps {
  layer: Of
  placed: PlacedLayer
}

/** The visible layers, bottom first, each where its offset and parallax put it. */
export function Layers({ center, ...scene }: SceneProps & { center: Point }): JSX.Element[] {
  const shown = placedLayers(scene.map).filter(({ visible }) => visible)
  return shown.map((placed) => {
    const { layer } = placed
    const origin = layerOrigin(scene.map, placed, center)
    const visible = { ...scene.visible, x: scene.visible.x - origin.x, y: scene.visible.y - origin.y }
    const props = { ...scene, visible, placed }
    return (
      <Group key={layer.id} {...origin}>
        {layer.kind === 'objects' && <ObjectLayerView {...props} layer={layer} />}
      </Group>
    )
  })
}
