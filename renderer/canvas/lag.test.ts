import { afterEach, expect, it, vi } from 'vitest'
import { LaggyLoop } from './lag'

afterEach(() => vi.unstubAllGlobals())

/** Returns a function that runs the next display frame. */
function fakeDisplay() {
  const waiting = new Map()
  let [lastId, nowMs] = [0, 0]
  vi.stubGlobal('requestAnimationFrame', (callback) => waiting.set(++lastId, callback) && lastId)
  vi.stubGlobal('cancelAnimationFrame', (id) => waiting.delete(id))
  return () => {
    nowMs += 17
    for (const [id, callback] of Array.from(waiting)) if (waiting.delete(id)) callback(nowMs)
  }
}

it('lets a batched canvas draw every update, and can be stopped from one', () => {
  const nextFrame = fakeDisplay()
  const drawn = []
  let [updates, isWaiting] = [0, false]
  const loop = new LaggyLoop(() => {
    if (++updates === 4) loop.stop()
    if (isWaiting) return
    isWaiting = true
    requestAnimationFrame(() => {
      isWaiting = false
      drawn.push(updates)
    })
  })
  loop.start()
  for (let frame = 0; frame < 9; frame++) nextFrame()
  expect(drawn).toEqual([1, 2, 3, 4])
})
