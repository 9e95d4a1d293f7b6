import { Eraser } from 'lucide-react'
import { EMPTY } from '#shared/map/cell'
import { paintRegion, type Surface } from '#shared/map/edits/paint'
import { lineCells, regionOfCells } from '#shared/map/edits/regions'
import { openSurface, surfaceObstacle } from './paint'
import { SurfaceChoice } from './PaintOptions'
import { pickDrag } from './pick'
import { rectangleStroke } from './rectangle'
import { freehand, hoverOf, stretched, type Stroke } from './strokes'
import type { Tool } from './tool'

export const eraser: Tool = {
  id: 'eraser',
  label: 'map.eraser',
  icon: Eraser,
  keys: ['E'],
  worksOnCollision: true,
  obstacle: surfaceObstacle,
  Options: SurfaceChoice,
  hover: hoverOf((tab) => {
    const surface = openSurface(tab)
    return surface === undefined ? undefined : rubOut(surface)
  }),
  press(tab, pointer) {
    if (pointer.button === 'right') return pickDrag(tab, pointer)
    const surface = openSurface(tab)
    if (surface === undefined) return undefined
    if (!pointer.shift) return freehand(tab, pointer, rubOut(surface))
    return stretched(tab, pointer, rectangleStroke({ surface, inkFrom: () => EMPTY }))
  },
}

function rubOut(surface: Surface): Stroke {
  return (map, from, to) => {
    const touched = regionOfCells(lineCells(from, to))
    return { map: paintRegion(map, surface, touched, EMPTY), touched }
  }
}
