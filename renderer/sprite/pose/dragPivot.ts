import type { Point } from '#shared/base/geometry'
import { nudgeFrames, setSpritePivot } from '#shared/sprite/edits/pivots'
import { targetPoses } from '#shared/sprite/edits/poses'
import type { Sprite } from '#shared/sprite/model'
import type { Drag } from '../../canvas/drag'
import type { WorldPointer } from '../../canvas/Viewport'
import type { Figure } from '../preview/figures'
import { NO_SHIFT, previewCamera, previewView } from '../preview/view'
import type { SpriteTab } from '../view'
import { poseTarget, poseView } from './view'

/** Moves the sprite's pivot; or the frames' own, when they have one or Shift was held at the press. */
export function dragPivot(
  tab: SpriteTab,
  { pose }: Figure,
  start: WorldPointer,
  shiftAt: (pointer: WorldPointer) => Point,
): Drag<WorldPointer> {
  const target = poseTarget(tab)
  const isOwn = start.shift || [...targetPoses(tab.content, target).poses.values()].some(({ pivot }) => pivot)
  const gesture = tab.begin()

  function moved(sprite: Sprite, { x, y }: Point): Sprite {
    if (x === 0 && y === 0) return sprite
    if (isOwn) return nudgeFrames(sprite, target, { x: -x, y: -y })
    return setSpritePivot(sprite, { x: pose.pivot[0] + (pose.flipX ? -x : x), y: pose.pivot[1] + y })
  }

  function move(pointer: WorldPointer): void {
    const pivotShift = shiftAt(pointer)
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
