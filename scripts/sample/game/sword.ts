import { Drawing } from '../Drawing'
import type { DrawnAnimation, DrawnFrame } from '../drawn'
import { INK } from './paint'

/** The middle of the grip. It is drawn pointing right, and the knight's socket turns it. */
export const SWORD_PIVOT = { x: 6, y: 20 }
const BLADE = [
  '....y...........',
  '....o...........',
  'yuuuywwwwwwwwwww',
  'ovvvolllllsssss.',
  '....o...........',
  '....a...........',
]

/** The colour that a blow leaves at a point, measured from the grip. */
type Trail = (x: number, y: number) => number | undefined

/** A crescent that thins out behind the blade: above it for a `side` of -1, and below it for 1. */
function arc(side: number, thickness: number): Trail {
  return (x, y) => {
    const behind = (side * Math.atan2(y, x)) / 1.7
    const inward = 18.5 - Math.hypot(x, y)
    if (behind < -0.1 || inward < 0 || inward > thickness * (1 - behind)) return undefined
    return inward < 2.5 && thickness > 4 ? INK.w : inward < 5.5 ? INK.c : INK.b
  }
}

function spearhead(thickness: number): Trail {
  return (x, y) => {
    const inward = 25 - x - 2.6 * Math.abs(y)
    if (x < 8 || inward < 0 || inward > thickness) return undefined
    return inward < 4 && thickness > 4 ? INK.w : INK.y
  }
}

function sword(trail?: Trail): DrawnFrame {
  const blade = new Drawing(32, 40).letters(SWORD_PIVOT.x - 2, SWORD_PIVOT.y - 3, INK, BLADE).outline()
  return { drawing: blade.shade((x, y) => trail?.(x + 0.5 - SWORD_PIVOT.x, y + 0.5 - SWORD_PIVOT.y)) }
}

/** Those that are named as the knight's go with them frame for frame. */
export function swordAnimations(): DrawnAnimation[] {
  const blow = (name: string, full: Trail, fading: Trail): DrawnAnimation => ({
    name,
    mode: 'once',
    durationMs: 80,
    frames: [sword(), sword(full), sword(fading), sword()],
  })
  return [
    { name: 'held', mode: 'loop', durationMs: 100, frames: [sword()] },
    blow('attack1', arc(-1, 8), arc(-1, 2)),
    blow('attack2', arc(1, 8), arc(1, 2)),
    blow('attack3', spearhead(8), spearhead(3)),
  ]
}
