// Keys that another tool, or a later Framefall, put in a document. The model does not hold them where they stood, since
// edits rebuild small objects and exports copy them. They are set aside in the nearest object whose schema has
// `keepsUnknownKeys`, which edits only ever copy whole, and are put back when the document is written.

import weakMemoize from '@emotion/weak-memoize'
import { z } from 'zod'
import { isRecord } from '../base/text/parseJson'

type Fields = Record<string, unknown>
type Schema = z.core.$ZodType

export interface KeepsUnknownKeys {
  /** By the address, from here, of the object that had them. */
  unknownKeys?: Record<string, Fields>
}

export const keepsUnknownKeys = { unknownKeys: z.custom<Record<string, Fields>>().optional() }

const STORE = 'unknownKeys'

/** Changes the JSON in place, before the schema reads it. */
export function setUnknownKeysAside(schema: z.ZodType, json: Fields): void {
  const found: [holder: Fields, address: string, fields: Fields][] = []
  forEachObject(schema, json, (object, known, holder, address) => {
    const unknown = Object.keys(object).filter((key) => !known.has(key))
    if (unknown.length === 0) return
    found.push([holder, address(), Object.fromEntries(unknown.map((key) => [key, object[key]]))])
    delete object[STORE]
  })
  for (const [holder, address, fields] of found) Object.assign((holder[STORE] ??= {}), { [address]: fields })
}

/** Changes the JSON in place, after the schema has written it. Keys whose object is gone are left out. */
export function putUnknownKeysBack(schema: z.ZodType, json: Fields): void {
  const holders: Fields[] = []
  const found: [object: Fields, key: string, value: unknown][] = []
  forEachObject(schema, json, (object, known, holder, address) => {
    const { unknownKeys }: KeepsUnknownKeys = holder
    if (!unknownKeys) return
    if (object === holder) holders.push(holder)
    for (const [key, value] of Object.entries(unknownKeys[address()] ?? {})) {
      if (!known.has(key)) found.push([object, key, value])
    }
  })
  for (const holder of holders) delete holder[STORE]
  // Assignment would take a key named `__proto__` for the prototype.
  for (const [object, key, value] of found) Object.defineProperty(object, key, { value, enumerable: true })
}

/** What a schema says of the JSON's structure, worked out once, since a map may have a million objects. */
type Layout =
  | { kind: 'value' }
  | { kind: 'list'; item: Schema }
  | { kind: 'union'; tag: string; options: Map<unknown, Schema> }
  | { kind: 'object'; fields: Map<string, Schema>; isHolder: boolean }

const layoutOf: (schema: Schema) => Layout = weakMemoize((schema: Schema): Layout => {
  if (schema instanceof z.ZodPipe) return layoutOf(schema.in)
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodLazy) return layoutOf(schema.unwrap())
  if (schema instanceof z.ZodArray) return { kind: 'list', item: schema.element }
  if (schema instanceof z.ZodObject) {
    const fields = new Map<string, Schema>(Object.entries(schema.shape))
    return { kind: 'object', fields, isHolder: fields.delete(STORE) }
  }
  if (!(schema instanceof z.ZodDiscriminatedUnion)) return { kind: 'value' }
  const tag = schema.def.discriminator
  const options = schema.options.flatMap((option) =>
    Array.from(option._zod.propValues?.[tag] ?? [], (value) => [value, option] as const),
  )
  return { kind: 'union', tag, options: new Map(options) }
})

type Visitor = (object: Fields, known: Map<string, Schema>, holder: Fields, address: () => string) => void

/** Visits each object in the JSON that the schema describes key by key. It passes over whatever does not fit. */
function forEachObject(rootSchema: Schema, root: Fields, visit: Visitor): void {
  const steps: [key: string | number, value: object][] = []
  function walk(schema: Schema | undefined, json: object, holder: Fields, holderDepth: number): void {
    const layout = schema && layoutOf(schema)
    function enter(inner: Schema | undefined, key: string | number, value: unknown): void {
      if (typeof value !== 'object' || value === null) return
      steps.push([key, value])
      walk(inner, value, holder, holderDepth)
      steps.pop()
    }
    if (layout?.kind === 'union') walk(layout.options.get(Reflect.get(json, layout.tag)), json, holder, holderDepth)
    if (layout?.kind === 'list' && Array.isArray(json)) json.forEach((item, index) => enter(layout.item, index, item))
    if (layout?.kind !== 'object' || !isRecord(json)) return
    if (layout.isHolder) [holder, holderDepth] = [json, steps.length]
    visit(json, layout.fields, holder, () =>
      JSON.stringify(
        steps.slice(holderDepth).map(([key, value]) => (typeof key === 'string' ? key : addressOf(value, key))),
      ),
    )
    for (const key in json) if (typeof json[key] === 'object') enter(layout.fields.get(key), key, json[key])
  }
  walk(rootSchema, root, root, 0)
}

/** What tells an item from the others in its list: an id, a pose's direction, a tile, a chunk's corner or else its place. */
function addressOf(item: unknown, index: number): unknown {
  const { id, direction, tile, rows, x, y } = isRecord(item) ? item : ({} as Fields)
  return id ?? direction ?? tile ?? (rows ? [x, y] : index)
}
