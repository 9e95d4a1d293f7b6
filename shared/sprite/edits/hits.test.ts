import { expect, test } from 'vitest'
import { brawler, move } from '#testing/sprites/brawler'
import type { MergeContext } from '../../document/merge'
import { renameInSprite } from '../../uses/names'
import { compileSprite } from '../compile'
import { DEFAULT_DIRECTION } from '../create'
import { roleInName } from '../hitData'
import { mapPoses } from '../lookup'
import type { Sprite } from '../model'
import { mergeAnimation } from '../reconcile/mergeAnimation'
import { mergeSprites } from '../stored/merge'
import { duplicateAnimation, removeFrames } from './animations'
import { addComboTest } from './combos'
import { copyItems, fillWithCopy, pasteCopiedItems } from './copyItems'
import { copyFrames, pasteFrames } from './frameClipboard'
import { changeHitData, setBoxRole } from './hits'
import { mergeInto } from './mergeInto'
import { addPoseItem } from './poses'
import { joinAnimations, takeAnimations } from './regroup'
import { renameBox } from './renameBox'
import { reskin } from './reskin'

const sprite = brawler(move('jab', '.XX..', { damage: 3 }), move('cross', '.X.', { damage: 8 }))
const at = (animation: string, ...frames: number[]) => ({
  animation,
  direction: DEFAULT_DIRECTION.id,
  frames: frames.map((index) => animation + index),
})
/** For each frame, as it is exported. */
const damages = (of: Sprite, name = 'jab') =>
  compileSprite(of)
    .animations.find((each) => each.name === name)
    .directions[0].frames.map(({ boxes }) => boxes.find(({ role }) => role === 'hit')?.payload?.damage ?? 0)
const withBlade = (of: Sprite, change) => ({
  ...of,
  animations: of.animations.map(({ hits: _hits, ...each }) =>
    mapPoses(each, (pose, frame) => ({
      ...pose,
      boxes: pose.boxes.map((box) => (box.name === 'blade' ? { ...box, ...change(frame.id) } : box)),
    })),
  ),
})
const drawn = (of: Sprite, target, name: string) =>
  renameBox(
    addPoseItem(of, target, { id: 'new', name: 'box', x: 0, y: 0, width: 1, height: 1 }),
    target,
    'box 0 box',
    name,
  )

test('hit data holds for the whole swing, however that is cut or extended', () => {
  expect(damages(removeFrames(sprite, 'jab', ['jab1']))).toEqual([0, 3, 0, 0])
  const extended = drawn(pasteCopiedItems(sprite, at('jab', 3), copyItems(sprite, at('jab', 2))), at('jab', 4), 'blade')
  expect(damages(changeHitData(extended, 'jab', 'blade', () => ({ payload: { damage: 4 } })))).toEqual([0, 4, 4, 4, 4])
  expect(JSON.stringify(extended).match(/"damage":3/g)).toHaveLength(1)
})

test('it goes along with what is copied, unless that only extends a swing', () => {
  const [, jab] = sprite.animations
  const copies = copyItems(sprite, at('jab', 1))
  expect(damages(pasteCopiedItems(sprite, at('idle', 1), copies), 'idle')).toEqual([0, 3])
  expect(damages(pasteCopiedItems(sprite, at('cross', 2), copies), 'cross')).toEqual([0, 8, 8])
  expect(damages(fillWithCopy(sprite, at('idle'), copyItems(sprite, at('jab', 1), ['box 0 blade'])), 'idle')).toEqual([
    3, 3,
  ])
  expect(damages(pasteFrames(sprite, 'idle', 0, copyFrames(sprite, jab, ['jab2'])), 'idle')).toEqual([3, 0, 0])
  expect(damages(duplicateAnimation(sprite, 'jab', 'copy'), 'jab 2')).toEqual([0, 3, 3, 0, 0])
  const combos = [{ id: 'test', moves: ['jab'], distance: 9 }]
  const reskinned = reskin({ ...sprite, animations: [] }, { ...sprite, combos }).sprite
  expect(damages(reskinned)).toEqual([0, 3, 3, 0, 0])
  expect(reskinned.combos[0].moves).toEqual([reskinned.animations[1].id])
})

