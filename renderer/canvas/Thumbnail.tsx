import { useLayoutEffect, useRef, type JSX } from 'react'
import type { Size } from '#shared/base/geometry'
import { boundsOf } from '#shared/imaging/image'
import type { Picture } from '#shared/imaging/picture'
import type { TileKey } from '#shared/map/cell'
import type { Tileset } from '#shared/map/model'
import { tileSource } from '#shared/map/tiles'
import { usePicture, visiblePart } from './images'

interface Props {
  picture: Picture
  /** In CSS pixels. */
  size: number
  flipX?: boolean
}

/** The visible part of a picture, fitted into a square. */
export function Thumbnail({ picture, size, flipX = false }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null)
  const loaded = usePicture(picture)
  const side = Math.round(size * devicePixelRatio)

  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d')
    context?.clearRect(0, 0, side, side)
    if (!context || !loaded) return
    const { x, y, width, height } = visiblePart(loaded.pixels) ?? boundsOf(loaded.pixels)
    const scale = thumbnailScale({ width, height }, loaded.pixels, side)
    const [left, top] = [Math.round((side - width * scale) / 2), Math.round((side - height * scale) / 2)]
    context.imageSmoothingEnabled = scale < 1
    context.drawImage(loaded.bitmap, x, y, width, height, left, top, width * scale, height * scale)
  }, [loaded, side])

  const style = {
    flex: 'none',
    width: size,
    height: size,
    scale: flipX ? '-1 1' : undefined,
    background: loaded === null ? 'var(--missing)' : undefined,
  }
  return <canvas ref={canvas} width={side} height={side} style={style} />
}

/** Device pixels for each of a picture's own, when its `visible` part is fitted into `side` device pixels. */
export function thumbnailScale(visible: Size, whole: Size, side: number): number {
  const fit = side / Math.max(visible.width, visible.height)
  // Enlarged only as far as the whole picture could be, so that a crouching frame is not drawn larger than the rest.
  const most = Math.max(Math.ceil(devicePixelRatio), side / Math.max(whole.width, whole.height))
  return fit >= 1 ? Math.floor(Math.min(fit, most)) : fit
}

export function TileThumbnail({ tileset, tile, size }: { tileset: Tileset; tile: TileKey; size: number }): JSX.Element {
  const source = tileSource(tileset, tile)
  if (!source) return <span style={{ flex: 'none', width: size, height: size, background: 'var(--missing)' }} />
  const { file, colorKey } = source.image
  return <Thumbnail picture={{ file, colorKey, rect: source.rect }} size={size} />
}
