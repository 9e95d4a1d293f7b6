import { expect, test } from 'vitest'
import { armed } from '#testing/sprites/armed'
import { brawler, move } from '#testing/sprites/brawler'
import { lettered, played } from '#testing/sprites/lettered'
import { serializeDocument } from '../../project/documents'
import { compileSprite } from '../compile'
import { starterAnimation } from '../create'
import { moveFrames, renameAnimation, setFrameDurations } from './animations'
import { addCancel } from './graph'
import { reskin } from './reskin'
import { adoptDirections, showSlices } from './showSlices'

function model() {
  const sprite = structuredClone(setFrameDurations(lettered('abc', [{ name: 'hit', frame: 'c' }]), 'run', ['b'], 30))
  Object.assign(sprite.animations[0].frames[1].poses[0], {
    pivot: { x: 1, y: 2 },
    boxes: [{ id: 'box', name: 'hurt', x: 0, y: 0, width: 3, height: 3 }],
    sockets: [{ id: 'socket', name: 'hand', x: 1, y: 1, angle: 90 }],
  })
  return { ...sprite, pivot: { x: 3, y: 7 } }
}

const pictures = (sprite) => compileSprite(sprite).slices.map(({ id }) => id)

test('a reskin plays like its model, in its own pictures and in the model’s order', () => {
  const reordered = moveFrames(model(), 'run', ['c'], 0)
  const { sprite, mismatches } = reskin(lettered('xyz', [], '/art/red.png'), reordered)
  expect(played(sprite)).toEqual(played(reordered))
  expect(pictures(sprite)).toEqual(['z', 'x', 'y'])
  expect(mismatches).toEqual([])
})

test('a freshly sliced sheet gains the animations and directions', () => {
  const faced = adoptDirections(model(), [{ name: 'down', angle: 90 }, { name: 'up' }])
  const worked = showSlices(faced, 'run', { direction: faced.directions[1].id, slices: ['c', 'c', 'a'] })
  const fresh = lettered('xyz', [], '/art/red.png')
  const { sprite, mismatches } = reskin({ ...fresh, animations: [starterAnimation(fresh.slices)] }, worked)
  expect(compileSprite(sprite).animations[1]).toEqual(played(worked))
  expect(mismatches).toEqual([])
  expect(serializeDocument(sprite, '/art/red.sprite.json')).not.toContain('hero.png')
})

test('frames that do not pair are reported, and no notify is lost', () => {
  const shorter = reskin(lettered('xy'), model())
  expect(played(shorter.sprite)).toMatchObject({ durations: [100, 30], notifies: [{ name: 'hit', frame: 1 }] })
  expect(shorter.mismatches).toEqual([{ kind: 'frameCount', name: 'run', here: 2, there: 3 }])
  const longer = reskin(lettered('wxyz'), model())
  expect(pictures(longer.sprite)).toEqual(['w', 'x', 'y', 'z'])
  expect(longer.mismatches).toEqual([{ kind: 'frameCount', name: 'run', here: 4, there: 3 }])
})

test('a sprite with nothing in common is left alone', () => {
  const other = renameAnimation(lettered('xy'), 'run', 'fly')
  const { sprite, mismatches } = reskin(other, model())
  expect(sprite).toBe(other)
  expect(mismatches).toEqual([
    { kind: 'notHere', name: 'run' },
    { kind: 'onlyHere', name: 'fly' },
  ])
})

test('a reskin takes the types that the work needs, and what is attached to the sockets that hold nothing', () => {
  const [sword, axe] = ['sword', 'axe'].map((name) => ({ socket: 'hand', file: `/${name}.sprite.json`, ships: true }))
  const template = armed({ typesFile: '/game.types.json', attachments: [sword] })
  expect(reskin(armed(), template).sprite).toMatchObject({ typesFile: '/game.types.json', attachments: [sword] })
  expect(reskin(armed({ attachments: [axe] }), template).sprite.attachments).toEqual([axe])
})

test('a reskin keeps the transitions of the animations that only this sprite has', () => {
  const own = { ...brawler(), graph: undefined, animations: [...brawler().animations, move('spin', '.X.')] }
  const { transitions, triggers } = compileSprite(reskin(addCancel(own, 'cross', 'spin'), brawler()).sprite).graph!
  expect(Object.keys(triggers!)).toEqual(['light', 'heavy', 'spin'])
  expect(transitions).toEqual(expect.arrayContaining(compileSprite(brawler()).graph!.transitions))
  expect(transitions.filter(({ from, to }) => [from, to].flat().includes('spin'))).toEqual([
    { from: ['cross'], to: 'spin', trigger: 'spin', during: 'cancel' },
    { from: ['spin'], to: 'idle', atEnd: true },
  ])
})
