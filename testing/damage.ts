import fc from 'fast-check'

/** The file with a few of its bytes overwritten. */
export function damaged(bytes: Uint8Array, from = 0) {
  const edit = fc.tuple(fc.noBias(fc.integer({ min: from, max: bytes.length - 1 })), fc.nat(255))
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => {
    const copy = Uint8Array.from(bytes)
    for (const [offset, byte] of edits) copy[offset] = byte
    return copy
  })
}
