import weakMemoize from '@emotion/weak-memoize'
import { memoize, once } from 'es-toolkit'
import type { JSX } from 'react'
import type { Size } from '#shared/base/geometry'
import type { Picture } from '#shared/imaging/picture'
import type { TileKey } from '#shared/map/cell'
import type { Tileset } from '#shared/map/model'
import { tileSource } from '#shared/map/tiles'
import { useMiniature, type Miniature } from './frames'

interface Props {
  picture: Picture
  /** In CSS pixels. */
  size: number
  flipX?: boolean
}

/** The visible part of a picture, fitted into a square. */
export function Thumbnail({ picture, size, flipX = false }: Props): JSX.Element {
  const miniature = useMiniature(picture)
  const image = miniature && imagesOf(miniature)(Math.round(size * devicePixelRatio))
  const style = {
    display: 'block',
    flex: 'none',
    width: size,
    height: size,
    scale: flipX ? '-1 1' : undefined,
    background: image === null ? 'var(--missing)' : image && `url(${image}) 0 0 / 100%`,
  }
  return <span data-thumbnail style={style} />
}

const sharedCanvas = once(() => document.createElement('canvas'))

/** By side, as `data:` addresses. A canvas each would be a layer each, and a hundred of those slow every frame of playback. */
const imagesOf = weakMemoize(({ bitmap, area, whole, visible }: Miniature) =>
  memoize((side: number): string => {
    const painter = Object.assign(sharedCanvas(), { width: side, height: side })
    const context = painter.getContext('2d', { willReadFrequently: true })
    const scale = thumbnailScale(visible, whole, side)
    const [width, height] = [visible.width * scale, visible.height * scale]
    const [left, top] = [Math.round((side - width) / 2), Math.round((side - height) / 2)]
    if (context) context.imageSmoothingEnabled = scale < 1
    context?.drawImage(bitmap, area.x, area.y, area.width, area.height, left, top, width, height)
    return painter.toDataURL()
  }),
)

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
