import type { Context } from 'konva/lib/Context'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { intersection } from '#shared/geometry'
import type { ImageLayer } from '#shared/map/model'
import { useImagesRevision } from '../../canvas/images'
import { drawableOf, MISSING_COLOR } from './drawBlit'
import type { LayerProps } from './Layers'

export function ImageLayerView({ layer, placed, visible }: LayerProps<ImageLayer>): JSX.Element | null {
  useImagesRevision()
  const { image, repeatX, repeatY } = layer
  if (!image) return null
  const covered = intersection(visible, {
    ...(repeatX ? { x: visible.x, width: visible.width } : { x: 0, width: image.width }),
    ...(repeatY ? { y: visible.y, height: visible.height } : { y: 0, height: image.height }),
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
