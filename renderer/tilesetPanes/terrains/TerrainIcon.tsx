import type { JSX } from 'react'
import type { TileKey } from '#shared/map/cell'
import type { TerrainSet, Tileset } from '#shared/map/model'
import { TileThumbnail } from '../../canvas/Thumbnail'
import css from './terrains.module.css'

const SIDE = 24

/** A terrain's colour, round the tile that shows it best. */
export function TerrainIcon({
  tileset,
  set,
  terrain,
}: {
  tileset: Tileset
  set: TerrainSet
  terrain: number
}): JSX.Element {
  const { color, icon = fullestTile(set, terrain) } = set.terrains[terrain - 1] ?? {}
  return (
    <span className={css.icon} style={{ background: color }}>
      {icon !== undefined && <TileThumbnail tileset={tileset} tile={icon} size={SIDE} />}
    </span>
  )
}

function fullestTile({ tiles }: TerrainSet, terrain: number): TileKey | undefined {
  let best: { key?: TileKey; count: number } = { count: 0 }
  for (const [key, marks] of tiles) {
    const count = marks.filter((mark) => mark === terrain).length
    if (count > best.count) best = { key, count }
  }
  return best.key
}
