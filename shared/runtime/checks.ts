const NEWEST_VERSIONS: Record<string, number> = { 'framefall.sprite': 2, 'framefall.map': 2, 'framefall.world': 2 }
const MAX_DELTA_MS = 24 * 60 * 60 * 1000

/** A type as TypeScript sees it in an imported JSON file, where no string is a literal and no array a tuple. */
export type AsJson<T> = T extends string
  ? string
  : T extends (infer Item)[]
    ? readonly AsJson<Item>[]
    : T extends object
      ? string extends keyof T
        ? object
        : { [Key in keyof T]: AsJson<T[Key]> }
      : T

/** Refuses another kind of file, and one that this runtime would play wrongly. */
export function checkFormat<Data extends { format: string }>(json: AsJson<Data>, expected: Data['format']): Data {
  if (typeof json !== 'object' || json === null) {
    throw new TypeError(`Expected the parsed JSON of a ${expected} file, not ${String(json)}.`)
  }
  const { format = expected, version = 1, name = '' }: { format?: string; version?: number; name?: string } = json
  if (format !== expected) throw new TypeError(`"${name}" is a ${format} file. Expected an exported ${expected}.`)
  const newest = NEWEST_VERSIONS[format] ?? 1
  if (version > newest) {
    throw new RangeError(
      `"${name}" is ${format} version ${version}, and this runtime reads up to version ${newest}. Update framefall.`,
    )
  }
  return json as Data
}

export function checkDelta(deltaMs: number): void {
  if (Number.isFinite(deltaMs) && deltaMs >= 0 && deltaMs <= MAX_DELTA_MS) return
  throw new RangeError(`The delta is ${deltaMs}. It must be from 0 to ${MAX_DELTA_MS} ms (24 hours).`)
}

export function checkFinite(what: string, value: number): number {
  if (Number.isFinite(value)) return value
  throw new RangeError(`${what} is ${value}. It must be a finite number.`)
}

export function checkAtLeast(what: string, value: number, least: number): number {
  if (Number.isFinite(value) && value >= least) return value
  throw new RangeError(`${what} is ${value}. It must be a finite number, ${least} or more.`)
}

export function unknownName(what: string, name: string, known: Iterable<string>): RangeError {
  const choices = Array.from(known, (choice) => `"${choice}"`).join(', ')
  return new RangeError(`Unknown ${what} "${name}". ${choices ? `It must be one of ${choices}.` : 'There are none.'}`)
}
