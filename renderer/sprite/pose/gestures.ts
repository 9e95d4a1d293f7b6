import { alongOneAxis, areaOf, contains, rectBetween, wholePixelsBetween, type Point } from '#shared/base/geometry'
import type { PoseData, SocketData } from '#shared/runtime/spriteData'
import { normalAngle } from '#shared/sprite/angles'
import { addPoseItem, changePoseItem, nudgeFrames, setSpritePivot, targetPoses } from '#shared/sprite/edits/poses'
import type { Sprite } from '#shared/sprite/model'
import {
  byItemKey,
  isBox,
  itemsOn,
  shiftItem,
  type PoseItem,
  type PoseItemData,
  type PoseItemKey,
} from '#shared/sprite/poseItems'
import { asGesture, type Drag, type WorldPointer } from '../../canvas/drag'
import { handleAt, resized, type Handle } from '../../canvas/handles'
import { snapToArt } from '../../spriteDrawing/placedFrames'
import { playerOf, shownIndex } from '../playback/Player'
import { selectedFrames, selectFrames } from '../playback/selection'
import { fromPivot, type Figure } from '../preview/figures'
import { NO_SHIFT, previewCamera, previewView } from '../preview/view'
import { currentFrames, focusOn, showDirection, type SpriteTab } from '../view'
import { dragMotion } from './motion'
import { newBox, newSocket, poseTarget, poseView, selectedItemKey, selectItem, startNaming } from './view'

// The drags below are given pointers that are measured from the pivot.
type PoseDrag = Drag<WorldPointer>

const COARSE_TURN_DEGREES = 15
/** In screen pixels: a shorter drag from a new socket is a click, which does not turn it. */
const LEAST_AIM = 12

export function cursorAt(tab: SpriteTab, figure: Figure, pointer: WorldPointer): string | undefined {
  const grip = gripOn(tab, figure, pointer)
  if (grip?.kind === 'resize') return grip.handle.cursor
  return grip && (grip.kind === 'turn' ? 'grab' : 'move')
}

export function press(tab: SpriteTab, figure: Figure | undefined, pointer: WorldPointer): PoseDrag | undefined {
  if (!figure) return undefined
  const { tool } = poseView(tab).getState()
  const grip = gripOn(tab, figure, pointer)
  focusOn(tab, 'pose')
  if (!figure.isCurrent) showDirection(tab, figure.direction.id)
  if (tool === 'select') selectItem(tab, grip && 'key' in grip ? grip.key : undefined)
  if (tool === 'select' && !grip) return undefined
  pauseOnShownFrame(tab)
  if (pointer.button === 'right') return undefined
  if (tool === 'motion') return dragMotion(tab, figure, pointer)
  const drag = startDrag(tab, figure, tool === 'select' ? grip : undefined, fromPivot(figure, pointer))
  return {
    ...drag,
    move: (moved) => drag.move(fromPivot(figure, moved)),
    end: (last) => drag.end?.(fromPivot(figure, last)),
  }
}

function gripOn(tab: SpriteTab, figure: Figure, pointer: WorldPointer): Grip | undefined {
  if (!previewView(tab).getState().showsMarks) return undefined
  return gripAt(figure.pose, figure.isCurrent ? selectedItemKey(tab) : undefined, fromPivot(figure, pointer))
}

// What is under the pointer is what gets edited, even if playback had left the selected frames behind.
function pauseOnShownFrame(tab: SpriteTab): void {
  playerOf(tab).pause()
  const shown = currentFrames(tab)[shownIndex(tab)]
  if (shown && !selectedFrames(tab).includes(shown)) selectFrames(tab, [shown.id])
}

function startDrag(tab: SpriteTab, figure: Figure, grip: Grip | undefined, start: WorldPointer): PoseDrag {
  const { tool } = poseView(tab).getState()
  if (tool === 'box') return drawBox(tab, figure, start)
  if (tool === 'socket') return placeSocket(tab, figure, start)
  if (grip && grip.kind !== 'pivot') return dragItem(tab, grip, start)
  return dragPivot(tab, figure, start, grip !== undefined)
}

function dragItem(tab: SpriteTab, grip: Exclude<Grip, { kind: 'pivot' }>, start: WorldPointer): PoseDrag {
  const [target, gesture] = [poseTarget(tab), tab.begin()]

  function dragged(item: PoseItem, pointer: WorldPointer): PoseItem {
    const by = wholePixelsBetween(start, pointer)
    if (grip.kind === 'turn') return { ...item, angle: angleTowards(grip.socket, pointer) }
    if (grip.kind === 'resize' && isBox(item)) return { ...item, ...resized(item, grip.handle, by) }
    return shiftItem(item, pointer.shift ? alongOneAxis(by) : by)
  }

  return asGesture(gesture, {
    move: (pointer) =>
      gesture.preview((sprite) => changePoseItem(sprite, target, grip.key, (item) => dragged(item, pointer))),
  })
}

function drawBox(tab: SpriteTab, { pose }: Figure, start: WorldPointer): PoseDrag {
  const box = newBox(tab, rectBetween(start, start))
  return addByDragging(tab, start, (pointer) => {
    const rect = rectBetween(snapToArt(pose, start), snapToArt(pose, pointer))
    return rect.width > 0 && rect.height > 0 ? { ...box, ...rect } : undefined
  })
}

