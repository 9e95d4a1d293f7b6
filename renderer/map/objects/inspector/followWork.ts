import { mapView, type MapTab } from '../../view'
import { objectView, worksOnObjects } from '../view'

/** Tells when the user turns to objects, by taking up their tools or selecting some, and when they turn away. */
export function followObjectWork(tab: MapTab, listener: (isOnObjects: boolean) => void): () => void {
  let wasOnObjects = worksOnObjects(tab)
  const stops = [
    mapView(tab).subscribe(() => {
      if (wasOnObjects !== worksOnObjects(tab)) listener((wasOnObjects = !wasOnObjects))
    }),
    objectView(tab).subscribe(({ selection }, before) => {
      if (selection !== before.selection && (selection.kind === 'spawn' || selection.ids.length > 0)) listener(true)
    }),
  ]
  return () => stops.forEach((stop) => stop())
}
