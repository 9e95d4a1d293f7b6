import { produce } from 'immer'
import { expect, it } from 'vitest'
import { armed } from '#testing/sprites/armed'
import { serializeDocument } from '../../project/documents'
import { compileSprite, exportVersionOf } from '../compile'
import { createVariant } from '../variant'

const OTHER = '/sword.sprite.json'
const versionsOf = (sprite) => [
  JSON.parse(serializeDocument(sprite, '/hero.sprite.json')).version,
  exportVersionOf(compileSprite(sprite)),
]
const pose = (sprite) => sprite.animations[0].frames[0].poses[0]
const notify = (sprite) => sprite.animations[0].notifies[0]

it.each([
  ['nothing new', 1, 1, () => undefined],
  ['an attachment for the preview', 1, 1, (s) => (s.attachments = [{ socket: 'hand', file: OTHER, behind: true }])],
  ['an attachment that ships', 2, 1, (s) => (s.attachments = [{ socket: 'hand', file: OTHER, ships: true }])],
  ['a socket that is behind', 2, 1, (s) => (pose(s).sockets[0].behind = true)],
  ['a role', 2, 1, (s) => (pose(s).boxes[0].role = 'hurt')],
  ['hit data', 2, 1, (s) => (s.animations[0].hits = [{ name: 'hurt', payload: { damage: 1 } }])],
  ['a sound', 2, 1, (s) => (notify(s).sound = '/step.wav')],
  ['an effect', 2, 1, (s) => (notify(s).effect = { file: OTHER, animation: 'glint' })],
  ['a combo test', 2, 1, (s) => (s.combos = [{ id: 'c', moves: ['run'], distance: 9 }])],
  ['a palette', 2, 1, (s) => (s.palette = { '#000000': '#ff0000' })],
  ['an original', 2, 1, (s) => (s.variantOf = createVariant(armed(), OTHER).variantOf)],
  ['motion', 2, 2, (s) => (pose(s).motion = { x: 1, y: 0 })],
  ['a graph', 2, 2, (s) => (s.graph = { parameters: [], triggers: [], transitions: [{ id: 't', to: 'run' }] })],
])('a sprite with %s is saved as version %i, and exported as version %i', (_, saved, exported, change) => {
  expect(versionsOf(produce(armed(), (draft) => void change(draft)))).toEqual([saved, exported])
})

it('motion counts on a frame that has been set aside, which the first editor could put back', () => {
  const frame = { id: 'lost', poses: [{ ...pose(armed()), motion: { x: 1, y: 0 } }] }
  const strays = [{ id: 'o', source: 'sheet', animation: 'run', frame, notifies: [], slices: [] }]
  expect(versionsOf(armed({ strays }))).toEqual([2, 1])
})
