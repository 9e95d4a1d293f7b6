import { Scaling } from 'lucide-react'
import { useSyncExternalStore, type JSX } from 'react'
import { useStore } from 'zustand'
import { resolveCollision } from '#shared/map/collision'
import { fitBodyToTiles, needsBodyFitted } from '#shared/map/edits/player'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { TabProps } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { Button } from '../../ui/Button'
import { workspaceSettings } from '../../workspace/settings'
import { bodySettingsOf } from '../playtest/bodySettings'
import css from './SetupNote.module.css'

/** Says why a map that has not been set up for play cannot be got around in, and what to do. */
export function SetupNote({ tab }: TabProps<GameMap>): JSX.Element | null {
  const map = useContent(tab)
  const topDown = useSyncExternalStore(tab.subscribe, () => bodySettingsOf(tab).topDown)
  const { body: ofWorkspace } = useStore(workspaceSettings(tab))
  const lacksFloors = !topDown && resolveCollision(map).grids.every((grid) => grid.size === 0)
  if (!lacksFloors && !needsBodyFitted(map, ofWorkspace)) return null
  return (
    <div role="note" className={css.note}>
      <p>{lacksFloors ? t('play.noCollision') : t('play.unfittedBody', { tileHeight: map.tileHeight })}</p>
      {!lacksFloors && (
        <Button onClick={() => tab.edit(fitBodyToTiles)}>
          <Scaling />
          {t('play.fitBody')}
        </Button>
      )}
    </div>
  )
}
