import type { Rect } from '#shared/geometry'
import { eraseArea, paintStamp, pickStamp, type Surface } from '#shared/map/edits/paint'
import type { Stamp } from '#shared/map/edits/stamps'
import type { GameMap } from '#shared/map/model'
import { mapView, type MapTab } from '../view'
import { openSurface } from './paint'

/** Selected cells, held above the map. */
export interface Lifted {
  surface: Surface
  area: Rect
  stamp: Stamp
  /** The map without them. */
  beneath: GameMap
}

/** By the map that putting them down made, so that a second move uncovers what the first one covered. */
const resting = new WeakMap<GameMap, Lifted>()

export function liftSelection(tab: MapTab): Lifted | undefined {
  const [surface, { selection: area }] = [openSurface(tab), mapView(tab).getState()]
  if (surface === undefined || !area) return undefined
  const map = tab.content
  const earlier = resting.get(map)
  if (earlier?.area === area && earlier.surface === surface) return earlier
  return { surface, area, stamp: pickStamp(map, surface, area), beneath: eraseArea(map, surface, area) }
}

/** Selects their new place, and gives the map with them there. */
export function putDown(tab: MapTab, lifted: Lifted): GameMap {
  const { surface, area, stamp, beneath } = lifted
  const map = paintStamp(beneath, surface, stamp, [area])
  resting.set(map, lifted)
  mapView(tab).setState({ selection: area })
  return map
}
