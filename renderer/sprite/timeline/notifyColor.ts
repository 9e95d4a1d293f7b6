import { derivedId } from '#shared/ids'

const HUES = [25, 60, 100, 150, 190, 290, 340]

/** One name has one colour, in every animation and in the log. */
export function colorOfName(name: string): string {
  return `oklch(0.76 0.13 ${HUES[Number.parseInt(derivedId(name), 36) % HUES.length]})`
}
