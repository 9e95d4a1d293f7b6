import { expect, it } from 'vitest'
import { lookAlikes } from './lookAlikes'

it.each([
  ['footstep', 'footstpe'],
  ['footstep', 'fotstep'],
  ['footstep', 'Foot_Step'],
  ['hit', 'Hit'],
  ['hit', 'hti'],
  ['발소리', '발소라'],
])('takes %s and %s for one name', (a, b) => {
  expect(lookAlikes([a, b, a])).toEqual([[a, b]])
})

it('leaves different words and numbered families alone', () => {
  const names = ['hit', 'hurt', 'fire', 'fine', 'attack', 'attack1', 'attack2', 'step_l', 'step_r', 'footL', 'footR']
  expect(lookAlikes(names)).toEqual([])
})
