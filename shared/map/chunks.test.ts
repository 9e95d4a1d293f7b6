import { expect, it } from 'vitest'
import { CHUNK_CELLS, chunkKey, chunkKeysIn, gridFromCells } from './cellGrid'
import { changedChunks, chunkCount, EMPTY_GRID, gridOfChunks, replaceChunks } from './chunks'

const full = new Uint32Array(CHUNK_CELLS).fill(7)
const world = gridOfChunks(chunkKeysIn({ x: -64, y: -64, width: 3264, height: 3264 }).map((key) => [key, full]))

it('copies one row of chunks for a dab on the largest map, and shares the rest', () => {
  const dabbed = gridFromCells({ x: 40, y: -40, width: 1 }, [9], world)
  const copied = [...dabbed.chunkRows].filter(([row, chunks]) => chunks !== world.chunkRows.get(row))
  expect([chunkCount(dabbed), copied.map(([, chunks]) => chunks.size)]).toEqual([102 * 102, [102]])
  expect(changedChunks(world, dabbed).map(([key]) => key)).toEqual([chunkKey(40, -40)])
})

it('leaves no trace of chunks that are taken out', () => {
  expect(replaceChunks(world, changedChunks(world, EMPTY_GRID))).toEqual(EMPTY_GRID)
})
