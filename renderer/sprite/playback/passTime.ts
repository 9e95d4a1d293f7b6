import { stepAt, type Clip, type Step } from '#shared/runtime/clip'

/** A place on the timeline, which always shows the frames in their authored order. */
export interface Position {
  frame: number
  /** From the frame's left edge, 0 to 1. */
  fraction: number
}

// Keeps a position at a frame's far edge from counting as the start of the next.
export const EDGE_MS = 1e-3

export function positionAt(clip: Clip, passTimeMs: number): Position {
  const step = stepAt(clip, passTimeMs)
  const progress = Math.min(1, (passTimeMs - step.startMs) / step.durationMs)
  return { frame: step.frame, fraction: runsBackwards(clip, step) ? 1 - progress : progress }
}

/** When a pass first reaches the position. Without a `fraction`, when it enters the frame. */
export function passTimeAt(clip: Clip, frame: number, fraction?: number): number {
  let step = clip.first
  while (step.frame !== frame && step.next) step = step.next
  const progress = fraction === undefined ? 0 : runsBackwards(clip, step) ? 1 - fraction : fraction
  return step.startMs + Math.min(progress * step.durationMs, step.durationMs - EDGE_MS)
}

function runsBackwards({ mode, first, animation }: Clip, step: Step): boolean {
  return mode === 'pingpong' ? (step.next ?? first).frame < step.frame : animation.reverse
}
