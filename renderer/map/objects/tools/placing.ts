import { minus, plus, rectBetween, union, type Point, type Rect } from '#shared/base/geometry'
import type { Cell } from '#shared/map/cell'
import { forEachCell } from '#shared/map/cellGrid'
import { createObject } from '#shared/map/create'
import { objectBox } from '#shared/map/drawing/blits'
import type { PathShape } from '#shared/map/drawing/outlines'
import { isEnoughFor } from '#shared/map/edits/objectGeometry'
import { addObjects } from '#shared/map/edits/objects'
import { geometryOf } from '#shared/map/gridGeometry'
import type { MapObject } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { standingRoomNear, tileMapOf, wallWithin } from '#shared/playtest/collision'
import type { WorldPointer } from '../../../canvas/drag'
import { spriteFiles } from '../../../documents/referredDocuments'
import { bodySettingsOf, currentStamp, type MapTab } from '../../view'
import { DEFAULT_TEXT_PIXELS } from '../drawing/drawArt'
import {
  layerDisabledReason,
  objectView,
  selectObjects,
  snapped,
  snapsToCells,
  targetLayer,
  withTargetLayer,
} from '../view'

const TEXT_SIZE = { width: 6 * DEFAULT_TEXT_PIXELS, height: 2 * DEFAULT_TEXT_PIXELS }

export function placingOrigin(tab: MapTab): Point {
  return targetLayer(tab)?.origin ?? { x: 0, y: 0 }
}

/** Where the pointer snaps to: in the world and out of the ground for the spawn, and otherwise in the target layer. */
export function aimOf(tab: MapTab, pointer: WorldPointer): Point {
  const { placing } = objectView(tab).getState()
  if (placing !== 'spawn') return snapped(tab, pointer, minus(pointer, placingOrigin(tab)), placing)
  const [tiles, body, feet] = [tileMapOf(tab.content), bodySettingsOf(tab), snapped(tab, pointer, pointer, placing)]
  return wallWithin(tiles, body, feet) ? standingRoomNear(tiles, body, feet) : feet
}

export function chosenSprite(tab: MapTab): string | undefined {
  return objectView(tab).getState().spriteFile ?? spriteFiles(tab)[0]
}

export function placingDisabledReason(tab: MapTab): string | undefined {
  const { placing } = objectView(tab).getState()
  if (placing === 'tile' && chosenTile(tab) === undefined) return t('objects.noTile')
  if (placing === 'sprite' && chosenSprite(tab) === undefined) return t('objects.noSprite')
  return placing === 'spawn' ? undefined : layerDisabledReason(tab)
}

/** What a click makes, or a drag that began at `from`. Undefined for what is made in another way. */
export function objectAt(tab: MapTab, pointer: WorldPointer, from?: WorldPointer): MapObject | undefined {
  const { placing: kind, flipsSprite } = objectView(tab).getState()
  switch (kind) {
    case 'point':
      return createObject({ ...aimOf(tab, pointer), shape: { kind } })
    case 'rectangle':
    case 'ellipse':
      return createObject({ ...areaOf(tab, pointer, from), shape: { kind } })
    case 'goal':
      return createObject({ ...areaOf(tab, pointer, from), type: 'goal', shape: { kind: 'rectangle' } })
    case 'text': {
      const shape = { kind, text: t('objects.shape_text'), color: '#ffffff', wrap: true }
      return createObject({ ...areaOf(tab, pointer, from), ...(!from && TEXT_SIZE), shape })
    }
    case 'sprite': {
      const file = chosenSprite(tab)
      return file === undefined
        ? undefined
        : createObject({ ...aimOf(tab, pointer), shape: { kind, file, flipX: flipsSprite || undefined } })
    }
    case 'tile':
      return tileAt(tab, pointer)
    default:
      return undefined
  }
}

export function pathThrough(kind: PathShape['kind'], points: Point[]): MapObject {
  const [first = { x: 0, y: 0 }] = points
  return createObject({ ...first, shape: { kind, points: points.map((point) => minus(point, first)) } })
}

/** The polygon or polyline that has been clicked out so far, if it has corners enough. */
export function finishedDraft(tab: MapTab): MapObject | undefined {
  const { placing, draft } = objectView(tab).getState()
  const isPath = placing === 'polygon' || placing === 'polyline'
  return isPath && isEnoughFor(placing, draft.length) ? pathThrough(placing, draft) : undefined
}

/** Ends the draft, and keeps it if it is a shape. */
export function finishDraft(tab: MapTab): void {
  const object = finishedDraft(tab)
  objectView(tab).setState({ draft: [] })
  if (!object) return
  const { map, layerId } = withTargetLayer(tab)
  tab.edit(() => addObjects(map, layerId, [object]))
  selectObjects(tab, [object.id])
}

/** A click gives a cell's worth. Shift makes a drag square. */
function areaOf(tab: MapTab, pointer: WorldPointer, from: WorldPointer | undefined): Rect {
  const geometry = geometryOf(tab.content)
  const [cell, inCells] = [geometry.cellSize, snapsToCells(tab, pointer)]
  function cornerAt(inWorld: Point): Point {
    const point = minus(inWorld, placingOrigin(tab))
    return snapped(tab, pointer, inCells ? geometry.toPixels(geometry.cellAt(point)) : point)
  }
  if (!from) return { ...cornerAt(pointer), ...cell }
  const start = cornerAt(from)
  const pulled = minus(cornerAt(pointer), start)
  const side = Math.max(Math.abs(pulled.x), Math.abs(pulled.y))
  const end = plus(start, pointer.shift ? { x: pulled.x < 0 ? -side : side, y: pulled.y < 0 ? -side : side } : pulled)
  return inCells ? union({ ...start, ...cell }, { ...end, ...cell }) : rectBetween(start, end)
}

/** The first tile of the stamp. */
function chosenTile(tab: MapTab): Cell | undefined {
  const stamp = currentStamp(tab)
  let first: Cell | undefined
  if (stamp) forEachCell(stamp.cells, (cell) => void (first ??= cell))
  return first
}

/** It is under the pointer, with its bottom left snapped, as a painted tile's would be. */
function tileAt(tab: MapTab, pointer: WorldPointer): MapObject | undefined {
  const cell = chosenTile(tab)
  if (cell === undefined) return undefined
  const object = createObject({ x: 0, y: 0, shape: { kind: 'tile', cell } })
  const { x, y, width, height } = objectBox(tab.content, object)
  const wanted = plus(minus(pointer, placingOrigin(tab)), { x: -width / 2, y: height / 2 })
  return { ...object, ...minus(snapped(tab, pointer, wanted), { x, y: y + height }), width, height }
}
