import type { JSX } from 'react'
import type { TileKey } from '#shared/map/cell'
import type { Tileset } from '#shared/map/model'
import { tileSource } from '#shared/map/tiles'
import { Thumbnail } from '../../canvas/Thumbnail'

export function TileThumbnail({ tileset, tile, size }: { tileset: Tileset; tile: TileKey; size: number }): JSX.Element {
  const source = tileSource(tileset, tile)
  if (!source) return <span style={{ flex: 'none', width: size, height: size, background: 'var(--missing)' }} />
  const { file, colorKey } = source.image
  return <Thumbnail picture={{ file, colorKey, rect: source.rect }} size={size} />
}
