import { foldName } from '../base/names'
import { withoutOrderPrefix } from './stateNames'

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
  const x = headings.reduce((sum, heading) => sum + heading.x, 0)
  const y = headings.reduce((sum, heading) => sum + heading.y, 0)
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
