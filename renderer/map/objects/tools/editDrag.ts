import type { GameMap } from '#shared/map/model'
import type { Drag } from '../../../canvas/drag'
import type { WorldPointer } from '../../../canvas/Viewport'
import { dragDetector } from '../../tools/dragDetector'
import type { MapTab } from '../../view'
import { objectView } from '../view'

/** Gets the map as it was at the press. */
export type Dragging = (map: GameMap, pointer: WorldPointer) => GameMap

/** One undo step, or none for a mere click. */
export function editDrag(tab: MapTab, start: WorldPointer, edit: Dragging, click?: () => void): Drag<WorldPointer> {
  const { selection } = objectView(tab).getState()
  const gesture = tab.begin()
  const hasMoved = dragDetector(start)
  return {
    move(pointer) {
      if (hasMoved(pointer)) gesture.preview((map) => edit(map, pointer))
    },
    end() {
      gesture.commit()
      if (!hasMoved(start)) click?.()
    },
    cancel() {
      gesture.cancel()
      objectView(tab).setState({ selection })
    },
  }
}
