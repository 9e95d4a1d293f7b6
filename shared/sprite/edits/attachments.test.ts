import { expect, it } from 'vitest'
import { lettered } from '#testing/sprites/lettered'
import { swordsman } from '#testing/sprites/swordsman'
import { parseDocument, serializeDocument } from '../../project/documents'
import { DEFAULT_DIRECTION } from '../create'
import { mergeAnimation } from '../reconcile/mergeAnimation'
import { attach, carryAttachment, shipAttachment } from './attachments'
import { setSoundOrEffect } from './notifies'
import { addPoseItem } from './poses'

const sword = { file: '/game/items/sword.sprite.json', behind: true }
const holding = attach(lettered('ab'), 'hand', sword)

it('is saved by a relative path, and leaves no trace once removed', () => {
  const text = serializeDocument(holding, '/game/hero.sprite.json')
  expect(parseDocument('sprite', text, '/moved/hero.sprite.json').attachments).toEqual([
    { socket: 'hand', file: '/moved/items/sword.sprite.json', behind: true },
  ])
  expect(attach(holding, 'hand', undefined)).toStrictEqual(lettered('ab'))
})

it('follows a renamed socket, and stays on the frames that keep the old name', () => {
  const socketsAfter = (sprite) => carryAttachment(sprite, 'hand', 'grip').attachments.map(({ socket }) => socket)
  const frame = { animation: 'run', direction: DEFAULT_DIRECTION.id, frames: ['a'] }
  expect(socketsAfter(holding)).toEqual(['grip'])
  expect(socketsAfter(addPoseItem(holding, frame, { id: 'h', name: 'hand', x: 0, y: 0, angle: 0 }))).toEqual([
    'hand',
    'grip',
  ])
})

it('needs version 2 once it ships, as a sound does, since the first editor would not export them', () => {
  const versionOf = (sprite) => JSON.parse(serializeDocument(sprite, '/game/hero.sprite.json')).version
  const silent = lettered('a', [{ name: 'step', frame: 'a' }])
  const loud = setSoundOrEffect(silent, 'run', ['step'], { sound: '/game/step.wav' })
  const sprites = [
    holding,
    shipAttachment(holding, 'hand'),
    loud,
    setSoundOrEffect(loud, 'run', ['step'], { sound: undefined }),
  ]
  expect(sprites.map(versionOf)).toEqual([1, 2, 2, 1])
})

it('stays behind, and a notify keeps its sound and its effect, when the art moves the socket', () => {
  const ours = swordsman('/game').hero.animations[1]
  const base = JSON.parse(
    JSON.stringify(ours, (key, value) => (['behind', 'sound', 'effect'].includes(key) ? undefined : value)),
  )
  const theirs = structuredClone(base)
  theirs.frames[0].poses[0].sockets[0].x = 9
  theirs.notifies[0].frame = 'slash10'
  const { animation } = mergeAnimation({ base, ours, theirs }, { gone: new Set(), directions: ['right'] })
  expect(animation.frames[0].poses[0].sockets).toMatchObject([{ x: 9, behind: true }])
  expect(animation.notifies[0]).toEqual({ ...ours.notifies[0], frame: 'slash10' })
})
