import { rectBetween, wholePixelsBetween, type Point } from '#shared/base/geometry'
import { normalAngle } from '#shared/sprite/angles'
import { addMark, changeMark } from '#shared/sprite/edits/marks'
import { isBox, shiftMark, type Mark } from '#shared/sprite/marks'
import type { Drag } from '../../canvas/drag'
import { resized } from '../../canvas/handles'
import type { WorldPointer } from '../../canvas/Viewport'
import { playback, playerOf } from '../playback/Player'
import { fromPivot, type Figure } from '../preview/figures'
import { snapToArt } from '../preview/placement'
import { previewView } from '../preview/view'
import { selectedFrames, selectFrames } from '../timeline/selection'
import { currentAnimation, focusOn, showDirection, type SpriteTab } from '../view'
import { dragPivot } from './dragPivot'
import { gripAt, type Grip } from './grips'
import { newBox, newSocket, startNaming } from './newMark'
import { poseTarget, poseView, selectedMarkKey, selectMark } from './view'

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
  if (tool === 'select') selectMark(tab, grip && 'key' in grip ? grip.key : undefined)
  if (tool === 'select' && !grip) return undefined
  pauseOnShownFrame(tab)
  if (pointer.button === 'right') return undefined
  const drag = startDrag(tab, figure, tool === 'select' ? grip : undefined, fromPivot(figure, pointer))
  return {
    ...drag,
    move: (moved) => drag.move(fromPivot(figure, moved)),
    end: (last) => drag.end?.(fromPivot(figure, last)),
  }
}

function gripOn(tab: SpriteTab, figure: Figure, pointer: WorldPointer): Grip | undefined {
  if (!previewView(tab).getState().showsMarks) return undefined
  return gripAt(figure.pose, figure.isCurrent ? selectedMarkKey(tab) : undefined, fromPivot(figure, pointer))
}

// What is under the hand is what gets edited, even if playback had left the selected frames behind.
function pauseOnShownFrame(tab: SpriteTab): void {
  playerOf(tab).pause()
  const shown = currentAnimation(tab)?.frames[playback(tab).getState().frame]
  if (shown && !selectedFrames(tab).includes(shown)) selectFrames(tab, [shown.id])
}

function startDrag(tab: SpriteTab, figure: Figure, grip: Grip | undefined, start: WorldPointer): PoseDrag {
  const { tool } = poseView(tab).getState()
  if (tool === 'box') return drawBox(tab, figure, start)
  if (tool === 'socket') return placeSocket(tab, figure, start)
  if (grip && grip.kind !== 'pivot') return dragMark(tab, grip, start)
  return dragPivot(tab, figure, start, (pointer) =>
    grip ? wholePixelsBetween(start, pointer) : snapToArt(figure.pose, pointer),
  )
}

function dragMark(tab: SpriteTab, grip: Exclude<Grip, { kind: 'pivot' }>, start: WorldPointer): PoseDrag {
  const [target, gesture] = [poseTarget(tab), tab.begin()]

  function dragged(mark: Mark, pointer: WorldPointer): Mark {
    const by = wholePixelsBetween(start, pointer)
    if (grip.kind === 'turn') return { ...mark, angle: angleTowards(grip.socket, pointer) }
    if (grip.kind === 'resize' && isBox(mark)) return { ...mark, ...resized(mark, grip.handle, by) }
    return shiftMark(mark, pointer.shift ? alongOneAxis(by) : by)
  }

  return {
    move: (pointer) =>
      gesture.preview((sprite) => changeMark(sprite, target, grip.key, (mark) => dragged(mark, pointer))),
    end: () => gesture.commit(),
    cancel: () => gesture.cancel(),
  }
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

function addByDragging(
  tab: SpriteTab,
  start: WorldPointer,
  markAt: (pointer: WorldPointer) => Mark | undefined,
): PoseDrag {
  const [target, gesture] = [poseTarget(tab), tab.begin()]
  function move(pointer: WorldPointer): void {
    const mark = markAt(pointer)
    gesture.preview((sprite) => (mark ? addMark(sprite, target, mark) : sprite))
  }
  move(start)
  return {
    move,
    end(pointer) {
      const mark = markAt(pointer)
      move(pointer)
      gesture.commit()
      if (mark) startNaming(tab, mark)
    },
    cancel: () => gesture.cancel(),
  }
}

function angleTowards(from: Point, pointer: WorldPointer): number {
  const step = pointer.shift ? COARSE_TURN_DEGREES : 1
  const degrees = (Math.atan2(pointer.y - from.y, pointer.x - from.x) * 180) / Math.PI
  return normalAngle(Math.round(degrees / step) * step)
}

function alongOneAxis({ x, y }: Point): Point {
  return Math.abs(x) >= Math.abs(y) ? { x, y: 0 } : { x: 0, y }
}
