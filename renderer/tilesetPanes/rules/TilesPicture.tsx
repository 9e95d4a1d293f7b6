import { useLayoutEffect, useRef, type JSX } from 'react'
import type { Point, Size } from '#shared/base/geometry'
import type { TileKey } from '#shared/map/cell'
import type { Tileset } from '#shared/map/model'
import { tileSource } from '#shared/map/tiles'
import { drawableOf, MISSING_COLOR } from '../../canvas/drawBlit'
import { useImagesRevision } from '../../canvas/images'

interface Props {
  tileset: Tileset
  /** Bottom first. Their places are in cells, and need not be whole. */
  tiles: (Point & { key: TileKey })[]
  /** In cells. */
  size: Size
  /** The longer side of a cell, in CSS pixels. */
  cellSide: number
}

/** A few tiles, laid out without seams. */
export function TilesPicture({ tileset, tiles, size, cellSide }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null)
  const revision = useImagesRevision()
  const scale = (cellSide * devicePixelRatio) / Math.max(tileset.tileWidth, tileset.tileHeight)
  const [width, height] = [Math.ceil(tileset.tileWidth * scale), Math.ceil(tileset.tileHeight * scale)]

  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d')
    if (!context) return
    context.reset()
    context.imageSmoothingEnabled = scale < 1
    context.fillStyle = MISSING_COLOR
    for (const { key, x, y } of tiles) {
      const source = tileSource(tileset, key)
      const image = source && drawableOf(source.image)
      const box = [Math.round(x * width), Math.round(y * height), width, height] as const
      if (image) context.drawImage(image, source.rect.x, source.rect.y, source.rect.width, source.rect.height, ...box)
      else if (!source) context.fillRect(...box)
    }
  }, [tileset, tiles, revision, scale, width, height])

  const style = { width: (size.width * width) / devicePixelRatio }
  return <canvas ref={canvas} width={size.width * width} height={size.height * height} style={style} />
}
