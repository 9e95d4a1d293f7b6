import { fold } from '../runtime/nameTable'
import { memoizeByText } from './collections'
import { lastStepOf } from './paths'

export { findNamed } from '../runtime/nameTable'

/** The form in which two names count as one: case-blind file systems and the runtime would confuse them. */
export const foldName = fold

/** The one of `names` that counts as `wanted`, as it is spelled there. */
export function findName(names: readonly string[], wanted: string): string | undefined {
  return names.find((name) => foldName(name) === foldName(wanted))
}

/** `sword` and `run` for `SwordRun_02`. */
export const wordsOf = memoizeByText(
  (name): readonly string[] => foldName(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).match(/\p{L}+/gu) ?? [],
)

/** `wanted`, or `wanted 2`, `wanted 3`… when it is taken. */
export function uniqueName(wanted: string, taken: Iterable<string>): string {
  return nameAllocator(taken)(wanted)
}

/** Gives out unique names, one after another. */
export function nameAllocator(taken: Iterable<string> = []): (wanted: string) => string {
  const given = new Set(Array.from(taken, foldName))
  return (wanted) => {
    let name = wanted
    for (let suffix = 2; given.has(foldName(name)); suffix++) name = `${wanted} ${suffix}`
    given.add(foldName(name))
    return name
  }
}

/** `rock.png` for 1, then `rock.2.png`. Not `rock-2.png`, which is how a sprite's pages are named. */
export function numberedName(file: string, number: number): string {
  return number === 1 ? file : file.replace(/(\.[^./]*)?$/, `.${number}$1`)
}

/** A file's name without its folder or extension: `hero` for `art/hero.png` and for `hero.sprite.json`. */
export function stemOf(path: string): string {
  return lastStepOf(path)
    .replace(/(?<=.)(\.(sprite|map|tileset|types|world)\.json|\.[^.]+)$/i, '')
    .normalize('NFC')
}

/** Slow to make, so a command that sorts nothing does without. */
let collator: Intl.Collator | undefined

/** The order that people count in: `frame2` before `frame10`. */
export function compareNaturally(a: string, b: string): number {
  collator ??= new Intl.Collator('en', { numeric: true })
  return collator.compare(a, b) || compareCodes(a, b)
}

/** By character codes: an order for what is written to files, which no locale can change. */
export function compareCodes(a: string, b: string): number {
  return Number(a > b) - Number(a < b)
}

const FORBIDDEN_IN_FILE_NAMES = /[\p{Cc}\p{Cs}\p{Bidi_Control}<>:"/\\|?*]/gu
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(?:com|lpt)[\d¹²³]|conin\$|conout\$)(?= *(\.|$))/i
// Of the 255 bytes that file systems allow, the rest is for page numbers and extensions.
const MAX_STEM_BYTES = 200

/** A user's name as a file's stem that is legal and visible on every system, and cannot leave its folder. */
export function fileNameFor(name: string): string {
  const legal = name.normalize('NFC').replace(FORBIDDEN_IN_FILE_NAMES, '_').trim()
  const { read } = new TextEncoder().encodeInto(legal, new Uint8Array(MAX_STEM_BYTES))
  const stem = legal.slice(0, read).replace(/^\.|[. ]$/g, '_')
  return stem.replace(WINDOWS_DEVICE, '$1_') || '_'
}

const MOST_LISTED = 8

/** For a sentence: the first few, and how many more there are. */
export function listOfNames(named: { name: string }[]): string {
  const more = named.length > MOST_LISTED ? [`+${named.length - MOST_LISTED}`] : []
  return [...named.slice(0, MOST_LISTED).map(({ name }) => name), ...more].join(', ')
}

/** Its first `most` characters, and an ellipsis if it has more. It never cuts a surrogate pair. */
export function ellipsize(text: string, most: number): string {
  const characters = Array.from(text.slice(0, 2 * most + 1))
  return characters.length > most ? `${characters.slice(0, most).join('')}…` : text
}
