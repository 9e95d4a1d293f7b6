// Setting up a ready-made layout: a value, the rules that draw it, and the layers that it takes.

import { namesOf } from '../../base/collections'
import { newId } from '../../base/ids'
import { uniqueName } from '../../base/names'
import { t } from '../../messages/translate'
import { createRuleLayer } from '../create'
import type { Layout } from '../layouts/layout'
import { layoutRules } from '../layouts/layoutRules'
import type { GameMap, LayerId, Tileset, TilesetId } from '../model'
import { ruleLayersOf, ruleSetOf } from '../ruleLayers'
import type { CellValue, RuleLayer, RuleSet } from '../ruleModel'
import { rulesOf } from '../rules/matcher'
import { addLayer, freeLayerName, placeAbove } from './layers'
import { addGroup, addRuleSet, createRule, updateRuleSet } from './ruleSets'
import { updateTileset } from './tilesets'

/** A set's tiles lie all on the cells, or all on their corners. */
export function takesLayout(set: RuleSet, { kind }: Layout): boolean {
  return rulesOf(set).length === 0 || (set.dualGrid ?? false) === (kind === 'dual')
}

/** Draws a value in the set `setId`. Either is added if it is new. */
export function addLayout(tileset: Tileset, setId: string, layout: Layout, value: CellValue): Tileset {
  return updateRuleSet(withSet(tileset, setId, value.name), setId, (set) =>
    withLayoutRules(withValue(set, value), layout, value),
  )
}

/**
 * Draws a value of the rule layer `layerId`. Either is added if it is new. Where that layer draws from another tileset or
 * on the other grid, a second layer draws the value for it.
 */
export function setUpLayout(
  map: GameMap,
  layerId: LayerId,
  tileset: TilesetId,
  layout: Layout,
  value: CellValue,
): GameMap {
  const layers = ruleLayersOf(map)
  const painted = layers.find(({ id }) => id === layerId)
  if (painted?.ruleSet === undefined) {
    const layer = newLayer(map, tileset, t('rules.rules'), { id: layerId })
    return addLayer(
      updateTileset(map, tileset, (tiles) => addLayout(tiles, layer.ruleSet, layout, value)),
      layer,
    )
  }
  const { ruleSet: valuesIn } = painted
  const valued = updateTileset(map, painted.tileset, (tiles) =>
    updateRuleSet(tiles, valuesIn, (set) => withValue(set, value)),
  )
  const drawing = [painted, ...layers.filter(({ source }) => source === layerId)].find((layer) => {
    const set = ruleSetOf(map, layer)
    return layer.tileset === tileset && set && takesLayout(set, layout)
  })
  const added = newLayer(map, tileset, value.name, { source: layerId })
  const setId = drawing?.ruleSet ?? added.ruleSet
  const ruled = updateTileset(valued, tileset, (tiles) =>
    updateRuleSet(withSet(tiles, setId, value.name), setId, (set) => withLayoutRules(set, layout, value)),
  )
  return drawing ? ruled : addLayer(ruled, added, placeAbove(map, layerId))
}

function newLayer(
  map: GameMap,
  tileset: TilesetId,
  name: string,
  parts: Partial<RuleLayer>,
): RuleLayer & { ruleSet: string } {
  return { ...createRuleLayer({ name: freeLayerName(map, name), tileset, ...parts }), ruleSet: newId() }
}

function withSet(tileset: Tileset, id: string, name: string): Tileset {
  const sets = tileset.ruleSets ?? []
  if (sets.some((set) => set.id === id)) return tileset
  return addRuleSet(tileset, { id, name: uniqueName(name, namesOf(sets)), values: [], groups: [] })
}

function withValue(set: RuleSet, value: CellValue): RuleSet {
  return set.values.some(({ id }) => id === value.id) ? set : { ...set, values: [...set.values, value] }
}

/** They go first, so that they are drawn on top. Only a set's first dual grid brings its background. */
function withLayoutRules(set: RuleSet, layout: Layout, { number, name }: CellValue): RuleSet {
  const isDual = layout.kind === 'dual'
  const tiles = isDual && rulesOf(set).length > 0 ? layout.tiles.filter(({ mask }) => mask !== 0) : layout.tiles
  const rules = layoutRules({ ...layout, tiles }, number).map((rule) => createRule(rule))
  const group = { id: newId(), name: uniqueName(name, namesOf(set.groups)), rules }
  return addGroup({ ...set, dualGrid: isDual || undefined }, group)
}
