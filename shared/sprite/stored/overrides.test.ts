import { describe, expect, it } from 'vitest'
import { armed } from '#testing/sprites/armed'
import { brawler } from '#testing/sprites/brawler'
import { namesOf } from '../../base/collections'
import { conflictsOf } from '../../document/storedConflicts'
import { mergeBranches } from '../../project/documents'
import { followTypes } from '../../project/instances'
import { NO_TYPES } from '../../types/model'
import { renameInSprite } from '../../uses/names'
import { renaming } from '../../uses/rename'
import { compileSprite } from '../compile'
import { removeAnimation, setFrameDurations } from '../edits/animations'
import { attach } from '../edits/attachments'
import { setThenPlay } from '../edits/graph'
import { changeHitData } from '../edits/hits'
import { setSoundOrEffect } from '../edits/notifies'
import { takeAnimations } from '../edits/regroup'
import { removeSlices } from '../edits/slices'
import { createVariant, designOf, swapColor } from '../variant'
import { withDesign } from './merge'
import { overridesOf } from './overrides'

const [HERO, FOE, SWORD, AXE] = ['hero', 'foe', 'sword', 'axe'].map((name) => `/${name}.sprite.json`)
const NONE = { animations: [], hasOthers: false }

const followed = (variant, original) => withDesign(variant, designOf(original), original)
const withHit = (sprite, name, values) =>
  changeHitData(sprite, 'jab', name, ({ payload }) => ({ payload: { ...payload, ...values } }))
const jabOf = (sprite) => compileSprite(sprite).animations[1].directions[0].frames[2].boxes[1]

describe('what was changed in a variant', () => {
  it('stays on a hit box that its original renames', () => {
    const foe = withHit(createVariant(brawler(), HERO), 'blade', { damage: 99 })
    const hero = withHit(renameInSprite(brawler(), 'box', 'blade', 'fist'), 'fist', { stunMs: 7 })
    expect(jabOf(followed(foe, hero))).toMatchObject({ name: 'fist', payload: { damage: 99, stunMs: 7 } })
  })

  it('stays on a socket that its original renames', () => {
    const hero = attach(armed(), 'hand', { file: SWORD, ships: true })
    const foe = attach(createVariant(hero, HERO), 'hand', { file: AXE, ships: true })
    expect(followed(foe, renameInSprite(hero, 'socket', 'hand', 'grip')).attachments).toEqual([
      { socket: 'grip', file: AXE, ships: true },
    ])
  })

  it('includes an animation’s deletion, when its original then leads there', () => {
    const foe = removeAnimation(createVariant(brawler(), HERO), 'cross')
    const { animations, graph } = compileSprite(followed(foe, setThenPlay(brawler(), 'jab', 'cross')))
    expect(namesOf(animations)).toEqual(['idle', 'jab'])
    expect(JSON.stringify(graph)).not.toContain('cross')
  })

  it('comes along, with its colours, into a part that is split off', () => {
    const foe = swapColor(createVariant(armed(), HERO), '#000000', '#ff0000')
    expect(takeAnimations(foe, ['run']).taken.palette).toEqual(foe.palette)
  })
})

describe('an edit to the whole workspace is no change of a variant’s own', () => {
  it('when it renames a box', () => {
    const [hero, foe] = [brawler(), createVariant(brawler(), HERO)]
    const rename = { kind: 'box', from: 'blade', to: 'fist' } as const
    const renamed = renaming([{ key: FOE, sprite: foe }], rename, HERO)({ key: FOE, content: foe })
    expect(overridesOf(renamed)).toEqual(NONE)
    const later = withHit(renameInSprite(hero, 'box', 'blade', 'fist'), 'fist', { damage: 3 })
    expect(jabOf(followed(renamed, later)).payload.damage).toBe(3)

    const alone = renaming([{ key: FOE, sprite: foe }], rename)({ key: FOE, content: foe })
    expect(jabOf(followed(alone, later))).toMatchObject({ name: 'fist' })
    expect(jabOf(followed(alone, withHit(hero, 'blade', { damage: 3 })))).toMatchObject({
      name: 'fist',
      payload: { damage: 3 },
    })
  })

  it('when it renames an effect’s animation', () => {
    const hero = setSoundOrEffect(armed(), 'run', ['step-run'], { effect: { file: SWORD, animation: 'run' } })
    const edit = renaming([{ key: SWORD, sprite: armed() }], { kind: 'animation', from: 'run', to: 'glint' })
    const foe = edit({ key: FOE, content: createVariant(hero, HERO) })
    expect([foe.animations[1].notifies[0].effect.animation, overridesOf(foe)]).toEqual(['glint', NONE])
  })

  it('when it changes a type', () => {
    const file = '/game.types.json'
    const change = { types: NO_TYPES, carry: (instance) => ({ ...instance, payload: { power: 1 } }) }
    const foe = followTypes(createVariant(armed({ typesFile: file }), HERO), file, NO_TYPES, change)
    expect([foe.animations[0].notifies[0].payload, overridesOf(foe)]).toEqual([{ power: 1 }, NONE])
  })
})

it('two branches of a variant merge cleanly when only one has seen its original lose a picture', () => {
  const base = createVariant(armed(), HERO)
  const retimed = setFrameDurations(base, 'run', ['run-a'], 10)
  const newer = followed(base, removeSlices(armed(), ['b']))
  for (const merged of [mergeBranches(base, retimed, newer), mergeBranches(base, newer, retimed)]) {
    expect(conflictsOf(merged)).toEqual([])
    expect(compileSprite(followed(merged, removeSlices(armed(), ['b']))).animations[1].durations).toEqual([10])
  }
})

it('one branch’s hit data follows a box that the other renames', () => {
  const renamed = renameInSprite(brawler(), 'box', 'blade', 'fist')
  const merged = mergeBranches(brawler(), renamed, withHit(brawler(), 'blade', { damage: 99 }))
  expect([conflictsOf(merged), jabOf(merged)]).toMatchObject([[], { name: 'fist', payload: { damage: 99 } }])
})
