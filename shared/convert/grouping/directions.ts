import { maxBy, sumBy } from 'es-toolkit'
import { groupBy, mostCommon } from '../../base/collections'
import { foldName } from '../../base/names'
import { angleInName, mirroredName, turnsSideways } from '../../sprite/angles'
import { namesAState, withoutOrderPrefix } from '../../sprite/stateNames'
import { splitDirection, type NamedImage } from './runs'

/** One direction of one of a character's states. */
export interface StateRun<Item> {
  state: string
  direction?: string
  items: Item[]
}

/** More single pictures than this are props, whose names say which piece each is. */
const MOST_POSES = 8
/** Lengths differ by an accident or two, until they are this far apart. */
const FAR_LONGER = { times: 1.5, frames: 4 }

/**
 * Reads the folders `walk_left` and `walk_right` as two directions of `walk`. Beside `idle_left` alone, plain `idle`
 * faces right, and so does all else that does not say.
 */
export function withDirectionsInNames<Item extends NamedImage>(
  runs: StateRun<Item>[],
  character: string,
): StateRun<Item>[] {
  const named = runs.map((run) => ({
    run,
    ...(run.direction === undefined ? splitDirection(withoutOrderPrefix(run.state)) : { label: '' }),
  }))
  const ways = new Set(named.flatMap(({ run, direction = run.direction }) => (direction ? foldName(direction) : [])))
  // With no `w` or `left` anywhere, the `e` of `e_idle` means something else, such as elemental.
  const isLoneLetter = (name: string): boolean =>
    name.length === 1 && [...ways].every((way) => way === foldName(name) || (way.length > 1 && !turnsSideways(way)))
  const splits = named.map(({ run, label, direction }) => {
    const isWay = direction !== undefined && (angleInName(direction) !== undefined || turnsSideways(direction))
    const isMarked = isWay && !isLoneLetter(direction)
    const isProp = run.items.length === 1 && !run.items[0]?.isStrip && !namesAState(label) && runs.length > MOST_POSES
    return { run, read: isMarked && !isProp ? { ...run, state: label || character, direction } : run }
  })
  const keyOf = ({ state }: StateRun<Item>): string => foldName(withoutOrderPrefix(state))
  const states = groupBy(
    splits.map(({ read }) => read),
    keyOf,
  )
  const directionsIn = (group: StateRun<Item>[]): string[] => group.flatMap(({ direction }) => direction ?? [])
  const turning = [...states.values()].filter((group) => group.length > 1 && directionsIn(group).some(turnsSideways))
  const implied = turning.flatMap((group) => {
    const marked = directionsIn(group)
    return (group.length === marked.length + 1 && missingSide(marked)) || []
  })[0]
  const faced = new Set(
    turning.flatMap((group) => (implied || directionsIn(group).length > 1 ? directionsIn(group).map(foldName) : [])),
  )

  return splits.map(({ run, read }) => {
    const group = states.get(keyOf(read)) ?? [read]
    const { state } = group.find((each) => each.direction === undefined) ?? group[0]
    if (read.direction === undefined) {
      const isFree = implied && !directionsIn(group).some((name) => foldName(name) === foldName(implied))
      const isOnlyPlain = group.length === directionsIn(group).length + 1
      return isFree && isOnlyPlain ? { ...run, direction: implied } : run
    }
    if (read === run) return implied ? { ...run, state } : run
    const isDirection = faced.has(foldName(read.direction)) && (group.length > 1 || turnsSideways(read.direction))
    return isDirection ? { ...read, state } : run
  })
}

/** `right`, where there is a `left` and nothing faces the other way. One letter is too little to go by. */
function missingSide(names: string[]): string | undefined {
  const sides = names.filter((name) => name.length > 1 && (angleInName(name) ?? 1) % 180 === 0)
  const [name] = sides
  return name && sides.length === 1 ? mirroredName({ name, angle: angleInName(name) }) : undefined
}

/** `walk_left` and `attack_L` face one way, under its commoner name. A state that has both keeps the other apart. */
export function withOneNameForEachWay<Item>(runs: StateRun<Item>[]): StateRun<Item>[] {
  const angleOf = ({ direction }: StateRun<Item>): number | undefined => angleInName(direction ?? '')
  const ways = groupBy(runs, angleOf)
  return runs.map((run) => {
    const { state, direction, items } = run
    const alike = angleOf(run) === undefined ? [] : (ways.get(angleOf(run)) ?? [])
    const name = mostCommon(alike.map((each) => each.direction))
    if (direction === undefined || name === undefined || foldName(name) === foldName(direction)) return run
    const isTaken = alike.some((each) => each !== run && each.state === state)
    return { state: isTaken ? `${state}_${direction}` : state, direction: name, items }
  })
}

/** An animation's directions share its length, so one that is far longer or shorter is an animation of its own. */
export function withOwnLengths<Item extends NamedImage>(runs: StateRun<Item>[]): StateRun<Item>[] {
  const lengths = new Map(runs.map((run) => [run, sumBy(run.items, ({ frameCount = 1 }) => frameCount)]))
  function areAlike(...pair: StateRun<Item>[]): boolean {
    const [short = 0, long = 0] = pair.map((run) => lengths.get(run) ?? 0).sort((a, b) => a - b)
    // A single picture looks the same however long it is held.
    return short === 1 || long < short * FAR_LONGER.times || long < short + FAR_LONGER.frames
  }
  const states = groupBy(runs, (run) => (run.direction === undefined ? run : run.state))
  return [...states.values()].flatMap((group) => {
    const moving = group.filter((run) => lengths.get(run) !== 1)
    const clusters = moving.map((run) => group.filter((other) => areAlike(run, other)))
    const largest = maxBy(clusters, ({ length }) => length) ?? group
    const kept = largest.length > group.length / 2 ? largest : []
    return group.map((run) => {
      const { state, direction = '', items } = run
      if (kept.includes(run)) return run
      return { state: `${state}_${direction}`, items, ...(angleInName(direction) !== undefined && { direction }) }
    })
  })
}
