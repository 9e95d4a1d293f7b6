import { InputError } from '../../base/problems'

const utf8 = new TextDecoder()

/** Whether the bytes at `offset` spell `text`, one byte a character. */
export function hasSignature(bytes: Uint8Array, text: string, offset = 0): boolean {
  for (let at = 0; at < text.length; at++) if (bytes[offset + at] !== text.charCodeAt(at)) return false
  return true
}

/** Walks a binary file, little-endian unless named otherwise. Reading past the end is an `InputError`. */
export class ByteReader {
  readonly #view: DataView
  #offset = 0

  constructor(
    private readonly source: Uint8Array,
    readonly file: string,
  ) {
    this.#view = new DataView(source.buffer, source.byteOffset, source.length)
  }

  get remaining(): number {
    return this.source.length - this.#offset
  }

  /** The error for content that the format does not allow. */
  damaged(): InputError {
    return new InputError(this.file, 'import.binaryDamaged')
  }

  skip(count: number): this {
    this.#take(count)
    return this
  }

  /** A view, not a copy. */
  bytes(count = this.remaining): Uint8Array {
    return this.source.subarray(this.#take(count), this.#offset)
  }

  /** A reader that cannot stray out of the next `count` bytes. */
  section(count: number): ByteReader {
    return new ByteReader(this.bytes(count), this.file)
  }

  /** Reads `count` items one by one, so that a false count runs out of bytes rather than memory. */
  list<Item>(count: number, readItem: () => Item): Item[] {
    const items: Item[] = []
    while (items.length < count) items.push(readItem())
    return items
  }

  text(byteCount: number): string {
    return utf8.decode(this.bytes(byteCount)).normalize('NFC')
  }

  uint8(): number {
    return this.#view.getUint8(this.#take(1))
  }

  int8(): number {
    return this.#view.getInt8(this.#take(1))
  }

  uint16(): number {
    return this.#view.getUint16(this.#take(2), true)
  }

  int16(): number {
    return this.#view.getInt16(this.#take(2), true)
  }

  uint24(): number {
    return this.uint16() | (this.uint8() << 16)
  }

  uint32(): number {
    return this.#view.getUint32(this.#take(4), true)
  }

  int32(): number {
    return this.#view.getInt32(this.#take(4), true)
  }

  uint64(): bigint {
    return this.#view.getBigUint64(this.#take(8), true)
  }

  float32(): number {
    return this.#view.getFloat32(this.#take(4), true)
  }

  float64(): number {
    return this.#view.getFloat64(this.#take(8), true)
  }

  bigEndian16(): number {
    return this.#view.getUint16(this.#take(2))
  }

  bigEndian32(): number {
    return this.#view.getUint32(this.#take(4))
  }

  #take(count: number): number {
    if (count < 0 || count > this.remaining) throw this.damaged()
    this.#offset += count
    return this.#offset - count
  }
}
