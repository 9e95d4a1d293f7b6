import type { TileKey } from '#shared/map/cell'
import type { Drag } from '../../canvas/drag'
import type { WorldPointer } from '../../canvas/Viewport'
import { keysBetween, keyUnder, type SheetLayout } from './layout'

/** A drag picks a rectangle of tiles. With Ctrl or Shift it adds them, or takes them out when it starts on a picked one. */
export function pickTiles(
  layout: SheetLayout,
  press: WorldPointer,
  before: TileKey[],
  pick: (keys: TileKey[]) => void,
): Drag<WorldPointer> {
  const adds = press.mod || press.shift
  const removes = adds && before.some((key) => key === keyUnder(layout, press))

  function move(pointer: WorldPointer): void {
    const covered = new Set(keysBetween(layout, press, pointer))
    const kept = adds ? before.filter((key) => !covered.has(key)) : []
    pick(removes ? kept : [...kept, ...covered])
  }

  move(press)
  return { move, cancel: () => pick(before) }
}
