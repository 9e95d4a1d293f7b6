import type { Context } from 'konva/lib/Context'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import { centerOf, cornersOf, plus } from '#shared/base/geometry'
import { placement, transformPoint } from '#shared/map/drawing/matrix'
import type { GameMap, ObjectId, Property } from '#shared/map/model'
import { useImagesRevision } from '../../../canvas/images'
import { Pen } from '../../../canvas/Pen'
import { useSpritesRevision } from '../../../documents/referredDocuments'
import type { SceneProps } from '../../tool'
import { pointerState, type MapTab } from '../../view'
import { drawArt } from '../drawing/drawArt'
import { CHOSEN_COLOR, outlineObject, outlineSpawn, SPAWN_COLOR } from '../drawing/ObjectGuides'
import { boundsOf, isArt } from '../extent'
import {
  editableObjects,
  inWorld,
  objectLayers,
  objectsOn,
  objectView,
  selectedObjects,
  selectedSpawn,
  type LocatedObject,
} from '../view'
import { handleFrame, handlesOf, targetAt } from './handles'
import { aimOf, objectAt, pathThrough, placingDisabledReason, placingOrigin } from './placing'

/** The selection with its handles, and what a press would take hold of. */
export function SelectOverlay({ tab, map, zoom }: SceneProps): JSX.Element {
  useSpritesRevision()
  const { selection, marquee } = useStore(objectView(tab))
  const { pointer, isDragging } = useStore(pointerState(tab))

  function draw(pen: Pen): void {
    const target = pointer && !isDragging ? targetAt(tab, pointer) : undefined
    if (target?.kind === 'object') outlineObject(pen, map, inWorld(target.held), 'white')
    if (target?.kind === 'spawn' && map.spawn) outlineSpawn(pen, tab, map.spawn, 'white')
    outlineSelection(pen, tab)
    if (marquee) pen.box(marquee, CHOSEN_COLOR, { fill: 0.12, dashed: true })
    else drawHandles(pen, map, editableObjects(tab), zoom, selection.kind === 'objects' ? selection.corner : undefined)
  }

  return <Shape sceneFunc={(context) => Pen.on(context, zoom, draw)} />
}

function outlineSelection(pen: Pen, tab: MapTab): void {
  const selected = selectedObjects(tab).filter(({ on }) => on.visible)
  drawReferences(pen, tab, selected)
  for (const each of selected) outlineObject(pen, tab.content, inWorld(each), CHOSEN_COLOR)
  const spawn = selectedSpawn(tab)
  if (spawn) outlineSpawn(pen, tab, spawn, CHOSEN_COLOR)
}

function drawHandles(pen: Pen, map: GameMap, objects: LocatedObject[], zoom: number, corner: number | undefined): void {
  const handles = handlesOf(map, objects, zoom)
  if (handles.length === 0) return
  const { box, ...frame } = handleFrame(map, objects, zoom)
  const toWorld = placement(frame, frame.rotation)
  const isFramed =
    objects.length > 1 || handles.some(({ kind }) => kind === 'corner') || objects[0]?.object.shape.kind === 'ellipse'
  pen.opacity = 0.6
  if (isFramed)
    pen.line(
      [...cornersOf(box), box].map((point) => transformPoint(toWorld, point)),
      CHOSEN_COLOR,
      { dashed: true },
    )
  const top = transformPoint(toWorld, { x: centerOf(box).x, y: box.y })
  for (const { kind, at } of handles) if (kind === 'rotate') pen.line([top, at], CHOSEN_COLOR)
  pen.opacity = 1
  for (const handle of handles) {
    if (handle.kind === 'resize') pen.handle(handle.at, 'square', 3, CHOSEN_COLOR, 'white')
    else if (handle.kind === 'rotate') pen.handle(handle.at, 'circle', 4.5, CHOSEN_COLOR, 'white')
    else if (handle.inserts) pen.handle(handle.at, 'circle', 2.5, CHOSEN_COLOR, CHOSEN_COLOR)
    else if (handle.index === corner) pen.handle(handle.at, 'circle', 5, 'white', CHOSEN_COLOR)
    else pen.handle(handle.at, 'circle', 4, CHOSEN_COLOR, 'white')
  }
}

/** A dashed line to each object that a selected one's properties point at. */
function drawReferences(pen: Pen, tab: MapTab, selected: LocatedObject[]): void {
  const links = selected.flatMap((from) => referencesIn(from.object.properties).map((id) => ({ from, id })))
  if (links.length === 0) return
  const all = new Map(objectsOn(objectLayers(tab)).map((each) => [each.object.id, each]))
  for (const { from, id } of links) {
    const to = all.get(id)
    const ends = to ? [from, to].map((each) => centerOf(boundsOf(tab.content, inWorld(each)))) : []
    pen.line(ends, CHOSEN_COLOR, { dashed: true })
    if (ends[1]) pen.handle(ends[1], 'circle', 2.5, CHOSEN_COLOR, CHOSEN_COLOR)
  }
}

function referencesIn(properties: Property[] = []): ObjectId[] {
  return properties.flatMap((each) =>
    each.type === 'class' ? referencesIn(each.value) : each.type === 'object' ? each.value : [],
  )
}

/** What a click would put down. */
export function PlaceOverlay({ tab, map, zoom }: SceneProps): JSX.Element {
  useImagesRevision()
  useSpritesRevision()
  const { placing, draft } = useStore(objectView(tab))
  const { isDragging, pointer: hovering } = useStore(pointerState(tab))
  const pointer = isDragging || placingDisabledReason(tab) !== undefined ? null : hovering
  const origin = placingOrigin(tab)
  const object = pointer && objectAt(tab, pointer)
  const ghost = object && { ...object, ...plus(object, origin) }

  function drawPicture(context: Context): void {
    if (ghost && isArt(ghost)) drawArt(context, map, ghost, 0)
  }

  function drawOutlines(pen: Pen): void {
    outlineSelection(pen, tab)
    if (ghost) outlineObject(pen, map, ghost, 'white')
    if (placing === 'spawn' && pointer) outlineSpawn(pen, tab, aimOf(tab, pointer), SPAWN_COLOR)
    if (placing !== 'polygon' && placing !== 'polyline') return
    const corners = [...draft, ...(pointer ? [aimOf(tab, pointer)] : [])].map((corner) => plus(corner, origin))
    if (corners.length > 1) outlineObject(pen, map, pathThrough(placing, corners), CHOSEN_COLOR)
    for (const corner of corners) pen.handle(corner, 'circle', 4, CHOSEN_COLOR, 'white')
  }

  return (
    <>
      <Shape opacity={0.7} sceneFunc={drawPicture} />
      <Shape sceneFunc={(context) => Pen.on(context, zoom, drawOutlines)} />
    </>
  )
}
