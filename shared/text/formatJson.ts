/**
 * JSON laid out for version control. A list under one of `listedKeys` has one item a line; so has anything else that
 * holds objects, while plain values stay together on one.
 */
export function formatJson(value: unknown, listedKeys: readonly string[]): string {
  return `${format(value, listedKeys, '', false)}\n`
}

function format(value: unknown, listedKeys: readonly string[], indent: string, listed: boolean): string {
  if (!isContainer(value)) return JSON.stringify(value)
  const deeper = `${indent}  `
  const block = (open: string, lines: string[], close: string): string =>
    `${open}\n${lines.map((line) => deeper + line).join(',\n')}\n${indent}${close}`

  if (Array.isArray(value)) {
    if (value.length === 0 || !(listed || value.some(isContainer))) return JSON.stringify(value)
    const lines = value.map((item) => (listed ? JSON.stringify(item) : format(item, listedKeys, deeper, false)))
    return block('[', lines, ']')
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined)
  if (indent !== '' && !entries.some(([, item]) => isContainer(item))) return JSON.stringify(value)
  const lines = entries.map(
    ([key, item]) => `${JSON.stringify(key)}: ${format(item, listedKeys, deeper, listedKeys.includes(key))}`,
  )
  return block('{', lines, '}')
}

function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null
}
