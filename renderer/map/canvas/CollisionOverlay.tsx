import { useMemo, type JSX } from 'react'
import { resolveCollision } from '#shared/map/compile/collision'
import { placedLayers } from '#shared/map/drawing/placedLayers'
import type { SceneProps } from '../tools/tool'
import { collisionCells, collisionLook } from './collisionLook'
import { cellSizeOf } from './onDevice'
import { Pieces } from './pieces/Pieces'

export function CollisionOverlay({ map, visible }: SceneProps): JSX.Element {
  const { reach } = resolveCollision(map)
  const colliding = placedLayers(map).filter(({ layer }) => layer.kind === 'tiles' && layer.collides)
  const offsets = JSON.stringify(colliding.map(({ offset }) => offset))
  const look = useMemo(
    () => collisionLook(cellSizeOf(map), map.bounds, reach),
    // oxlint-disable-next-line react/exhaustive-deps -- these are all that collision depends on, besides its grids
    [map.tileWidth, map.tileHeight, map.bounds, map.tilesets, offsets],
  )
  return <Pieces look={look} cells={collisionCells(map)} visible={visible} />
}
