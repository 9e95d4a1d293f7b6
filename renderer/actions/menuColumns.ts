const ROW_PX = 26
const SEPARATOR_PX = 9

/** Splits a menu's rows into the fewest columns that fit, as evenly as it can without splitting a group. */
export function menuColumns<Row extends { separated?: boolean }>(rows: Row[], roomPx: number): Row[][] {
  const groups: Row[][] = []
  for (const row of rows) {
    const last = groups.at(-1)
    if (last && !row.separated) last.push(row)
    else groups.push([row])
  }
  const fewest = fillColumns(groups, roomPx).length
  let heightPx = roomPx
  while (fewest > 1 && heightPx > ROW_PX && fillColumns(groups, heightPx - ROW_PX).length === fewest) heightPx -= ROW_PX
  return fillColumns(groups, heightPx)
}

function fillColumns<Row>(groups: Row[][], roomPx: number): Row[][] {
  const columns: Row[][] = []
  let usedPx = 0
  for (const group of groups) {
    const last = columns.at(-1)
    usedPx += SEPARATOR_PX + group.length * ROW_PX
    if (last && usedPx <= roomPx) last.push(...group)
    else {
      columns.push([...group])
      usedPx = group.length * ROW_PX
    }
  }
  return columns
}
