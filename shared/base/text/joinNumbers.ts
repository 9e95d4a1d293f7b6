const [ZERO, COMMA] = [0x30, 0x2c]
const MAX_DIGITS = 10
const BATCH = 2 ** 15

/** The digits of each number below 1,000 and a comma, as the bytes of one little-endian word. */
const SHORT_WORDS = Int32Array.from({ length: 1000 }, (_, value) =>
  Array.from(`${value},`).reduceRight((word, character) => (word << 8) | character.charCodeAt(0), 0),
)

/** `values.join(',')`, many times quicker. With `perLine`, a line break follows every so many commas. */
export function joinNumbers(values: Uint32Array, perLine = values.length): string {
  const bytes = new DataView(new ArrayBuffer(Math.min(perLine, BATCH) * (MAX_DIGITS + 1)))
  const decoder = new TextDecoder()
  let text = ''
  for (let start = 0, end = 0; start < values.length; start = end) {
    end = Math.min(start + BATCH, start - (start % perLine) + perLine, values.length)
    const length = writeWithCommas(values.subarray(start, end), bytes)
    const isLast = end === values.length
    text += decoder.decode(new Uint8Array(bytes.buffer, 0, isLast ? length - 1 : length))
    if (!isLast && end % perLine === 0) text += '\n'
  }
  return text
}

function writeWithCommas(values: Uint32Array, bytes: DataView): number {
  let end = 0
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? 0
    if (value < 1000) {
      bytes.setInt32(end, SHORT_WORDS[value] ?? 0, true)
      end += 2 + Number(value >= 10) + Number(value >= 100)
    } else end = writeLong(value, bytes, end)
  }
  return end
}

function writeLong(value: number, bytes: DataView, at: number): number {
  let end = at + 1
  for (let next = 10; next <= value; next *= 10) end++
  for (let place = end - 1, rest = value; place >= at; place--) {
    const tens = (rest / 10) >>> 0
    bytes.setUint8(place, ZERO + rest - tens * 10)
    rest = tens
  }
  bytes.setUint8(end, COMMA)
  return end + 1
}
