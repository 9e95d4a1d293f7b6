import { PersonStanding } from 'lucide-react'
import type { Size } from '#shared/base/geometry'
import { fitBodyToTiles, setBodySetting } from '#shared/map/edits/player'
import { chooseAnimations } from '#shared/playtest/play/motions'
import type { Action } from '../../../actions/action'
import { pictureNow } from '../../../canvas/images'
import { visiblePart } from '../../../canvas/visiblePart'
import { compiledOf } from '../../../sprite/playback/compiled'
import { workspaceSettings } from '../../../workspace/settings'
import { bodySettingsOf } from '../../landing/bodySettings'
import { animationOf } from '../../objects/spritePose'
import { spriteNow } from '../../objects/sprites'
import type { MapTab } from '../../view'

/** A hat or a pair of ears may stick out of the body. */
const MOST_TIMES_TALLER = 1.5

/** The play controls ask whenever the camera moves. */
/** Of what shows in the player's first idle frame. Ask again on `useSpritesRevision` and `useImagesRevision`. */
function spriteSize({ content: { player } }: MapTab): Size | undefined {
  const sprite = player && spriteNow(player.sprite)
  if (!sprite) return undefined
  const { animations, slices } = compiledOf(sprite)
  const names = animations.map(({ name }) => name)
  const pose = animationOf(sprite, chooseAnimations(names, player.animations).idle)?.directions[0]?.frames[0]
  const slice = pose && slices[pose.image]
  const picture = slice && pictureNow(slice.picture)
  return (picture && visiblePart(picture.pixels)) ?? undefined
}

/** Whether the sprite is far from a body's height that nobody chose. */
export function isBodyUnlikeSprite(tab: MapTab): boolean {
  const own = tab.content.body?.height
  if (workspaceSettings(tab).getState().body?.height !== undefined) return false
  if (own !== undefined && own !== fitBodyToTiles(tab.content).body?.height) return false
  const { height } = bodySettingsOf(tab)
  const drawn = spriteSize(tab)?.height ?? height
  return Math.max(drawn / height, height / drawn) > MOST_TIMES_TALLER
}

export const fitBodyToSprite: Action<MapTab> = {
  label: 'play.fitToSprite',
  icon: PersonStanding,
  enabled: (tab) => spriteSize(tab) !== undefined,
  run(tab) {
    const size = spriteSize(tab)
    if (size) tab.edit((map) => setBodySetting(setBodySetting(map, 'width', size.width), 'height', size.height))
  },
}
