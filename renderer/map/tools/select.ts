import { SquareDashed } from 'lucide-react'
import { contains, intersection } from '#shared/base/geometry'
import { cellsBetween } from '#shared/map/edits/regions'
import type { GameMap } from '#shared/map/model'
import type { Drag } from '../../canvas/drag'
import type { WorldPointer } from '../../canvas/Viewport'
import { mapView, type MapTab } from '../view'
import { cellUnder } from './aim'
import { dragDetector } from './dragDetector'
import { liftSelection, putDown, type Lifted } from './lifted'
import { layerObstacle } from './paint'
import { SurfaceChoice } from './PaintOptions'
import { pickDrag } from './pick'
import type { Tool } from './tool'

export const select: Tool = {
  id: 'select',
  label: 'map.select',
  icon: SquareDashed,
  keys: ['R'],
  worksOnCollision: true,
  obstacle: layerObstacle,
  Options: SurfaceChoice,
  cursor: (tab, pointer) => (pointer && isOnSelection(tab, pointer) ? 'move' : 'crosshair'),
  press(tab, pointer) {
    if (pointer.button === 'right') return pickDrag(tab, pointer)
    const lifted = isOnSelection(tab, pointer) && liftSelection(tab)
    return lifted ? moveDrag(tab, pointer, lifted) : marqueeDrag(tab, pointer)
  },
}

function isOnSelection(tab: MapTab, pointer: WorldPointer): boolean {
  const { selection } = mapView(tab).getState()
  return selection !== null && contains(selection, cellUnder(tab, pointer))
}

/** A click selects nothing. */
function marqueeDrag(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const { selection: before } = mapView(tab).getState()
  const from = cellUnder(tab, start)
  const hasMoved = dragDetector(start)
  mapView(tab).setState({ selection: null })
  return {
    move(pointer) {
      if (!hasMoved(pointer)) return
      mapView(tab).setState({
        selection: intersection(cellsBetween(from, cellUnder(tab, pointer)), tab.content.bounds),
      })
    },
    cancel: () => mapView(tab).setState({ selection: before }),
  }
}

/** With Ctrl or Alt, it moves a copy. */
function moveDrag(tab: MapTab, start: WorldPointer, lifted: Lifted): Drag<WorldPointer> {
  const gesture = tab.begin()
  const beneath = start.mod || start.alt ? tab.content : lifted.beneath
  const from = cellUnder(tab, start)
  let last = from
  function restore(map: GameMap): GameMap {
    mapView(tab).setState({ selection: lifted.area })
    return map
  }
  return {
    move(pointer) {
      const to = cellUnder(tab, pointer)
      if (to.x === last.x && to.y === last.y) return
      last = to
      const area = { ...lifted.area, x: lifted.area.x + to.x - from.x, y: lifted.area.y + to.y - from.y }
      const isBack = to.x === from.x && to.y === from.y
      gesture.preview(isBack ? restore : () => putDown(tab, { ...lifted, area, beneath }))
    },
    end: () => gesture.commit(),
    cancel() {
      gesture.preview(restore)
      gesture.cancel()
    },
  }
}
