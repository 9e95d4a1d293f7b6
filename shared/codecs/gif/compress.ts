// Not omggif's writer, which keeps its codes in a plain object and takes five times as long.

const MAX_CODES = 4096
const BLOCK_BYTES = 255

/** A picture's data as a GIF holds it: the size of an index, then LZW codes in blocks. */
export function compressIndexes(indexes: Uint8Array, indexBits: number): Uint8Array {
  const codes = lzw(indexes, indexBits)
  const data = new Uint8Array(codes.length + Math.ceil(codes.length / BLOCK_BYTES) + 2)
  data[0] = indexBits
  for (let from = 0, to = 1; from < codes.length; from += BLOCK_BYTES, to += BLOCK_BYTES + 1) {
    const block = codes.subarray(from, from + BLOCK_BYTES)
    data[to] = block.length
    data.set(block, to + 1)
  }
  return data
}

function lzw(indexes: Uint8Array, indexBits: number): Uint8Array {
  const clear = 1 << indexBits
  const firstCode = clear + 2
  /** By an index and a code, the code for that run with that index added. Zero while there is none. */
  const longer = new Uint16Array(MAX_CODES << indexBits)
  /** Where each code is in `longer`, which is quicker to wipe than all of it. */
  const slots = new Int32Array(MAX_CODES)
  // An index takes at most 12 bits.
  const written = new BitWriter(2 * indexes.length + 8)
  let codeBits = indexBits + 1
  let nextCode = firstCode
  let run = indexes[0] ?? 0
  written.add(clear, codeBits)
  for (let at = 1; at < indexes.length; at++) {
    const index = indexes[at] ?? 0
    const slot = index * MAX_CODES + run
    const known = longer[slot] ?? 0
    if (known !== 0) {
      run = known
      continue
    }
    written.add(run, codeBits)
    run = index
    if (nextCode < MAX_CODES) {
      if (nextCode >= 1 << codeBits) codeBits++
      slots[nextCode] = slot
      longer[slot] = nextCode++
    } else {
      written.add(clear, codeBits)
      while (nextCode > firstCode) longer[slots[--nextCode] ?? 0] = 0
      codeBits = indexBits + 1
    }
  }
  written.add(run, codeBits)
  written.add(clear + 1, codeBits)
  return written.finish()
}

/** Lowest bit first. */
class BitWriter {
  readonly #bytes: Uint8Array
  #length = 0
  #pending = 0
  #pendingBits = 0

  constructor(mostBytes: number) {
    this.#bytes = new Uint8Array(mostBytes)
  }

  add(value: number, bits: number): void {
    this.#pending |= value << this.#pendingBits
    for (this.#pendingBits += bits; this.#pendingBits >= 8; this.#pendingBits -= 8) {
      this.#bytes[this.#length++] = this.#pending
      this.#pending >>= 8
    }
  }

  finish(): Uint8Array {
    this.add(0, 7)
    return this.#bytes.subarray(0, this.#length)
  }
}
