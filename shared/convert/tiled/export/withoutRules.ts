import { flipsOf, keyOf, slotOf, type Cell } from '../../../map/cell'
import { forEachCell } from '../../../map/cellGrid'
import { EMPTY_GRID } from '../../../map/chunks'
import { flipKind } from '../../../map/collisionKinds'
import { paintDifferences, resolveCollision } from '../../../map/compile/collision'
import { allLayers, mapLayers } from '../../../map/layers'
import type { CollisionKind, GameMap, TileLayer } from '../../../map/model'
import type { RuleLayer } from '../../../map/ruleModel'
import { flattenRuleLayer } from '../../../map/rules/flatten'
import { tilesIn } from '../collision/clues'

/**
 * Tiled has no rules, so it gets their tiles. A tile that always lies on one kind of value is marked with it, so that
 * its collision follows it there. The rest of the values' collision is as if it had been painted.
 */
export function withoutRules(map: GameMap, mostLayers: number): GameMap {
  const marks = new Map<Cell, CollisionKind>()
  const flat = mapLayers(map, (layer) => {
    if (layer.kind !== 'rules') return layer
    const drawn = flattenRuleLayer(map, layer, mostLayers)
    const [ground] = allLayers({ layers: [drawn] }).filter((each) => each.kind === 'tiles')
    if (!ground || drawn.offset.x !== 0 || drawn.offset.y !== 0 || !noteKinds(map, layer, ground, marks)) return drawn
    const colliding = { ...ground, collides: true }
    return drawn.kind === 'group' ? { ...drawn, layers: drawn.layers.with(0, colliding) } : colliding
  })
  if (flat === map) return map
  for (const layer of allLayers(map))
    if (layer.kind === 'tiles' && layer.collides) for (const cell of tilesIn(layer)) marks.delete(cell)
  const [wanted, marked] = [resolveCollision(map), withMarks(flat, marks)]
  const keys = new Set([...wanted.chunkKeys(), ...resolveCollision(marked).chunkKeys()])
  return paintDifferences(marked, keys, (x, y) => wanted.at(x, y))
}

/** Notes the kind under each tile, or `empty` where that varies. False for a layer whose values stop nothing. */
function noteKinds(map: GameMap, layer: RuleLayer, ground: TileLayer, marks: Map<Cell, CollisionKind>): boolean {
  const values = resolveCollision({ ...map, layers: [layer], collision: EMPTY_GRID })
  if (values.chunkKeys().size === 0) return false
  forEachCell(ground.cells, (cell, x, y) => {
    const [tile, kind] = [cell - flipsOf(cell), flipKind(values.at(x, y), flipsOf(cell))]
    const known = marks.get(tile)
    if (known !== kind) marks.set(tile, known ? 'empty' : kind)
  })
  return true
}

/** A tile keeps a mark of its own. */
function withMarks(map: GameMap, marks: Map<Cell, CollisionKind>): GameMap {
  const tilesets = map.tilesets.map((use) => {
    const own = [...marks].filter(([cell, kind]) => slotOf(cell) === use.slot && kind !== 'empty')
    const tiles = new Map(use.tileset.tiles)
    for (const [cell, kind] of own)
      tiles.set(keyOf(cell), { ...tiles.get(keyOf(cell)), collision: tiles.get(keyOf(cell))?.collision ?? kind })
    return own.length === 0 ? use : { ...use, tileset: { ...use.tileset, tiles } }
  })
  return { ...map, tilesets }
}
