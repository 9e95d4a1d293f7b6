import { derivedId } from '#shared/base/ids'

const HUES = [25, 60, 100, 150, 190, 290, 340]
/** Visits every hue, each far from the one before. */
const FAR_STEP = 4

/** One name has one colour, in every animation and in the log. */
export function colorOfName(name: string): string {
  return colorAt(placeOf(name))
}

/** As `colorOfName`, but a name whose colour is taken moves on to a free one while there are any. */
export function colorsOfNames(names: string[]): Map<string, string> {
  const colors = new Map<string, string>()
  for (const name of names) {
    const taken = new Set(colors.values())
    const choices = HUES.map((_, step) => colorAt(placeOf(name) + step * FAR_STEP))
    colors.set(name, choices.find((color) => !taken.has(color)) ?? colorOfName(name))
  }
  return colors
}

function placeOf(name: string): number {
  return Number.parseInt(derivedId(name), 36) % HUES.length
}

function colorAt(place: number): string {
  return `oklch(0.76 0.13 ${HUES[place % HUES.length]})`
}
