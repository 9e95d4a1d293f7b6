// Where the rules that are being edited fire.

import weakMemoize from '@emotion/weak-memoize'
import { useEffect, useState } from 'react'
import { contains, inflated, minus, type Point } from '#shared/base/geometry'
import { chunkKeysIn } from '#shared/map/cellGrid'
import { blitBounds, placedBlit } from '#shared/map/drawing/blits'
import { layerOrigin, placedLayers } from '#shared/map/drawing/placedLayers'
import type { GameMap } from '#shared/map/model'
import type { RuleLayer } from '#shared/map/ruleModel'
import { ruledExtent } from '#shared/map/rules/looks'
import { RuleTiles, type PlacedTile } from '#shared/map/rules/RuleTiles'
import { parallaxCenter, useSettledMap, type MapTab } from '../view'
import { useTabValue } from '../../documents/editor'
import { ruledLayer } from './view'

const lastTiles = new WeakMap<MapTab, { map: GameMap; layer: RuleLayer; tiles: RuleTiles }>()

/** They keep all that the last edit left alone. */
export function ruledTiles(tab: MapTab): RuleTiles | undefined {
  const [map, layer, last] = [tab.content, ruledLayer(tab), lastTiles.get(tab)]
  if (!layer) return undefined
  const tiles = last?.map === map && last.layer === layer ? last.tiles : new RuleTiles(map, layer, last?.tiles)
  lastTiles.set(tab, { map, layer, tiles })
  return tiles
}

export function ruledOrigin(tab: MapTab): Point {
  const id = ruledLayer(tab)?.id
  const placed = placedLayers(tab.content).find(({ layer }) => layer.id === id)
  return placed ? layerOrigin(tab.content, placed, parallaxCenter(tab)) : { x: 0, y: 0 }
}

/** Those that cover a point of the world, topmost first. */
export function tilesUnder(tab: MapTab, world: Point): PlacedTile[] {
  const [map, layer, tiles] = [tab.content, ruledLayer(tab), ruledTiles(tab)]
  if (!layer || !tiles) return []
  const point = minus(world, ruledOrigin(tab))
  const { width, height } = ruledExtent(map, layer)
  const near = tiles.within(
    tiles.geometry.cellsIn(inflated({ ...point, width: 1, height: 1 }, Math.max(width, height))),
  )
  return near.toReversed().filter((tile) => {
    const blit = placedBlit(map, tile.cell, tile)
    return blit && contains(blitBounds(blit), point)
  })
}

/** One for each cell in which a rule fires, however many tiles it draws there. */
export const firingsIn = weakMemoize((chunk: PlacedTile[]) =>
  chunk.filter(({ rule, column, row }, index) => {
    const before = chunk[index - 1]
    return rule && !(before?.rule === rule && before.column === column && before.row === row)
  }),
)

const SLICE_MS = 6

/** By rule, in how many cells of the whole layer. A large map is counted a slice at a time, and has no counts meanwhile. */
export function useFiringCounts(tab: MapTab): ReadonlyMap<string, number> | undefined {
  const map = useSettledMap(tab)
  const layerId = useTabValue(tab, () => ruledLayer(tab)?.id)
  const [counts, setCounts] = useState<ReadonlyMap<string, number>>()
  useEffect(() => {
    const tiles = ruledTiles(tab)
    const [keys, counted] = [tiles ? chunkKeysIn(tiles.area) : [], new Map<string, number>()]
    let timer = setTimeout(count)
    function count(): void {
      for (const until = performance.now() + SLICE_MS; keys.length > 0 && performance.now() < until;) {
        for (const { rule } of firingsIn(tiles?.inChunk(keys.pop() ?? 0) ?? []))
          if (rule) counted.set(rule.id, (counted.get(rule.id) ?? 0) + 1)
      }
      setCounts(tiles && keys.length === 0 ? counted : undefined)
      if (keys.length > 0) timer = setTimeout(count)
    }
    return () => clearTimeout(timer)
  }, [tab, map, layerId])
  return counts
}
