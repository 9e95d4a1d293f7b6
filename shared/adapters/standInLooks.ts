// The colours and shapes of what has no art yet, in the editor and in a game alike.

import { type Behavior, type MapGrid, type ObjectData, project } from '../runtime/index.js'
import { behaviorOf, boxOfObject, type Edges } from '../runtime/rooms.js'
import type { Offset } from '../runtime/track.js'

export const SIGN = { side: 7, color: '#16181d' }

/** Each has its colour, and the rows of a sign of 7 × 7 pixels, two hex digits a row. */
export const STAND_INS = {
  pickup: { color: '#f2d94e', sign: '0000705f750000' },
  ability: { color: '#38c9c0', sign: '7070707c7f7f00' },
  lock: { color: '#f2994a', sign: '1c22227f77777f' },
  door: { color: '#b072f5', sign: '3e22222622227f' },
  checkpoint: { color: '#3fb950', sign: '383f3f27202020' },
  spring: { color: '#ff8ac2', sign: '08142249142241' },
  mover: { color: '#4f9dff', sign: '0000227f220000' },
  hazard: { color: '#f0564f', sign: '1c1c1c08001c1c' },
  goal: { color: '#ffc94d', sign: '7f5d5d3e08083e' },
}

export const PLAYER_BOX = { color: '#5eb1ff', edge: '#1d4f80' }

export function standInKindOf(behavior: Behavior): keyof typeof STAND_INS {
  if (behavior.kind === 'pickup' && behavior.body) return 'ability'
  return behavior.kind === 'mover' && behavior.acts === 'hazard' ? 'hazard' : behavior.kind
}

/** A box on the ground as it is seen. Its corners are measured from its pivot, and that from the whole pixels round it. */
export interface SeenBox {
  corners: Offset[]
  pivot: [number, number]
  width: number
  height: number
}

/** The box that play takes it to have, which is turned already. Undefined for an object that does not act. */
export function standInOf(map: MapGrid, object: ObjectData): { box: SeenBox; color: string; sign: string } | undefined {
  const behavior = behaviorOf(object)
  if (!behavior) return undefined
  const [{ x, y }, { left, top, right, bottom }] = [object, boxOfObject(object, map)]
  const box = seenBox(map, { left: left - x, top: top - y, right: right - x, bottom: bottom - y })
  return { box, ...STAND_INS[standInKindOf(behavior)] }
}

export function seenBox(map: MapGrid, { left, top, right, bottom }: Edges): SeenBox {
  const corner = (x: number, y: number): Offset => project(map, { x, y })
  const corners = [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)]
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)]
  const pivot: [number, number] = [Math.ceil(-Math.min(...xs)), Math.ceil(-Math.min(...ys))]
  const sideOf = (end: number): number => Math.max(Math.ceil(end), 1)
  return { corners, pivot, width: sideOf(pivot[0] + Math.max(...xs)), height: sideOf(pivot[1] + Math.max(...ys)) }
}

/** In the middle of a picture of that size, and as large as fits in whole pixels. */
export function signPlace({ width, height }: Pick<SeenBox, 'width' | 'height'>): Offset & { scale: number } {
  const scale = Math.max(1, Math.floor(Math.min(width, height) / (SIGN.side + 1)))
  const centred = (side: number): number => Math.floor((side - SIGN.side * scale) / 2)
  return { x: centred(width), y: centred(height), scale }
}

/** Whether each of its pixels is drawn, row by row. */
export function signPixels(sign: string): boolean[] {
  return Array.from({ length: SIGN.side ** 2 }, (_, at) => {
    const [x, y] = [at % SIGN.side, Math.floor(at / SIGN.side)]
    return ((parseInt(sign.slice(2 * y, 2 * y + 2), 16) >> (SIGN.side - 1 - x)) & 1) === 1
  })
}
