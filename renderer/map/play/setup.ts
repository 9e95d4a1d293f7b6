import { BrickWall, Scaling } from 'lucide-react'
import { chunkCount } from '#shared/map/chunks'
import { resolveCollision } from '#shared/map/collision'
import { blockPaintedTiles } from '#shared/map/edits/blockPaintedTiles'
import { fitBodyToTiles, needsBodyFitted } from '#shared/map/edits/player'
import { allLayers } from '#shared/map/layers'
import { t } from '#shared/messages/translate'
import { wallWithin } from '#shared/playtest/play/standingRoom'
import { tileMapOf } from '#shared/playtest/tileMapOf'
import type { Action } from '../../actions/action'
import { showStatus } from '../../notices/notices'
import { workspaceSettings } from '../../workspace/settings'
import { placeSpawn } from '../objects/actions'
import { bodySettingsOf } from '../playtest/bodySettings'
import type { MapTab } from '../view'
import { stopPlaying } from './actions'

export type Lack = 'noCollision' | 'unfittedBody' | 'noSpawn' | 'spawnInWall'

/** What a map still needs before it can be played. */
export function firstLack(tab: MapTab): Lack | undefined {
  const [map, body] = [tab.content, bodySettingsOf(tab)]
  if (!body.topDown && resolveCollision(map).grids.every((grid) => chunkCount(grid) === 0)) return 'noCollision'
  if (needsBodyFitted(map, workspaceSettings(tab).getState().body)) return 'unfittedBody'
  if (!map.spawn) return 'noSpawn'
  return wallWithin(tileMapOf(map), body, map.spawn) && 'spawnInWall'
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

export const REMEDIES: Record<Lack, Action<MapTab>> = {
  noCollision: blockPainted,
  unfittedBody: { label: 'play.fitBody', icon: Scaling, run: (tab) => tab.edit(fitBodyToTiles) },
  noSpawn: placeSpawnInstead,
  spawnInWall: placeSpawnInstead,
}
