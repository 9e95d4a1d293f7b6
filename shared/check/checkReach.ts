import { failure, warning, type Problem } from '../base/problems'
import { hasGoals } from '../playtest/actors'
import type { Playable } from '../playtest/playable'
import { findReach } from '../playtest/reach/findReach'
import { describeSpot, goalOf, listItems, middleOf, notableSoftLocks, type Proof } from '../playtest/reach/proof'
import type { GoalReach } from '../playtest/reach/reach'
import { isStaggered } from '../runtime/projection'

/** The documents of one playable that are being checked. */
export interface CheckedFiles {
  /** By the rooms' names. */
  rooms: Map<string, string>
  world?: string
}

/** Proves a map, or a whole world, and reports what it finds in the rooms that are being checked. */
export function checkReach(playable: Playable, files: CheckedFiles): { problems: Problem[]; goalsReached: number } {
  // A staggered room has a warning of its own.
  if (!hasGoals(playable) || playable.some(({ map }) => isStaggered(map))) return { problems: [], goalsReached: 0 }
  const reach = findReach(playable)
  if (!reach) return { problems: [missingSpawn(playable, files)], goalsReached: 0 }

  const proof = { playable, reach }
  const inChecked = <Finding extends { room: string }>(all: Finding[]): [string, Finding][] =>
    all.flatMap((finding) => {
      const file = files.rooms.get(finding.room)
      return file === undefined ? [] : [[file, finding]]
    })
  const problems: Problem[] = []
  for (const [file, goal] of inChecked(reach.goals.filter(({ reached }) => !reached)))
    problems.push(failure(file, reach.cutShort ? 'check.goalBeyondSearch' : 'check.goalUnreached', about(proof, goal)))
  for (const [file, shortcut] of inChecked(reach.shortcuts)) {
    const goal = goalOf(reach, shortcut)
    if (goal) problems.push(failure(file, 'check.shortcut', { ...about(proof, goal), item: shortcut.without }))
  }
  for (const [file, softLock] of inChecked(notableSoftLocks(reach))) {
    const values = { place: describeSpot(proof, softLock.room, softLock), items: listItems(softLock.items) }
    problems.push(warning(file, values.items ? 'check.softLockHolding' : 'check.softLock', values))
  }
  return { problems, goalsReached: inChecked(reach.goals.filter(({ reached }) => reached)).length }
}

function about(proof: Proof, goal: GoalReach): { name: string; place: string } {
  return { name: goal.name || 'goal', place: describeSpot(proof, goal.room, middleOf(goal)) }
}

/** Only the room where play begins needs one. */
function missingSpawn([start]: Playable, { world, rooms }: CheckedFiles): Problem {
  const [room = start.name] = rooms.values()
  return start.id === undefined
    ? failure(room, 'check.noSpawn')
    : failure(world ?? room, 'world.noSpawn', { name: start.name })
}
