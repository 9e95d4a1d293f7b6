import { expect, it } from 'vitest'
import { lettered } from '#testing/sprites/lettered'
import { parseDocument, serializeDocument } from '../../project/documents'
import { DEFAULT_DIRECTION } from '../create'
import { attach, carryAttachment } from './attachments'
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