test('joined animations keep both swings, and combo tests go where their moves go', () => {
  expect(damages(joinAnimations(sprite, ['jab', 'cross']))).toEqual([0, 3, 3, 0, 0, 0, 8, 0])
  const tested = addComboTest(sprite, { id: 'test', moves: ['cross'], distance: 9 })
  const { taken, rest } = takeAnimations(tested, ['cross'])
  expect([taken.combos, rest.combos]).toEqual([tested.combos, undefined])
  const { combos, animations } = mergeInto(sprite, tested)
  expect(combos[0].moves).toEqual([animations.at(-1).id])
})

test('it follows a rename, of some frames or of all', () => {
  expect(damages(renameBox(sprite, at('jab', 2), 'box 0 blade', 'tip'))).toEqual([0, 3, 3, 0, 0])
  expect(damages(renameInSprite(sprite, 'box', 'blade', 'fist'))).toEqual([0, 3, 3, 0, 0])
})

test('a role changes no payload, even where the frames disagree', () => {
  const released = withBlade(sprite, (frame: string) => ({
    role: undefined,
    payload: { damage: frame === 'jab2' ? 1 : 5 },
  }))
  expect(damages(released)).toEqual([0, 0, 0, 0, 0])
  const armed = setBoxRole(released, 'blade', 'hit')
  expect(damages(armed)).toEqual([0, 5, 1, 0, 0])
  expect(armed.animations[2].hits).toEqual([{ name: 'blade', payload: { damage: 5 } }])
  expect(damages(changeHitData(armed, 'jab', 'blade', (data) => data))).toEqual([0, 5, 5, 0, 0])
  expect(compileSprite(setBoxRole(armed, 'blade', undefined))).toEqual(compileSprite(released))
})

test('a new box gets the role in its name, unless boxes of that name have none', () => {
  const names = ['hitbox', 'HitBox2', 'sword attack', '공격', 'hurt_head', 'body', '피격박스', 'white', 'feet']
  expect(names.map(roleInName)).toEqual(['hit', 'hit', 'hit', 'hit', 'hurt', 'hurt', 'hurt', undefined, undefined])
  const roleOf = (of: Sprite) => compileSprite(of).animations[0].directions[0].frames[0].boxes.at(-1).role
  expect(roleOf(drawn(sprite, at('idle', 0), 'hitbox'))).toBe('hit')
  const released = withBlade(sprite, () => ({ name: 'hitbox', role: undefined }))
  expect(roleOf(drawn(released, at('idle', 0), 'hitbox'))).toBeUndefined()
})

test('one side arms a box while the other extends it, and the swing is one', () => {
  const base = withBlade(sprite, () => ({ role: undefined }))
  const ours = changeHitData(setBoxRole(base, 'blade', 'hit'), 'jab', 'blade', () => ({ payload: { damage: 7 } }))
  const context: MergeContext = { path: [], conflicts: [], rules: {} }
  const merged = mergeSprites(
    { base, ours, theirs: pasteCopiedItems(base, at('jab', 3), copyItems(base, at('jab', 2))) },
    context,
  )
  expect([damages(merged), context.conflicts]).toEqual([[0, 7, 7, 7, 0], []])
})

test("the artist's box goes on following the art once it has a role and hit data", () => {
  const art = (x: number) => withBlade(sprite, () => ({ x, role: undefined, payload: { damage: 2 } }))
  const seen = { directions: sprite.directions, animations: art(5).animations, slices: [] }
  const armed = setBoxRole({ ...art(5), sources: [{ ...sprite.sources[0], seen }] }, 'blade', 'hit')
  expect(damages(armed)).toEqual([0, 2, 2, 0, 0])
  const ours = changeHitData(armed, 'jab', 'blade', () => ({ payload: { damage: 6 } }))
  const versions = { base: seen.animations[1], ours: ours.animations[1], theirs: art(9).animations[1] }
  const { animation } = mergeAnimation(versions, { gone: new Set(), directions: [DEFAULT_DIRECTION.id] })
  const [{ directions }] = compileSprite({ ...ours, animations: [animation] }).animations
  expect(directions[0].frames[1].boxes[1]).toMatchObject({ x: 9, role: 'hit', payload: { damage: 6 } })
})
