import { movementOf, startTicksOf } from '../moves/anchors'
import { otherTimes } from '../moves/lanes'
import { SIDES } from '../moves/movement'
import type { Inventory } from './Inventory'
import type { Place, Survey } from './Place'
import type { Places } from './Places'
import { MoveRecorder } from './MoveRecorder'

/** Tries a place's basic moves, unless that was done with the pickups and locks that they met as they are now. */
export function surveyOf(places: Places, place: Place, inventory: Inventory): Survey {
  const known = place.surveys.find(({ conditions }) => inventory.holds(conditions))
  if (known) return known
  const survey: Survey = {
    conditions: [],
    touched: new Set(),
    tops: [],
    launches: [],
    branched: new Set(),
    untried: new Map(),
  }
  for (const anchor of place.anchors) {
    const ends = SIDES.filter((side) => anchor === place.anchors.at(side > 0 ? -1 : 0))
    const tryAt = (ticks: number): MoveRecorder => {
      const recorder = new MoveRecorder(places, place, survey, inventory, anchor, ticks)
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
  survey.conditions = inventory.conditionsOf(survey.touched)
  place.surveys = place.surveys.concat(survey)
  return survey
}
