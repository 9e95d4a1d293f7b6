import weakMemoize from '@emotion/weak-memoize'
import { layOutClip, TOLERANCE_MS } from '../runtime/clip'
import type { AnimationData, BoxData } from '../runtime/spriteData'

/** An animation with a hit box, timed as a game plays one pass of it. */
export interface Attack {
  name: string
  totalMs: number
  /** Until the first frame with a hit box begins. */
  startupMs: number
  /** From then until the last such frame ends, with any gap between two swings. */
  activeMs: number
  recoveryMs: number
  /** How much sooner it can act than its target, if each swing hits at once. Absent for a move that does not stun. */
  advantageMs?: number
}

/** In the order of a table's columns. */
export const ATTACK_TIMES = ['startupMs', 'activeMs', 'recoveryMs', 'totalMs'] as const

export const attacksOf = weakMemoize((animations: AnimationData[]): Attack[] =>
  animations.flatMap((animation) => attackOf(animation) ?? []),
)

export function attackOf(animation: AnimationData): Attack | undefined {
  const { steps, passMs, speed } = layOutClip(animation)
  const boxesAt = steps.map(({ frame }) => hitBoxesOn(animation, frame))
  const active = steps.filter((_, index) => boxesAt[index]?.length)
  const [first, last] = [active[0], active.at(-1)]
  if (!first || !last) return undefined
  const played = (authoredMs: number): number => (authoredMs < TOLERANCE_MS ? 0 : rounded(authoredMs / speed))
  const activeEndMs = last.startMs + last.durationMs
  const stunEnds = steps.flatMap(({ startMs }, index) =>
    (boxesAt[index] ?? []).flatMap(({ name, payload }) => {
      const goesOn = boxesAt[index - 1]?.some((before) => before.name === name)
      return !goesOn && typeof payload?.stunMs === 'number' ? played(startMs) + payload.stunMs : []
    }),
  )
  return {
    name: animation.name,
    totalMs: played(passMs),
    startupMs: played(first.startMs),
    activeMs: played(activeEndMs - first.startMs),
    recoveryMs: played(passMs - activeEndMs),
    // Hit-stop holds both still, so it changes nothing here.
    ...(stunEnds.length > 0 && speed > 0 && { advantageMs: rounded(Math.max(...stunEnds) - passMs / speed) }),
  }
}

export function isHitBox({ role }: BoxData): boolean {
  return role === 'hit'
}

/** In any direction. */
function hitBoxesOn({ directions }: AnimationData, frame: number): BoxData[] {
  return directions.flatMap(({ frames }) => frames[frame]?.boxes?.filter(isHitBox) ?? [])
}

/** So that six frames of 1/60 s are 100. */
function rounded(ms: number): number {
  return Number(ms.toFixed(9)) + 0
}
