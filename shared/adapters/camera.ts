// The game's camera, in the pixels of a room's picture.

import { type Box, DEFAULT_BODY_SETTINGS, type MapData } from '../runtime/index.js'
import type { Offset } from '../runtime/track.js'

export type Size = Pick<Box, 'width' | 'height'>

/** For tiles of 16 px and the default body. */
const USUAL_VIEW = { width: 320, height: 180, tileHeight: 16 }
/** The middle of the view, as a share of each side, within which the player moves without the camera. */
const FREE_SHARE = { x: 0.1, y: 0.3 }

/** Where the project sets none. It grows with the tiles or the body, whichever is larger. */
export function usualViewOf({ tileHeight, body }: Pick<MapData, 'tileHeight' | 'body'>): Size {
  const scales = [1, tileHeight / USUAL_VIEW.tileHeight, (body?.height ?? 0) / DEFAULT_BODY_SETTINGS.height]
  const scale = Math.round(2 * Math.max(...scales)) / 2
  return { width: USUAL_VIEW.width * scale, height: USUAL_VIEW.height * scale }
}

/** Moves no more than it must from where it was, and stays within the room. A smaller room is shown in the middle. */
export function viewFollowing(target: Offset, size: Size, room: Box, before: Offset | undefined): Box {
  function along(axis: keyof Offset, side: keyof Size): number {
    const [centred, slack] = [target[axis] - size[side] / 2, (size[side] * FREE_SHARE[axis]) / 2]
    const wanted = clamp(before?.[axis] ?? centred, centred - slack, centred + slack)
    const spare = room[side] - size[side]
    return room[axis] + (spare < 0 ? spare / 2 : clamp(wanted - room[axis], 0, spare))
  }
  return { x: along('x', 'width'), y: along('y', 'height'), ...size }
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most)
}
