import { joinNumbers } from './joinNumbers'

/**
 * JSON laid out for version control. A list under one of `listedKeys` has one item a line; so has anything else that
 * holds objects, while plain values stay together on one. Outside such a list, a `Uint32Array` is a list too.
 */
export function formatJson(value: unknown, listedKeys: readonly string[]): string {
  return `${format(value, listedKeys, '', false)}\n`
}

function format(value: unknown, listedKeys: readonly string[], indent: string, listed: boolean): string {
  if (!isContainer(value)) return JSON.stringify(value)
  if (value instanceof Uint32Array) return `[${joinNumbers(value)}]`
  const deeper = `${indent}  `
  // Unlike `join`, adding strings does not copy a layer's megabytes again at every level.
  const block = (open: string, lines: string[], close: string): string =>
    `${lines.reduce((text, line, index) => `${text}${index > 0 ? ',' : ''}\n${deeper}${line}`, open)}\n${indent}${close}`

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
