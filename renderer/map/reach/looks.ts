import type { Verdict } from '#shared/playtest/reach/reach'

/** They are drawn on a dark casing over the art, so they are the same in both themes. */
export const CASING = '#101218'

/** Dashes are in widths of the line, so that the verdicts can be told apart without their colours. */
export const LOOKS: Record<Verdict, { color: string; dash: number[] }> = {
  reachable: { color: '#5fe39a', dash: [] },
  deadEnd: { color: '#ffc94d', dash: [3, 1.5] },
  noRoute: { color: '#ff6b81', dash: [1, 1] },
}
