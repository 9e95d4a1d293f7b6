import { useMemo, type JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import { meet, plus } from '#shared/base/geometry'
import { objectsWithLayers } from '#shared/map/edits/objects'
import { project } from '#shared/runtime/projection'
import { Pen } from '../../canvas/Pen'
import { CHOSEN_COLOR } from '../objects/drawing/ObjectGuides'
import { boundsOf } from '../objects/extent'
import { carriedObjects } from '../paint/select'
import type { SceneProps } from '../tool'
import { mapView } from '../view'

/** Marks the objects that a selection of all layers takes along. There may be thousands. */
export function CarriedObjects({ tab, map, zoom, visible }: SceneProps): JSX.Element {
  const area = useStore(mapView(tab), ({ selection }) => selection)
  const carried = useMemo(() => (area ? objectsWithLayers(map, carriedObjects(map, area)) : []), [map, area])

  function draw(pen: Pen): void {
    for (const { object, offset } of carried) {
      const bounds = boundsOf(map, object)
      const box = { ...bounds, ...plus(bounds, project(map, offset)) }
      if (meet(box, visible)) pen.quickBox(box, CHOSEN_COLOR)
    }
  }

  return <Shape sceneFunc={(context) => Pen.on(context, zoom, draw)} />
}
