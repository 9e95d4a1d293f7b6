// While a field of the inspector asks for a point or an object, clicks on the canvas answer it.

import { useEffect, type JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import { centerOf, plus } from '#shared/base/geometry'
import { cellStep } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Action } from '../../../actions/action'
import type { WorldPointer } from '../../../canvas/drag'
import { Pen } from '../../../canvas/Pen'
import { defineView } from '../../../documents/Tab'
import type { Picking, PickRequest, PickState, PointRequest } from '../../../properties/PickButton'
import { titleOf } from '../../../properties/objectNames'
import { objectAroundAt, objectsAround } from '../../../rooms/objectsAround'
import { focusEditor } from '../../../ui/focus'
import type { SceneProps, Tool } from '../../tool'
import { pointerState, type MapTab } from '../../view'
import { drawArrow, drawLinks, edgeToward } from '../drawing/drawLinks'
import { CHOSEN_COLOR, outlineObject } from '../drawing/ObjectGuides'
import { boundsOf } from '../extent'
import { fieldPointAt, shownAt, worldBox } from '../links'
import { activateTool, groundAt, idsOf, inWorld, selectedObjects, type LocatedObject } from '../view'
import { objectSelection } from './actions'
import { stackAt } from './handles'

const pickView = defineView<GameMap, PickState>(() => ({}))

export const askedOf = (tab: MapTab): PickState['asked'] => pickView(tab).getState().asked
const stopPicking = (tab: MapTab): void => pickView(tab).setState({ asked: undefined })

export function pickingFor(tab: MapTab, [first]: LocatedObject[]): Picking | undefined {
  if (!first) return undefined
  return {
    store: pickView(tab),
    begin() {
      activateTool(tab, 'selectObjects')
      focusEditor()
    },
    beside(point) {
      const from = point ?? groundAt(tab, plus(centerOf(boundsOf(tab.content, first.object)), first.on.offset))
      return plus(from, cellStep(tab.content, { x: 2, y: 0 }))
    },
  }
}

export const finishPicking: Action<MapTab> = {
  label: 'entities.finishPicking',
  keys: ['Enter'],
  enabled: (tab) => askedOf(tab) !== undefined,
  run: stopPicking,
}

/** The same tool, which stands aside while a field is asking. */
export function withPicking(tool: Tool): Tool {
  const { Overlay, selection = objectSelection } = tool
  function EitherOverlay(scene: SceneProps): JSX.Element | undefined {
    const { tab } = scene
    const { asked } = useStore(pickView(tab))
    useEffect(() => () => stopPicking(tab), [tab])
    return asked ? <PickOverlay {...scene} request={asked.request} /> : Overlay && <Overlay {...scene} />
  }
  return {
    ...tool,
    Overlay: EitherOverlay,
    cursor: (tab, pointer) => (askedOf(tab) ? 'crosshair' : (tool.cursor?.(tab, pointer) ?? 'default')),
    hint(tab) {
      const asked = askedOf(tab)
      return asked ? t(`entities.picking_${asked.request.kind}`, { name: asked.name }) : tool.hint?.(tab)
    },
    press(tab, pointer) {
      const asked = askedOf(tab)
      if (!asked) return tool.press(tab, pointer)
      if (pointer.button === 'right') stopPicking(tab)
      else answer(tab, asked.request, pointer)
      return undefined
    },
    selection: {
      ...selection,
      deselect: (tab) => (askedOf(tab) ? stopPicking(tab) : selection.deselect(tab)),
      // Someone who presses Backspace halfway through a path does not mean to delete its object.
      remove: (tab) => (askedOf(tab) ? stopPicking(tab) : selection.remove(tab)),
    },
  }
}

const wantsPoint = (request: PickRequest): request is PointRequest =>
  request.kind === 'point' || request.kind === 'points'

function answer(tab: MapTab, request: PickRequest, pointer: WorldPointer): void {
  const [owner] = selectedObjects(tab)
  const target = targetUnder(tab, pointer)
  const elsewhere = objectAroundAt(tab, pointer)
  if (wantsPoint(request) && owner) request.onPick(fieldPointAt(tab, pointer, owner.on))
  else if (!wantsPoint(request) && target) request.onPick(target.object.id)
  else if (!wantsPoint(request) && elsewhere) request.onPick(elsewhere.object.id, elsewhere.room)
  else return
  if (request.kind === 'point' || request.kind === 'object') stopPicking(tab)
}

/** Never one of those that ask. */
function targetUnder(tab: MapTab, pointer: WorldPointer): LocatedObject | undefined {
  const owners = new Set(idsOf(selectedObjects(tab)))
  return stackAt(tab, pointer).find(({ object }) => !owners.has(object.id))
}

/** What a click would add. */
function PickOverlay({ tab, map, zoom, visible, request }: SceneProps & { request: PickRequest }): JSX.Element {
  const { pointer } = useStore(pointerState(tab))

  function draw(pen: Pen): void {
    const owners = selectedObjects(tab)
    drawLinks(pen, tab, owners, visible, () => CHOSEN_COLOR)
    for (const each of owners) outlineObject(pen, map, inWorld(each), CHOSEN_COLOR)
    for (const { object, at } of wantsPoint(request) ? [] : objectsAround(tab, visible)) {
      pen.ring(at, 'white')
      pen.label(titleOf(object), at)
    }
    const [owner] = owners
    if (!pointer || !owner) return
    const box = worldBox(map, owner)
    if (wantsPoint(request)) {
      const at = shownAt(map, fieldPointAt(tab, pointer, owner.on), owner.on)
      pen.line([request.after ? shownAt(map, request.after, owner.on) : edgeToward(box, at), at], 'white', {
        dashed: true,
      })
      return pen.handle(at, 'circle', 4, CHOSEN_COLOR, 'white')
    }
    const target = targetUnder(tab, pointer)
    if (target) outlineObject(pen, map, inWorld(target), 'white')
    const { x, y } = objectAroundAt(tab, pointer)?.at ?? pointer
    drawArrow(pen, box, target ? worldBox(map, target) : { x, y, width: 0, height: 0 }, 'white')
  }

  return <Shape sceneFunc={(context) => Pen.on(context, zoom, draw)} />
}
