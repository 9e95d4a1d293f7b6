import { describe, expect, it } from 'vitest'
import { lettered, played } from '#testing/sprites/lettered'
import { parseDocument, serializeDocument } from '../../project/documents'
import { ticksOfMs } from '../ticks'
import {
  duplicateFrames,
  moveFrames,
  removeFrames,
  setFrameDurations,
  setPlayback,
  setTotalTicks,
  setTotalTime,
} from './animations'
import { copyFrames, pasteFrames } from './frameClipboard'
import { reorderNotify, setNotifyKind, setRangeEnd, shiftNotifies, updateNotifies } from './notifies'

const swing = lettered('abcd', [
  { name: 'hit', frame: 'b' },
  { name: 'blade', frame: 'b', lastFrame: 'c' },
])
const shown = (sprite) => sprite.animations[0].frames.map(({ poses }) => poses[0].slice).join('')
const notifies = (sprite) => played(sprite).notifies.map((notify) => Object.values(notify).join(' '))
const reopened = (sprite) => parseDocument('sprite', serializeDocument(sprite, '/a.sprite.json'), '/a.sprite.json')

describe('timing', () => {
  it('rescales every frame to a total, and the default goes on applying', () => {
    const scaled = setTotalTime(setFrameDurations(swing, 'run', ['b'], 200), 'run', 250)
    expect(played(scaled).durations).toEqual([50, 100, 50, 50])
    expect(played(setPlayback(scaled, 'run', { defaultDurationMs: 10 })).durations).toEqual([10, 100, 10, 10])
  })

  it.each([
    [[80, 80, 80, 80], 19.2, [5, 5, 4, 5]],
    [[100, 200, 100, 100], 10, [2, 4, 2, 2]],
    [[1, 1, 900, 1], 6, [1, 1, 3, 1]],
    [[100, 100, 100, 100], 2, [1, 1, 1, 1]],
  ])('retimes %j to %d ticks in whole ticks', (durations, total, ticks) => {
    const timed = durations.reduce((sprite, ms, index) => setFrameDurations(sprite, 'run', ['abcd'[index]], ms), swing)
    expect(played(setTotalTicks(timed, 'run', total)).durations.map(ticksOfMs)).toEqual(ticks)
  })

  it('rescales durations that come from the source, and can go back to them', () => {
    const timed = { ...swing, slices: swing.slices.map((slice) => ({ ...slice, durationMs: 40 })) }
    const scaled = setTotalTime(timed, 'run', 320)
    expect(played(scaled).durations).toEqual([80, 80, 80, 80])
    expect(played(setFrameDurations(scaled, 'run', ['a'])).durations).toEqual([40, 80, 80, 80])
  })

  it('never makes a frame shorter than 1 ms', () => {
    expect(played(setTotalTime(swing, 'run', 1)).durations).toEqual([1, 1, 1, 1])
  })
})

describe('frames', () => {
  it('take their notifies along when they move', () => {
    const moved = moveFrames(swing, 'run', ['b'], 4)
    expect([shown(moved), notifies(moved)]).toEqual(['acdb', ['hit 3', 'blade 1 3']])
  })

  it('make no edit when dropped where they are', () => {
    expect(moveFrames(swing, 'run', ['b', 'c'], 2)).toBe(swing)
  })

  it('take their markers with them when removed, and shrink their ranges', () => {
    expect(notifies(removeFrames(swing, 'run', ['b']))).toEqual(['blade 1 1'])
    expect(notifies(removeFrames(swing, 'run', ['b', 'c']))).toEqual([])
  })

  it('do not double a notify when duplicated', () => {
    const doubled = reopened(duplicateFrames(swing, 'run', ['a', 'b']))
    expect([shown(doubled), notifies(doubled)]).toEqual(['ababcd', ['hit 1', 'blade 1 4']])
  })

  it('keep their art, length and notifies when pasted into a sprite that uses the same ids', () => {
    const other = setPlayback(lettered('ab', [], '/art/slime.png'), 'run', { defaultDurationMs: 30 })
    const pasted = reopened(pasteFrames(other, 'run', 1, copyFrames(swing, swing.animations[0], ['b', 'c'])))
    const files = pasted.animations[0].frames.map(
      ({ poses }) => pasted.slices.find(({ id }) => id === poses[0].slice).picture.file,
    )
    expect(files).toEqual(['/art/slime.png', '/art/hero.png', '/art/hero.png', '/art/slime.png'])
    expect([played(pasted).durations, notifies(pasted)]).toEqual([
      [30, 100, 100, 30],
      ['hit 1', 'blade 1 2'],
    ])
  })
})

describe('notifies', () => {
  it('move together, and stop at the last frame', () => {
    expect(notifies(shiftNotifies(swing, 'run', ['hit', 'blade'], 9))).toEqual(['hit 2', 'blade 2 3'])
  })

  it('keep a range’s ends in order', () => {
    expect(notifies(setRangeEnd(swing, 'run', ['blade'], 'last', 0))).toEqual(['hit 1', 'blade 1 1'])
  })

  it('turn from marker to range and back', () => {
    const swapped = setNotifyKind(setNotifyKind(swing, 'run', ['hit'], 'range'), 'run', ['blade'], 'marker')
    expect(notifies(swapped)).toEqual(['hit 1 1', 'blade 1'])
  })

  it('change their firing order within a frame', () => {
    expect(notifies(reorderNotify(swing, 'run', 'blade', -1))).toEqual(['blade 1 2', 'hit 1'])
  })

  it('keep any payload key through a save', () => {
    const text = '{"__proto__":{"a":1},"피해":[3,null]}'
    const saved = reopened(updateNotifies(swing, 'run', ['hit'], (hit) => ({ ...hit, payload: JSON.parse(text) })))
    expect(JSON.stringify(played(saved).notifies[0].payload)).toBe(text)
  })
})
