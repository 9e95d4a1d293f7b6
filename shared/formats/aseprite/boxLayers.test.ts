import { expect, it } from 'vitest'
import * as ase from '#testing/formats/aseprite'
import { drawn } from '#testing/images'
import { linkedSprite } from '#testing/sprites/linkedSprite'
import { choiceShowing } from '../../codecs/aseprite/layers'
import { ImageLoader } from '../../codecs/imageLoader'
import { importSource } from '../../pipeline/import/importSource'
import { setBoxRole } from '../../sprite/edits/hits'
import { rolesOf } from '../../sprite/hitData'

const BODY = drawn('gggg', 'gggg', 'gggg', 'gggg')
const SQUARE = drawn('....', '.rrr', '.r.r', '.rrr')
const SPARK = drawn('.r..', 'rrr.', '.r..', '....')

/** The second frame has `image` on a layer over the body. */
function fighter(name: string, image = SQUARE, { flags = 0, more = [] as number[][][] } = {}) {
  const first = [
    ase.layer({ name: 'body' }),
    ase.layer({ name, flags }),
    ase.cel(0, BODY),
    ase.slice('Hurt', [0, 0, 0, 4, 4]),
  ]
  const frames = [first, [ase.cel(0, BODY), ase.cel(1, image)], ...more]
  return { 'hero.aseprite': ase.aseprite(frames, { width: 4, height: 4 }) }
}
const open = (files: ReturnType<typeof fighter>) => linkedSprite(files, '/hero/hero.aseprite')
const boxesOf = ({ animations }) => animations[0].frames.map(({ poses }) => poses[0].boxes.slice(1))

it.each(['hitbox', 'Hit Box', 'hit'])('makes a hit box of the hidden layer “%s”', async (name) => {
  const linked = await open(fighter(name))
  expect(boxesOf(linked.sprite)).toMatchObject([[], [{ name, role: 'hit', x: -1, y: -3, width: 3, height: 3 }]])
  expect(rolesOf(linked.sprite).get('Hurt')).toBe('hurt')
  expect(await new ImageLoader(linked.host).picture(linked.sprite.slices[1].picture)).toEqual(BODY)
  expect(await linked.refresh()).toEqual({ changed: false, problems: [] })
})

it.each([
  ['hit', SPARK],
  ['attack', SQUARE],
  ['toolbox', SQUARE],
])('takes the layer “%s” for art', async (name, image) => {
  const { sprite } = await open(fighter(name, image))
  expect([boxesOf(sprite), sprite.slices[1].picture.layers]).toEqual([[[], []], undefined])
})

it('keeps a layer of boxes that is in sight in the picture, until it is switched off', async () => {
  const { sprite, host } = await open(fighter('hitbox', SQUARE, { flags: 1 }))
  expect(boxesOf(sprite)).toEqual([[], []])
  expect(await new ImageLoader(host).picture(sprite.slices[1].picture)).toEqual(drawn('gggg', 'grrr', 'grgr', 'grrr'))
  const { documents } = await importSource('/hero/hero.aseprite', host, { layers: { without: ['hitbox'] } })
  expect(boxesOf(documents[0].content)).toMatchObject([[], [{ name: 'hitbox', role: 'hit' }]])
})

it('follows a repainted box, and does not give back a role that the designer took away', async () => {
  const linked = await open(fighter('hitbox'))
  linked.sprite = setBoxRole(linked.sprite, 'hitbox', undefined)
  await linked.refresh(fighter('hitbox', drawn('rr..'), { more: [[ase.cel(0, SPARK), ase.cel(1, drawn('r..r'))]] }))
  expect(boxesOf(linked.sprite)).toMatchObject([[], [{ x: -2, width: 2 }], [{ x: -2 }, { x: 1 }]])
  expect(Object.fromEntries(rolesOf(linked.sprite))).toEqual({ Hurt: 'hurt', hitbox: undefined })
})

it('goes on naming a hidden layer of boxes when other layers are switched', () => {
  const layers = ['body', 'hat', 'hitbox'].map((path, at) => ({ path, isShown: at === 0, isVisible: at === 0 }))
  const before = { without: ['hitbox'] }
  expect(choiceShowing(['body'], layers, before)).toEqual(before)
  expect(choiceShowing(['body', 'hat'], layers, before)).toEqual({ only: ['body', 'hat'], ...before })
})
