import { expect, it } from 'vitest'
import { rulerStep, TrackLayout } from './layout'

it('makes frames as wide as they are long', () => {
  const layout = new TrackLayout([100, 50, 200], 0.5)
  expect([layout.leftOf(2), layout.widthOf(1), layout.widthOf(1, 2), layout.width]).toEqual([75, 25, 125, 175])
  expect(layout.positionAt(100)).toEqual({ frame: 2, fraction: 0.25 })
  expect([-9, 20, 30, 999].map((x) => layout.gapAt(x))).toEqual([0, 0, 1, 3])
})

it('puts a tick on which a frame starts in that frame', () => {
  const layout = new TrackLayout(Array(200).fill(1000 / 60), 0.7)
  const positions = layout.durationsMs.map((_, frame) => layout.positionOnGrid(layout.leftOf(frame) - 3, 1000 / 60))
  expect(positions).toEqual(layout.durationsMs.map((_, frame) => ({ frame, fraction: 0 })))
})

it('marks the ruler at round times', () => {
  expect([0.1, 0.5, 1, 3].map(rulerStep)).toEqual([1000, 200, 100, 50])
})
