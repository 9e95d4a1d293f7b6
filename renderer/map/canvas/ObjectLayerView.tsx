import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { objectBlit, objectsInDrawOrder } from '#shared/map/drawing/blits'
import type { ObjectLayer } from '#shared/map/model'
import { useImagesRevision } from '../../canvas/images'
import { drawBlit } from './drawBlit'
import type { LayerProps } from './Layers'

export function ObjectLayerView({ map, layer, placed }: LayerProps<ObjectLayer>): JSX.Element {
  useImagesRevision()
  const blits = objectsInDrawOrder(layer).flatMap((object) => objectBlit(map, object, 0) ?? [])
  return (
    <Shape
      opacity={placed.opacity}
      sceneFunc={(context) => blits.forEach((blit) => drawBlit(context, blit, placed.tint))}
    />
  )
}
