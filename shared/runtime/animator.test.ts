import { recording, spriteOf } from '#testing/runtime'
import { expect, test } from 'vitest'
import { Animator } from './index.js'

const facing = (name, angle, image) => ({
  name,
  angle,
  frames: [0, 1].map((i) => ({ image: image + i, pivot: [0, 0] })),
})

test('a direction keeps the time, survives play, and falls back on the first', () => {
  const walk = {
    durations: [10, 10],
    directions: [facing('right', 0, 0), facing('up', 270, 2), facing('left', 180, 4)],
  }
  const { animator, advance, events } = recording(walk, { name: 'die', durations: [10] })
  advance(15)
  animator.face(0.2, -1)
  animator.face(0, 0)
  expect([animator.pose.image, animator.timeMs, events.length]).toEqual([3, 15, 2])
  animator.play('die')
  expect(animator.direction.name).toBe('default')
  animator.play('a')
  expect(animator.direction.name).toBe('up')
  animator.setDirection('left')
  expect(animator.pose.image).toBe(4)
})

test('flipX mirrors boxes and sockets about the pivot', () => {
  const boxes = [{ name: 'hit', x: 2, y: -8, width: 6, height: 4 }]
  const sockets = [{ name: 'muzzle', x: 14, y: -12, angle: 30 }]
  const directions = [{ name: 'default', frames: [{ image: 0, pivot: [0, 0], boxes, sockets }] }]
  const { animator } = recording({ durations: [10], directions })
  expect([animator.boxes, animator.socket('muzzle'), animator.socket('hat')]).toEqual([boxes, sockets[0], undefined])
  animator.flipX = true
  expect(animator.boxes).toEqual([{ ...boxes[0], x: -8 }])
  expect(animator.socket('muzzle')).toEqual({ name: 'muzzle', x: -14, y: -12, angle: 150 })
})

test('names match whatever their case or composition', () => {
  const animator = new Animator(spriteOf({ durations: [1] }, { name: '공격A'.normalize('NFD'), durations: [7] }))
  animator.play('공격a')
  expect(animator.passMs).toBe(7)
})

test('errors name the value and what is allowed', () => {
  const { animator } = recording({ durations: [10] })
  expect(() => animator.play('constructor')).toThrow('Unknown animation "constructor". It must be one of "a".')
  expect(() => animator.setDirection('up')).toThrow(/"up".*"default"/)
  expect(() => animator.on('nofity', () => {})).toThrow(/"nofity".*"notify"/)
  expect(() => (animator.speed = -2)).toThrow(/-2.*0 or more/)
  for (const deltaMs of [-1, NaN, Infinity, 86_400_001])
    expect(() => animator.update(deltaMs)).toThrow(`is ${deltaMs}.`)
  expect(() => recording({ durations: [10], notifies: [{ name: 'hit', frame: 3 }] })).toThrow(/"hit".* 3.*0 to 0/)
  expect(() => recording({ durations: [0] })).toThrow(/is 0.*1 or more/)
  expect(() => new Animator({ ...spriteOf(), version: 3 })).toThrow(/"test".*version 3/)
  expect(() => new Animator({ ...spriteOf(), format: 'framefall.map' })).toThrow(/framefall.map/)
  expect(() => new Animator({ ...spriteOf(), future: true }).pose).toThrow(/no animation/)
})
