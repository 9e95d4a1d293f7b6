import type { Context } from 'konva/lib/Context'
import { useMemo, type JSX } from 'react'
import { Shape } from 'react-konva'
import { intersection, type Rect } from '#shared/base/geometry'
import type { RgbaImage } from '#shared/imaging/image'
import { geometryOf } from '#shared/map/gridGeometry'
import type { ImageLayer, SizedImage, TileLayer } from '#shared/map/model'
import { drawableOf, MISSING_COLOR } from '../../canvas/drawBlit'
import { pictureNow, useImagesRevision } from '../../canvas/images'
import type { LayerProps } from '../tool'
import { tileStyle } from './renderTiles/cellBitmaps'
import { cellsOfGrid } from './renderTiles/rasterize'
import { RenderTiles } from './renderTiles/RenderTiles'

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

export function TileLayerView(props: LayerProps<TileLayer> & { animated: boolean }): JSX.Element {
  const { map, layer, placed, visible, animated } = props

  const { opacity, tint } = placed
  const geometry = geometryOf(map)
  const revision = useImagesRevision()
  const style = useMemo(
    () => tileStyle(map, { opacity, tint, animated, pixelsOf }),
    // oxlint-disable-next-line react/exhaustive-deps -- all that it reads; the revision stands for `pixelsOf`
    [geometry, map.tilesets, map.bounds, map.renderOrder, opacity, tint, animated, revision],
  )
  return <RenderTiles style={style} cells={cellsOfGrid(layer.cells)} visible={visible} />
}

export function pixelsOf(image: SizedImage): RgbaImage | null | undefined {
  const picture = pictureNow(image)
  return picture && picture.pixels
}
