import { xor } from 'es-toolkit'
import { MousePointer2 } from 'lucide-react'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import { centerOf, cornersOf, minus, plus, rectBetween } from '#shared/base/geometry'
import { listReferences } from '#shared/document/references'
import { placement, transformPoint } from '#shared/map/drawing/matrix'
import { lineTouches } from '#shared/map/drawing/outlines'
import { duplicateObjects } from '#shared/map/edits/clipboard'
import { moveObjects, setSpawn } from '#shared/map/edits/objects'
import { toPayload } from '#shared/map/instances'
import type { GameMap, ObjectId, Property } from '#shared/map/model'
import { visitLinks } from '#shared/types/links'
import { ActionButton, ActionButtons } from '../../../actions/ActionButton'
import { dragDetector, type Drag, type WorldPointer } from '../../../canvas/drag'
import { Pen } from '../../../canvas/Pen'
import { useSpritesRevision } from '../../../documents/referredDocuments'
import { ToolbarDivider } from '../../../ui/Toolbar'
import type { SceneProps, Tool } from '../../tool'
import { pointerState, type MapProps, type MapTab } from '../../view'
import { CHOSEN_COLOR, outlineObject, outlineSpawn } from '../drawing/ObjectGuides'
import { boundsOf, worldOutline } from '../extent'
import {
  editableObjects,
  idsOf,
  inWorld,
  objectLayers,
  objectsOn,
  objectView,
  selectableObjects,
  selectedObjects,
  selectedSpawn,
  selectObjects,
  selectSpawn,
  snapped,
  type LocatedObject,
} from '../view'
import { objectSelection, STACK_ACTIONS, toggleSnapping } from './actions'
import { editDrag, frameOf, handleDrag, handleFrame, handlesOf, targetAt, type Dragging } from './handles'

const RESIZE_CURSORS = ['ew-resize', 'nwse-resize', 'ns-resize', 'nesw-resize']

export const selectTool: Tool = {
  id: 'selectObjects',
  label: 'objects.selectTool',
  icon: MousePointer2,
  keys: ['S'],
  separated: true,
  Overlay: SelectOverlay,
  Options: SelectOptions,
  selection: objectSelection,

  cursor(tab, pointer) {
    const target = pointer && targetAt(tab, pointer)
    if (!target) return 'default'
    if (target.kind === 'rotate') return 'grab'
    if (target.kind === 'corner') return target.inserts ? 'copy' : 'crosshair'
    if (target.kind !== 'resize') return 'move'
    const degrees =
      (Math.atan2(target.side.y, target.side.x) * 180) / Math.PI + frameOf(tab.content, editableObjects(tab)).rotation
    return RESIZE_CURSORS[Math.round(degrees / 45) & 3] ?? 'move'
  },

  press(tab, pointer) {
    const target = targetAt(tab, pointer)
    if (pointer.button === 'right') {
      // The menu that opens is about what is under the pointer.
      objectView(tab).setState({ menuAt: pointer })
      if (target?.kind === 'spawn') selectSpawn(tab)
      if (target?.kind === 'object') hold(tab, target.held)
      if (target?.kind === 'corner' && !target.inserts) selectObjects(tab, idsOf(editableObjects(tab)), target.index)
      return undefined
    }
    if (!target) return marqueeDrag(tab, pointer)
    if (target.kind === 'spawn') return spawnDrag(tab, pointer)
    if (target.kind !== 'object') return handleDrag(tab, pointer, target)
    const ids = idsAfterClick(tab, pointer, target.stack)
    const click = (): void => selectObjects(tab, ids)
    return pointer.shift ? marqueeDrag(tab, pointer, click) : moveDrag(tab, pointer, target.held, click)
  },
}

/** Shift or Ctrl adds or takes away; Alt goes down through the stack. */
function idsAfterClick(tab: MapTab, { shift, mod, alt }: WorldPointer, stack: LocatedObject[]): ObjectId[] {
  const [selected, under] = [idsOf(editableObjects(tab)), idsOf(stack)]
  const depth = alt ? (under.findIndex((id) => selected.includes(id)) + 1) % under.length : 0
  const clicked = under.slice(depth, depth + 1)
  return shift || mod ? xor(selected, clicked) : clicked
}

function hold(tab: MapTab, { object }: LocatedObject): ObjectId[] {
  const selected = idsOf(editableObjects(tab))
  const ids = selected.includes(object.id) ? selected : [object.id]
  selectObjects(tab, ids)
  return ids
}

/** The held object snaps, and the others keep their distance from it. With Alt, it moves copies. */
function moveDrag(tab: MapTab, start: WorldPointer, held: LocatedObject, click: () => void): Drag<WorldPointer> {
  const { object } = held
  const ids = hold(tab, held)
  const copied = start.alt ? duplicateObjects(tab.content, ids, { x: 0, y: 0 }) : undefined
  const drag: Dragging = (map, pointer) => {
    const to = snapped(tab, pointer, plus(object, minus(pointer, start)), object.shape.kind)
    if (copied) selectObjects(tab, copied.ids)
    return moveObjects(copied?.map ?? map, copied?.ids ?? ids, minus(to, object))
  }
  return editDrag(tab, start, drag, click)
}

function spawnDrag(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const { spawn = start } = tab.content
  selectSpawn(tab)
  return editDrag(tab, start, (map, pointer) =>
    setSpawn(map, snapped(tab, pointer, plus(spawn, minus(pointer, start)), 'spawn')),
  )
}

/** Selects what it touches, on every open layer. */
function marqueeDrag(tab: MapTab, start: WorldPointer, click?: () => void): Drag<WorldPointer> {
  const view = objectView(tab)
  const { selection } = view.getState()
  const kept = start.shift || start.mod ? idsOf(editableObjects(tab)) : []
  const candidates = selectableObjects(tab).map((each) => ({ ...each, outline: worldOutline(tab.content, each) }))
  const hasMoved = dragDetector(start)
  selectObjects(tab, kept)
  return {
    move(pointer) {
      if (!hasMoved(pointer)) return
      const marquee = rectBetween(start, pointer)
      const touched = idsOf(candidates.filter(({ outline }) => lineTouches(outline, marquee)))
      view.setState({ marquee })
      selectObjects(tab, [...new Set([...kept, ...touched])])
    },
    end() {
      view.setState({ marquee: null })
      if (!hasMoved(start)) click?.()
    },
    cancel: () => view.setState({ marquee: null, selection }),
  }
}

function SelectOptions({ tab }: MapProps): JSX.Element {
  return (
    <>
      <ActionButton action={toggleSnapping} tab={tab} />
      <ToolbarDivider />
      <ActionButtons actions={STACK_ACTIONS} tab={tab} />
    </>
  )
}

/** The selection with its handles, and what a press would take hold of. */
function SelectOverlay({ tab, map, zoom }: SceneProps): JSX.Element {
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

export function outlineSelection(pen: Pen, tab: MapTab): void {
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
  const outline = [...cornersOf(box), box].map((point) => transformPoint(toWorld, point))
  pen.opacity = 0.6
  if (isFramed) pen.line(outline, CHOSEN_COLOR, { dashed: true })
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
  const links = listReferences(toPayload(properties), (payload, visit) => visitLinks(payload, '', visit))
  return links.flatMap(({ role, to, room }) => (role === 'object' && room === undefined ? to : []))
}
