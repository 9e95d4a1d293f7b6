import { useMemo, type JSX } from 'react'
import type { RgbaImage } from '#shared/imaging/image'
import type { SizedImage, TileLayer } from '#shared/map/model'
import { pictureNow, useImagesRevision } from '../../canvas/images'
import type { LayerProps } from './Layers'
import { cellsOfGrid } from './pieces/paintPiece'
import { Pieces } from './pieces/Pieces'
import { tileLook } from './tileLook'

export function TileLayerView(props: LayerProps<TileLayer> & { animated: boolean }): JSX.Element {
  const { map, layer, placed, visible, animated } = props
  const { tileWidth, tileHeight, tilesets, bounds, renderOrder } = map
  const { opacity, tint } = placed
  const revision = useImagesRevision()
  const look = useMemo(
    () => tileLook({ tileWidth, tileHeight, tilesets, bounds, renderOrder }, { opacity, tint, animated, pixelsOf }),
    // oxlint-disable-next-line react/exhaustive-deps -- the revision stands for what `pixelsOf` answers
    [tileWidth, tileHeight, tilesets, bounds, renderOrder, opacity, tint, animated, revision],
  )
  return <Pieces look={look} cells={cellsOfGrid(layer.cells)} visible={visible} />
}

function pixelsOf(image: SizedImage): RgbaImage | null | undefined {
  const picture = pictureNow(image)
  return picture && picture.pixels
}
