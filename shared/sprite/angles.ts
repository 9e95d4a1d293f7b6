import { sumBy } from 'es-toolkit'
import { foldName } from '../base/names'
import { mirrorAngle } from '../runtime/mirror'
import type { Direction, DirectionId, Sprite } from './model'
import { withoutOrderPrefix } from './stateNames'

// Angles are degrees clockwise from +x.

/** An eighth of a turn apart. */
const ANGLE_NAMES = ['right', 'down-right', 'down', 'down-left', 'left', 'up-left', 'up', 'up-right']
const KEYPAD = ['6', '3', '2', '1', '4', '7', '8', '9']

/** The orders in which sheets are commonly drawn. */
const ORDERS = [
  'right, left',
  'left, right',
  'down, up, right',
  'down, right, up',
  'down, up, left, right',
  'down, left, right, up',
  'up, left, down, right',
  'up, right, down, left',
  'down, right, up, left',
  'S, SE, E, NE, N',
  'S, SE, E, NE, N, NW, W, SW',
  'S, SW, W, NW, N, NE, E, SE',
  'N, NE, E, SE, S, SW, W, NW',
  'E, SE, S, SW, W, NW, N, NE',
]

const OPPOSITES = [
  ['left', 'right'],
  ['west', 'east'],
  ['왼', '오른'],
  ['좌', '우'],
  ['서', '동'],
  ['w', 'e'],
  ['l', 'r'],
] as const

export function commonOrders(directionCount: number): string[] {
  return ORDERS.filter((order) => namesIn(order).length === directionCount)
}

export function namesIn(order: string): string[] {
  return order.split(', ')
}

export function normalAngle(degrees: number): number {
  return ((degrees % 360) + 360) % 360
}

/** Its angle, or else the one that its name or its original implies. With nothing to go by, it faces right. */
export function facedAngle({ directions }: Sprite, id: DirectionId): number {
  const find = (wanted?: DirectionId): Direction | undefined => directions.find((each) => each.id === wanted)
  const stated = (direction?: Direction): number | undefined =>
    direction && (direction.angle ?? angleInName(direction.name))
  const original = find(find(id)?.mirrorOf)
  return stated(find(id)) ?? (original ? mirrorAngle(stated(original) ?? 0) : 0)
}

/** Whether one is towards the left and the other towards the right. Straight up and down are neither. */
export function areOppositeSides(a: number, b: number): boolean {
  const sideOf = (angle: number): number => Math.sign(Math.abs(normalAngle(angle) - 180) - 90)
  return sideOf(a) * sideOf(b) < 0
}

export function nameOfAngle(angle: number): string {
  return ANGLE_NAMES[normalAngle(angle) / 45] ?? String(angle)
}

export function anglesAround(count: number, start: number, turn: 'clockwise' | 'anticlockwise'): number[] {
  const step = (turn === 'clockwise' ? 360 : -360) / count
  return Array.from({ length: count }, (_, index) => normalAngle(start + index * step))
}

/** Undefined unless every name says which way it faces. */
export function anglesInNames(names: string[]): number[] | undefined {
  const angles = names.map(angleInName)
  return angles.every((angle) => angle !== undefined) ? angles : undefined
}

/** Reads each name as a key of the numeric keypad, where 2 is down and 6 is right. */
export function anglesOnKeypad(names: string[]): number[] | undefined {
  return names.every((name) => KEYPAD.includes(name)) ? names.map((name) => KEYPAD.indexOf(name) * 45) : undefined
}

/** What the other side is called in the same style: `NW` for `NE`, `왼쪽` for `오른쪽`, `4` for the keypad's `6`. */
export function mirroredName({ name, angle = 0 }: Pick<Direction, 'name' | 'angle'>): string {
  const wanted = mirrorAngle(angle)
  if (KEYPAD[angle / 45] === name) return KEYPAD[wanted / 45] ?? name
  const swaps = OPPOSITES.flatMap(([a, b]) => [swapWord(name, a, b), swapWord(name, b, a)])
  return swaps.find((swapped) => angleInName(swapped) === wanted) ?? nameOfAngle(wanted)
}

function swapWord(name: string, from: string, to: string): string {
  return name.replace(new RegExp(from, 'i'), (found) => {
    if (found === from) return to
    return found === from.toUpperCase() ? to.toUpperCase() : to.charAt(0).toUpperCase() + to.slice(1)
  })
}

/** Longer words first, so that `down` is not read as `d` and the rest. */
const HEADINGS = [
  { words: 'north|upper|up|top|back|rear|위쪽|뒤쪽|후면|뒷면|북쪽|위|뒤|상|북', letters: 'nu', x: 0, y: -1 },
  { words: 'south|lower|down|bottom|front|아래쪽|앞쪽|정면|앞면|남쪽|아래|앞|하|남', letters: 'sd', x: 0, y: 1 },
  { words: 'east|right|오른쪽|우측|동쪽|오른|우|동', letters: 'er', x: 1, y: 0 },
  { words: 'west|left|왼쪽|좌측|서쪽|왼|좌|서', letters: 'wl', x: -1, y: 0 },
]
const WORD = new RegExp(HEADINGS.map(({ words }) => words).join('|'), 'g')
const ABBREVIATION = /^([nsewudlr]|[ns][ew]|[ud][lr]|[lr][ud]|nn[ew]|ss[ew]|e[ns]e|w[ns]w)$/
const WITHOUT_ANGLE = /^((dir|direction|angle|방향)?\d{1,3}(\.\d+)?(deg|°|도|시|방향)?|side|옆|측면)$/
const COMPASS_STEP_DEGREES = 22.5

export function namesADirection(name: string): boolean {
  return angleInName(name) !== undefined || WITHOUT_ANGLE.test(squeezed(name))
}

/** Whether it faces left or right at all. Without such a one, `up` and `down` may mean anything. */
export function turnsSideways(name: string): boolean {
  return /^(side|옆|측면)$/.test(squeezed(name)) || (angleInName(name) ?? 90) % 180 !== 90
}

/** Degrees clockwise from +x. A number gives none, since every game starts counting somewhere else. */
export function angleInName(name: string): number | undefined {
  const parts = partsOf(squeezed(withoutOrderPrefix(name)))
  const headings = parts.flatMap((part) =>
    HEADINGS.filter(({ words, letters }) => letters.includes(part) || words.split('|').includes(part)),
  )
  const [x, y] = [sumBy(headings, ({ x }) => x), sumBy(headings, ({ y }) => y)]
  if (x === 0 && y === 0) return undefined
  const degrees = (Math.atan2(y, x) * 180) / Math.PI
  return (Math.round(degrees / COMPASS_STEP_DEGREES) * COMPASS_STEP_DEGREES + 360) % 360
}

function partsOf(name: string): string[] {
  if (ABBREVIATION.test(name)) return name.split('')
  return name.replace(WORD, '') === '' ? (name.match(WORD) ?? []) : []
}

function squeezed(name: string): string {
  return foldName(name).replace(/[\s_-]+/g, '')
}
