import { describe, expect, it } from 'vitest'
import { statesAfter, tableOf, withStates } from '#testing/sprites/states'
import { renameInSprite } from '../../uses/names'
import { compileSprite } from '../compile'
import { cancelsOf, thenPlayOf } from '../graph'
import { duplicateAnimation, removeAnimation, renameAnimation, setPlayback } from './animations'
import * as edits from './graph'
import { addCancel, addTransition, setThenPlay } from './graph'
import { renameNotifies } from './notifies'

const plain = withStates('slash1', 'slash2', 'slash3', 'idle', 'roll', 'death')
const combo = addCancel(addCancel(addCancel(plain, 'idle', 'slash1'), 'slash1', 'slash2'), 'slash2', 'slash3')
const rangeOf = (sprite, index) => compileSprite(sprite).animations[index].notifies

describe('cancels into', () => {
  it('makes a three-hit combo in three picks', () => {
    expect(tableOf(combo)).toEqual([
      'idle > slash1: attack',
      'slash1 > slash2: attack, during cancel',
      'slash2 > slash3: attack, during cancel',
      'slash1 slash2 slash3 > idle: at end',
    ])
    // Each press comes 100 ms before the range opens.
    const states = statesAfter(combo, 'attack', 100, 'attack', 200, 'attack', 1000)
    expect(states).toEqual(['idle', 'slash1', 'slash2', 'slash3', 'idle'])
    expect(statesAfter(combo, 'attack', 10, 'attack', 1000)).toEqual(['idle', 'slash1', 'idle'])
  })

  it('opens its range after the last hit box, in the order of play', () => {
    const armed = structuredClone(plain)
    armed.animations[0].frames[2].poses[0].boxes = [
      { id: 'b', name: 'b', role: 'hit', x: 0, y: 0, width: 1, height: 1 },
    ]
    expect(rangeOf(addCancel(armed, 'slash1', 'slash2'), 0)).toEqual([{ name: 'cancel', frame: 3, lastFrame: 3 }])
    const reversed = setPlayback(armed, 'slash1', { reverse: true })
    expect(rangeOf(addCancel(reversed, 'slash1', 'slash2'), 0)).toEqual([{ name: 'cancel', frame: 0, lastFrame: 1 }])
  })

  it('gives each way out a trigger of its own, and shares the range', () => {
    const more = addCancel(addCancel(combo, 'slash1', 'roll'), 'slash1', 'slash3')
    expect(more.graph.triggers.map(({ name }) => name)).toEqual(['attack', 'roll', 'slash'])
    expect(rangeOf(more, 0)).toHaveLength(1)
  })

  it('leaves a death lying', () => {
    expect(thenPlayOf(addCancel(plain, 'idle', 'death'), 'death')).toBeUndefined()
  })

  it('changes or removes a shared row for one animation only', () => {
    const [{ id }] = cancelsOf(combo, 'idle')
    const shared = edits.changeTransition(combo, id, { from: ['idle', 'roll'] })
    expect(tableOf(edits.removeCancel(shared, 'idle', id))[0]).toBe('roll > slash1: attack')
    expect(tableOf(edits.changeCancel(shared, 'roll', id, { to: 'slash3' })).slice(0, 2)).toEqual([
      'roll > slash3: attack',
      'idle > slash1: attack',
    ])
  })

  it('leaves no graph when the last is taken back', () => {
    const one = addCancel(plain, 'idle', 'death')
    expect(edits.removeCancel(one, 'idle', one.graph.transitions[0].id).graph).toBeUndefined()
  })
})

describe('then play', () => {
  it('changes one animation of a shared row', () => {
    const table = tableOf(setThenPlay(combo, 'slash3', 'roll'))
    expect(table.slice(-2)).toEqual(['slash1 slash2 > idle: at end', 'slash3 > roll: at end'])
    expect(setThenPlay(combo, 'slash3', 'idle')).toBe(combo)
    expect(setThenPlay(setThenPlay(plain, 'roll', 'idle'), 'roll', undefined).graph).toBeUndefined()
  })

  it('takes an animation out of a row from any', () => {
    const any = addTransition(plain, { id: 't', to: 'idle', atEnd: true })
    expect(tableOf(setThenPlay(any, 'death', undefined))).toEqual(['slash1 slash2 slash3 roll > idle: at end'])
  })
})

describe('the graph follows', () => {
  it('a deleted animation', () => {
    expect(removeAnimation(combo, 'slash2').graph.transitions).toMatchObject([
      { from: ['idle'], to: 'slash1' },
      { from: ['slash1', 'slash3'], to: 'idle' },
    ])
  })

  it('a renamed or duplicated animation', () => {
    const copied = duplicateAnimation(renameAnimation(combo, 'slash1', 'jab'), 'slash1', 'copy')
    expect(tableOf(copied)).toContain('jab jab 2 > slash2: attack, during cancel')
    expect(thenPlayOf(copied, 'copy').to).toBe('idle')
  })

  it('a range that is renamed in one animation, or in all', () => {
    const shared = edits.changeTransition(combo, cancelsOf(combo, 'slash2')[0].id, { from: ['slash1', 'slash2'] })
    expect(
      tableOf(renameNotifies(shared, 'slash1', [shared.animations[0].notifies[0].id], 'link')).slice(1, 4),
    ).toEqual([
      'slash1 > slash2: attack, during link',
      'slash1 > slash3: attack, during link',
      'slash2 > slash3: attack, during cancel',
    ])
    expect(tableOf(renameInSprite(combo, 'notify', 'cancel', 'link')).join()).not.toContain('cancel')
  })

  it('a deleted trigger or parameter, without making a transition hold always', () => {
    expect(tableOf(edits.removeTrigger(combo, combo.graph.triggers[0].id))).toHaveLength(1)
    const tuned = edits.addParameter(combo, 'speed', 0)
    const when = [{ parameter: tuned.graph.parameters[0].id, op: '>', value: 0 }]
    const guarded = edits.changeTransition(tuned, tuned.graph.transitions[0].id, { when })
    const rolling = addTransition(guarded, { id: 't', to: 'roll', when })
    expect(edits.removeParameter(rolling, when[0].parameter).graph).toEqual(combo.graph)
  })
})

it('refuses a name that another trigger has', () => {
  const two = edits.addTrigger(combo, 'Attack')
  expect(two.graph.triggers[1].name).toBe('Attack 2')
  expect(edits.changeTrigger(two, two.graph.triggers[1].id, { name: 'ATTACK' })).toBe(two)
})
