import { mirrorAngle } from '../runtime/mirror'
import { angleInName } from './directionNames'
import type { Direction } from './model'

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
