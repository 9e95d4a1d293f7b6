const MAX_CODE_BITS = 12
const MAX_CODES = 1 << MAX_CODE_BITS

/** Undoes GIF's LZW. The result is shorter than `length` if the data is damaged or stops early. */
export function decompress(blocks: Uint8Array[], rootBits: number, length: number): Uint8Array {
  const output = new Uint8Array(length)
  const clearCode = 1 << rootBits
  const firstFreeCode = clearCode + 2
  // Every string in the table has been written before, so an entry is just a stretch of the output.
  const starts = new Uint32Array(MAX_CODES)
  const ends = new Uint32Array(MAX_CODES)
  let [freeCode, codeBits, written, previousStart] = [firstFreeCode, rootBits + 1, 0, -1]

  const readCode = codeReader(blocks)
  while (written < length) {
    const code = readCode(codeBits)
    if (code === undefined || code === clearCode + 1) break
    if (code === clearCode) {
      freeCode = firstFreeCode
      codeBits = rootBits + 1
      previousStart = -1
      continue
    }
    if (previousStart >= 0 && freeCode < MAX_CODES) {
      starts[freeCode] = previousStart
      ends[freeCode++] = written + 1
      if (freeCode >= 1 << codeBits && codeBits < MAX_CODE_BITS) codeBits++
    }
    if (code >= freeCode) break
    previousStart = written
    if (code < clearCode) output[written++] = code
    else for (let from = starts[code] ?? 0; from < (ends[code] ?? 0); from++) output[written++] = output[from] ?? 0
  }
  return output.subarray(0, written)
}

function codeReader(blocks: Uint8Array[]): (bits: number) => number | undefined {
  let [block, offset, pending, pendingBits] = [0, 0, 0, 0]
  return (bits) => {
    for (; pendingBits < bits; pendingBits += 8) {
      if (offset === blocks[block]?.length) [block, offset] = [block + 1, 0]
      const byte = blocks[block]?.[offset++]
      if (byte === undefined) return undefined
      pending |= byte << pendingBits
    }
    const code = pending & ((1 << bits) - 1)
    pending >>= bits
    pendingBits -= bits
    return code
  }
}
