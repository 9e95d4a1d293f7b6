// What is left to try from a place, for one body.

import { union } from 'es-toolkit'
import { groupBy } from '../../../base/collections'
import { allows } from '../moves/abilities'
import { startTicksOf } from '../moves/anchors'
import type { Run } from '../moves/Run'
import { hasSmallSteps } from '../moves/topDown'
import type { Inventory } from './Inventory'
import type { Launch, Place, Probe, Untried, Expansion, Target } from './Place'
import type { Places } from './Places'
import { targetsFrom } from './targets'
import { MoveRecorder } from './MoveRecorder'

/** Launches within a square of this many cells share a probe. */
const LAUNCH_CELLS = 8

/** It has a probe for the anchors, and one for each cluster of the launches so far. */
export function untriedFrom(places: Places, place: Place, expansion: Expansion, inventory: Inventory): Untried {
  const known = expansion.untried.get(inventory.bodyKey)
  if (known?.launchesSeen === expansion.launches.length) return known
  const untried: Untried = known ?? { launchesSeen: 0, harder: { targets: [], failures: undefined }, fine: [] }
  const launches = expansion.launches
    .slice(untried.launchesSeen)
    .filter(({ run }) => allows(inventory.bodyChangesAfter(run.acts), run.uses))
  const groups: Launch[][] = [...(known ? [] : [[]]), ...groupBy(launches, clusterOf).values()]

  const sure = new Set([place])
  for (const { outcome, conditions, uses } of place.moves)
    if (outcome.kind === 'arrival' && conditions.length + uses.length === 0) sure.add(outcome.place)
  const isOpen = (target: Target): boolean =>
    target.kind === 'object' || !target.anchors.some((each) => sure.has(each.place))
  const passable = expansion.conditions.flatMap(([actor, status]) => (status === 0 ? [] : actor))
  for (const group of groups) {
    const starts = startsOf(places, place, expansion, inventory, { launches: group })
    const isPlain = starts.every(({ play }) => play.settings.topDown && !hasSmallSteps(play))
    const targets = isPlain ? [] : targetsFrom(places, place, starts, passable).filter(isOpen)
    untried.fine = untried.fine.concat({ launches: group, targets, failures: undefined })
    if (group.every(({ run }) => run.uses.length === 0))
      untried.harder.targets = untried.harder.targets.length === 0 ? targets : union(untried.harder.targets, targets)
  }
  untried.launchesSeen = expansion.launches.length
  expansion.untried.set(inventory.bodyKey, untried)
  return untried
}

function clusterOf({ run: { body, play } }: Launch): string {
  const { room, tileWidth, tileHeight } = play.scene
  return `${room.name} ${Math.floor(body.x / (LAUNCH_CELLS * tileWidth))} ${Math.floor(body.y / (LAUNCH_CELLS * tileHeight))}`
}

export function startsOf(
  places: Places,
  place: Place,
  expansion: Expansion,
  inventory: Inventory,
  { launches }: Pick<Probe, 'launches'>,
): [Run, ...Run[]] {
  const [first, ...others] =
    launches.length > 0
      ? launches.map(({ from, ticks, run }) =>
          new MoveRecorder(places, place, expansion, inventory, from, ticks).resume(run),
        )
      : place.anchors.map((from) =>
          new MoveRecorder(places, place, expansion, inventory, from, startTicksOf(from)).startWithKeysUp(),
        )
  if (!first) throw new Error('A place has no anchor.')
  return [first, ...others]
}
