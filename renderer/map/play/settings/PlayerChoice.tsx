import type { JSX } from 'react'
import { setPlayerSprite } from '#shared/map/edits/player'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { TabProps } from '../../../documents/editor'
import { SpriteChoice } from '../../objects/inspector/SpriteChoice'
import { useSettledMap } from '../../settled'

export function PlayerChoice({ tab }: TabProps<GameMap>): JSX.Element {
  const { player } = useSettledMap(tab)
  return (
    <SpriteChoice
      tab={tab}
      label={t('play.sprite')}
      file={player?.sprite}
      placeholder={t('play.box')}
      onChange={(file) => tab.edit((map) => setPlayerSprite(map, file))}
    />
  )
}
