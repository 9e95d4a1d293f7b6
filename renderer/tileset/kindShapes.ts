import { createLucideIcon, type LucideIcon } from 'lucide-react'
import { floorOf } from '#shared/map/collisionKinds'
import { COLLISION_KINDS, type CollisionKind } from '#shared/map/model'

/** Where a cell lies in an icon's 24 px square. */
export const ICON_CELL = { x: 3, y: 3, width: 18, height: 18 }

const RAILS = 'M7 3V21M17 3V21M7 12H17M7 18H17'
const PATHS: Partial<Record<CollisionKind, string>> = {
  ladder: `${RAILS}M7 6H17`,
  ladderTop: `${RAILS}M3 3H21V6H3Z`,
  hazard: 'M3 21L6 9L9 21L12 9L15 21L18 9L21 21Z',
}

/** An SVG path over `ICON_CELL`, for the kinds that have a shape of their own. */
export function pathOfKind(kind: CollisionKind): string | undefined {
  const floor = floorOf(kind)
  return floor ? `M3 21V${21 - 18 * floor[0]}L21 ${21 - 18 * floor[1]}V21Z` : PATHS[kind]
}

/** Slopes, ladders and hazards, each with an icon of its shape. */
export const SHAPED_KINDS = COLLISION_KINDS.flatMap((kind): { kind: CollisionKind; icon: LucideIcon }[] => {
  const d = pathOfKind(kind)
  const shape = { key: kind, fill: 'currentColor', fillOpacity: '0.35' }
  return d ? [{ kind, icon: createLucideIcon(kind, [['path', { ...shape, d }]]) }] : []
})
