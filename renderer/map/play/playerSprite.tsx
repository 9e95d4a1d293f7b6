import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import { CaretsToAxisDashedVertical, PersonStanding } from 'lucide-react'
import type { JSX } from 'react'
import type { Size } from '#shared/base/geometry'
import { changePlayer, fitBodyToTiles, setBodySetting, setPlayerSprite } from '#shared/map/edits/player'
import type { MapPlayer } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { everHas } from '#shared/playtest/actors'
import {
  characterSetupOf,
  chooseAnimations,
  OFFERED_KEYS,
  type CharacterSetup,
} from '#shared/playtest/play/characterSetup'
import { playerIn, rootMotionsOf, type RootMotion } from '#shared/playtest/rootMotion'
import type { Sprite } from '#shared/sprite/model'
import { actionOn, type Action } from '../../actions/action'
import { frameNow } from '../../canvas/frames'
import { spriteNow } from '../../documents/referredDocuments'
import { workspaceSettings } from '../../documents/workspaceSettings'
import { animationOf, compiledOf } from '../../spriteDrawing/playback'
import { SpriteChoice } from '../objects/SpriteChoice'
import { playableOf } from '../playable'
import { bodySettingsOf, useSettledMap, type MapProps, type MapTab } from '../view'

export function PlayerChoice({ tab }: MapProps): JSX.Element {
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

const setupOf = weakMemoize((sprite: Sprite) =>
  weakMemoize((player: MapPlayer) =>
    memoize((topDown: boolean) => memoize((dashes: boolean) => characterSetupOf(sprite, player, topDown, dashes))),
  ),
)

export function playerOf(tab: MapTab): MapPlayer | undefined {
  return playerIn(playableOf(tab), tab.content)
}

const OF_A_BOX: RootMotion[] = []

/** Undefined while the player's sprite cannot be read. Ask again on `useSpritesRevision`. */
export function playerMotionsOf(tab: MapTab): RootMotion[] | undefined {
  const player = playerOf(tab)
  if (!player) return OF_A_BOX
  const sprite = spriteNow(player.sprite)
  return sprite ? rootMotionsOf(sprite) : undefined
}

/** Undefined for a box. Ask again on `useSpritesRevision`. */
export function characterOf(tab: MapTab, topDown = bodySettingsOf(tab).topDown): CharacterSetup | undefined {
  const player = playerOf(tab)
  const sprite = player && spriteNow(player.sprite)
  return sprite ? setupOf(sprite)(player)(topDown)(everHas(playableOf(tab), 'dashSpeed')) : undefined
}

/** While the player's sprite is being read, the keys that its triggers and animations may get. */
export function awaitedKeysOf(tab: MapTab): string[] {
  const player = playerOf(tab)
  if (!player || spriteNow(player.sprite) !== undefined) return []
  const { bindings = [], triggerKeys = {} } = player
  return [...bindings.map(({ key }) => key), ...Object.values(triggerKeys), ...OFFERED_KEYS]
}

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

/** A hat or a pair of ears may stick out of the body. */
const MOST_TIMES_TALLER = 1.5

/** Of what shows in the player's first idle frame. Ask again on `useSpritesRevision` and `useImagesRevision`. */
function spriteSize({ content: { player, orientation } }: MapTab): Size | undefined {
  const sprite = player && spriteNow(player.sprite)
  // An isometric body is a patch of ground, which a picture says nothing of.
  if (!sprite || orientation) return undefined
  const { animations, slices } = compiledOf(sprite)
  const names = animations.map(({ name }) => name)
  const pose = animationOf(sprite, chooseAnimations(names, player.animations).idle)?.directions[0]?.frames[0]
  const slice = pose && slices[pose.image]
  return (slice && frameNow(slice.picture)?.visible) ?? undefined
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

export const fitBodyToSprite = actionOn(spriteSize, { label: 'play.fitToSprite', icon: PersonStanding }, (tab, size) =>
  tab.edit((map) => setBodySetting(setBodySetting(map, 'width', size.width), 'height', size.height)),
)
