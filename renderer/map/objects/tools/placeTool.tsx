import type { Context } from 'konva/lib/Context'
import { Shapes } from 'lucide-react'
import { useEffect, type JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import { DEFAULT_TEXT_PIXELS } from '#shared/adapters/styledText'
import { isSameRect, minus, plus, rectBetween, union, type Point, type Rect } from '#shared/base/geometry'
import { likeImported } from '#shared/convert/tiled/placing/inheritance'
import type { Cell } from '#shared/map/cell'
import { createObject } from '#shared/map/create'
import { objectBox } from '#shared/map/drawing/blits'
import type { PathShape } from '#shared/map/drawing/outlines'
import { isArt, pivotIn } from '#shared/map/drawing/typeArt'
import { defaultSize, offsetInCell, setFlipped } from '#shared/map/edits/entities'
import { isEnoughFor } from '#shared/map/edits/objectGeometry'
import { addObjects, setSpawn } from '#shared/map/edits/objects'
import { turnStampOn } from '#shared/map/edits/staggered'
import { geometryOf, groundOf } from '#shared/map/gridGeometry'
import type { GameMap, LayerId, MapObject } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { hasGoals } from '#shared/playtest/actors'
import { standingRoomNear, tileMapOf, wallWithin } from '#shared/playtest/collision'
import { isStaggered, project } from '#shared/runtime/projection'
import { typeOf } from '#shared/types/resolve'
import type { Action } from '../../../actions/action'
import { ActionButton, ActionButtons } from '../../../actions/ActionButton'
import { asGesture, chained, dragDetector, squared, type Drag, type WorldPointer } from '../../../canvas/drag'
import { useImagesRevision } from '../../../canvas/images'
import { Pen } from '../../../canvas/Pen'
import { linkedTypes } from '../../../documents/projectTypes'
import { spriteFiles, useSpritesRevision } from '../../../documents/referredDocuments'
import { workspaceSettings } from '../../../documents/workspaceSettings'
import { ToolbarDivider } from '../../../ui/Toolbar'
import { playableOf } from '../../playable'
import { cellsIn } from '../../stamps'
import type { SceneProps, SelectionHandler, Tool } from '../../tool'
import { bodySettingsOf, currentStamp, mapView, pointerState, type MapProps, type MapTab } from '../../view'
import { drawArt } from '../drawing/drawArt'
import { CHOSEN_COLOR, drawIcon, outlineObject, outlineSpawn, SPAWN_COLOR } from '../drawing/ObjectGuides'
import { SpriteChoice } from '../SpriteChoice'
import { chooseType, heldType, withHeldTypes } from '../typeChoice'
import {
  activateTool,
  groundAt,
  isPlacing,
  layerDisabledReason,
  objectView,
  selectObjects,
  selectSpawn,
  snapped,
  snapsToCells,
  targetLayer,
  withTargetLayer,
} from '../view'
import { objectSelection, SHAPE_ACTIONS, toggleSnapping } from './actions'
import { stackAt } from './handles'
import css from './placeTool.module.css'
import { outlineSelection } from './selectTool'

const CLOSING_HIT_PIXELS = 6
const ORIGIN = { x: 0, y: 0 }

const isDrafting = (tab: MapTab): boolean => objectView(tab).getState().draft.length > 0
const isDelegated = (tab: MapTab): boolean => ['spawn', 'goal', 'type'].includes(objectView(tab).getState().placing)
const holdsFlippable = (tab: MapTab): boolean => isPlacing(tab, 'sprite') || heldType(tab)?.art !== undefined

/** While a polygon is clicked out, Escape drops it and Delete takes back a corner. Flips apply to the next object. */
const placingSelection: SelectionHandler = {
  ...objectSelection,
  hasSelection: (tab) => isDrafting(tab) || objectSelection.hasSelection(tab),
  deselect: (tab) => (isDrafting(tab) ? objectView(tab).setState({ draft: [] }) : objectSelection.deselect(tab)),
  remove: (tab) =>
    isDrafting(tab)
      ? objectView(tab).setState(({ draft }) => ({ draft: draft.slice(0, -1) }))
      : objectSelection.remove(tab),
  canTransform: (tab) => isPlacing(tab, 'tile') || holdsFlippable(tab) || objectSelection.canTransform(tab),
  flip(tab, axis) {
    const { placing, flipsSprite } = objectView(tab).getState()
    const stamp = currentStamp(tab)
    if (placing === 'tile' && stamp) mapView(tab).setState({ stamp: turnStampOn(tab.content, stamp, axis, []) })
    else if (holdsFlippable(tab) && axis === 'x') objectView(tab).setState({ flipsSprite: !flipsSprite })
    else objectSelection.flip(tab, axis)
  },
}

export const placeTool: Tool = {
  id: 'placeObject',
  label: 'objects.placeTool',
  icon: Shapes,
  keys: ['O'],
  isDelegated,
  onActivate: (tab) => isDelegated(tab) && objectView(tab).setState({ placing: 'rectangle' }),
  cursor: () => 'crosshair',
  disabledReason: placingDisabledReason,
  hint: nextStep,
  Overlay: PlaceOverlay,
  Options: PlaceOptions,
  selection: placingSelection,

  press(tab, pointer) {
    const { placing } = objectView(tab).getState()
    if (pointer.button === 'right' && placing === 'type') pickUpType(tab, pointer)
    else if (pointer.button === 'right') finishDraft(tab)
    else if (placingDisabledReason(tab) !== undefined) return undefined
    else if (placing === 'polygon' || placing === 'polyline') addCorner(tab, pointer)
    else return placing === 'spawn' ? placeSpawn(tab, pointer) : placeObject(tab, pointer)
    return undefined
  },
}

function nextStep(tab: MapTab): string | undefined {
  const { placing } = objectView(tab).getState()
  if (placing === 'spawn') return t('objects.placeSpawnHint')
  if (placing === 'goal' && !hasGoals(playableOf(tab))) return t('objects.placeGoalHint')
  return isDrafting(tab) ? t('objects.draftHint') : undefined
}

function placeObject(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const { map: unlinked, layerId } = withTargetLayer(tab)
  const map = withHeldTypes(tab, unlinked)
  const others = targetLayer(tab)?.layer.objects ?? []
  const hasMoved = dragDetector(start)
  return placingDrag(tab, start, (pointer) => {
    const object = objectAt(tab, pointer, hasMoved(pointer) ? start : undefined)
    // A second coin exactly on the first could not be seen.
    const twin =
      object && heldType(tab) && others.find((other) => other.type === object.type && isSameRect(other, object))
    selectObjects(tab, object ? [(twin ?? object).id] : [])
    return object && !twin ? withPlaced(tab, map, layerId, object) : unlinked
  })
}

function withPlaced(tab: MapTab, map: GameMap, layerId: LayerId, object: MapObject): GameMap {
  const { collision } = workspaceSettings(tab).getState()
  return addObjects(map, layerId, [likeImported(object, map, layerId, linkedTypes(map), collision)])
}

/** As a right click picks up a tile. */
function pickUpType(tab: MapTab, pointer: WorldPointer): void {
  const [top] = stackAt(tab, pointer)
  const type = top && typeOf(top.object, linkedTypes(tab.content))
  if (type) chooseType(tab, type)
}

/** A map has one spawn, so this goes back to the select tool afterwards. */
function placeSpawn(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const map = tab.content
  const drag = placingDrag(tab, start, (pointer) => setSpawn(map, aimOf(tab, pointer)))
  selectSpawn(tab)
  return chained(drag, { end: () => activateTool(tab, 'selectObjects') })
}

function placingDrag(tab: MapTab, start: WorldPointer, mapAt: (pointer: WorldPointer) => GameMap): Drag<WorldPointer> {
  const { selection } = objectView(tab).getState()
  const gesture = tab.begin()
  const move = (pointer: WorldPointer): void => gesture.preview(() => mapAt(pointer))
  move(start)
  return asGesture(gesture, { move, cancel: () => objectView(tab).setState({ selection }) })
}

/** A click on the last corner ends the shape, and so does one on a polygon's first. */
function addCorner(tab: MapTab, pointer: WorldPointer): void {
  const { draft, placing } = objectView(tab).getState()
  const aim = aimOf(tab, pointer)
  const isOn = (corner: Point | undefined): boolean => {
    if (!corner) return false
    const { x, y } = plus(project(tab.content, corner), placingOrigin(tab))
    const isNear = Math.hypot(x - pointer.x, y - pointer.y) * pointer.zoom <= CLOSING_HIT_PIXELS
    return isNear || (corner.x === aim.x && corner.y === aim.y)
  }
  if (isOn(draft.at(-1)) || (placing === 'polygon' && isOn(draft[0]))) {
    if (finishedDraft(tab)) finishDraft(tab)
    return
  }
  selectObjects(tab, [])
  objectView(tab).setState({ draft: [...draft, aim] })
}

function PlaceOptions({ tab }: MapProps): JSX.Element {
  const { placing } = useStore(objectView(tab))
  useEffect(() => {
    // Someone who picks a tile while this tool is active means to place it.
    const stop = mapView(tab).subscribe(({ stamp }, before) => {
      if (stamp !== before.stamp) objectView(tab).setState({ placing: 'tile', draft: [] })
    })
    return () => {
      stop()
      objectView(tab).setState({ draft: [] })
    }
  }, [tab])

  return (
    <>
      <ActionButton action={toggleSnapping} tab={tab} />
      <ToolbarDivider />
      <div role="group" aria-label={t('objects.whatToPlace')} className={css.shapes}>
        <ActionButtons actions={SHAPE_ACTIONS} tab={tab} />
      </div>
      {placing === 'sprite' && (
        <div className={css.sprite}>
          <SpriteChoice
            tab={tab}
            label={t('objects.spriteToPlace')}
            file={chosenSprite(tab)}
            onChange={(spriteFile) => objectView(tab).setState({ spriteFile })}
          />
        </div>
      )}
    </>
  )
}

/** What a click would put down. */
function PlaceOverlay({ tab, map: unlinked, zoom, visible }: SceneProps): JSX.Element {
  const [map, type] = [withHeldTypes(tab, unlinked), heldType(tab)]
  useImagesRevision()
  useSpritesRevision()
  const { placing, draft } = useStore(objectView(tab))
  const { isDragging, pointer: hovering } = useStore(pointerState(tab))
  const pointer = isDragging || placingDisabledReason(tab) !== undefined ? null : hovering
  const origin = groundAt(tab, placingOrigin(tab))
  const object = pointer && objectAt(tab, pointer)
  const ghost = object && { ...object, ...plus(object, origin) }

  function drawPicture(context: Context): void {
    if (ghost && isArt(ghost, linkedTypes(map))) drawArt(context, map, ghost, 0)
  }

  function drawOutlines(pen: Pen): void {
    outlineSelection(pen, tab, visible)
    if (ghost) outlineObject(pen, map, ghost, type && !type.art ? type.color : 'white')
    if (ghost && type && !type.art) drawIcon(pen, map, ghost, type)
    if (placing === 'spawn' && pointer) outlineSpawn(pen, tab, aimOf(tab, pointer), SPAWN_COLOR)
    if (placing !== 'polygon' && placing !== 'polyline') return
    const corners = [...draft, ...(pointer ? [aimOf(tab, pointer)] : [])].map((corner) => plus(corner, origin))
    if (corners.length > 1) outlineObject(pen, map, pathThrough(placing, corners), CHOSEN_COLOR)
    for (const corner of corners) pen.handle(project(map, corner), 'circle', 4, CHOSEN_COLOR, 'white')
  }

  return (
    <>
      <Shape opacity={0.7} sceneFunc={drawPicture} />
      <Shape sceneFunc={(context) => Pen.on(context, zoom, drawOutlines)} />
    </>
  )
}

export const finishShape: Action<MapTab> = {
  label: 'objects.finishShape',
  keys: ['Enter'],
  enabled: (tab) => finishedDraft(tab) !== undefined,
  run: finishDraft,
}

const TEXT_SIZE = { width: 6 * DEFAULT_TEXT_PIXELS, height: 2 * DEFAULT_TEXT_PIXELS }

function placingOrigin(tab: MapTab): Point {
  return targetLayer(tab)?.origin ?? ORIGIN
}

/** Where the pointer snaps to: in the world and out of the ground for the spawn, and otherwise in the target layer. */
function aimOf(tab: MapTab, pointer: WorldPointer): Point {
  const { placing } = objectView(tab).getState()
  if (placing !== 'spawn') return snapped(tab, pointer, groundAt(tab, pointer, placingOrigin(tab)), placing)
  const feet = snapped(tab, pointer, groundAt(tab, pointer), placing)
  if (isStaggered(tab.content)) return feet
  const [tiles, body] = [tileMapOf(tab.content), bodySettingsOf(tab)]
  return wallWithin(tiles, body, feet) ? standingRoomNear(tiles, body, feet) : feet
}

function chosenSprite(tab: MapTab): string | undefined {
  return objectView(tab).getState().spriteFile ?? spriteFiles(tab)[0]
}

function placingDisabledReason(tab: MapTab): string | undefined {
  const { placing } = objectView(tab).getState()
  if (placing === 'tile' && chosenTile(tab) === undefined) return t('objects.noTile')
  if (placing === 'type' && !heldType(tab)) return t('entities.noTypes')
  if (placing === 'sprite' && chosenSprite(tab) === undefined) return t('objects.noSprite')
  return placing === 'spawn' ? undefined : layerDisabledReason(tab)
}

/** What a click makes, or a drag that began at `from`. Undefined for what is made in another way. */
function objectAt(tab: MapTab, pointer: WorldPointer, from?: WorldPointer): MapObject | undefined {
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
      if (file === undefined) return undefined
      return createObject({ ...aimOf(tab, pointer), shape: { kind, file, flipX: flipsSprite || undefined } })
    }
    case 'tile':
      return tileAt(tab, pointer)
    case 'type':
      return typedAt(tab, pointer, from)
    default:
      return undefined
  }
}

