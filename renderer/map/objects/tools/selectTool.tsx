import { isEqual, xor } from 'es-toolkit'
import { MousePointer2 } from 'lucide-react'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { createStore, useStore } from 'zustand'
import { centerOf, cornersOf, inflated, minus, plus, rectBetween, type Point, type Rect } from '#shared/base/geometry'
import { transformPoint } from '#shared/map/drawing/matrix'
import { lineTouches } from '#shared/map/drawing/outlines'
import { duplicateObjects } from '#shared/map/edits/clipboard'
import { boxTransform } from '#shared/map/edits/objectGeometry'
import { moveObjects, setSpawn } from '#shared/map/edits/objects'
import type { GameMap, ObjectId } from '#shared/map/model'
import { ActionButton, ActionButtons } from '../../../actions/ActionButton'
import { chained, dragDetector, type Drag, type WorldPointer } from '../../../canvas/drag'
import { Pen } from '../../../canvas/Pen'
import { linkedTypes } from '../../../documents/projectTypes'
import { useSpritesRevision } from '../../../documents/referredDocuments'
import { ToolbarDivider } from '../../../ui/Toolbar'
import type { SceneProps } from '../../tool'
import { pointerState, type MapProps, type MapTab } from '../../view'
import { drawLinks } from '../drawing/drawLinks'
import { CHOSEN_COLOR, CROWD, outlineChosen, outlineObject, outlineSpawn, VIEW_MARGIN } from '../drawing/ObjectGuides'
import { isSeenIn, worldOutline } from '../extent'
import {
  editableObjects,
  groundAt,
  idsOf,
  inWorld,
  objectView,
  selectableObjects,
  selectedObjects,
  selectedSpawn,
  selectObjects,
  selectSpawn,
  snapped,
  snappedPosition,
  type LocatedObject,
  type ObjectPart,
} from '../view'
import { objectSelection, STACK_ACTIONS, toggleSnapping } from './actions'
import { editDrag, frameOf, handleDrag, handleFrame, handlesOf, targetAt } from './handles'
import { withPicking } from './picking'

/** More are lifted while they are dragged. */
const MOST_MOVED_LIVE = 200
const RESIZE_CURSORS = ['ew-resize', 'nwse-resize', 'ns-resize', 'nesw-resize']

export const selectTool = withPicking({
  id: 'selectObjects',
  label: 'objects.selectTool',
  icon: MousePointer2,
  keys: ['S'],
  separated: true,
  Overlay: SelectOverlay,
  Options: SelectOptions,
  selection: objectSelection,

  cursor(tab, pointer) {
    if (objectView(tab).getState().lift) return 'move'
    const target = pointer && targetAt(tab, pointer)
    if (!target) return 'default'
    if (target.kind === 'rotate') return 'grab'
    if (target.kind === 'corner' || target.kind === 'point') return target.inserts ? 'copy' : 'crosshair'
    if (target.kind !== 'resize') return 'move'
    const frame = { ...frameOf(tab.content, editableObjects(tab)), x: 0, y: 0 }
    const side = transformPoint(boxTransform(tab.content, frame), target.side)
    const degrees = (Math.atan2(side.y, side.x) * 180) / Math.PI
    return RESIZE_CURSORS[Math.round(degrees / 45) & 3] ?? 'move'
  },

  press(tab, pointer) {
    const target = targetAt(tab, pointer)
    if (pointer.button === 'right') {
      // The menu that opens is about what is under the pointer.
      objectView(tab).setState({ menuAt: pointer })
      if (target?.kind === 'spawn') selectSpawn(tab)
      if (target?.kind === 'object') hold(tab, target.held)
      if (target?.kind === 'corner' && !target.inserts)
        selectObjects(tab, idsOf(editableObjects(tab)), { corner: target.index })
      if (target?.kind === 'point' && !target.inserts)
        selectObjects(tab, idsOf(editableObjects(tab)), { point: target.path })
      return undefined
    }
    if (!target) return marqueeDrag(tab, pointer)
    if (target.kind === 'spawn') return spawnDrag(tab, pointer)
    if (target.kind !== 'object') return handleDrag(tab, pointer, target)
    const ids = idsAfterClick(tab, pointer, target.stack)
    const click = (): void => selectObjects(tab, ids)
    return pointer.shift ? marqueeDrag(tab, pointer, click) : moveDrag(tab, pointer, target.held, click)
  },
})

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
  const [ids, types] = [hold(tab, held), linkedTypes(tab.content)]
  const copied = start.alt ? duplicateObjects(tab.content, ids, { x: 0, y: 0 }) : undefined
  const movedBy = (pointer: WorldPointer): Point =>
    minus(snappedPosition(tab, pointer, object, plus(object, groundAt(tab, pointer, start))), object)
  const drag = editDrag(
    tab,
    start,
    (map, pointer) => {
      if (copied) selectObjects(tab, copied.ids)
      return moveObjects(copied?.map ?? map, copied?.ids ?? ids, movedBy(pointer), types)
    },
    // A crowd that is put down where it was lifted has not been clicked.
    () => objectView(tab).getState().lift ?? click(),
  )
  return ids.length > MOST_MOVED_LIVE ? lifted(tab, start, drag, movedBy) : drag
}

