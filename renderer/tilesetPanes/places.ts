import type { DocumentPlace } from '#shared/document/references'
import type { TileKey } from '#shared/map/cell'
import type { Tileset } from '#shared/map/model'
import { nameOfRule } from '#shared/map/rules/matcher'
import { t } from '#shared/messages/translate'
import type { Subject, TilesetRef } from '#shared/uses/subject'
import { findingUses } from '../uses/actions'
import { keyOf } from '../uses/documentKeys'
import { showRule } from './ruleView'
import {
  chooseTool,
  currentSet,
  currentTerrainNumber,
  currentTileset,
  currentUse,
  selectedKeys,
  selectTiles,
  tileName,
  tilesetView,
  type TilesetTab,
} from './view'

export function describeInTileset(
  tileset: Tileset,
  { tile, terrainSet, terrain, ruleSet, rule = '' }: DocumentPlace,
): string[] {
  const rules = tileset.ruleSets?.find(({ id }) => id === ruleSet)
  if (rules) return [rules.name, nameOfRule(rules, rule) ?? []].flat()
  if (tile !== undefined) return [tileName(tileset, tile)]
  const set = tileset.terrainSets.find(({ id }) => id === terrainSet)
  return set ? [set.name, ...set.terrains.flatMap(({ id, name }) => (id === terrain ? name : []))] : []
}

export function showInTileset(
  tab: TilesetTab,
  { tile, terrainSet: setId, terrain, ruleSet, rule }: DocumentPlace,
): void {
  if (ruleSet !== undefined) {
    chooseTool(tab, 'rule')
    return showRule(tab, ruleSet, rule)
  }
  if (tile !== undefined) return selectTiles(tab, [tile])
  if (setId === undefined) return tilesetView(tab).setState({ page: 'tileset', tool: 'select' })
  const terrains = currentTileset(tab)?.terrainSets.find(({ id }) => id === setId)?.terrains ?? []
  const number =
    1 +
    Math.max(
      0,
      terrains.findIndex(({ id }) => id === terrain),
    )
  tilesetView(tab).setState({ page: 'terrains', tool: 'terrain', setId, terrain: number })
}

/** What the inspector's page is about. */
export function selectedInTileset(tab: TilesetTab): Subject | undefined {
  const { page } = tilesetView(tab).getState()
  const selected = {
    tileset: undefined,
    tiles: tilesSubject(tab, selectedKeys(tab)),
    terrains: terrainSubject(tab),
    rules: undefined,
  }
  return selected[page] ?? tilesetSubject(tab)
}

export function tilesetSubject(tab: TilesetTab): Subject | undefined {
  const tileset = currentTileset(tab)
  return tileset && { kind: 'tileset', name: tileset.name, ...refOf(tab) }
}

export function tilesSubject(tab: TilesetTab, keys: TileKey[]): Subject | undefined {
  const [tileset, [first]] = [currentTileset(tab), keys]
  if (!tileset || first === undefined) return undefined
  const tiles = keys.length === 1 ? tileName(tileset, first) : t('tileset.tileCount', { count: keys.length })
  return { kind: 'tiles', name: `${tileset.name} › ${tiles}`, keys, ...refOf(tab) }
}

function terrainSubject(tab: TilesetTab): Subject | undefined {
  const set = currentSet(tab)
  const terrain = set?.terrains[currentTerrainNumber(tab) - 1]
  return set && terrain && { kind: 'terrain', name: terrain.name, set: set.id, id: terrain.id, ...refOf(tab) }
}

export const findUsesInTileset = findingUses(selectedInTileset)

function refOf(tab: TilesetTab): TilesetRef {
  const use = currentUse(tab)
  return use?.shared ? { document: use.shared.file } : { document: keyOf(tab.source), tileset: use?.id }
}
