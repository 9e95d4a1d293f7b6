import type { Animator } from './animator.js'
import { DISPATCHER, type Dispatcher } from './events.js'
import type { AnimationGraph } from './graph.js'

/** What a body or an arena keeps time for. */
export type Player = Animator | AnimationGraph

/** Its listeners hear how late they are in the whole of the `outer` update, which also waits to throw their errors. */
export function updatePiece(player: Player, pieceMs: number, outer: Dispatcher): void {
  const dispatcher = player[DISPATCHER]
  dispatcher.laterMs = outer.lateMs + outer.laterMs
  try {
    player.update(pieceMs)
  } catch (error) {
    outer.keep(error)
  }
  dispatcher.laterMs = 0
}
