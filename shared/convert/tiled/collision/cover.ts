import { memoize } from 'es-toolkit'
import type { CollisionAnswer } from '../../../base/collisionAnswers'
import type { Point } from '../../../base/geometry'
import { distinctCells } from '../../../map/bulkCells'
import { mapCells } from '../../../map/cellGrid'
import type { CellGrid } from '../../../map/chunks'
import { placedLayers, type LeafLayer } from '../../../map/drawing/placedLayers'
import type { GameMap, MapObject } from '../../../map/model'
import { ruleSetOf } from '../../../map/ruleLayers'
import { tileOf } from '../../../map/tiles'
import {
  answerOfMark,
  canCollide,
  clueOfLayer,
  clueOfValue,
  cluesOfCell,
  cluesOfObject,
  tilesIn,
  type Ranks,
} from './clues'

/** The part of one layer that a clue speaks of. */
export type ClueExtent = { layer: LeafLayer; offset: Point } & ({ cells: CellGrid } | { objects: MapObject[] })

/** What the clue with this key speaks of, in each layer that has any of it. */
export function coverOf(map: GameMap, key: string): ClueExtent[] {
  const carries = (ranks: Ranks): boolean => ranks.flat().some((clue) => clue.key === key)
  return placedLayers(map).flatMap((placed): ClueExtent | [] => {
    const { layer, offset } = placed
    const isWhole = clueOfLayer(placed).key === key
    if (layer.kind === 'objects') {
      const isCovered = (each: MapObject): boolean =>
        canCollide(each, map) && (isWhole || carries(cluesOfObject(each, map)))
      const objects = layer.objects.filter(isCovered)
      return objects.length > 0 ? { layer, offset, objects } : []
    }
    if (layer.kind === 'tiles') {
      const kept = memoize((cell: number) => Number(carries(cluesOfCell(map, cell))))
      if (isWhole) return { layer, offset, cells: layer.cells }
      return tilesIn(layer).some(kept) ? { layer, offset, cells: mapCells(layer.cells, kept) } : []
    }
    if (layer.kind !== 'rules' || layer.source !== undefined) return []
    const set = ruleSetOf(map, layer)
    const value = set?.values.find((each) => clueOfValue(each, set).key === key)
    if (!value || !distinctCells(layer.values).has(value.number)) return []
    return { layer, offset, cells: mapCells(layer.values, (number) => Number(number === value.number)) }
  })
}

/** By their keys, the kinds that the tiles and objects of these maps' layers have of their own. */
export function kindsInLayers(maps: GameMap[]): Map<string, Set<CollisionAnswer>> {
  const kinds = new Map<string, Set<CollisionAnswer>>()
  for (const map of maps) {
    for (const placed of placedLayers(map)) {
      const [{ layer }, { key }] = [placed, clueOfLayer(placed)]
      const found = kinds.get(key) ?? new Set()
      if (layer.kind === 'tiles')
        for (const cell of tilesIn(layer)) found.add(answerOfMark(tileOf(map, cell)?.collision))
      if (layer.kind === 'objects')
        for (const { collision = 'none' } of layer.objects) found.add(collision === 'tile' ? 'blocked' : collision)
      kinds.set(key, found)
    }
  }
  return kinds
}
