import { maxBy, uniq } from 'es-toolkit'
import { groupBy } from '#shared/base/collections'
import { derivedId } from '#shared/base/ids'

/** Each is far from the one before. */
const HUES = [25, 190, 60, 290, 100, 340, 150]
/** Hues that are closer than this look alike, as salmon and pink do. */
const DISTINCT_DEGREES = 60

/** The same wherever the name is met. */
export function colorOfName(name: string): string {
  return colorOfHue(huesFor(name)[0] ?? 0)
}

/**
 * One colour for each name: its own, unless another is further from the names that it is seen beside, or is still free.
 * Each group holds names that are seen together. Names with `fixedHues` keep those, and the others keep clear of them.
 */
export function colorsOfNames(groups: string[][], fixedHues = new Map<string, number>()): Map<string, string> {
  const memberships = groups.flatMap((names) => {
    const hues = new Set(names.flatMap((name) => fixedHues.get(name) ?? []))
    return uniq(names).map((name) => ({ name, hues }))
  })
  const [colors, taken] = [new Map<string, string>(), new Set<number>()]
  for (const [name, own] of groupBy(memberships, (each) => each.name)) {
    const beside = uniq(own.flatMap(({ hues }) => [...hues]))
    const distance = (hue: number): number =>
      Math.min(DISTINCT_DEGREES, ...beside.map((other) => 180 - Math.abs(Math.abs(hue - other) - 180)))
    const hue = fixedHues.get(name) ?? maxBy(huesFor(name), (each) => distance(each) + Number(!taken.has(each))) ?? 0
    for (const { hues } of own) hues.add(hue)
    taken.add(hue)
    colors.set(name, colorOfHue(hue))
  }
  return colors
}

/** Its own comes first. */
function huesFor(name: string): number[] {
  const own = Number.parseInt(derivedId(name), 36) % HUES.length
  return [...HUES.slice(own), ...HUES.slice(0, own)]
}

function colorOfHue(hue: number): string {
  return `oklch(0.76 0.13 ${hue})`
}
