import type { Context } from 'konva/lib/Context'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { intersection, type Rect } from '#shared/base/geometry'
import type { ImageLayer } from '#shared/map/model'
import { useImagesRevision } from '../../canvas/images'
import { drawableOf, MISSING_COLOR } from './drawBlit'
import type { LayerProps } from './Layers'

interface Props extends LayerProps<ImageLayer> {
  /** In the layer's pixels. An image repeats across this, rather than across the whole window. */
  mapArea: Rect
}

export function ImageLayerView({ layer, placed, visible, mapArea }: Props): JSX.Element | null {
  useImagesRevision()
  const { image, repeatX, repeatY } = layer
  if (!image) return null
  const covered = intersection(visible, {
    ...(repeatX ? { x: mapArea.x, width: mapArea.width } : { x: 0, width: image.width }),
    ...(repeatY ? { y: mapArea.y, height: mapArea.height } : { y: 0, height: image.height }),
  })

  // A pattern has no seams between its copies, and costs the same however many are in view.
  const draw = (context: Context): void => {
    const source = drawableOf(image, placed.tint)
    if (!covered || source === undefined) return
    context.fillStyle = (source && context.createPattern(source, 'repeat')) ?? MISSING_COLOR
    context.fillRect(covered.x, covered.y, covered.width, covered.height)
  }
  return <Shape opacity={placed.opacity} sceneFunc={draw} />
}
