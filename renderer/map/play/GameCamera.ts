import { shallow } from 'zustand/shallow'
import { usualViewOf, viewFollowing } from '#shared/adapters/camera'
import { centerOf, type Rect, type Size } from '#shared/base/geometry'
import type { PlayEvent, PlayFrame } from '#shared/playtest/play/PlayLog'
import { project } from '#shared/runtime/index'
import { extentOf } from '#shared/world/rooms'
import { centredOn, useReadout } from '../../canvas/camera'
import { workspaceSettings } from '../../documents/workspaceSettings'
import { crispZoom } from '../camera'
import { playableOf } from '../playable'
import { mapCamera, pointerState, type MapTab } from '../view'
import { shownPlay } from './view'

/** What the play controls cover at the bottom, in screen pixels. As much is left free at the top. */
const CONTROLS_HEIGHT = 76
/** After these the body is somewhere else, and the camera cuts to it. */
const CUTS: PlayEvent['kind'][] = ['room', 'door', 'hazard', 'fellOff']

/** The project's, or else what suits the room where play begins. */
export function viewSizeOf(tab: MapTab): Size {
  return workspaceSettings(tab).getState().view ?? usualViewOf(playableOf(tab)[0].map)
}

/** Shows the game's view in the middle of a tab's canvas, as large as fits. */
export class GameCamera {
  #view: Rect | undefined
  #lastCut: number | undefined

  follow(tab: MapTab, viewSize: Size, { room: { map }, feet, size: body, events }: PlayFrame): void {
    const cut = events.findLast(({ kind }) => CUTS.includes(kind))?.id
    const target = project(map, { x: feet.x, y: feet.y - body.height / 2 })
    this.#view = viewFollowing(target, viewSize, extentOf(map), cut === this.#lastCut ? this.#view : undefined)
    this.#lastCut = cut
    if (!shallow(viewSize, shownPlay(tab).getState().viewSize)) shownPlay(tab).setState({ viewSize })

    const { camera: before, size } = mapCamera(tab).getState()
    if (!size) return
    const height = Math.max(size.height - 2 * CONTROLS_HEIGHT, size.height / 2)
    const zoom = crispZoom(Math.min(size.width / viewSize.width, height / viewSize.height))
    const camera = centredOn(centerOf(this.#view), zoom, size)
    if (shallow(camera, before)) return
    mapCamera(tab).setState({ camera })
    // The map has moved under the mouse. A brush's preview would slide about over the game.
    if (!pointerState(tab).getState().pointer) return
    pointerState(tab).setState({ pointer: null })
    useReadout.setState({ position: '', zoom: null })
  }
}
