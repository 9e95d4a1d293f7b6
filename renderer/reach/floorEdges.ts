import weakMemoize from '@emotion/weak-memoize'
import { groupBy } from '#shared/base/collections'
import type { Edge } from '#shared/base/geometry'
import type { FloorSpan } from '#shared/playtest/reach/reach'

/** From one column's left edge to another's. */
type Run = [from: number, to: number]

/** The outline of the cells of some floors, in cells. They are of one room, and in reading order. */
export const edgesOfFloors = weakMemoize((floors: FloorSpan[]): Edge[] => {
  const rows = new Map(
    Array.from(
      groupBy(floors, ({ row }) => row),
      ([row, spans]) => [row, runsOf(spans)],
    ),
  )
  const edge = (x: number, y: number, toX: number, toY: number): Edge => [
    { x, y },
    { x: toX, y: toY },
  ]
  return [...rows].flatMap(([y, runs]) => [
    ...runs.flat().map((x) => edge(x, y, x, y + 1)),
    ...without(runs, rows.get(y - 1)).map(([from, to]) => edge(from, y, to, y)),
    ...without(runs, rows.get(y + 1)).map(([from, to]) => edge(from, y + 1, to, y + 1)),
  ])
})

function runsOf(spans: FloorSpan[]): Run[] {
  const runs: Run[] = []
  for (const { fromColumn, toColumn } of spans) {
    const last = runs.at(-1)
    if (last?.[1] === fromColumn) last[1] = toColumn + 1
    else runs.push([fromColumn, toColumn + 1])
  }
  return runs
}

function without(runs: Run[], covers: Run[] = []): Run[] {
  return runs.flatMap(([start, end]) => {
    const left: Run[] = []
    let at = start
    for (const [from, to] of covers) {
      if (to <= at || from >= end) continue
      if (from > at) left.push([at, from])
      at = to
    }
    return at < end ? [...left, [at, end] satisfies Run] : left
  })
}
