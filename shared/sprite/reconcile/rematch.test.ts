import { expect, it } from 'vitest'
import { frameFiles, lettered, linkedSprite } from '#testing/sprites/linkedSprite'
import { png } from '#testing/images'
import { hashImage } from '../../imaging/trim'
import type { Animation, Pose } from '../model'
import { candidatesFor, rematch } from './rematch'
import { describeMatch, openMatches } from './reviews'

type Hero = Awaited<ReturnType<typeof linkedSprite>>

const sliceShowing = ({ sprite }: Hero, letter: string) =>
  sprite.slices.find(({ hash }) => hash === hashImage(lettered(letter)))!.id
const box = (name: string) => ({ id: name, name, x: 0, y: 0, width: 1, height: 1 })
const addBox = (pose: Pose, name: string) => (pose.boxes = [...(pose.boxes ?? []), box(name)])

function doubt(hero: Hero, letters: string) {
  const reviews = letters
    .split('')
    .map((id) => ({ id, kind: 'match' as const, slice: sliceShowing(hero, id), was: {} }))
  hero.sprite = { ...hero.sprite, reviews }
}

function choose(hero: Hero, review: string, letter: string) {
  hero.sprite = rematch(hero.sprite, review, sliceShowing(hero, letter))
  return hero.outline()
}

function offered(hero: Hero, letters: string) {
  const ids = candidatesFor(hero.sprite, openMatches(hero.sprite)[0]).map(({ slice }) => slice.id)
  return letters.replace(/./g, (letter) => (ids.includes(sliceShowing(hero, letter)) ? letter : ''))
}

async function twoDirections() {
  const hero = await linkedSprite(frameFiles({ 'run/left': 'abc', 'run/right': 'def' }))
  hero.notify('hit', 1)
  hero.edit(({ animations: [{ frames }] }) => {
    frames[1].durationMs = 50
    frames[1].poses.forEach((pose, at) => addBox(pose, `box${at}`))
  })
  return hero
}

/** A sheet of `a` to `f`, with animations that the designer made of them. Each frame has a box named for its place. */
async function arranged(animations: Record<string, string>) {
  const hero = await linkedSprite({ 's.png': png(lettered('abcdef')) }, '/hero/s.png', {
    cell: { width: 1, height: 1 },
  })
  const [starter] = hero.sprite.animations
  const made = Object.entries(animations).map(([name, letters]): Animation => {
    const frames = letters.split('').map((letter, at) => {
      const pose = { ...starter.frames[0].poses[0], slice: sliceShowing(hero, letter) }
      return { id: name + at, poses: [{ ...pose, boxes: [{ ...box(String(at)), id: `box ${name}${at}` }] }] }
    })
    return { ...starter, id: name, name, frames }
  })
  hero.sprite = { ...hero.sprite, animations: made }
  return hero
}

it('offers only the pictures of the same direction, and names only the work that is on this one', async () => {
  const hero = await twoDirections()
  doubt(hero, 'eb')
  expect(offered(hero, 'abcdef')).toBe('def')
  const work = openMatches(hero.sprite).map((review) => describeMatch(hero.sprite, review)!.work)
  expect(work).toEqual([['box1'], ['hit', '50 ms', 'box0']])
})

it('moves timing and notifies with the first direction alone, for good', async () => {
  const hero = await twoDirections()
  doubt(hero, 'be')
  expect(choose(hero, 'e', 'd')).toEqual(['run: ad[box1] b[box0]e!hit@50 cf'])
  expect(choose(hero, 'b', 'c')).toEqual(['run: ad[box1] be c[box0]f!hit@50'])
  expect((await hero.refresh()).changed).toBe(false)
})

it('loses no box to a choice of the same frame’s other direction', async () => {
  const hero = await twoDirections()
  doubt(hero, 'b')
  expect(choose(hero, 'b', 'e')).toEqual(['run: ad e[box0]b[box1]!hit@50 cf'])
})

it.each([
  ['abab', 'run: a[1] b[0] a[3] b[2]'],
  ['abca', 'run: b[0] a[1] c[2] b[3]'],
  ['aca', 'run: b[0] c[1] b[2]'],
])('corrects every showing in %s', async (letters, outline) => {
  const hero = await arranged({ run: letters })
  doubt(hero, 'a')
  expect(choose(hero, 'a', 'b')).toEqual([outline])
})

it('offers another animation’s cell only if that is in doubt too, and then keeps asking about it', async () => {
  const hero = await arranged({ idle: 'ab', run: 'cd' })
  doubt(hero, 'bc')
  expect(offered(hero, 'abcdef')).toBe('abcef')
  expect(choose(hero, 'b', 'c')).toEqual(['idle: a[0] c[1]', 'run: b[0] d[1]'])
  expect(choose(hero, 'c', 'e')).toEqual(['idle: a[0] c[1]', 'run: e[0] d[1]'])
})

it('leaves the source’s own boxes and notifies where the source has them', async () => {
  const hero = await linkedSprite(frameFiles({ run: 'ab' }))
  hero.notify('theirs', 0)
  hero.edit(({ animations, sources }) => {
    addBox(animations[0].frames[0].poses[0], 'theirs')
    sources[0].seen!.animations = JSON.parse(JSON.stringify(animations))
    addBox(animations[0].frames[0].poses[0], 'ours')
  })
  hero.notify('ours', 0)
  doubt(hero, 'a')
  expect(choose(hero, 'a', 'b')).toEqual(['run: a[theirs]!theirs b[ours]!ours'])
})
