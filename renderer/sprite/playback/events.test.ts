import { expect, it } from 'vitest'
import { UpdateRecorder } from './events'

function spikeThroughTwoFrames(drewNewFrame) {
  const recorder = new UpdateRecorder()
  recorder.enterFrame()
  recorder.hear('notify', 'shell', 900)
  recorder.enterFrame()
  recorder.hear('notify', 'smoke', 800)
  return recorder.finish(1000, drewNewFrame).map(({ name, atMs, wouldBeMissed }) => [name, atMs, wouldBeMissed])
}

it('marks the notifies of frames that were never drawn', () => {
  expect(spikeThroughTwoFrames(true)).toEqual([
    ['shell', 100, true],
    ['smoke', 200, false],
  ])
})

it('marks them all when a loop comes round to the frame that was already on screen', () => {
  expect(spikeThroughTwoFrames(false)).toEqual([
    ['shell', 100, true],
    ['smoke', 200, true],
  ])
})
