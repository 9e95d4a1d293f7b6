// A driver reads plain JSON, a script a line, and writes each number as its 64 bits, which no printer can round.

const NOT_FINITE = new Set(['NaN', 'Infinity', '-Infinity'])

/** JSON has only finite numbers, so the others go as text. */
export const encodeScript = (script): string =>
  JSON.stringify(script, (_, value) => (typeof value === 'number' && !Number.isFinite(value) ? String(value) : value))

export const decodeScript = (line: string) =>
  JSON.parse(line, (_, value) => (NOT_FINITE.has(value) ? Number(value) : value))

/** A tab ends each field, `#` starts a number's 16 hex digits, and an empty line ends each script's rows. */
export function decodeRows(output: string) {
  const bits = Buffer.alloc(8)
  const numberOf = (field: string) => (bits.write(field.slice(1), 'hex'), bits.readDoubleBE())
  const scripts = [[]]
  for (const line of output.split(/\r?\n/).slice(0, -1)) {
    const fields = line.split('\t').slice(0, -1)
    if (fields.length === 0) scripts.push([])
    else if (fields[0] === 'error') scripts.at(-1).push(fields.map(inCommonWords))
    else scripts.at(-1).push(fields.map((field) => (field.startsWith('#') ? numberOf(field) : field)))
  }
  return scripts.slice(0, -1)
}

/** Each language has its own case for a method, and its own word for infinity. */
export const inCommonWords = (message: string) =>
  message.replace(/\w+\(\)|NaN|Infinity/g, (word) => word.toLowerCase().replace('infinity', 'inf'))
