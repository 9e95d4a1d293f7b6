import { basename } from 'pathe'

/** The form in which two names count as one: case-blind file systems and the runtime would confuse them. */
export function foldName(name: string): string {
  return name.normalize('NFC').toLowerCase()
}

/** `wanted`, or `wanted 2`, `wanted 3`… when it is taken. */
export function uniqueName(wanted: string, taken: Iterable<string>): string {
  const folded = new Set(Array.from(taken, foldName))
  let name = wanted
  for (let suffix = 2; folded.has(foldName(name)); suffix++) name = `${wanted} ${suffix}`
  return name
}

/** A file's name without its folder or extension: `hero` for `art/hero.png` and for `hero.sprite.json`. */
export function stemOf(path: string): string {
  return basename(path)
    .replace(/(?<=.)(\.(sprite|map|tileset)\.json|\.[^.]+)$/i, '')
    .normalize('NFC')
}

const collator = new Intl.Collator('en', { numeric: true })

/** The order that people count in: `frame2` before `frame10`. */
export function compareNaturally(a: string, b: string): number {
  return collator.compare(a, b) || Number(a > b) - Number(a < b)
}