function placeSocket(tab: SpriteTab, { pose }: Figure, start: WorldPointer): PoseDrag {
  const socket = newSocket(tab, snapToArt(pose, start))
  return addByDragging(tab, start, (pointer) => {
    const isAimed = Math.hypot(pointer.x - start.x, pointer.y - start.y) * pointer.zoom >= LEAST_AIM
    return isAimed ? { ...socket, angle: angleTowards(socket, pointer) } : socket
  })
}

type ItemAt = (pointer: WorldPointer) => PoseItem | undefined

function addByDragging(tab: SpriteTab, start: WorldPointer, itemAt: ItemAt): PoseDrag {
  const [target, gesture] = [poseTarget(tab), tab.begin()]
  function move(pointer: WorldPointer): void {
    const item = itemAt(pointer)
    gesture.preview((sprite) => (item ? addPoseItem(sprite, target, item) : sprite))
  }
  move(start)
  return {
    move,
    end(pointer) {
      const item = itemAt(pointer)
      move(pointer)
      gesture.commit()
      if (item) startNaming(tab, item)
    },
    cancel: () => gesture.cancel(),
  }
}

function angleTowards(from: Point, pointer: WorldPointer): number {
  const step = pointer.shift ? COARSE_TURN_DEGREES : 1
  const degrees = (Math.atan2(pointer.y - from.y, pointer.x - from.x) * 180) / Math.PI
  return normalAngle(Math.round(degrees / step) * step)
}

/** Moves the sprite's pivot; or the frames' own, when they have one or Shift was held at the press. */
function dragPivot(tab: SpriteTab, { pose }: Figure, start: WorldPointer, isGrabbed: boolean): PoseDrag {
  const target = poseTarget(tab)
  const isOwn = start.shift || [...targetPoses(tab.content, target).poses.values()].some(({ pivot }) => pivot)
  const gesture = tab.begin()

  function moved(sprite: Sprite, { x, y }: Point): Sprite {
    if (x === 0 && y === 0) return sprite
    if (isOwn) return nudgeFrames(sprite, target, { x: -x, y: -y })
    return setSpritePivot(sprite, { x: pose.pivot[0] + (pose.flipX ? -x : x), y: pose.pivot[1] + y })
  }

  function move(pointer: WorldPointer): void {
    const pivotShift = isGrabbed ? wholePixelsBetween(start, pointer) : snapToArt(pose, pointer)
    previewView(tab).setState({ pivotShift })
    gesture.preview((sprite) => moved(sprite, pivotShift))
  }

  move(start)
  return {
    move,
    end() {
      panWithPivot(tab)
      poseView(tab).setState({ tool: 'select' })
      gesture.commit()
    },
    cancel() {
      previewView(tab).setState({ pivotShift: NO_SHIFT })
      gesture.cancel()
    },
  }
}

/** The world's origin is the pivot, so the camera takes over the shift and the art stays where it is on screen. */
function panWithPivot(tab: SpriteTab): void {
  const { x, y } = previewView(tab).getState().pivotShift
  previewCamera(tab).setState(({ camera }) => ({
    camera: camera && { ...camera, x: camera.x + x * camera.zoom, y: camera.y + y * camera.zoom },
  }))
  previewView(tab).setState({ pivotShift: NO_SHIFT })
}

/** What a press on the preview takes hold of. */
type Grip =
  | { kind: 'move'; key: PoseItemKey }
  | { kind: 'resize'; key: PoseItemKey; handle: Handle }
  | { kind: 'turn'; key: PoseItemKey; socket: SocketData }
  | { kind: 'pivot' }

// In screen pixels.
export const ARM_LENGTH = 32
const HIT_PIXELS = 7

/** Small targets win over the large ones that cover them. The pointer is measured from the pivot. */
function gripAt(pose: PoseData, selected: PoseItemKey | undefined, pointer: WorldPointer): Grip | undefined {
  const items = [...byItemKey(itemsOn(pose))]
  const chosen = items.find(([key]) => key === selected)
  const own = chosen && gripOfSelected(...chosen, pointer)
  if (own) return own
  const [socketKey] = items.findLast(([, item]) => !isBox(item) && isNear(item, pointer)) ?? []
  if (socketKey !== undefined) return { kind: 'move', key: socketKey }
  if (isNear({ x: 0, y: 0 }, pointer)) return { kind: 'pivot' }
  const boxes = items.flatMap(([key, item]) =>
    isBox(item) && contains(item, pointer) ? { key, area: areaOf(item) } : [],
  )
  const [smallest] = boxes.sort((a, b) => a.area - b.area || Number(b.key === selected) - Number(a.key === selected))
  return smallest && { kind: 'move', key: smallest.key }
}

function gripOfSelected(key: PoseItemKey, item: PoseItemData, pointer: WorldPointer): Grip | undefined {
  if (isBox(item)) {
    const handle = handleAt(item, pointer)
    return handle && { kind: 'resize', key, handle }
  }
  const [radians, length] = [(item.angle * Math.PI) / 180, ARM_LENGTH / pointer.zoom]
  const tip = { x: item.x + Math.cos(radians) * length, y: item.y + Math.sin(radians) * length }
  return isNear(tip, pointer) ? { kind: 'turn', key, socket: item } : undefined
}

function isNear({ x, y }: Point, pointer: WorldPointer): boolean {
  return Math.hypot(x - pointer.x, y - pointer.y) * pointer.zoom <= HIT_PIXELS
}
