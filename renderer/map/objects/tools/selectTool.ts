import { MousePointer2 } from 'lucide-react'
import { minus, plus, rectBetween } from '#shared/base/geometry'
import { lineTouches } from '#shared/map/drawing/outlines'
import { duplicateObjects } from '#shared/map/edits/clipboard'
import { moveObjects, setSpawn } from '#shared/map/edits/objects'
import type { ObjectId } from '#shared/map/model'
import { dragDetector, type Drag, type WorldPointer } from '../../../canvas/drag'
import type { Tool } from '../../tool'
import type { MapTab } from '../../view'
import { worldOutline } from '../extent'
import {
  editableObjects,
  idsOf,
  isEditable,
  objectLayers,
  objectsOn,
  objectView,
  selectObjects,
  selectSpawn,
  snapped,
  type LocatedObject,
} from '../view'
import { editDrag, handleDrag, type Dragging } from './drags'
import { frameOf, targetAt } from './handles'
import { objectSelection } from './objectSelection'
import { SelectOverlay } from './overlays'
import { SelectOptions } from './ToolOptions'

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
  if (!shift && !mod) return clicked
  const rest = selected.filter((id) => !clicked.includes(id))
  return rest.length < selected.length ? rest : [...selected, ...clicked]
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
  const candidates = objectsOn(objectLayers(tab).filter(isEditable))
    .filter(({ object }) => object.visible)
    .map((each) => ({ id: each.object.id, outline: worldOutline(tab.content, each) }))
  const hasMoved = dragDetector(start)
  selectObjects(tab, kept)
  return {
    move(pointer) {
      if (!hasMoved(pointer)) return
      const marquee = rectBetween(start, pointer)
      const touched = candidates.filter(({ outline }) => lineTouches(outline, marquee)).map(({ id }) => id)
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
