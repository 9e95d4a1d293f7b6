import { expect, it } from 'vitest'
import { armed } from '#testing/sprites/armed'
import { brawler } from '#testing/sprites/brawler'
import { DEFAULT_DIRECTION } from '../create'
import { itemKey } from '../poseItems'
import { copyItems, fillWithCopy, pasteIntoAnimation } from './copyItems'
import { changeHitData } from './hits'

const TYPES = '/game.types.json'
const direction = DEFAULT_DIRECTION.id

it.each([pasteIntoAnimation, fillWithCopy])('%o links the types for a box that has one, and for no other', (put) => {
  const typed = changeHitData({ ...brawler(), typesFile: TYPES }, 'jab', 'blade', () => ({ type: 'Slash' }))
  const typesAfter = (box) => {
    const copied = copyItems(typed, { animation: 'jab', direction, frames: ['jab2'] }, [itemKey('box', box)])
    return put(armed(), { animation: 'run', direction }, copied).typesFile
  }
  expect(['blade', 'body'].map(typesAfter)).toEqual([TYPES, undefined])
})
