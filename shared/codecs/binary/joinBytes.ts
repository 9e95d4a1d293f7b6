import { sumBy } from 'es-toolkit'

export function joinBytes(parts: Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(sumBy(parts, ({ length }) => length))
  let offset = 0
  for (const part of parts) {
    joined.set(part, offset)
    offset += part.length
  }
  return joined
}

export function asciiBytes(text: string): Uint8Array {
  return new TextEncoder().encode(text)
}

/** As a 32-bit number. */
export function bigEndianBytes(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value)
}
