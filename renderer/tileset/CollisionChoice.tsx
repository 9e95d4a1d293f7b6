import { BrickWall, PanelTopDashed, SquareDashed, type LucideIcon } from 'lucide-react'
import type { JSX } from 'react'
import type { TileKey } from '#shared/map/cell'
import { markCollision } from '#shared/map/edits/tiles'
import type { CollisionKind } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { IconButton } from '../ui/Button'
import { commonValue } from '../ui/commonValue'
import { ShapedKindChoice } from './ShapedKindChoice'
import { editTileset, type TilesetProps } from './view'

const MARKS = ['empty', 'blocked', 'oneWay'] as const

export const COLLISION_ICONS: Record<(typeof MARKS)[number], LucideIcon> = {
  empty: SquareDashed,
  blocked: BrickWall,
  oneWay: PanelTopDashed,
}

/** Shows and sets the collision mark of some tiles. */
export function CollisionChoice({ tab, tileset, keys }: TilesetProps & { keys: TileKey[] }): JSX.Element {
  const marked = commonValue(keys, (key) => tileset.tiles.get(key)?.collision ?? 'empty')
  const mark = (kind: CollisionKind): void => editTileset(tab, (content) => markCollision(content, keys, kind))
  return (
    <>
      {MARKS.map((kind) => (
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
