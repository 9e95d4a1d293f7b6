// What the selection tools lift off the map: the cells of one layer, or everything in an area.

import { idsOf } from '#shared/base/collections'
import type { Point, Rect } from '#shared/base/geometry'
import { adoptBlock, liftBlock, moveBlock, putBlock, turnBlock, type MapBlock } from '#shared/map/edits/blocks'
import { removeObjects } from '#shared/map/edits/objects'
import { eraseArea, paintStamp, pickOtherPins, pickStamp, type PaintTarget } from '#shared/map/edits/paint'
import { refitTerrains } from '#shared/map/edits/refitTerrains'
import { valuesOf } from '#shared/map/edits/ruleLayers'
import { turnStamp, type Stamp, type Turn } from '#shared/map/edits/stamps'
import { groundOf } from '#shared/map/gridGeometry'
import type { GameMap, ObjectId } from '#shared/map/model'

/** It knows the map beneath it, so that it can be put down any number of times, each in place of the last. */
export interface Floating {
  objects: ObjectId[]
  /** The map with its top left in this cell. */
  putAt(cell: Point): GameMap
  turned(turn: Turn): Floating
  /** A second one, over this map, which has the first. */
  copyOver(map: GameMap): Floating
  /** The map without it. */
  erased(): GameMap
}

export function liftCells(map: GameMap, target: PaintTarget, area: Rect): Floating {
  const beneath = refitTerrains(map, eraseArea(map, target, area), target)
  return floatingCells(beneath, target, [[target, pickStamp(map, target, area)], ...pickOtherPins(map, target, area)])
}

function floatingCells(beneath: GameMap, target: PaintTarget, stamps: [PaintTarget, Stamp][]): Floating {
  const paintedAt = (cell: Point): GameMap =>
    stamps.reduce((map, [onto, stamp]) => paintStamp(map, onto, stamp, [cell]), beneath)
  return {
    objects: [],
    putAt: (cell) => refitTerrains(beneath, paintedAt(cell), target),
    turned: (turn) =>
      floatingCells(
        beneath,
        target,
        stamps.map(([onto, stamp]) => [onto, turnStamp(stamp, turn, valuesOf(beneath, onto))]),
      ),
    copyOver: (map) => floatingCells(map, target, stamps),
    erased: () => beneath,
  }
}

export function liftAllLayers(map: GameMap, block: MapBlock): Floating {
  return floatingBlock(liftBlock(map, block), block)
}

export function pastedBlock(target: GameMap, copied: MapBlock): Floating {
  const { map, block } = adoptBlock(target, copied)
  return floatingBlock(map, block)
}

function floatingBlock(beneath: GameMap, block: MapBlock): Floating {
  const objects = idsOf(block.objects.objects)
  return {
    objects,
    putAt: (cell) => putBlock(beneath, moveBlock(block, groundOf(beneath).toPixels(cell))),
    turned: (turn) => floatingBlock(beneath, turnBlock(beneath, block, turn)),
    copyOver: (map) => pastedBlock(map, block),
    erased: () => removeObjects(beneath, objects),
  }
}
