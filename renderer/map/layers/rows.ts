import { placeAbove, removeLayer, type LayerPlace } from '#shared/map/edits/layers'
import { findLayer } from '#shared/map/layers'
import type { GameMap, Layer, LayerId } from '#shared/map/model'

export interface LayerRow {
  layer: Layer
  depth: number
  /** Whether it and every group around it are. */
  isVisible: boolean
}

/** Where a dragged layer would go, by the row under the pointer. */
export interface DropPosition {
  target: LayerId
  where: 'above' | 'below' | 'inside'
}

/** The tree as it is listed: top first, without what closed groups hold. */
export function layerRows(layers: Layer[], closed: LayerId[], depth = 0, inView = true): LayerRow[] {
  return layers.toReversed().flatMap((layer) => {
    const isVisible = inView && layer.visible
    const isOpen = layer.kind === 'group' && !closed.includes(layer.id)
    return [{ layer, depth, isVisible }, ...(isOpen ? layerRows(layer.layers, closed, depth + 1, isVisible) : [])]
  })
}

/** `position` counts rows from the list's top, with their fractions. Past the end is the very bottom of the map. */
export function dropAt(rows: LayerRow[], position: number): DropPosition | undefined {
  const index = Math.max(0, Math.floor(position))
  const [row, next] = [rows[index], rows[index + 1]]
  if (!row) {
    const last = rows.findLast(({ depth }) => depth === 0)
    return last && { target: last.layer.id, where: 'below' }
  }
  const [target, down] = [row.layer.id, position - index]
  if (row.layer.kind !== 'group') return { target, where: down < 1 / 2 ? 'above' : 'below' }
  if (down < 1 / 4) return { target, where: 'above' }
  return { target, where: down < 3 / 4 || (next && next.depth > row.depth) ? 'inside' : 'below' }
}

/** The place for `moveLayer`. Undefined for a drop on the dragged layer itself, or on what it holds. */
export function placeOfDrop(map: GameMap, dragged: LayerId, { target, where }: DropPosition): LayerPlace | undefined {
  const without = removeLayer(map, dragged)
  const layer = findLayer(without, target)
  if (!layer) return undefined
  if (where === 'inside' && layer.kind === 'group') return { parent: target, index: layer.layers.length }
  const above = placeAbove(without, target)
  return where === 'above' ? above : { ...above, index: above.index - 1 }
}
