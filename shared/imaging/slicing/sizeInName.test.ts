import { expect, it } from 'vitest'
import { nameWithoutSize, sizeInName } from './sizeInName'

it.each([
  ['art/Run (32x32).png', [32, 32], 'Run'],
  ['sheet-158x173.png', [158, 173], 'sheet'],
  ['16x16Deliveryman.png', [16, 16], 'Deliveryman'],
  ['hero_48X64_walk.PNG', [48, 64], 'hero_walk'],
  ['Wall Jump [32 × 24px].png', [32, 24], 'Wall Jump'],
  ['공격 (64x64).png'.normalize('NFD'), [64, 64], '공격'],
  ['32x32.png', [32, 32], '32x32'],
  ['16x16/box2.png', null, 'box2'],
  ['hero@2x.png', null, 'hero@2x'],
  ['0x72_dungeon.png', null, '0x72_dungeon'],
])('reads %s', (file, size, name) => {
  expect(sizeInName(file)).toEqual(size && { width: size[0], height: size[1] })
  expect(nameWithoutSize(file)).toBe(name)
})