function pathThrough(kind: PathShape['kind'], points: Point[]): MapObject {
  const [first = { x: 0, y: 0 }] = points
  return createObject({ ...first, shape: { kind, points: points.map((point) => minus(point, first)) } })
}

/** The polygon or polyline that has been clicked out so far, if it has corners enough. */
function finishedDraft(tab: MapTab): MapObject | undefined {
  const { placing, draft } = objectView(tab).getState()
  const isPath = placing === 'polygon' || placing === 'polyline'
  return isPath && isEnoughFor(placing, draft.length) ? pathThrough(placing, draft) : undefined
}

/** Ends the draft, and keeps it if it is a shape. */
function finishDraft(tab: MapTab): void {
  const object = finishedDraft(tab)
  objectView(tab).setState({ draft: [] })
  if (!object) return
  const { map, layerId } = withTargetLayer(tab)
  tab.edit(() => withPlaced(tab, map, layerId, object))
  selectObjects(tab, [object.id])
}

/** A click gives a cell's worth. Shift makes a drag square. */
function areaOf(tab: MapTab, pointer: WorldPointer, from: WorldPointer | undefined): Rect {
  const geometry = groundOf(tab.content)
  const [cell, inCells] = [geometry.cellSize, snapsToCells(tab, pointer)]
  function cornerAt(inWorld: Point): Point {
    const point = groundAt(tab, inWorld, placingOrigin(tab))
    return inCells ? geometry.toPixels(geometry.cellAt(point)) : snapped(tab, pointer, point)
  }
  if (!from) return { ...cornerAt(pointer), ...cell }
  const [start, to] = [cornerAt(from), cornerAt(pointer)]
  const end = pointer.shift ? squared(start, to) : to
  return inCells ? union({ ...start, ...cell }, { ...end, ...cell }) : rectBetween(start, end)
}

