import { centerOf, plus, type Rect } from '#shared/base/geometry'
import { stemOf } from '#shared/base/names'
import type { DocumentPlace } from '#shared/document/references'
import { layerOrigin, placedLayers } from '#shared/map/drawing/placedLayers'
import { geometryOf } from '#shared/map/gridGeometry'
import { findLayer, findObject } from '#shared/map/layers'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Subject } from '#shared/uses/subject'
import { nextCell } from '#shared/uses/tiles'
import type { DocumentPlaces } from '../../documents/editor'
import { placeOf, titleOf } from '../../properties/objectNames'
import { describeInTileset, selectedInTileset, showInTileset, tilesSubject } from '../../tilesetPanes/places'
import { currentUse, showTileset, tilesetView } from '../../tilesetPanes/view'
import { closeInOn } from '../camera'
import { worldBounds } from '../objects/extent'
import { activateTool, objectSubject, selectedObjects, selectObjects, worksOnObjects } from '../objects/view'
import { closeRuleEditor } from '../rules/view'
import { stampKeys } from '../stamps'
import { chooseLayer, inspectorView, mapView, parallaxCenter, type MapTab } from '../view'

export const mapPlaces: DocumentPlaces<GameMap> = { describe, show, selected }

function describe(map: GameMap, place: DocumentPlace): string[] {
  if (place.player) return [t('play.page'), t('uses.player')]
  const use = map.tilesets.find(({ id }) => id === place.tileset)
  if (use) return use.shared ? [stemOf(use.shared.file)] : [use.tileset.name, ...describeInTileset(use.tileset, place)]
  const layer = findLayer(map, place.layer ?? '')
  const object = layer && findObject(map, place.object ?? '')?.object
  return layer ? [layer.name, ...(object ? [`${titleOf(object)} (${placeOf(object)})`] : [])] : []
}

function show(tab: MapTab, place: DocumentPlace): void {
  const { tileset, layer, object, cells, area, player } = place
  closeRuleEditor(tab)
  tilesetView(tab).setState({ isOpen: tileset !== undefined })
  if (tileset !== undefined) {
    showTileset(tab, tileset)
    return showInTileset(tab, place)
  }
  if (layer !== undefined) chooseLayer(tab, layer)
  if (object !== undefined) showObject(tab, object)
  if (cells) showNextCell(tab, layer, cells)
  if (area) showArea(tab, layer, area)
  const page = object !== undefined ? 'objects' : layer !== undefined ? 'layer' : player ? 'playtest' : 'map'
  inspectorView(tab).setState({ page })
}

function showObject(tab: MapTab, id: string): void {
  selectObjects(tab, [id])
  activateTool(tab, 'selectObjects')
  const objects = selectedObjects(tab)
  if (objects.length > 0) closeInOn(tab, centerOf(worldBounds(tab.content, objects)))
}

/** Selects the one after the selected cell, so that each click goes on to another. */
function showNextCell(tab: MapTab, layerId: string | undefined, tiles: NonNullable<DocumentPlace['cells']>): void {
  const layer = findLayer(tab.content, layerId ?? '')
  const cell = layer?.kind === 'tiles' && nextCell(layer, tiles, mapView(tab).getState().selection ?? undefined)
  if (cell) showArea(tab, layerId, { ...cell, width: 1, height: 1 })
}

function showArea(tab: MapTab, layerId: string | undefined, selection: Rect): void {
  const placed = placedLayers(tab.content).find(({ layer }) => layer.id === layerId)
  const center = centerOf(geometryOf(tab.content).boundsOf(selection))
  mapView(tab).setState({ selection, toolId: 'select' })
  closeInOn(tab, placed ? plus(layerOrigin(tab.content, placed, parallaxCenter(tab)), center) : center)
}

function selected(tab: MapTab): Subject | undefined {
  if (tilesetView(tab).getState().isOpen) return selectedInTileset(tab)
  if (worksOnObjects(tab)) return objectSubject(tab)
  const use = currentUse(tab)
  return use && tilesSubject(tab, stampKeys(mapView(tab).getState().stamp, use))
}
