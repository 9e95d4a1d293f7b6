import type { Point, Rect } from '../../base/geometry'
import type { JsonValue } from '../../runtime/spriteData'

// Each function gives a value as Godot's text resources spell it.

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
