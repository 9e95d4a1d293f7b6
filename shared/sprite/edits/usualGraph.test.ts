import fc from 'fast-check'
import { expect, it } from 'vitest'
import { statesAfter, tableOf, withStates } from '#testing/sprites/states'
import { checkGraph } from '../../check/checkGraph'
import { cancelsOf, thenPlayOf } from '../graph'
import { addCancel, setThenPlay } from './graph'
import { reskin } from './reskin'
import { GAME_VIEWS, withUsualGraph } from './usualGraph'

const NAMES = ['Air Attack', 'Attack 2', 'Attack 1', 'Dead', 'Fall', 'Hit', 'Idle', 'Jump', 'Land', 'Roll', 'Run']
const hero = withUsualGraph(withStates(...NAMES), 'platformer')

it('runs, jumps and lands', () => {
  const inputs = [{ speed: 9 }, { grounded: false, vy: -5 }, { vy: 1 }, { grounded: true, speed: 0 }, 400]
  expect(statesAfter(hero, ...inputs)).toEqual(['Idle', 'Run', 'Jump', 'Fall', 'Land', 'Idle'])
})

it('chains numbered attacks, and has another in the air', () => {
  expect(statesAfter(hero, 'attack', 200, 'attack', 400)).toEqual(['Idle', 'Attack 1', 'Attack 2', 'Idle'])
  expect(statesAfter(hero, { grounded: false }, 'attack')).toEqual(['Idle', 'Fall', 'Air Attack'])
})

it('is hurt in anything but its death', () => {
  expect(statesAfter(hero, 'roll', 'hit', 400, 'die', 'hit', 9000)).toEqual(['Idle', 'Roll', 'Hit', 'Idle', 'Dead'])
})

it('does not offer being hurt as a cancel', () => {
  expect(cancelsOf(hero, 'Attack 1').map(({ to }) => to)).toEqual(['Attack 2'])
})

it('reads Korean names, and has no air in a top-down game', () => {
  expect(tableOf(withUsualGraph(withStates('공격', '걷기', '대기', '점프', '사망'), 'topDown'))).toEqual([
    '* > 사망: die',
    '대기 걷기 > 공격: attack',
    '대기 > 걷기: speed > 0',
    '걷기 > 대기: speed <= 0',
    '공격 > 대기: at end',
  ])
})

it('keeps what the user made, below a hit and above the rest', () => {
  const own = setThenPlay(addCancel(withStates(...NAMES), 'Idle', 'Attack 2'), 'Attack 2', 'Roll')
  const filled = withUsualGraph(own, 'platformer')
  expect(filled.graph.transitions.slice(2, 4)).toEqual(own.graph.transitions)
  expect(thenPlayOf(filled, 'Attack 2').to).toBe('Roll')
  expect(tableOf(filled)).toContain('Land Run > Attack 1: attack')
})

it('goes along with a reskin, by the names of the animations', () => {
  const other = withStates(...NAMES)
  const renumbered = { ...other, animations: other.animations.map((each) => ({ ...each, id: `${each.id}!` })) }
  expect(tableOf(reskin(renumbered, hero).sprite)).toEqual(tableOf(hero))
})

it('leaves nothing stuck or hidden for any set of names, and a second click adds nothing', () => {
  const names = fc.shuffledSubarray([...NAMES, 'climb', 'shoot', 'stand', 'spin'], { minLength: 1 })
  fc.assert(
    fc.property(names, fc.constantFrom(...GAME_VIEWS), (some, view) => {
      const sprite = withUsualGraph(withStates(...some), view)
      expect(checkGraph(sprite).filter(({ key }) => key !== 'graph.unreached')).toEqual([])
      expect(withUsualGraph(sprite, view)).toBe(sprite)
    }),
  )
})
