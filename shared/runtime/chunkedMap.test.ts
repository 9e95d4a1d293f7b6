import { mapDataOf } from '#testing/runtime'
import { expect, test, vi } from 'vitest'
import { Body, ChunkedMap } from './index.js'

/** A shaft of 32 px chunks, of which the one with the floor, at y = 80, and one far above are listed. */
function shaft() {
  const files = { sky: mapDataOf(['#.', '..'], { originRow: -20 }), floor: mapDataOf(['##'], { originRow: 5 }) }
  const chunks = [
    { column: 0, row: -10, file: 'sky' },
    { column: 0, row: 2, file: 'floor' },
  ]
  const index = { ...mapDataOf(['..']), format: 'framefall.world', originRow: -20, height: 26, chunkSize: 2, chunks }
  const loader = {
    load: vi.fn<(file: string) => Promise<object>>(async (file) => files[file]),
    free: vi.fn<() => void>(),
  }
  return { world: new ChunkedMap(index, loader), loader, files }
}

test('a body waits at the edge of an unloaded chunk, keeping its velocity', async () => {
  const { world } = shaft()
  const body = new Body(world, { x: 16, y: 0 })
  body.update(1000)
  const { vy } = body
  body.update(1000)
  expect(vy).toBeGreaterThan(300)
  expect(body).toMatchObject({ y: 64, vy, grounded: false, waiting: true })
  await world.loadAround(body.x, body.y, 8)
  body.update(1000)
  expect(body).toMatchObject({ y: 80, grounded: true, waiting: false })
})

test('a body inside an unloaded chunk stays put', () => {
  const body = new Body(shaft().world, { x: 16, y: 78 })
  body.update(1000)
  expect(body).toMatchObject({ y: 78, waiting: true })
})

test('near chunks load once and far ones are freed, even if they arrive late', async () => {
  const { world, loader, files } = shaft()
  await Promise.all([world.loadAround(0, -320, 8), world.loadAround(0, 70, 8), world.loadAround(0, 70, 8)])
  expect(loader.load.mock.calls).toEqual([['sky'], ['floor']])
  expect(loader.free.mock.calls).toEqual([[files.sky, 'sky']])
  expect(world.loaded).toEqual([files.floor])
  world.freeAll()
  expect(world.cellAt(0, 5)).toBe('unknown')
})

test('a failed load is tried again', async () => {
  const { world, loader } = shaft()
  loader.load.mockRejectedValueOnce(new Error('offline'))
  await expect(world.loadAround(0, 70, 8)).rejects.toThrow('offline')
  await world.loadAround(0, 70, 8)
  expect(world.cellAt(0, 5)).toBe('blocked')
})
