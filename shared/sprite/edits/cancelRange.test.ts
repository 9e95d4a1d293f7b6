import { expect, test } from 'vitest'
import { brawler, move } from '#testing/sprites/brawler'
import { compileSprite } from '../compile'
import { DEFAULT_DIRECTION } from '../create'
import type { Sprite } from '../model'
import { itemKey } from '../poseItems'
import { nameBoxForRole, setBoxRole } from './hits'
import { addPoseItem } from './poses'
import { renameBox } from './renameBox'

const FIFTH = { animation: 'jab', direction: DEFAULT_DIRECTION.id, frames: ['jab4'] }

const drawnOn = (sprite: Sprite, name: string) =>
  addPoseItem(sprite, FIFTH, { id: 'new', name, x: 0, y: 0, width: 1, height: 1 })
const opensAt = (sprite: Sprite) => compileSprite(sprite).animations[1].notifies[0].frame

test('a cancel range that was guessed before the hit box moves behind it, however that comes', () => {
  const sprite = brawler(move('jab', '...cccc'))
  const plain = drawnOn(sprite, 'box')
  expect(opensAt(plain)).toBe(3)
  const armed = [
    drawnOn(sprite, 'blade'),
    setBoxRole(plain, 'box', 'hit'),
    nameBoxForRole(plain, 'box', 'hit'),
    renameBox(plain, FIFTH, itemKey('box', 'box'), 'hit'),
  ]
  expect(armed.map(opensAt)).toEqual([5, 5, 5, 5])
})

test('one that the designer has placed, or whose move had a hit box, stays', () => {
  expect(['..ccccc', '..Xcccc'].map((letters) => opensAt(drawnOn(brawler(move('jab', letters)), 'blade')))).toEqual([
    2, 3,
  ])
})
