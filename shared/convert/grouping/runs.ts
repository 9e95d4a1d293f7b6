import { isEqual } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import type { Size } from '../../base/geometry'
import { compareNaturally, foldName } from '../../base/names'
import { angleInName, namesADirection, turnsSideways } from '../../sprite/angles'
import { namesAState } from '../../sprite/stateNames'

/** A picture with a name: a file in a folder, or a frame in an atlas. */
export interface NamedImage {
  /** The folders between the opened one and the picture. */
  folders: string[]
  /** Without an extension. */
  name: string
  /** It holds a whole animation, so a number in its name is not a frame's. */
  isStrip?: boolean
  /** Of a strip. */
  frameCount?: number
  /** Of a file. */
  size?: Size
}

/** Pictures of one folder that play one after another. */
export interface FrameRun<Item> {
  /** What their names share: `run` for `run_01`, and nothing for `01`. */
  label: string
  direction?: string
  /** One picture without a number. It may be a pose, or unrelated. */
  isLoose: boolean
  items: Item[]
}

/** `12b`, `12.5` and `12 copy` are how people squeeze a frame in after 12. `12L` is a side, and `@2x` a scale. */
const FRAME_NUMBER =
  /(?:[\s_.-]*frame)?[\s_.#(-]*(?<![\d@])\d+(?:\.\d)?\)?(?:(?![lr])[a-z])?(?:[\s_-]+(?:copy|복사본))?(?=(?:[\s_-]?(?:left|right|up|down|[lr]))?(?:@\dx)?$)/i
const PACKAGING_SUFFIX = /[\s_-]+(sprite[\s_-]?sheet|sheet|sprite|strip)$/i
const LEAST_NUMBERED_DIRECTIONS = 4

export function isNumbered(name: string): boolean {
  return FRAME_NUMBER.test(name)
}

/** Its name, without a frame's number. */
export function labelOf({ name, isStrip }: NamedImage): string {
  return isStrip ? name : name.replace(FRAME_NUMBER, '')
}

/** The same for the numbered pictures of one run. */
export function runKeyOf({ folders, name, isStrip }: NamedImage): string {
  return [...folders, isStrip || !isNumbered(name) ? name : `${foldName(name.replace(FRAME_NUMBER, ''))}/#`].join('/')
}

/** Splits one folder's pictures into runs. In a folder known to be one animation, names need no number. */
export function runsOf<Item extends NamedImage>(unsorted: Item[], isOneAnimation: boolean): FrameRun<Item>[] {
  const items = unsorted.toSorted((a, b) => compareNaturally(a.name, b.name))
  const isLoose = ({ name, isStrip }: NamedImage): boolean => !isStrip && !isNumbered(name)
  const numbered = groupBy(
    items.filter((item) => !item.isStrip && !isLoose(item)),
    (item) => foldName(labelOf(item)),
  )
  // `walk` before `walk2` is the first frame, if it has the same size and is not their sheet.
  const isFirstFrame = (item: NamedImage): boolean => {
    const [next] = numbered.get(foldName(item.name)) ?? []
    return item.size !== undefined && isEqual(item.size, next?.size) && /\D0*[12]\)?$/.test(next?.name ?? '')
  }
  const standsAlone = (item: NamedImage): boolean => item.isStrip === true || (isLoose(item) && !isFirstFrame(item))
  const groups = groupBy(items, (item) => (standsAlone(item) ? item : foldName(labelOf(item)))).values()
  const runs = withDirections(
    Array.from(groups, (group) => ({ label: labelOf(group[0]), isLoose: group.every(isLoose), items: group })),
  )
  const areSingles = runs.length > 1 && runs.every((run) => run.items.length === 1 && !run.direction)
  const isSequence =
    areSingles &&
    !items.some(({ isStrip }) => isStrip) &&
    (areNumberedAlike(items) || areLettered(items) || (isOneAnimation && items.every(isLoose)))
  return isSequence ? [{ label: '', isLoose: false, items }] : runs
}

/** `01_windup, 02_hit`, or `frame_0_delay-0.1s, frame_1_delay-0.2s`: the number is there, but not at the end. */
function areNumberedAlike(items: NamedImage[]): boolean {
  const patterns = new Set(items.map(({ name }) => name.replace(/\d+/g, '#')))
  return patterns.size === 1 || items.every(({ name }) => /^\d/.test(name) && !isNumbered(name))
}

function areLettered(items: NamedImage[]): boolean {
  return items[0]?.name === 'a' && items.every(({ name }) => /^[a-z]$/.test(name))
}

/** Reads `walk_left` and `walk_right` as two directions of `walk`, but `jump_up` and `jump_down` as two states. */
function withDirections<Item>(runs: FrameRun<Item>[]): FrameRun<Item>[] {
  const splits = runs.map((run) => ({ run, ...splitDirection(run.label) }))
  const directions = [...new Set(splits.flatMap(({ direction }) => direction ?? []))]
  const turns = directions.some(turnsSideways)
  // Among many props, `fenceLeft` and `fenceRight` are two more.
  const mostTurn = splits.filter(({ direction }) => direction).length > splits.length / 2
  const states = groupBy(splits, ({ label, direction }) => direction && foldName(label))
  const numbersOf = (label: string): string[] =>
    states.get(foldName(label))?.flatMap(({ direction = '' }) => /\d+(\.\d+)?/.exec(direction)?.[0] ?? []) ?? []
  const counted = splits.filter(
    ({ label, direction }) => direction && countsAround(numbersOf(label).map(Number), label),
  )
  // Beside an `idle` that has no number, `attack_1` to `attack_4` are four attacks.
  const counts =
    new Set(counted.map(({ label }) => label)).size > 1
      ? counted.length > splits.length / 2
      : splits.every((split) => counted.includes(split) || split.run.isLoose)
  return splits.map((split) => {
    const { run, label, direction } = split
    if (!direction || (states.get(foldName(label))?.length ?? 0) < 2) return run
    const isDirection = /\d/.test(direction)
      ? counts && counted.includes(split) && run.items.length > 1
      : turns && (!run.isLoose || mostTurn || namesAState(label))
    return isDirection ? { ...run, label, direction, isLoose: false } : run
  })
}

/** Whether numbers could be all the ways that something faces. Sizes are uneven, and an effect's variants are any few. */
function countsAround(numbers: number[], label: string): boolean {
  const sorted = numbers.toSorted((a, b) => a - b)
  const steps = sorted.slice(1).map((number, index) => number - (sorted[index] ?? 0))
  const isEven = Math.max(...steps) - Math.min(...steps) <= 1
  const least = namesAState(label) ? LEAST_NUMBERED_DIRECTIONS : 2 * LEAST_NUMBERED_DIRECTIONS
  return isEven && numbers.length >= least && (namesAState(label) || numbers.length % 8 === 0)
}

/** The longest ending that is a direction, as in `walk_up_left`, or else such a beginning, as in `up_left_walk`. */
export function splitDirection(name: string): { label: string; direction?: string } {
  const label = name.replace(PACKAGING_SUFFIX, '')
  const halves = Array.from(
    label.matchAll(/[\s_-]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L}\d+)(?=\p{Lu})/gu),
    ({ index, 0: gap }) => {
      return { before: label.slice(0, index), after: label.slice(index + gap.length) }
    },
  )
  const ending = [{ before: '', after: label }, ...halves].find(({ after }) => namesADirection(after))
  if (ending) return { label: ending.before, direction: ending.after }
  const beginning = halves.findLast(({ before }) => angleInName(before) !== undefined)
  return beginning ? { label: beginning.after, direction: beginning.before } : { label: name }
}
