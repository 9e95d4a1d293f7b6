// Cells merge one by one. Those that conflict are gathered into patches, each of which is one conflict.

import { union, type Rect } from '../../base/geometry'
import {
  addConflict,
  mapVersions,
  within,
  type Conflict,
  type MergeContext,
  type Side,
  type Versions,
} from '../../document/merge'
import {
  cellAt,
  CHUNK_CELLS,
  CHUNK_SIDE,
  chunkRect,
  forEachCell,
  GridWriter,
  paintedBounds,
  withChunks,
} from '../cellGrid'
import { changedChunks, chunkIn, chunkKeysOf, EMPTY_GRID, gridOfChunks, type CellGrid, type Chunk } from '../chunks'
import { collisionGrid, tileGrid, valueGrid } from './gridSchema'

/** Each side's values for the cells that conflict, and zeros elsewhere. So a cell is in it where the two differ. */
export type ConflictPatch = Record<Side, CellGrid>

/** Cells that are about this near are in one patch. */
const NEAR = 4
/** In one grid. Beyond it, patches that are further apart are joined. */
const MOST_PATCHES = 32

/** By the field that holds the grid. */
const NOTATIONS = new Map<unknown, typeof tileGrid>([
  ['cells', tileGrid],
  ['values', valueGrid],
  ['collision', collisionGrid],
])

const NOTHING: Chunk = new Uint32Array(CHUNK_CELLS)

export function mergeCells(versions: Versions<CellGrid | undefined>, at: MergeContext): CellGrid {
  const grids = mapVersions(versions, (grid) => grid ?? EMPTY_GRID)
  const disputed: Record<Side, [number, Chunk][]> = { ours: [], theirs: [] }
  const chunks = changedChunks(grids.base, grids.theirs).map(([key]): [number, Chunk] => {
    const { base, ours, theirs } = mapVersions(grids, (grid) => chunkIn(grid, key) ?? NOTHING)
    const merged = ours.slice()
    let patch: Record<Side, Chunk> | undefined
    for (let index = 0; index < CHUNK_CELLS; index++) {
      const [old, our = 0, their = 0] = [base[index], ours[index], theirs[index]]
      if (their === old || their === our) continue
      if (our === old) {
        merged[index] = their
        continue
      }
      patch ??= { ours: NOTHING.slice(), theirs: NOTHING.slice() }
      patch.ours[index] = our
      patch.theirs[index] = their
    }
    if (patch) {
      disputed.ours.push([key, patch.ours])
      disputed.theirs.push([key, patch.theirs])
    }
    return [key, merged]
  })
  const notation = NOTATIONS.get(at.path.at(-1)) ?? tileGrid
  for (const patch of split({ ours: gridOfChunks(disputed.ours), theirs: gridOfChunks(disputed.theirs) })) {
    const { x, y, width, height } = boundsOfPatch(patch)
    const name = width * height === 1 ? `${x},${y}` : `${x},${y} – ${x + width - 1},${y + height - 1}`
    addConflict(within(at, { id: name, name }), {
      ours: notation.encode(patch.ours),
      theirs: notation.encode(patch.theirs),
    })
  }
  return withChunks(grids.ours, chunks)
}

/** Undefined for a conflict that is not about cells, or whose cells cannot be read. */
export function patchOf({ path, ours, theirs }: Pick<Conflict, Side> & { path: unknown[] }): ConflictPatch | undefined {
  const notation = NOTATIONS.get(path[0] === 'layers' ? path[2] : path[0])
  if (!notation) return undefined
  const [our, their] = [ours, theirs].map((rows) => notation.safeParse(rows).data)
  return our && their && { ours: our, theirs: their }
}

export function withPatch(grid: CellGrid, patch: ConflictPatch, side: Side): CellGrid {
  const writer = new GridWriter(grid)
  forEachDisputed(patch, (x, y, ours, theirs) => writer.set(x, y, side === 'ours' ? ours : theirs))
  return writer.finish()
}

/** A grid with 1 in each of its cells. */
export function regionOfPatch(patch: ConflictPatch): CellGrid {
  const writer = new GridWriter()
  forEachDisputed(patch, (x, y) => writer.set(x, y, 1))
  return writer.finish()
}

export function boundsOfPatch({ ours, theirs }: ConflictPatch): Rect {
  const [first = { x: 0, y: 0, width: 0, height: 0 }, ...rest] = [ours, theirs].flatMap(
    (grid) => paintedBounds(grid) ?? [],
  )
  return rest.reduce(union, first)
}

function forEachDisputed(
  patch: ConflictPatch,
  visit: (x: number, y: number, ours: number, theirs: number) => void,
): void {
  for (const key of new Set([...chunkKeysOf(patch.ours), ...chunkKeysOf(patch.theirs)])) {
    const [ours, theirs] = [chunkIn(patch.ours, key) ?? NOTHING, chunkIn(patch.theirs, key) ?? NOTHING]
    const { x, y } = chunkRect(key)
    for (let index = 0; index < CHUNK_CELLS; index++) {
      if (ours[index] === theirs[index]) continue
      visit(x + (index % CHUNK_SIDE), y + Math.floor(index / CHUNK_SIDE), ours[index] ?? 0, theirs[index] ?? 0)
    }
  }
}

/** Lays squares over the cells, and makes a patch of each run of squares that touch. */
function split(all: ConflictPatch, side = NEAR): ConflictPatch[] {
  const marks = new GridWriter()
  forEachDisputed(all, (x, y) => marks.set(Math.floor(x / side), Math.floor(y / side), 1))
  const [squares, numbers] = [marks.finish(), new GridWriter()]
  let count = 0
  forEachCell(squares, (_, startX, startY) => {
    if (numbers.get(startX, startY)) return
    numbers.set(startX, startY, ++count)
    const reached: [number, number][] = [[startX, startY]]
    for (const [x, y] of reached) {
      for (let around = 0; around < 9; around++) {
        const next: [number, number] = [x + (around % 3) - 1, y + Math.floor(around / 3) - 1]
        if (!cellAt(squares, ...next) || numbers.get(...next)) continue
        numbers.set(...next, count)
        reached.push(next)
      }
    }
  })
  if (count > MOST_PATCHES) return split(all, side * 2)

  const writers = Array.from({ length: count }, () => ({ ours: new GridWriter(), theirs: new GridWriter() }))
  forEachDisputed(all, (x, y, ours, theirs) => {
    const writer = writers[numbers.get(Math.floor(x / side), Math.floor(y / side)) - 1]
    writer?.ours.set(x, y, ours)
    writer?.theirs.set(x, y, theirs)
  })
  return writers.map(({ ours, theirs }) => ({ ours: ours.finish(), theirs: theirs.finish() }))
}
