// The keys that steer a body, in the editor's play mode and in a game alike.

import type { MapGrid } from '../runtime/index.js'

export type Button = 'left' | 'right' | 'up' | 'down' | 'jump' | 'dash'

/** By `code`, the key's place, which is the same in every layout and with Korean input on. */
export const KEYS: Record<Button, string[]> = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  jump: ['Space'],
  dash: ['ShiftLeft', 'ShiftRight'],
}

export interface HeldButtons {
  /** -1, 0 or 1, with y down, as seen. */
  x: number
  y: number
  jump: boolean
  dash: boolean
}

export function heldButtons(isDown: (code: string) => boolean): HeldButtons {
  const holds = (button: Button): boolean => KEYS[button].some(isDown)
  return {
    x: Number(holds('right')) - Number(holds('left')),
    y: Number(holds('down')) - Number(holds('up')),
    jump: holds('jump'),
    dash: holds('dash'),
  }
}

/** What the body is given. On an isometric map, two keys together go along a row or a column. */
export function bodyInputOf(
  { x, y, jump, dash }: HeldButtons,
  topDown: boolean,
  { orientation }: MapGrid,
): { move: number; moveY: number; jump: boolean; drop: boolean; dash: boolean } {
  const [move, moveY] = orientation === 'isometric' ? [Math.sign(y + x), Math.sign(y - x)] : [x, y]
  return { move, moveY, jump: jump && !topDown, drop: y > 0 && !topDown, dash }
}
