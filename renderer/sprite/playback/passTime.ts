import type { AnimationData } from '#shared/runtime/spriteData'
import { passOrder } from '#shared/runtime/pass'

/** A place on the timeline, which always shows the frames in their authored order. */
export interface Position {
  frame: number
  /** From the frame's left edge, 0 to 1. */
  fraction: number
}

// Keeps a position at a frame's far edge from counting as the start of the next.
const EDGE_MS = 1e-3

export function positionAt(animation: AnimationData, passTimeMs: number): Position {
  const visits = visitsOf(animation)
  const visit = visits.findLast(({ startMs }) => startMs <= passTimeMs + EDGE_MS / 2) ?? visits[0]
  if (!visit) return { frame: 0, fraction: 0 }
  const progress = Math.min(1, (passTimeMs - visit.startMs) / visit.durationMs)
  return { frame: visit.frame, fraction: visit.backwards ? 1 - progress : progress }
}

/** When a pass first reaches the position. Without a `fraction`, when it enters the frame. */
export function passTimeAt(animation: AnimationData, frame: number, fraction?: number): number {
  const visit = visitsOf(animation).find((each) => each.frame === frame)
  if (!visit) return 0
  const progress = fraction === undefined ? 0 : visit.backwards ? 1 - fraction : fraction
  return visit.startMs + Math.min(progress * visit.durationMs, visit.durationMs - EDGE_MS)
}

function visitsOf(animation: AnimationData): { frame: number; startMs: number; durationMs: number; backwards: boolean }[] {
  const { durations, reverse } = animation
  let endMs = 0
  return passOrder(animation).map((frame, step) => {
    const [startMs, durationMs] = [endMs, durations[frame] ?? 0]
    endMs += durationMs
    return { frame, startMs, durationMs, backwards: reverse !== step >= durations.length }
  })
}
