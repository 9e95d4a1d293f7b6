import type { z } from 'zod'
import { badValue, isRecord } from '../../../base/text/parseJson'
import type { Reading } from '../../../convert/maps/reading'

type Issue = z.core.$ZodIssue

/** Nothing can be laid out without these, so no default stands in for them. */
const SIZE = /^(tile)?(width|height)$/

/**
 * The file as the schema describes it. Like Tiled, this converts a value of the wrong type, and takes the default for one
 * that makes no sense. Each is noted, and `json` is changed in place.
 */
export function checkTiled<Shape>(schema: z.ZodType<Shape>, json: unknown, reading: Reading): Shape {
  /** By its place, why a value was dropped. If the file cannot do without it, that is the error. */
  const dropped = new Map<string, Issue>()
  for (;;) {
    const result = schema.safeParse(json)
    if (result.success) return result.data
    for (const issue of new Map(result.error.issues.map((each) => [placeOf(each), each])).values()) {
      const [place, key] = [placeOf(issue), String(issue.path.at(-1))]
      const holder = issue.path.slice(0, -1).reduce<unknown>((value, step) => memberAt(value, step), json)
      const value = memberAt(holder, key)
      const mended = value === undefined && SIZE.test(place) ? undefined : converted(value, issue)
      const isStuck = dropped.has(place) || (mended === undefined && (value === undefined || !isRecord(holder)))
      if (isStuck || issue.path.length === 0) throw badValue({ issues: [dropped.get(place) ?? issue] }, reading.file)
      if (mended === undefined) dropped.set(place, issue)
      Object.assign(Object(holder), { [key]: mended })
      reading.notes.add('tiled.oddValues', `${place} (${JSON.stringify(value)?.slice(0, 40) ?? '-'})`)
    }
  }
}

function placeOf({ path }: Issue): string {
  return path.join('.')
}

function memberAt(holder: unknown, key: PropertyKey): unknown {
  return Reflect.get(Object(holder), key)
}

/** Undefined where it cannot be had. A number or a text that is absent is 0 or empty. */
function converted(value: unknown, issue: Issue): unknown {
  if (issue.code !== 'invalid_type' || typeof value === 'object') return undefined
  const number = Number(value ?? 0)
  switch (issue.expected) {
    case 'number':
      return Number.isFinite(number) ? number : undefined
    case 'int':
      return Math.round(number)
    case 'boolean':
      return value !== 'false' && number !== 0
    case 'string':
      return JSON.stringify(value) ?? ''
    default:
      return undefined
  }
}
