import { CaretsToAxisDashedVertical } from 'lucide-react'
import { changePlayer } from '#shared/map/edits/player'
import type { Action } from '../../../actions/action'
import { compiledOf } from '../../../sprite/playback/compiled'
import { spriteNow } from '../../objects/sprites'
import type { MapTab } from '../../view'

/** Whether only the user can say which way the player's art faces. Ask again on `useSpritesRevision`. */
export function lacksAngles(tab: MapTab): boolean {
  const { player } = tab.content
  const sprite = player && spriteNow(player.sprite)
  const clips = sprite ? compiledOf(sprite).animations : []
  return clips.some(({ directions }) => directions.every(({ angle }) => angle === undefined))
}

export const toggleFacing = {
  label: 'play.facesLeft',
  icon: CaretsToAxisDashedVertical,
  checked: (tab) => tab.content.player?.facesLeft ?? false,
  run: (tab) => tab.edit((map) => changePlayer(map, { facesLeft: map.player?.facesLeft ? undefined : true })),
} satisfies Action<MapTab>
