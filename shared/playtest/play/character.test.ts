import { describe, expect, it } from 'vitest'
import { withStates } from '#testing/sprites/states'
import { DEFAULT_DIRECTION } from '../../sprite/create'
import { addCancel, addParameter, addTransition } from '../../sprite/edits/graph'
import { Character } from './character'
import { characterSetupOf } from './characterSetup'
import { RELEASED } from './controls'

const hit = { name: 'hit', x: 4, y: -8, width: 10, height: 4 }
const clip = (name, parts = {}) => ({ name, mode: 'loop', ...parts })
const facing = (name, angle?) => ({ id: name, name, angle })

/** Each animation has two frames of 50 ms, with a box. */
function spriteOf(clips) {
  const directions = clips[0].directions ?? [DEFAULT_DIRECTION]
  const poses = directions.map(({ id }) => ({ direction: id, slice: 'a', boxes: [{ id: 'hit', ...hit }] }))
  const frames = [0, 1].map((id) => ({ id, poses, durationMs: 50 }))
  const plain = withStates(...clips.map(({ name }) => name))
  const animations = plain.animations.map((animation, index) => ({ ...animation, ...clips[index], frames }))
  return { ...plain, directions, animations }
}

function characterOf(clips, { topDown = false, ...choices } = {}) {
  const heard = []
  const setup = characterSetupOf(Array.isArray(clips) ? spriteOf(clips) : clips, choices, topDown)
  const character = new Character(setup, (name) => heard.push(name))
  /** Goes on for a time, in ticks of 10 ms. */
  function after(ms, { body = {}, controls = {} } = {}) {
    for (let tick = 0; tick < ms / 10; tick++) {
      character.control({ ...RELEASED, ...controls }, topDown)
      character.graph.update(10)
      character.follow({ vx: 0, vy: 0, grounded: true, climbing: false, ...body }, topDown)
      character.graph.update(0)
    }
    return character.shown
  }
  return { after, heard, character, keys: setup.keys.map(({ key, kind, name }) => `${key} ${kind} ${name}`) }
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

it.each([
  ['after a fall', ALL],
  ['with no animation for the air', [clip('idle'), clip('run'), clip('land')]],
])('plays a landing once, unless it runs on: %s', (_, clips) => {
  const { after } = characterOf(clips)
  expect(after(10).animation).toBe('idle')
  const falling = { body: { grounded: false, vy: 5 } }
  after(10, falling)
  expect([after(90), after(20)].map(({ animation }) => animation)).toEqual(['land', 'idle'])
  after(10, falling)
  after(10)
  expect(after(10, { body: { vx: 5 } }).animation).toBe('run')
})

it('holds its frame while it hangs on a ladder, and repeats an idle that is set to play once', () => {
  const { after, character } = characterOf([clip('idle', { mode: 'once' }), clip('climb')])
  after(120)
  expect(character.graph.animator.timeMs).toBe(20)
  after(70, { body: { climbing: true } })
  expect(character.graph.animator).toMatchObject({ animation: { name: 'climb' }, frame: 0 })
})

describe('triggers', () => {
  const fighter = withStates('death', 'idle', 'run', 'attack 1', 'attack 2', 'roll')
  const attack = { controls: { triggers: ['attack'] } }

  it('play a combo that is guessed from the names, a step for each press', () => {
    const { after, heard } = characterOf(fighter)
    expect([after(250, attack), after(10), after(10, attack)].map(({ animation }) => animation)).toEqual([
      'attack 1',
      'attack 1',
      'attack 2',
    ])
    expect(after(1000, attack).animation).toBe('idle')
    expect(heard).toEqual([])
  })

  it.each([[[]], [['death']]])('start a flinch again at each hit, beside %j', (others) => {
    const { after } = characterOf(['idle', 'hurt', ...others].map((name) => clip(name)))
    const struck = { controls: { triggers: ['hit'] } }
    after(10, struck)
    after(60)
    after(10, struck)
    expect([after(60), after(40)].map(({ animation }) => animation)).toEqual(['hurt', 'idle'])
  })

  it('get the keys that are free', () => {
    const choices = { bindings: [{ key: 'KeyJ', animation: 'run' }], triggerKeys: { die: 'KeyK' } }
    expect(characterOf(fighter, choices).keys).toEqual([
      'KeyJ animation run',
      'KeyU trigger attack',
      'KeyI trigger roll',
      'KeyK trigger die',
    ])
  })

  it('are only the sprite’s own if it has a graph, whose motions are guessed while it knows nothing of the body', () => {
    const own = addCancel(fighter, 'idle', 'roll')
    const { after, keys } = characterOf(own, { bindings: [{ key: 'KeyQ', animation: 'Roll' }] })
    expect(keys).toEqual(['KeyQ trigger roll'])
    expect(after(10, { body: { vx: 5 } }).animation).toBe('run')

    const tuned = addParameter(own, 'Speed', 0)
    const when = [{ parameter: tuned.graph.parameters[0].id, op: '>', value: 100 }]
    const fast = characterOf(addTransition(tuned, { id: 't', to: 'run', when }))
    expect([5, -101].map((vx) => fast.after(10, { body: { vx } }).animation)).toEqual(['idle', 'run'])
  })
})

describe('a bound animation', () => {
  const notifies = [
    { name: 'whoosh', frame: 0 },
    { name: 'swing', frame: 1, lastFrame: 1 },
  ]
  const attack = (mode) => clip('Attack', { mode, notifies })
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
    const { after } = characterOf([clip('idle'), attack('once')])
    expect(after(10, { controls: { x: -1 } }).boxes).toEqual([])
    expect(after(10, holding).boxes).toEqual([{ ...hit, x: -14 }])
  })

  it('is passed over when the sprite has lost it', () => {
    expect(characterOf(ALL).after(10, holding).animation).toBe('idle')
  })
})

describe('facing', () => {
  const turned = (directions, moves, { topDown = true, ...choices } = {}) => {
    const { after } = characterOf([clip('idle', { directions })], { topDown, ...choices })
    return moves.map(([x, y]) => {
      const { direction, flipX } = after(10, { controls: { x, y } })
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
