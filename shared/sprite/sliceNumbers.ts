const RUN = /^(\d+)(?:-(\d+))?$/
const SHORTEST_WRITTEN_RUN = 3

/** `0-3,2,1` as 0, 1, 2, 3, 2, 1. A run may go down. Null unless the text lists only numbers below `count`. */
export function parseNumbers(text: string, count: number): number[] | null {
  const parts = text
    .normalize('NFKC')
    .replace(/\s*(?:[-–~]|\.\.)\s*/g, '-')
    .split(/[\s,;]+/)
  const runs: number[][] = []
  for (const part of parts.filter(Boolean)) {
    const [, from, to = from] = RUN.exec(part) ?? []
    const [first, last] = [Number(from), Number(to)]
    if (!(first < count && last < count)) return null
    runs.push(runBetween(first, last))
  }
  return runs.flat()
}

export function formatNumbers(numbers: number[]): string {
  const parts: string[] = []
  for (let start = 0; start < numbers.length;) {
    const first = numbers[start] ?? 0
    const step = numbers[start + 1] === first - 1 ? -1 : 1
    let length = 1
    while (numbers[start + length] === first + step * length) length++
    if (length < SHORTEST_WRITTEN_RUN) length = 1
    parts.push(length === 1 ? String(first) : `${first}-${first + step * (length - 1)}`)
    start += length
  }
  return parts.join(',')
}

/** Both ends included, going up or down. */
export function runBetween(first: number, last: number): number[] {
  return Array.from({ length: Math.abs(last - first) + 1 }, (_, step) => first + step * Math.sign(last - first))
}
