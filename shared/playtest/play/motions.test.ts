import { expect, it } from 'vitest'
import { guessAnimations } from '../../sprite/motionNames'
import { chooseAnimations } from './characterSetup'

it.each([
  [
    ['Dead Ground', '01-Idle', 'Run Attack', 'Run', 'Double Jump', 'Jump', 'Wall Jump', 'Fall', 'Ground'],
    { idle: '01-Idle', run: 'Run', jump: 'Jump', fall: 'Fall', land: 'Ground' },
  ],
  [
    ['island', 'heroWalk', 'heroRunning', 'heroStand', 'hero_ladder'],
    { idle: 'heroStand', run: 'heroRunning', climb: 'hero_ladder' },
  ],
  [
    ['점프공격', '용사대기', '걷기', '점프', '낙하', '착지'.normalize('NFD'), '사다리 타기'],
    { idle: '용사대기', run: '걷기', jump: '점프', fall: '낙하', land: '착지'.normalize('NFD'), climb: '사다리 타기' },
  ],
  [['idle', 'jump_double', 'jump_down', 'jump_up'], { idle: 'idle', jump: 'jump_up', fall: 'jump_down' }],
  [['idle', 'j_down', 'j_up'], { idle: 'idle', jump: 'j_up', fall: 'j_down' }],
  [['spin', 'pop'], { idle: 'spin' }],
])('guesses from %j', (names, guessed) => {
  expect(guessAnimations(names)).toEqual(guessed)
})

it('lets the user overrule a guess, and guesses again where the choice is gone', () => {
  const chosen = { run: 'DASH', jump: null, fall: 'tumble' }
  expect(chooseAnimations(['idle', 'run', 'dash', 'jump', 'fall'], chosen)).toEqual({
    idle: 'idle',
    run: 'dash',
    fall: 'fall',
  })
})
