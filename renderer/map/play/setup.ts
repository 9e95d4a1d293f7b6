import { BrickWall, Move, Scaling } from 'lucide-react'
import { keyOf, type Cell } from '#shared/map/cell'
import { chunkCount } from '#shared/map/chunks'
import { resolveCollision } from '#shared/map/compile/collision'
import { blockPaintedTiles } from '#shared/map/edits/blockPaintedTiles'
import { fitBodyToTiles, needsBodyFitted, setBodySetting } from '#shared/map/edits/player'
import { markCollision } from '#shared/map/edits/tiles'
import { updateTileset } from '#shared/map/edits/tilesets'
import { allLayers } from '#shared/map/layers'
import { tilesetOf } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import { tileMapOf, wallWithin } from '#shared/playtest/collision'
import type { Action } from '../../actions/action'
import { workspaceSettings } from '../../documents/workspaceSettings'
import { showStatus } from '../../notices/notices'
import { COLLISION_ICONS } from '../../tilesetPanes/CollisionChoice'
import { placeSpawn } from '../objects/tools/actions'
import { bodySettingsOf, type MapTab } from '../view'
import { stopPlaying } from './actions'
import { fitBodyToSprite, isBodyUnlikeSprite } from './playerSprite'
import { isUnmarked } from './unmarkedFloor'
import { playView } from './view'

type SetupProblem = 'noCollision' | 'unmarkedFloor' | 'unfittedBody' | 'noSpawn' | 'spawnInWall' | 'unlikeSprite'

/** What a map still needs before it can be played. */
export function firstSetupProblem(tab: MapTab): SetupProblem | undefined {
  const [map, body] = [tab.content, bodySettingsOf(tab)]
  if (!body.topDown && resolveCollision(map).grids.every((grid) => chunkCount(grid) === 0)) return 'noCollision'
  if (unmarkedFloor(tab)) return 'unmarkedFloor'
  if (needsBodyFitted(map, workspaceSettings(tab).getState().body)) return 'unfittedBody'
  if (!map.spawn) return 'noSpawn'
  if (wallWithin(tileMapOf(map), body, map.spawn)) return 'spawnInWall'
  return isBodyUnlikeSprite(tab) ? 'unlikeSprite' : undefined
}

/** The tile that the player fell through, until the user has said what it is. */
export function unmarkedFloor(tab: MapTab): Cell | undefined {
  const { fellThrough: cell, scenery } = playView(tab).getState()
  return cell && isUnmarked(tab.content, cell) && !scenery.includes(cell) && !bodySettingsOf(tab).topDown
    ? cell
    : undefined
}

export const blockPainted: Action<MapTab> = {
  label: 'play.blockPainted',
  icon: BrickWall,
  menu: 'editor',
  separated: true,
  enabled: (tab) =>
    allLayers(tab.content).some((layer) => layer.kind === 'tiles' && layer.collides && chunkCount(layer.cells) > 0),
  run(tab) {
    const before = tab.content
    tab.edit(blockPaintedTiles)
    showStatus(t(tab.content === before ? 'play.allMarked' : 'play.blocked'))
  },
}

const placeSpawnInstead: Action<MapTab> = {
  ...placeSpawn,
  checked: undefined,
  run(tab) {
    stopPlaying(tab)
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

export const FIXES: Record<SetupProblem, Action<MapTab>[]> = {
  noCollision: [blockPainted, playTopDown],
  unmarkedFloor: [markFloor('blocked'), markFloor('oneWay'), leaveAsScenery],
  unfittedBody: [fitBody],
  noSpawn: [placeSpawnInstead],
  spawnInWall: [placeSpawnInstead],
  unlikeSprite: [fitBodyToSprite],
}
