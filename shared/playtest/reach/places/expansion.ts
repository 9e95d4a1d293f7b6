import { movementOf, startTicksOf } from '../moves/anchors'
import { otherTimes } from '../moves/lanes'
import { SIDES } from '../moves/movement'
import type { Inventory } from './Inventory'
import type { Place, Expansion } from './Place'
import type { Places } from './Places'
import { MoveRecorder } from './MoveRecorder'

/** Tries a place's basic moves. An earlier result is reused if the pickups and locks that it met are in the same state. */
export function expansionOf(places: Places, place: Place, inventory: Inventory): Expansion {
  const known = place.expansions.find(({ conditions }) => inventory.holds(conditions))
  if (known) return known
  const expansion: Expansion = {
    conditions: [],
    touched: new Set(),
    apexes: [],
    launches: [],
    branched: new Set(),
    untried: new Map(),
  }
  for (const anchor of place.anchors) {
    const ends = SIDES.filter((side) => anchor === place.anchors.at(side > 0 ? -1 : 0))
    const tryAt = (ticks: number): MoveRecorder => {
      const recorder = new MoveRecorder(places, place, expansion, inventory, anchor, ticks)
      const run = recorder.start()
      movementOf(run.play).tryMoves(run, ends, recorder)
      // In a lane, to wait is a move too.
      if (anchor.lane && run.step()) recorder.arrive(run)
      return recorder
    }
    const { movers } = tryAt(startTicksOf(anchor))
    const canWait = anchor.grounded || anchor.climbing
    if (canWait) for (const ticks of otherTimes([...movers], anchor.lane?.moment)) tryAt(ticks)
  }
  expansion.conditions = inventory.conditionsOf(expansion.touched)
  place.expansions = place.expansions.concat(expansion)
  return expansion
}
