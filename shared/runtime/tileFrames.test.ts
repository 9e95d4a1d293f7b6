import { expect, test } from 'vitest'
import { tileFrameAt } from './tileFrames'

test.for([
  [[100, 50], 99, 0, 100],
  [[100, 50], 100, 1, 150],
  [[100, 50], 310, 0, 400],
  [[100, 0], 99, 0, 100],
  [[100, 0], 5000, 1, Infinity],
  [[100, 0, 100], 150, 1, Infinity],
  [[0, 100], 50, 0, Infinity],
  [[100], 250, 0, Infinity],
] as const)('frames of %j ms show, at %i ms, number %i until %d', ([durations, timeMs, index, untilMs]) => {
  const frames = durations.map((durationMs) => ({ durationMs }))
  expect(tileFrameAt(frames, timeMs)).toEqual({ index, untilMs })
})