/** Shows the selection moving, and gives `drag` only the last of its moves. */
function lifted(
  tab: MapTab,
  start: WorldPointer,
  drag: Drag<WorldPointer>,
  movedBy: (pointer: WorldPointer) => Point,
): Drag<WorldPointer> {
  const [view, objects, hasMoved] = [objectView(tab), editableObjects(tab), dragDetector(start)]
  const lift = { objects, hidden: new Set(start.alt ? [] : idsOf(objects)), moved: createStore(() => movedBy(start)) }
  const putDown = (): void => view.setState({ lift: undefined })
  let last: WorldPointer | undefined
  const showing: Drag<WorldPointer> = {
    move(pointer) {
      if (!hasMoved(pointer)) return
      last = pointer
      lift.moved.setState(movedBy(pointer))
      if (!view.getState().lift) view.setState({ lift })
    },
    end(pointer) {
      if (last) drag.move(last)
      drag.end?.(pointer)
    },
    cancel: () => drag.cancel?.(),
  }
  return chained(showing, { end: putDown, cancel: putDown })
}

function spawnDrag(tab: MapTab, start: WorldPointer): Drag<WorldPointer> {
  const { spawn = start } = tab.content
  selectSpawn(tab)
  return editDrag(tab, start, (map, pointer) =>
    setSpawn(map, snapped(tab, pointer, plus(spawn, groundAt(tab, pointer, start)), 'spawn')),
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
function SelectOverlay({ tab, map, zoom, visible }: SceneProps): JSX.Element | null {
  useSpritesRevision()
  const { selection, marquee, lift } = useStore(objectView(tab))
  // Moving within one object draws nothing anew.
  useStore(pointerState(tab), () => {
    const target = hoveredTarget(tab)
    return target?.kind === 'object' ? target.held.object : target?.kind
  })
  if (lift) return null

  function draw(pen: Pen): void {
    const target = hoveredTarget(tab)
    if (target?.kind === 'object') outlineObject(pen, map, inWorld(target.held), 'white')
    if (target?.kind === 'spawn' && map.spawn) outlineSpawn(pen, tab, map.spawn, 'white')
    outlineSelection(pen, tab, visible)
    if (marquee) pen.box(marquee, CHOSEN_COLOR, { fill: 0.12, dashed: true })
    else drawHandles(pen, map, editableObjects(tab), zoom, selection.kind === 'objects' ? selection : {})
  }

  return <Shape sceneFunc={(context) => Pen.on(context, zoom, draw)} />
}

function hoveredTarget(tab: MapTab): ReturnType<typeof targetAt> {
  const { pointer, isDragging } = pointerState(tab).getState()
  return pointer && !isDragging ? targetAt(tab, pointer) : undefined
}

export function outlineSelection(pen: Pen, tab: MapTab, visible: Rect): void {
  const selected = selectedObjects(tab).filter(({ on }) => on.visible)
  drawLinks(pen, tab, selected, visible, () => CHOSEN_COLOR)
  const view = inflated(visible, VIEW_MARGIN / pen.zoom)
  const seen = selected.filter((each) => isSeenIn(tab.content, each, view))
  outlineChosen(pen, tab.content, seen, seen.length > CROWD)
  const spawn = selectedSpawn(tab)
  if (spawn) outlineSpawn(pen, tab, spawn, CHOSEN_COLOR)
}

function drawHandles(pen: Pen, map: GameMap, objects: LocatedObject[], zoom: number, chosen: ObjectPart): void {
  const handles = handlesOf(map, objects, zoom)
  if (handles.length === 0) return
  const { box, ...frame } = handleFrame(map, objects, zoom)
  const toWorld = boxTransform(map, frame)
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
    else if (handle.kind === 'corner' ? handle.index === chosen.corner : isEqual(handle.path, chosen.point))
      pen.handle(handle.at, 'circle', 5, 'white', CHOSEN_COLOR)
    else pen.handle(handle.at, 'circle', 4, CHOSEN_COLOR, 'white')
  }
}
