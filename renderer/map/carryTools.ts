import { isEqual, pick } from 'es-toolkit'
import { allLayers } from '#shared/map/layers'
import { currentLayer, inspectorView, mapDisplay, mapView, type MapTab } from './view'

/** So that a wall can be painted on into the next room. Tiles are numbered by their map's own tilesets. */
export function carryTools(from: MapTab, to: MapTab): void {
  const view = mapView(from).getState()
  const layer = allLayers(to.content).find(({ name }) => name === currentLayer(from)?.name)
  const [slots, otherSlots] = [from, to].map(({ content }) =>
    content.tilesets.map(({ id, slot, shared }) => [id, slot, shared?.file]),
  )
  const tiles = isEqual(slots, otherSlots) && pick(view, ['stamp', 'terrain', 'usesTerrain'])
  mapView(to).setState({
    ...pick(view, ['toolId', 'paints', 'onRules', 'values', 'collisionKind']),
    ...tiles,
    ...(layer && { layerId: layer.id }),
  })
  mapDisplay(to).setState(mapDisplay(from).getState())
  inspectorView(to).setState(inspectorView(from).getState())
}
