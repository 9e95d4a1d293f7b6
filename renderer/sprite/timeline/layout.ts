import { clamp, sum } from 'es-toolkit'
import type { Position } from '../playback/Player'

/** Where the frames lie along the timeline, in CSS pixels from its start. */
export class TrackLayout {
  /** One more than there are frames: the last is the end. */
  readonly #edges = [0]

  constructor(
    readonly durationsMs: number[],
    readonly pixelsPerMs: number,
  ) {
    for (const durationMs of durationsMs) this.#edges.push(this.width + durationMs * pixelsPerMs)
  }

  get width(): number {
    return this.#edges.at(-1) ?? 0
  }

  leftOf(frame: number): number {
    return this.#edges[frame] ?? this.width
  }

  widthOf(first: number, last = first): number {
    return this.leftOf(last + 1) - this.leftOf(first)
  }

  positionAt(x: number): Position {
    const lastPassed = this.#edges.findLastIndex((edge) => edge <= x)
    const frame = clamp(lastPassed, 0, this.durationsMs.length - 1)
    return { frame, fraction: clamp((x - this.leftOf(frame)) / this.widthOf(frame), 0, 1) }
  }

  /** At the nearest whole number of steps from the start. */
  positionOnGrid(x: number, stepMs: number): Position {
    const stepWidth = stepMs * this.pixelsPerMs
    const onGrid = Math.round(x / stepWidth) * stepWidth
    const gap = this.gapAt(onGrid)
    // Rounding must not leave it at the far end of the frame before.
    return this.positionAt(Math.abs(this.leftOf(gap) - onGrid) < stepWidth * 1e-6 ? this.leftOf(gap) : onGrid)
  }

  /** The nearest border between frames, as the index of the frame after it. */
  gapAt(x: number): number {
    const { frame, fraction } = this.positionAt(x)
    return frame + Math.round(fraction)
  }
}

const FITTED_FRAME_WIDTH = { least: 40, most: 104 }

/** Fills the room, as far as a typical frame stays a comfortable size. */
export function fittedScale(durationsMs: number[], room: number): number {
  const typicalMs = durationsMs.toSorted((a, b) => a - b)[durationsMs.length >> 1] ?? 1
  return clamp(room / sum(durationsMs), FITTED_FRAME_WIDTH.least / typicalMs, FITTED_FRAME_WIDTH.most / typicalMs)
}

/** A round, whole number of units between the ruler's marks, with room for their labels. */
export function rulerStep(unitWidth: number): number {
  const least = 64 / unitWidth
  const decade = 10 ** Math.floor(Math.log10(least))
  return Math.max(1, decade * ([1, 2, 5].find((multiple) => multiple * decade >= least) ?? 10))
}
