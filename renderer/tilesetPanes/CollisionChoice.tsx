import { BrickWall, createLucideIcon, PanelTopDashed, SquareDashed, TriangleRight, type LucideIcon } from 'lucide-react'
import type { JSX } from 'react'
import type { TileKey } from '#shared/map/cell'
import { isNamedKind, partOf } from '#shared/map/cellParts'
import { floorOf } from '#shared/map/collisionKinds'
import { markCollision, setTiles } from '#shared/map/edits/tiles'
import { allLayers } from '#shared/map/layers'
import { COLLISION_KINDS, type CollisionKind, type NamedKind } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { IconButton } from '../ui/Button'
import { commonValue } from '../ui/fields'
import { Select } from '../ui/Select'
import { editTileset, type TilesetProps } from './view'

const BASIC_KINDS = ['empty', 'blocked', 'oneWay'] as const

export const COLLISION_ICONS: Record<(typeof BASIC_KINDS)[number], LucideIcon> = {
  empty: SquareDashed,
  blocked: BrickWall,
  oneWay: PanelTopDashed,
}

/** Shows and sets the collision mark of some tiles. */
export function CollisionChoice({ tab, tileset, keys }: TilesetProps & { keys: TileKey[] }): JSX.Element {
  // Where a layer collides as a whole, "no collision" is a mark of its own: the exception.
  const isEmptyAMark =
    tab.content.kind === 'map' && allLayers(tab.content).some((layer) => layer.kind === 'tiles' && layer.actsAs)
  const marked = commonValue(keys, (key) => tileset.tiles.get(key)?.collision ?? (isEmptyAMark ? undefined : 'empty'))
  const mark = (collision: CollisionKind): void =>
    editTileset(tab, (content) =>
      isEmptyAMark
        ? setTiles(content, keys, { collision: collision === marked ? undefined : collision })
        : markCollision(content, keys, collision),
    )
  return (
    <>
      {BASIC_KINDS.map((kind) => (
        <IconButton
          key={kind}
          icon={COLLISION_ICONS[kind]}
          label={t(`tileset.mark_${kind}`)}
          aria-pressed={kind === marked}
          disabled={keys.length === 0}
          onClick={() => mark(kind)}
        />
      ))}
      <ShapedKindChoice label={t('tileset.markShaped')} value={marked} onChange={mark} disabled={keys.length === 0} />
    </>
  )
}

interface Props {
  label: string
  /** Any kind; it shows as chosen when it is one of these. */
  value: CollisionKind | undefined
  onChange: (kind: CollisionKind) => void
  disabled?: boolean
}

/** Slopes, ladders and hazards behind one button, beside those of the everyday kinds. */
export function ShapedKindChoice(props: Props): JSX.Element {
  const options = SHAPED_KINDS.map(({ kind, icon }) => ({ value: kind, icon, label: t(`map.kind_${kind}`) }))
  return <Select {...props} options={options} icon={TriangleRight} compact />
}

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
  const part = partOf(kind)
  if (part && 'rect' in part && !isNamedKind(kind)) {
    const [left, top, right, bottom] = part.rect.map((share) => 3 + 18 * share)
    return `M${left} ${top}H${right}V${bottom}H${left}Z`
  }
  const floor = floorOf(kind)
  return floor ? `M3 21V${21 - 18 * floor[0]}L21 ${21 - 18 * floor[1]}V21Z` : PATHS[kind]
}

export function iconOfKind(kind: NamedKind): LucideIcon {
  const shape = { key: kind, fill: 'currentColor', fillOpacity: '0.35' }
  return createLucideIcon(kind, [['path', { ...shape, d: pathOfKind(kind) ?? '' }]])
}

/** Slopes, ladders and hazards, each with an icon of its shape. */
const SHAPED_KINDS = COLLISION_KINDS.filter(pathOfKind).map((kind) => ({ kind, icon: iconOfKind(kind) }))
