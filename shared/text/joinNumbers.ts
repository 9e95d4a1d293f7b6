const [ZERO, COMMA, NEWLINE] = [0x30, 0x2c, 0x0a]
const MAX_DIGITS = 10
const BATCH = 2 ** 16

/** `values.join(',')`, many times quicker. With `perLine`, a line break follows every so many commas. */
export function joinNumbers(values: Uint32Array, perLine = Infinity): string {
  const bytes = new Uint8Array(Math.min(values.length, BATCH) * (MAX_DIGITS + 2))
  const decoder = new TextDecoder()
  let text = ''
  for (let start = 0, onLine = 0; start < values.length; start += BATCH) {
    let end = 0
    for (let index = start; index < Math.min(start + BATCH, values.length); index++, onLine++) {
      if (index > 0) bytes[end++] = COMMA
      if (onLine === perLine) {
        bytes[end++] = NEWLINE
        onLine = 0
      }
      end = writeDigits(values[index] ?? 0, bytes, end)
    }
    text += decoder.decode(bytes.subarray(0, end))
  }
  return text
}

function writeDigits(value: number, bytes: Uint8Array, at: number): number {
  let end = at + 1
  for (let next = 10; next <= value; next *= 10) end++
  for (let place = end - 1, rest = value; place >= at; place--) {
    const tens = (rest / 10) >>> 0
    bytes[place] = ZERO + rest - tens * 10
    rest = tens
  }
  return end
}
