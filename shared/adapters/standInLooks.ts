// The colours of what has no art yet, in the editor and in a game alike.

import type { Behavior } from '../runtime/index.js'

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
