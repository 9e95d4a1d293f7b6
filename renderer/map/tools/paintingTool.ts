import type { Point } from '#shared/base/geometry'
import { paintRegion, paintStamp } from '#shared/map/edits/paint'
import { regionOfCells, regionOfRects } from '#shared/map/edits/regions'
import { stampOrigin } from '#shared/map/edits/stamps'
import type { GameMap } from '#shared/map/model'
import { paintInHand, paintObstacle, type Paint } from './paint'
import { StampOptions } from './PaintOptions'
import { pickDrag } from './pick'
import { hoverOf, type stretched, type Stroke } from './strokes'
import type { Preview, Tool } from './tool'

type Behaviour = Pick<Tool, 'hover' | 'press' | 'obstacle' | 'Options' | 'worksOnCollision'>

/** What the tools that put the stamp down have in common. */
export function paintingTool(
  strokeWith: (paint: Paint) => Stroke,
  drag: typeof stretched,
  previewWith = strokeWith,
): Behaviour {
  return {
    worksOnCollision: true,
    obstacle: paintObstacle,
    Options: StampOptions,
    hover: hoverOf((tab) => {
      const paint = paintInHand(tab)
      return paint && previewWith(paint)
    }),
    press(tab, pointer) {
      if (pointer.button === 'right') return pickDrag(tab, pointer)
      const paint = paintInHand(tab)
      return paint && drag(tab, pointer, strokeWith(paint))
    },
  }
}

/** Puts the stamp down with its middle on each cell. */
export function stampAlong(map: GameMap, { surface, stamp, isRandom, inkFrom }: Paint, cells: Point[]): Preview {
  if (isRandom) {
    const touched = regionOfCells(cells)
    return { map: paintRegion(map, surface, touched, inkFrom(map.bounds)), touched }
  }
  const origins = cells.map((cell) => stampOrigin(stamp, cell))
  const { width, height } = stamp
  const areas = origins.map((origin) => ({ ...origin, width, height }))
  return { map: paintStamp(map, surface, stamp, origins), touched: regionOfRects(areas) }
}
