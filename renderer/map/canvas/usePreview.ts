import { useMemo } from 'react'
import { useStore } from 'zustand'
import { useImagesRevision } from '../../canvas/images'
import { useContent } from '../../documents/Tab'
import type { Preview } from '../tools/tool'
import { currentTool } from '../tools/tools'
import { mapHand, mapView, type MapTab } from '../view'

/** What a click would do now. Undefined off the canvas, during a drag, and for tools that show nothing. */
export function usePreview(tab: MapTab): Preview | undefined {
  const map = useContent(tab)
  const view = useStore(mapView(tab))
  const revision = useImagesRevision()
  const { hover } = currentTool(tab)
  // As text, so that moving within one cell changes nothing.
  const aimed = useStore(mapHand(tab), ({ pointer, isDragging }) =>
    hover && pointer && !isDragging ? JSON.stringify([hover.aim(tab, pointer), pointer.mod]) : undefined,
  )
  return useMemo(() => {
    const { pointer } = mapHand(tab).getState()
    return aimed && pointer ? hover?.preview(tab, hover.aim(tab, pointer), pointer) : undefined
    // oxlint-disable-next-line react/exhaustive-deps -- the tool reads the map, the view and its stamp through the tab
  }, [tab, hover, aimed, map, view, revision])
}
