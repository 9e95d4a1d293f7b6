import { z } from 'zod'
import { because, type Refusal } from '../../base/text/causes'
import { CHUNK_CELLS, CHUNK_SIDE, chunkKey, chunkRect, MAX_COORDINATE, withChunks } from '../cellGrid'
import { chunksOf, EMPTY_GRID, type CellGrid, type Chunk } from '../chunks'
import { collisionNotation, tileNotation, valueNotation, type RowNotation } from './cellText'

const corner = z
  .int()
  .min(-MAX_COORDINATE)
  .max(MAX_COORDINATE - CHUNK_SIDE)
  .multipleOf(CHUNK_SIDE)

const rows = z.custom<string[]>(
  (value) => Array.isArray(value) && value.length <= CHUNK_SIDE && value.every((row) => typeof row === 'string'),
  because('causes.chunkRows', { most: CHUNK_SIDE }),
)

const storedChunks = z.array(z.object({ x: corner, y: corner, rows }))
type StoredChunks = z.infer<typeof storedChunks>

export const tileGrid = gridSchema(tileNotation)
export const valueGrid = gridSchema(valueNotation)
export const collisionGrid = gridSchema(collisionNotation)

function gridSchema(createNotation: () => RowNotation): z.ZodType<CellGrid, StoredChunks> {
  // A save spells out only the chunks that changed since the last one.
  const written = new WeakMap<Chunk, string[]>()

  return z.codec(storedChunks, z.custom<CellGrid>(), {
    encode(grid) {
      const notation = createNotation()
      return chunksOf(grid)
        .sort(([a], [b]) => a - b)
        .map(([key, chunk]) => {
          const text = written.get(chunk) ?? writeChunk(chunk, notation)
          written.set(chunk, text)
          const { x, y } = chunkRect(key)
          return { x, y, rows: text }
        })
    },
    decode(stored, context) {
      const refuse = (path: (string | number)[], refusal: Refusal): CellGrid => {
        context.issues.push({ code: 'custom', input: stored, path, ...refusal })
        return EMPTY_GRID
      }
      const notation = createNotation()
      const chunks = new Map<number, Chunk>()
      for (const [index, { x, y, rows }] of stored.entries()) {
        if (chunks.has(chunkKey(x, y))) return refuse([index], because('causes.chunkTwice', { x, y }))
        const chunk = new Uint32Array(CHUNK_CELLS)
        const bad = rows.findIndex((text, row) => !notation.read(text, rowIn(chunk, row)))
        if (bad >= 0) {
          return refuse(
            [index, 'rows', bad],
            because('causes.chunkCells', { most: CHUNK_SIDE, example: notation.example }),
          )
        }
        chunks.set(chunkKey(x, y), chunk)
      }
      return withChunks(EMPTY_GRID, chunks)
    },
  })
}

function writeChunk(chunk: Chunk, notation: RowNotation): string[] {
  const lines = Array.from({ length: CHUNK_SIDE }, (_, row) => notation.write(rowIn(chunk, row)))
  return lines.slice(0, lines.findLastIndex((line) => line !== '') + 1)
}

function rowIn(chunk: Chunk, row: number): Uint32Array {
  return chunk.subarray(row * CHUNK_SIDE, (row + 1) * CHUNK_SIDE)
}
