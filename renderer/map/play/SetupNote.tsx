import { useSyncExternalStore, type JSX } from 'react'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { ActionButton } from '../../actions/ActionButton'
import type { TabProps } from '../../documents/editor'
import { firstLack, REMEDIES } from './setup'
import css from './SetupNote.module.css'

/** Says what a map still lacks to be played, and offers to mend it. */
export function SetupNote({ tab }: TabProps<GameMap>): JSX.Element | null {
  const lack = useSyncExternalStore(tab.subscribe, () => firstLack(tab))
  if (!lack) return null
  return (
    <div role="note" className={css.note}>
      <p>{t(`play.${lack}`, { tileHeight: tab.content.tileHeight })}</p>
      <ActionButton key={lack} action={REMEDIES[lack]} tab={tab} labelled />
    </div>
  )
}
