import { describe, expect, it } from 'vitest'
import { spriteOf } from '#testing/runtime'
import { stateAt } from '../../runtime/bodyState'
import { CharacterAnimator } from './character'
import { RELEASED } from './controls'

const clip = (name, parts = {}) => ({ name, mode: 'loop', durations: [50, 50], ...parts })
const hit = { name: 'hit', x: 4, y: -8, width: 10, height: 4 }
const facing = (name, angle?) => ({ name, angle, frames: [{ image: 0, pivot: [0, 0], boxes: [hit] }] })

function characterOf(clips, choices = {}) {
  const heard = []
  const character = new CharacterAnimator({ clips: spriteOf(...clips).animations, ...choices }, (name) =>
    heard.push(name),
  )
  /** Goes on for a time, in ticks of 10 ms. */
  function after(ms, { body = {}, controls = {}, landed = false, topDown = false } = {}) {
    for (let tick = 0; tick < ms / 10; tick++) {
      const state = { ...stateAt(0, 0), grounded: true, ...body }
      character.update(10, state, { ...RELEASED, ...controls }, { landed: landed && tick === 0, topDown })
    }
    return character.shown
  }
  return { after, heard }
}

const ALL = ['idle', 'run', 'jump', 'fall', 'land', 'climb'].map((name) => clip(name))

it.each([
  ['idle', {}],
  ['run', { vx: -5 }],
  ['jump', { grounded: false, vy: -5 }],
  ['fall', { grounded: false, vy: 5 }],
  ['climb', { grounded: false, climbing: true, vy: -5 }],
])('shows %s', (animation, body) => {
  expect(characterOf(ALL).after(10, { body }).animation).toBe(animation)
})

it('falls in the jump’s animation when it has no other', () => {
  const { after } = characterOf([clip('idle'), clip('jump')])
  expect(after(10, { body: { grounded: false, vy: 5 } }).animation).toBe('jump')
})

it('plays a landing once, unless it runs on', () => {
  const { after } = characterOf(ALL)
  expect([after(90, { landed: true }), after(20)].map(({ animation }) => animation)).toEqual(['land', 'idle'])
  after(10, { landed: true })
  expect(after(10, { body: { vx: 5 } }).animation).toBe('run')
})

describe('a bound animation', () => {
  const notifies = [
    { name: 'whoosh', frame: 0 },
    { name: 'swing', frame: 1, lastFrame: 1 },
  ]
  const attack = (mode) => clip('Attack', { mode, notifies, directions: [facing('default')] })
  const holding = { controls: { animations: ['attack'] } }

  it.each(['once', 'loop'])('plays one pass for a tap, in the mode %s', (mode) => {
    const { after, heard } = characterOf([clip('idle'), attack(mode)])
    after(10, holding)
    expect(after(80, { body: { vx: 5 } }).animation).toBe('Attack')
    expect(after(500).animation).toBe('idle')
    expect(heard).toEqual(['whoosh', 'swing'])
  })

  it.each([
    ['once', 2],
    ['loop', 6],
  ])('in the mode %s, fires %i notifies while its key is held', (mode, count) => {
    const { after, heard } = characterOf([clip('idle'), attack(mode)])
    after(290, holding)
    expect(heard).toHaveLength(count)
  })

  it('has its boxes on the side that it faces', () => {
    const { after } = characterOf([clip('idle', { directions: [facing('default')] }), attack('once')])
    expect(after(10, { controls: { x: -1 } }).boxes).toEqual([])
    expect(after(10, holding).boxes).toEqual([{ ...hit, x: -14 }])
  })

  it('is passed over when the sprite has lost it', () => {
    expect(characterOf(ALL).after(10, holding).animation).toBe('idle')
  })
})

describe('facing', () => {
  const turned = (directions, moves, { topDown = true, ...choices } = {}) => {
    const { after } = characterOf([clip('idle', { directions })], choices)
    return moves.map(([x, y]) => {
      const { direction, flipX } = after(10, { controls: { x, y }, topDown })
      return flipX ? `mirrored ${direction}` : direction
    })
  }

  it('turns through eight directions, and stays turned', () => {
    const names = ['e', 'se', 's', 'sw', 'w', 'nw', 'n', 'ne']
    const moves = [
      [1, 0],
      [1, 1],
      [0, 1],
      [-1, 1],
      [-1, 0],
      [-1, -1],
      [0, -1],
      [1, -1],
      [0, 0],
    ]
    const directions = names.map((name, index) => facing(name, index * 45))
    expect(turned(directions, moves)).toEqual([...names, 'ne'])
  })

  it('mirrors the side that was not drawn', () => {
    const directions = [facing('down', 90), facing('up', 270), facing('side', 0)]
    expect(
      turned(directions, [
        [-1, 0],
        [0, -1],
        [1, 0],
      ]),
    ).toEqual(['mirrored side', 'up', 'side'])
  })

  it('mirrors art without angles, whichever way it was drawn', () => {
    const moves = [
      [1, 0],
      [-1, 0],
      [0, 1],
    ]
    expect(turned([facing('a')], moves)).toEqual(['a', 'mirrored a', 'mirrored a'])
    expect(turned([facing('a')], moves, { facesLeft: true })).toEqual(['mirrored a', 'a', 'a'])
  })

  it('looks only left and right in a side view', () => {
    const directions = [facing('down', 90), facing('left', 180), facing('right', 0)]
    expect(
      turned(
        directions,
        [
          [-1, 1],
          [0, 1],
        ],
        { topDown: false },
      ),
    ).toEqual(['left', 'left'])
  })
})
