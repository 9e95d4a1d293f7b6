import { range } from 'es-toolkit'
import { describe, expect, it, vi } from 'vitest'
import type { RgbaImage } from './image'
import { composePatches, type FrameRegion } from './lazyFrames'

const DISPOSALS = ['keep', 'keep', 'clear', 'restore', 'keep'] as const

/** 40 frames of 4 MiB, so that only every fifth is a keyframe. Each paints the pixel of its own number. */
function animation() {
  const patches = range(40).map((x): FrameRegion => {
    return { x, y: 0, width: 1, height: 1, durationMs: 100, disposal: DISPOSALS[(x * 3) % 7] ?? 'keep' }
  })
  const paint = vi.fn<(patch: FrameRegion, canvas: RgbaImage) => void>(({ x }, { data }) => void (data[4 * x] = 1))
  const frames = composePatches({ width: 1024, height: 1024, patches }, '/a.gif', paint)
  const shown = async (index: number) => {
    const { data } = await frames[index].draw()
    const painted = range(40).filter((x) => data[4 * x] === 1)
    // Whoever draws a frame owns it.
    data.fill(1, 0, 4 * 40)
    return painted
  }
  const expected = (index: number) => range(index + 1).filter((x) => x === index || patches[x].disposal === 'keep')
  return { paint, shown, expected }
}

describe('frames that are painted over each other', { timeout: 30_000 }, () => {
  it('are the same in any order, and when asked for together', async () => {
    const { shown, expected } = animation()
    const order = [17, 3, 3, 39, 20, 19, 0, 21, 38]
    expect(await Promise.all(order.map(shown))).toEqual(order.map(expected))
  })

  it('are painted once going forwards, and from the nearest keyframe going back', async () => {
    const { paint, shown } = animation()
    expect(paint).not.toHaveBeenCalled()
    for (const index of range(30)) await shown(index)
    expect(paint).toHaveBeenCalledTimes(30)
    await shown(27)
    expect(paint).toHaveBeenCalledTimes(33)
  })
})
