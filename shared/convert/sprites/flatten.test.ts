import { expect, test } from 'vitest'
import { flatten, roundDurations } from './flatten'

const image = { page: 0, x: 0, y: 0, width: 4, height: 4, offsetX: 0, offsetY: 0, sourceWidth: 10, sourceHeight: 8 }
const frames = Array.from({ length: 3 }, () => ({ image: 0, pivot: [3, 8] }))

function animation(name: string, parts = {}, directions = ['default']) {
  const timing = { mode: 'once', reverse: false, speed: 1, durations: [10, 20, 30], notifies: [] }
  return { name, ...timing, directions: directions.map((name) => ({ name, frames })), ...parts }
}

const flat = (...animations) => flatten({ data: { images: [image], animations }, mirrored: new Map() })
const timeline = (parts) =>
  flat(animation('run', parts)).clips[0].steps.map(({ index, durationMs }) => [index, durationMs])

test('a pass is written out, at its speed', () => {
  expect(timeline({ mode: 'pingpong', reverse: true, speed: 4 })).toEqual([
    [2, 7.5],
    [1, 5],
    [0, 2.5],
    [1, 5],
  ])
  expect(timeline({ reverse: true, speed: 0 })).toEqual([[2, 30]])
})

test("a direction's clip never takes an animation's name", () => {
  const sprite = flat(animation('run', { mode: 'pingpong' }, ['left', 'right']), animation('Run_Left'))
  expect(sprite.clips.map(({ name }) => name)).toEqual(['run_left 2', 'run_right', 'Run_Left'])
  expect(new Set(sprite.frames.map(({ name }) => name)).size).toBe(9)
  expect(sprite.frames).toHaveLength(9)
})

test('a sprite without animations is still an atlas', () => {
  expect(flat()).toEqual({ clips: [], frames: [{ name: '0', image, pivot: { x: 5, y: 8 } }] })
})

test('rounded durations keep their total, and none is under the least', () => {
  const rounded = (durations: number[], ...limits) =>
    roundDurations(
      durations.map((durationMs) => ({ durationMs })),
      ...limits,
    ).map(({ durationMs }) => durationMs)
  expect(rounded(Array(6).fill(1000 / 60))).toEqual([17, 16, 17, 17, 16, 17])
  expect(rounded([4, 4, 92], 10, 20)).toEqual([20, 20, 60])
})
