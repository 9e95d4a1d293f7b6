// Each function gives a value as Godot's text resources spell it.

import type { Point, Rect, Size } from '../../base/geometry'
import { channelsOf } from '../../map/drawing/placedLayers'
import type { Color } from '../../map/model'
import type { JsonValue } from '../../runtime/spriteData'

/** Few enough to be a function's arguments, and a multiple of 3, so that their base64 can be joined. */
const BYTES_A_CALL = 3 * 4096

const ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' }

/**
 * Only ASCII is escaped: Godot decodes a string's UTF-8 after its escapes, which would garble any other.
 * Its strings can hold neither NUL nor half a surrogate pair.
 */
export function string(text: string): string {
  const escaped = text.replace(/["\\\p{Cc}\p{Cs}]/gu, (character) => {
    const code = character.charCodeAt(0)
    if (code === 0 || code >= 0xd800) return '\ufffd'
    return ESCAPES[character] ?? (code < 0x80 ? `\\u${code.toString(16).padStart(4, '0')}` : character)
  })
  return `"${escaped}"`
}

/** Without a point or an exponent it would be an `int`. */
export function float(value: number): string {
  return /[.e]/.test(String(value)) ? String(value) : `${value}.0`
}

export function vector2({ x, y }: Point): string {
  return `Vector2(${x}, ${y})`
}

export function rect2({ x, y, width, height }: Rect): string {
  return `Rect2(${x}, ${y}, ${width}, ${height})`
}

/** `gap` goes between the items: a space, or a line break. */
export function array(items: string[], gap = ' '): string {
  return `[${items.join(`,${gap}`)}]`
}

export function dictionary(values: Record<string, string>, gap = ' '): string {
  const entries = Object.entries(values).map(([key, value]) => `${string(key)}: ${value}`)
  return `{${entries.join(`,${gap}`)}}`
}

export function json(value: JsonValue): string {
  if (typeof value === 'string') return string(value)
  if (typeof value === 'number') return Number.isSafeInteger(value) ? String(value) : float(value)
  if (typeof value === 'boolean' || value === null) return String(value)
  if (Array.isArray(value)) return array(value.map(json))
  return dictionary(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, json(item)])))
}

export function vector2i({ x, y }: Point): string {
  return `Vector2i(${x}, ${y})`
}

export function size2i({ width, height }: Size): string {
  return vector2i({ x: width, y: height })
}

export function points(list: Point[]): string {
  return `PackedVector2Array(${list.map(({ x, y }) => `${x}, ${y}`).join(', ')})`
}

export function color(css: Color, opacity = 1): string {
  const [red, green, blue, alpha] = channelsOf(css)
  return `Color(${[red, green, blue, alpha * opacity].map((channel) => channel / 255).join(', ')})`
}

export function bytes(list: Uint8Array): string {
  const parts: string[] = []
  for (let at = 0; at < list.length; at += BYTES_A_CALL)
    parts.push(btoa(Reflect.apply(String.fromCharCode, null, list.subarray(at, at + BYTES_A_CALL))))
  return `PackedByteArray("${parts.join('')}")`
}
