import { BrickWall, Move, Scaling } from 'lucide-react'
import type { JSX } from 'react'
import { namesOf } from '#shared/base/collections'
import { keyOf, type Cell } from '#shared/map/cell'
import { chunkCount } from '#shared/map/chunks'
import { resolveCollision } from '#shared/map/compile/collision'
import { fitBodyToTiles, needsBodyFitted, setBodySetting } from '#shared/map/edits/player'
import { markCollision } from '#shared/map/edits/tiles'
import { blockPaintedTiles, isPaintedAndCollides, updateTileset } from '#shared/map/edits/tilesets'
import { allLayers } from '#shared/map/layers'
import { ruleLayersOf } from '#shared/map/ruleLayers'
import { tilesetOf } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import { tileMapOf, wallWithin } from '#shared/playtest/collision'
import type { Action } from '../../actions/action'
import { ActionButtons } from '../../actions/ActionButton'
import { useImagesRevision } from '../../canvas/images'
import { TileThumbnail } from '../../canvas/Thumbnail'
import { useTabValue } from '../../documents/editor'
import { useSpritesRevision } from '../../documents/referredDocuments'
import { workspaceSettings } from '../../documents/workspaceSettings'
import { showStatus } from '../../notices/notices'
import { COLLISION_ICONS } from '../../tilesetPanes/CollisionChoice'
import { placeSpawn } from '../objects/tools/actions'
import { playableOf } from '../playable'
import { bodySettingsOf, type MapProps, type MapTab } from '../view'
import { playAgain } from './actions'
import { fitBodyToSprite, isBodyUnlikeSprite } from './playerSprite'
import css from './setup.module.css'
import { isUnmarked } from './unmarkedFloor'
import { playView, shownPlay } from './view'

type SetupProblem =
  'noCollision' | 'noSolidValue' | 'unmarkedFloor' | 'unfittedBody' | 'noSpawn' | 'spawnInWall' | 'unlikeSprite'

/** What a map still needs before it can be played. */
function firstSetupProblem(tab: MapTab): SetupProblem | undefined {
  const [map, body] = [tab.content, bodySettingsOf(tab)]
  if (!body.topDown && resolveCollision(map).grids.every((grid) => chunkCount(grid) === 0))
    return ruleLayersOf(map).length > 0 && !blockPainted.enabled?.(tab) ? 'noSolidValue' : 'noCollision'
  if (unmarkedFloor(tab)) return 'unmarkedFloor'
  if (needsBodyFitted(map, workspaceSettings(tab).getState().body)) return 'unfittedBody'
  // A world's other rooms are entered from their neighbours.
  if (!map.spawn && playableOf(tab)[0].name === tab.document.name) return 'noSpawn'
  if (map.spawn && wallWithin(tileMapOf(map), body, map.spawn)) return 'spawnInWall'
  return isBodyUnlikeSprite(tab) ? 'unlikeSprite' : undefined
}

/** The tile that the player fell through, until the user has said what it is. */
function unmarkedFloor(tab: MapTab): Cell | undefined {
  const { fellThrough: cell, scenery } = playView(tab).getState()
  if (!cell || scenery.includes(cell) || bodySettingsOf(tab).topDown) return undefined
  return isUnmarked(tab.content, cell) ? cell : undefined
}

export const blockPainted: Action<MapTab> = {
  label: 'play.blockPainted',
  icon: BrickWall,
  menu: 'editor',
  separated: true,
  enabled: (tab) => allLayers(tab.content).some(isPaintedAndCollides),
  run(tab) {
    const before = tab.content
    tab.edit(blockPaintedTiles)
    if (tab.content === before) return showStatus(t('play.allMarked'))
    showStatus(t('play.blocked', { layers: namesOf(allLayers(before).filter(isPaintedAndCollides)).join('”, “') }))
    playAgain(tab)
  },
}

const placeSpawnInstead: Action<MapTab> = {
  ...placeSpawn,
  checked: undefined,
  run(tab) {
    shownPlay(tab).getState().showing?.end()
    placeSpawn.run(tab)
  },
}

function markFloor(kind: 'blocked' | 'oneWay'): Action<MapTab> {
  return {
    label: `map.kind_${kind}`,
    icon: COLLISION_ICONS[kind],
    run(tab) {
      const cell = unmarkedFloor(tab)
      const use = cell && tilesetOf(tab.content, cell)
      if (use) tab.edit((map) => updateTileset(map, use.id, (tileset) => markCollision(tileset, [keyOf(cell)], kind)))
    },
  }
}

const leaveAsScenery: Action<MapTab> = {
  label: 'play.scenery',
  icon: COLLISION_ICONS.empty,
  run: (tab) => playView(tab).setState(({ scenery, fellThrough }) => ({ scenery: scenery.concat(fellThrough ?? []) })),
}

const playTopDown: Action<MapTab> = {
  label: 'play.playTopDown',
  icon: Move,
  run: (tab) => tab.edit((map) => setBodySetting(map, 'topDown', true)),
}

export const fitBody: Action<MapTab> = { label: 'play.fitBody', icon: Scaling, run: (tab) => tab.edit(fitBodyToTiles) }

const FIXES: Record<SetupProblem, Action<MapTab>[]> = {
  noCollision: [blockPainted, playTopDown],
  noSolidValue: [playTopDown],
  unmarkedFloor: [markFloor('blocked'), markFloor('oneWay'), leaveAsScenery],
  unfittedBody: [fitBody],
  noSpawn: [placeSpawnInstead],
  spawnInWall: [placeSpawnInstead],
  unlikeSprite: [fitBodyToSprite],
}

/** Says what a map still needs before it can be played, and offers fixes. */
export function SetupNote({ tab }: MapProps): JSX.Element | null {
  useSpritesRevision()
  useImagesRevision()
  const problem = useTabValue(tab, firstSetupProblem)
  const cell = useTabValue(tab, unmarkedFloor)
  if (!problem) return null
  const floor = problem === 'unmarkedFloor' && cell && tilesetOf(tab.content, cell)
  return (
    <div role="note" className={css.note}>
      <p>
        {floor ? <TileThumbnail tileset={floor.tileset} tile={keyOf(cell)} size={32} /> : null}
        {t(`play.${problem}`, { tileHeight: tab.content.tileHeight })}
      </p>
      <div className={css.fixes}>
        <ActionButtons actions={FIXES[problem]} tab={tab} labelled />
      </div>
    </div>
  )
}
