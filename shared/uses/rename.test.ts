import { describe, expect, it } from 'vitest'
import { mapOf } from '#testing/maps/lettered'
import { armed, withActors } from '#testing/sprites/armed'
import { swordsman } from '#testing/sprites/swordsman'
import { namesOf } from '../base/collections'
import { allObjects } from '../map/layers'
import { renameAnimation } from '../sprite/edits/animations'
import { addTrigger } from '../sprite/edits/graph'
import { usesIn } from './findUses'
import { createVariant } from '../sprite/variant'
import { nameUses } from './names'
import { clashIn, namesakesOf, renaming } from './rename'

const [HERO, SWORD] = ['/hero.sprite.json', '/sword.sprite.json']
const inHero = (rename, sprite = armed()) => renaming([{ key: HERO, sprite }], rename)

describe('renaming an animation', () => {
  const edit = inHero({ kind: 'animation', from: 'run', to: 'dart' })
  const inMap = (content) => edit({ key: '/cave.map.json', content })

  it('is followed by placed sprites, attachments and the play set-up', () => {
    expect(namesOf(edit({ key: HERO, content: armed() }).animations)).toEqual(['idle', 'dart'])
    const player = {
      sprite: HERO,
      animations: { jump: 'run', fall: null },
      bindings: [{ key: 'KeyJ', animation: 'Run' }],
    }
    const map = inMap(withActors(mapOf(['a'], { player }), HERO, 'RUN', 'idle', undefined))
    expect(allObjects(map).map(({ shape }) => shape.animation)).toEqual(['dart', 'idle', undefined])
    expect(map.player).toMatchObject({ animations: { jump: 'dart', fall: null }, bindings: [{ animation: 'dart' }] })
    const holder = edit({
      key: SWORD,
      content: armed({ attachments: [{ socket: 'hand', file: HERO, animation: 'run' }] }),
    })
    expect([holder.attachments[0].animation, namesOf(holder.animations)]).toEqual(['dart', ['idle', 'run']])
  })

  it('leaves a key that fires a trigger of the old name to that trigger', () => {
    const bindings = [{ key: 'KeyJ', animation: 'run' }]
    const rename = inHero({ kind: 'animation', from: 'run', to: 'dart' }, addTrigger(armed(), 'Run'))
    const { player } = rename({ key: '/cave.map.json', content: mapOf(['a'], { player: { sprite: HERO, bindings } }) })
    expect(player).toMatchObject({ bindings, animations: { run: 'dart' } })
  })

  it('writes down a motion that was guessed from the old name, unless the new one is guessed too', () => {
    const content = mapOf(['a'], { player: { sprite: HERO } })
    expect(inMap(content).player.animations).toEqual({ run: 'dart' })
    expect(inHero({ kind: 'animation', from: 'run', to: 'run fast' })({ key: '', content })).toBe(content)
  })

  it('leaves alone what plays another sprite, and everything when the name is taken', () => {
    const [ofSword, ofHero] = [SWORD, HERO].map((file) => withActors(mapOf(['a']), file, 'run'))
    expect(inMap(ofSword)).toBe(ofSword)
    expect(inHero({ kind: 'animation', from: 'run', to: 'IDLE' })({ key: '', content: ofHero })).toBe(ofHero)
  })

  it('offers the sprites that have it, and says which play in step and which cannot follow', () => {
    const hero = renameAnimation(armed({ attachments: [{ socket: 'hand', file: SWORD }] }), 'run', 'dart')
    const documents = Object.entries({
      [SWORD]: armed(),
      '/goblin': armed({ attachments: [{ socket: 'hand', file: SWORD }] }),
      '/bat': renameAnimation(armed(), 'idle', 'dart'),
      '/door': renameAnimation(armed(), 'run', 'open'),
    }).map(([key, content]) => ({ key, content }))
    expect(
      namesakesOf(documents, { key: HERO, sprite: hero }, { kind: 'animation', from: 'run', to: 'dart' }),
    ).toMatchObject([
      { key: '/bat', clash: 'taken', isInStep: false },
      { key: '/goblin', clash: undefined, isInStep: true },
      { key: SWORD, isInStep: true },
    ])
  })

  it('leaves out variants, which follow by themselves', () => {
    const red = createVariant(armed(), HERO)
    const documents = [
      { key: '/redder', content: createVariant(red, '/red') },
      { key: '/red', content: red },
    ]
    expect(namesakesOf(documents, { key: HERO, sprite: armed() }, { kind: 'box', from: 'hurt', to: 'body' })).toEqual(
      [],
    )
  })
})

it.each([
  ['notify', 'step'],
  ['box', 'hurt'],
  ['socket', 'hand'],
])('renames a %s in every animation, and in work that has lost its frame', (kind, from) => {
  const { frames, notifies } = armed().animations[0]
  const strays = [{ animation: 'idle', frame: frames[1], notifies }]
  const sprite = armed({ strays, attachments: [{ socket: 'hand', file: SWORD }] })
  const renamed = inHero({ kind, from, to: '새 이름' }, sprite)({ key: HERO, content: sprite })
  const hows = (of, name) => nameUses(of, kind, name).map(({ how }) => how)
  expect(hows(renamed, from)).toEqual([])
  expect(hows(renamed, '새 이름')).toEqual([kind, kind, ...(kind === 'socket' ? ['attachment'] : []), 'orphan'])
})

it('refuses two sockets of one name on a frame, and lets boxes share one', () => {
  const sprite = armed()
  const [pose] = sprite.animations[1].frames[0].poses
  pose.sockets.push({ ...pose.sockets[0], id: 'head', name: 'head' })
  pose.boxes.push({ ...pose.boxes[0], id: 'hit', name: 'hit' })
  const sockets = { kind: 'socket', from: 'hand', to: 'head' }
  expect([clashIn(sprite, sockets), clashIn(sprite, { kind: 'box', from: 'hurt', to: 'hit' })]).toEqual([
    'taken',
    'merges',
  ])
  expect(inHero(sockets, sprite)({ key: HERO, content: sprite })).toBe(sprite)
})

it('an effect is a use of its animation and its socket, and follows their renames', () => {
  const { hero, spark } = swordsman('/game')
  const [key, sparkKey] = ['/game/hero.sprite.json', '/game/fx/spark.sprite.json']
  const hows = (subject, home?) => usesIn({ key, content: hero }, subject, home).map(({ how }) => how)
  expect(hows({ kind: 'file', path: '/game/sounds' })).toEqual(Array(3).fill('sound'))
  expect(hows({ kind: 'animation', document: sparkKey, id: 'burst' }, spark)).toEqual(Array(3).fill('effect'))
  expect(hows({ kind: 'socket', name: 'hand' })).toContain('effect')

  const popped = renaming([{ key: sparkKey, sprite: spark }], { kind: 'animation', from: 'burst', to: 'pop' })({
    key,
    content: hero,
  })
  const gripped = renaming([{ key, sprite: hero }], { kind: 'socket', from: 'hand', to: 'grip' })({
    key,
    content: popped,
  })
  expect(gripped.animations[1].notifies[0].effect).toEqual({ file: sparkKey, animation: 'pop', socket: 'grip' })
})
