import { Scaling } from 'lucide-react'
import { useSyncExternalStore, type JSX } from 'react'
import { resolveCollision } from '#shared/map/collision'
import { fitBodyToTiles, needsBodyFitted } from '#shared/map/edits/player'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { wallWithin } from '#shared/playtest/play/standingRoom'
import { tileMapOf } from '#shared/playtest/tileMapOf'
import type { TabProps } from '../../documents/editor'
import { Button } from '../../ui/Button'
import { workspaceSettings } from '../../workspace/settings'
import { bodySettingsOf } from '../playtest/bodySettings'
import type { MapTab } from '../view'
import css from './SetupNote.module.css'
import { chunkCount } from '#shared/map/chunks'

type Lack = 'noCollision' | 'unfittedBody' | 'noSpawn' | 'spawnInWall'

/** Says what a map still lacks to be played, and what to do. */
export function SetupNote({ tab }: TabProps<GameMap>): JSX.Element | null {
  const lack = useSyncExternalStore(tab.subscribe, () => firstLack(tab))
  if (!lack) return null
  return (
    <div role="note" className={css.note}>
      <p>{t(`play.${lack}`, { tileHeight: tab.content.tileHeight })}</p>
      {lack === 'unfittedBody' && (
        <Button onClick={() => tab.edit(fitBodyToTiles)}>
          <Scaling />
          {t('play.fitBody')}
        </Button>
      )}
    </div>
  )
}

function firstLack(tab: MapTab): Lack | undefined {
  const [map, body] = [tab.content, bodySettingsOf(tab)]
  if (!body.topDown && resolveCollision(map).grids.every((grid) => chunkCount(grid) === 0)) return 'noCollision'
  if (needsBodyFitted(map, workspaceSettings(tab).getState().body)) return 'unfittedBody'
  if (!map.spawn) return 'noSpawn'
  return wallWithin(tileMapOf(map), body, map.spawn) && 'spawnInWall'
}
