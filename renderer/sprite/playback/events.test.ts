import { expect, it } from 'vitest'
import { EMPTY_LOG, UpdateRecorder, withUpdate } from './events'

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

it('keeps what a spike ran over after its events have left the log', () => {
  const recorder = new UpdateRecorder()
  recorder.hear('spike', '', 1000)
  recorder.hear('notify', 'shell', 900)
  recorder.hear('end', 'fire', 500)
  recorder.enterFrame()
  recorder.hear('rangeStart', 'reloading', 10)
  let log = withUpdate(EMPTY_LOG, recorder.finish(1000, true))
  for (let update = 0; update < 200; update++) {
    recorder.hear('notify', 'clank', 0)
    log = withUpdate(log, recorder.finish(2000, true))
  }
  expect(log.events.every(({ name }) => name === 'clank')).toBe(true)
  expect(log.spike).toEqual({ fired: ['shell', 'reloading'], neverDrawn: ['shell'] })
})

it('keeps every notify of a loop, and only its last end', () => {
  const recorder = new UpdateRecorder()
  let log = EMPTY_LOG
  for (const nowMs of [400, 800, 1200]) {
    recorder.hear('notify', 'blink', 100)
    recorder.hear('end', 'idle', 0)
    log = withUpdate(log, recorder.finish(nowMs, true))
  }
  expect(log.events.map(({ name, atMs }) => `${name} ${atMs}`)).toEqual([
    'blink 300',
    'blink 700',
    'blink 1100',
    'idle 1200',
  ])
})
