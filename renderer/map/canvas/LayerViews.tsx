import { memoize } from 'es-toolkit'
import type { Context } from 'konva/lib/Context'
import { useMemo, type JSX } from 'react'
import { Shape } from 'react-konva'
import { intersection, type Rect } from '#shared/base/geometry'
import type { RgbaImage } from '#shared/imaging/image'
import { geometryOf } from '#shared/map/gridGeometry'
import type { Color, GameMap, ImageLayer, SizedImage } from '#shared/map/model'
import { drawableOf, MISSING_COLOR } from '../../canvas/drawBlit'
import { pictureNow, useImagesRevision } from '../../canvas/images'
import type { LayerProps } from '../tool'
import { tileStyle } from './renderTiles/cellBitmaps'
import type { CellStyle } from './renderTiles/rasterize'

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

/** How a map's tiles are shown under each tint. Its layers share them, so that each tile is shrunk only once. */
export function useTileStyles(map: GameMap, animated: boolean): (tint: Color | undefined) => CellStyle {
  const geometry = geometryOf(map)
  const revision = useImagesRevision()
  return useMemo(
    () => memoize((tint: Color | undefined) => tileStyle(map, { opacity: 1, tint, animated, pixelsOf })),
    // oxlint-disable-next-line react/exhaustive-deps -- all that it reads; the revision stands for `pixelsOf`
    [geometry, map.tilesets, map.bounds, map.renderOrder, animated, revision],
  )
}

export function pixelsOf(image: SizedImage): RgbaImage | null | undefined {
  const picture = pictureNow(image)
  return picture && picture.pixels
}
