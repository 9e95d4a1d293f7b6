import type { Point } from '#shared/base/geometry'
import type { Sprite } from '#shared/sprite/model'
import type { CameraState } from '../../canvas/camera'
import { defineView } from '../../documents/Tab'

interface PreviewView {
  showsAllDirections: boolean
  showsOnionSkin: boolean
  showsMarks: boolean
  /** The sprite travels by its root motion, along a trail. */
  showsMotion: boolean
  /** It takes the room of the sheet and the event log. */
  isEnlarged: boolean
  /** While the pivot is dragged: how far it has gone, so that the cross moves and the art holds still. */
  pivotShift: Point
}

export const NO_SHIFT: Point = { x: 0, y: 0 }

export const previewView = defineView<Sprite, PreviewView>(() => ({
  showsAllDirections: false,
  showsOnionSkin: false,
  showsMarks: true,
  showsMotion: false,
  isEnlarged: false,
  pivotShift: NO_SHIFT,
}))

export const previewCamera = defineView<Sprite, CameraState>(() => ({ camera: null }))
