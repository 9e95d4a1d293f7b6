import type { Rect } from '#shared/base/geometry'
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

/** What was selected in the maps before and after each move. */
const selections = new WeakMap<GameMap, Rect>()

/** Until the result is called, the marquee goes with the cells when their move is undone or redone. */
export function followMovedCells(tab: MapTab): () => void {
  return tab.store.subscribe(({ content }, before) => {
    const selection = selections.get(content)
    const isOnCells = mapView(tab).getState().selection === selections.get(before.content)
    if (selection && isOnCells && content !== before.content) mapView(tab).setState({ selection })
  })
}

export function liftSelection(tab: MapTab): Lifted | undefined {
  const [surface, { selection: area }] = [openSurface(tab), mapView(tab).getState()]
  if (surface === undefined || !area) return undefined
  const map = tab.content
  selections.set(map, area)
  const earlier = resting.get(map)
  if (earlier?.area === area && earlier.surface === surface) return earlier
  return { surface, area, stamp: pickStamp(map, surface, area), beneath: eraseArea(map, surface, area) }
}

/** Selects their new place, and gives the map with them there. */
export function putDown(tab: MapTab, lifted: Lifted): GameMap {
  const { surface, area, stamp, beneath } = lifted
  const map = paintStamp(beneath, surface, stamp, [area])
  resting.set(map, lifted)
  selections.set(map, area)
  mapView(tab).setState({ selection: area })
  return map
}
