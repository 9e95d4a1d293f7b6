import { isEqual, pick } from 'es-toolkit'
import { allLayers } from '#shared/map/layers'
import { tabsOfKind, useTabs } from '../../documents/tabs'
import { objectView } from './view'
import { currentLayer, inspectorView, mapDisplay, mapView, type MapTab } from '../view'

/** So that a wall can be painted on into the next room. Tiles are numbered by their map's own tilesets. */
export function carryTools(from: MapTab, to: MapTab): void {
  const view = mapView(from).getState()
  const layer = allLayers(to.content).find(({ name }) => name === currentLayer(from)?.name)
  const [slots, otherSlots] = [from, to].map(({ content }) =>
    content.tilesets.map(({ id, slot, shared }) => [id, slot, shared?.file]),
  )
  const tiles = isEqual(slots, otherSlots) && pick(view, ['stamp', 'terrain', 'usesTerrain'])
  mapView(to).setState({
    ...pick(view, ['toolId', 'paints', 'values', 'collisionKind']),
    ...tiles,
    ...(layer && { layerId: layer.id }),
  })
  objectView(to).setState(pick(objectView(from).getState(), ['placing', 'typeId', 'spriteFile', 'snapsToCells']))
  mapDisplay(to).setState(mapDisplay(from).getState())
  inspectorView(to).setState(inspectorView(from).getState())
}

let lastRoom: MapTab | undefined

// The tools also stay in hand on the way through the world's own tab.
useTabs.subscribe(({ active, tabs }, { active: before }) => {
  if (!active || !before || active === before) return
  const [[left], [entered]] = [tabsOfKind([before], 'map'), tabsOfKind([active], 'map')]
  lastRoom = left ?? tabsOfKind(tabs, 'map').find((tab) => tab === lastRoom)
  const isRoomOfBefore = (tab: MapTab): boolean => tab.content.world === before.document.file
  if (entered && lastRoom && entered !== lastRoom && [entered, lastRoom].every(isRoomOfBefore))
    carryTools(lastRoom, entered)
})
