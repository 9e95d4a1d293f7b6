// The record of a combo that has been played, which the editor draws and the verdict is read from.

import { plus, type Point, type Rect } from '../base/geometry'
import type { Hit } from '../runtime/index'
import type { BoxData, NotifyData, PoseData } from '../runtime/spriteData'

/** What became of one move. */
export type ComboOutcome =
  /** It has no hit box, as a dash has none. */
  | { kind: 'plays' }
  /** The combo's first hit. */
  | { kind: 'hits' }
  /** The opponent had this much stun left. */
  | { kind: 'combos'; stunLeftMs: number }
  /** The opponent had been free for this long. Zero drops too. */
  | { kind: 'drops'; freeMs: number }
  /** Its hit boxes came no nearer than this to a hurt box. Zero misses too. */
  | { kind: 'misses'; gapPx: number }
  /** The opponent had no hurt box while it was active. */
  | { kind: 'noHurtBox' }
  /** The graph left it before any hit box came out. */
  | { kind: 'cutShort' }
  /** No transition leads to it from the move before. */
  | { kind: 'unreachable' }
  /** Each that does waits for a range, which was not open once that move had swung. */
  | { kind: 'rangeOver' }
  /** One does, but no input had the graph take it. */
  | { kind: 'notTaken' }

export interface PlayedMove {
  name: string
  /** Absent if it was never played. */
  startMs?: number
  /** When its first hit box came out. */
  swingMs?: number
  /** When its first pass ended, or the graph left it. */
  endMs?: number
  outcome: ComboOutcome
}

export const SIDES = ['opponent', 'attacker'] as const
export type ComboSide = (typeof SIDES)[number]

export interface NamedFrame {
  animation: string
  direction: string
  frame: number
}

/** A frame that a fighter entered, or a notify that it fired there: what its attachments, sounds and effects go by. */
export type ComboCue = NamedFrame & { side: ComboSide } & ({ isStart: boolean } | { notify: NotifyData })

/** A fighter at one moment. */
export interface Stance extends Point, NamedFrame {
  pose: PoseData
  flipX: boolean
  /** From its pivot, and mirrored already. */
  boxes: readonly BoxData[]
  stopMs: number
  stunMs: number
}

/** Until the next, nothing changes but the places, which move evenly. */
export interface Moment {
  timeMs: number
  attacker: Stance
  opponent: Stance
  cues: ComboCue[]
}

export interface LandedHit extends Pick<Hit, 'damage' | 'hitStopMs' | 'stunMs' | 'isCombo'> {
  timeMs: number
  /** The names of the animation and of the box that hit. */
  move: string | undefined
  boxName: string
  /** Where the two boxes were. */
  boxes: [hit: Rect, hurt: Rect]
}

export interface ComboPlay {
  /** Up to the first that could not be played. */
  moves: PlayedMove[]
  moments: Moment[]
  hits: LandedHit[]
  /** How much sooner the attacker could act than the opponent. Absent unless the last move hit. */
  advantageMs?: number
  /** The unit vector from the attacker to the opponent. */
  toward: Point
}

export function placedBoxes(stance: Stance, role: BoxData['role']): Rect[] {
  return stance.boxes.filter((box) => box.role === role).map((box) => placedBox(box, stance))
}

export function placedBox({ x, y, width, height }: Rect, pivot: Point): Rect {
  return { ...plus({ x, y }, pivot), width, height }
}
