/** Which way each arrow key nudges, in pixels. */
export const ARROWS = { Left: { x: -1, y: 0 }, Right: { x: 1, y: 0 }, Up: { x: 0, y: -1 }, Down: { x: 0, y: 1 } }

export const ARROW_NAMES = ['Left', 'Right', 'Up', 'Down'] as const

/** With Shift held. */
export const LONG_NUDGE = 10