/** A click stands it in the cell under the pointer. A drag draws its box, if that may be of any size. */
function typedAt(tab: MapTab, pointer: WorldPointer, from: WorldPointer | undefined): MapObject | undefined {
  const type = heldType(tab)
  if (!type) return undefined
  const size = defaultSize(tab.content, type)
  const offset = snapsToCells(tab, pointer) ? offsetInCell(tab.content, size, type) : minus(ORIGIN, pivotIn(size, type))
  const clicked = { ...plus(areaOf(tab, pointer, undefined), offset), ...size }
  const drawn = from && !type.fixedSize ? areaOf(tab, pointer, from) : undefined
  // A hand that slips within one cell still means a click.
  const isDrawn = from && drawn && !isSameRect(drawn, areaOf(tab, from, undefined))
  const object = createObject({ ...(isDrawn ? drawn : clicked), type: type.name, shape: { kind: 'rectangle' } })
  return setFlipped(object, type.art !== undefined && objectView(tab).getState().flipsSprite)
}

/** The first tile of the stamp. */
function chosenTile(tab: MapTab): Cell | undefined {
  const stamp = currentStamp(tab)
  return stamp && cellsIn(stamp)[0]
}

/** It is under the pointer, with its bottom left snapped, as a painted tile's would be. */
function tileAt(tab: MapTab, pointer: WorldPointer): MapObject | undefined {
  const cell = chosenTile(tab)
  if (cell === undefined) return undefined
  const object = createObject({ x: 0, y: 0, shape: { kind: 'tile', cell } })
  const { x, y, width, height } = objectBox(tab.content, object)
  const [map, pointed] = [tab.content, minus(pointer, placingOrigin(tab))]
  const standingAt = (foot: Point, across: number): MapObject => {
    return { ...object, ...minus(foot, groundAt(tab, { x: x + across * width, y: y + height })), width, height }
  }
  if (!map.orientation || !snapsToCells(tab, pointer))
    return standingAt(snapped(tab, pointer, groundAt(tab, plus(pointed, { x: -width / 2, y: height / 2 }))), 0)
  // It stands in the cell that is pointed at: on an isometric map, by its middle on the front corner.
  const box = groundOf(map).boundsOf({ ...geometryOf(map).cellAt(pointed), width: 1, height: 1 })
  const isCentred = map.orientation === 'isometric'
  return standingAt({ x: box.x + (isCentred ? box.width : 0), y: box.y + box.height }, isCentred ? 0.5 : 0)
}
