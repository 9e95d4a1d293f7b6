import type { ReactNode } from 'react'
import { withBehavior } from '#shared/map/behaviors'
import { objectsCanCollide } from '#shared/map/compile/bakeObjects'
import { hasOutline } from '#shared/map/compile/collisionOutlines'
import { OBJECT_COLLISIONS, type GameMap, type MapObject, type ObjectCollision } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { linkedTypes } from '../../../documents/projectTypes'
import { CaptionedSelect } from '../../../ui/captioned'
import { commonValue } from '../../../ui/fields'

interface Props {
  map: GameMap
  objects: MapObject[]
  onChange: (collision: ObjectCollision | undefined) => void
}

/** What the selected objects do to a body. One that acts collides as its behaviour says. */
export function CollisionField({ map, objects, onChange }: Props): ReactNode {
  if (!objectsCanCollide(map) || !objects.every(hasOutline)) return null
  if (objects.some((object) => withBehavior(linkedTypes(map))(object).behavior)) return null
  const areTiles = objects.every(({ shape }) => shape.kind === 'tile')
  const choices = (['empty', ...OBJECT_COLLISIONS] as const).filter((choice) => areTiles || choice !== 'tile')
  return (
    <CaptionedSelect<ObjectCollision | 'empty' | undefined>
      label={t('tileset.collision')}
      value={commonValue(objects, ({ collision }) => collision ?? 'empty')}
      placeholder={t('objects.mixed')}
      options={choices.map((value) => ({
        value,
        label: t(value === 'tile' ? 'shapes.asItsTile' : `map.kind_${value}`),
      }))}
      onChange={(choice) => onChange(choice === 'empty' ? undefined : choice)}
    />
  )
}
