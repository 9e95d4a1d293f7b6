import { Trash2 } from 'lucide-react'
import type { JSX } from 'react'
import { setSpawn } from '#shared/map/edits/objects'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { ActionButton } from '../../../actions/ActionButton'
import type { TabProps } from '../../../documents/editor'
import { useSettledMap } from '../../settled'
import { IconButton } from '../../../ui/Button'
import { PointField } from '../../../ui/PairField'
import { Hint, Section } from '../../../ui/Section'
import { placeSpawn } from '../actions'
import { FARTHEST_PIXELS } from './GeometryFields'

export function SpawnSection({ tab }: TabProps<GameMap>): JSX.Element {
  const { spawn } = useSettledMap(tab)
  const remove = (): void => tab.edit((map) => setSpawn(map, undefined))
  return (
    <Section
      title={t('objects.spawn')}
      tools={spawn && <IconButton icon={Trash2} label={t('objects.removeSpawn')} onClick={remove} />}
    >
      {spawn ? (
        <PointField
          label={t('objects.feet')}
          value={spawn}
          min={-FARTHEST_PIXELS}
          max={FARTHEST_PIXELS}
          onCommit={(feet) => tab.edit((map) => setSpawn(map, feet))}
        />
      ) : (
        <>
          <Hint>{t('objects.spawnHint')}</Hint>
          <ActionButton action={{ ...placeSpawn, checked: undefined }} tab={tab} labelled />
        </>
      )}
    </Section>
  )
}
