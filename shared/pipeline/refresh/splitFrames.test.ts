import { expect, it } from 'vitest'
import { png } from '#testing/images'
import { frameFiles, lettered, linkedSprite } from '#testing/sprites/linkedSprite'
import { splitFrame } from '../../sprite/edits/splitFrame'

/** Its second frame has a marker and is split, and the second part has a box. */
async function withSplit(...source: Parameters<typeof linkedSprite>) {
  const linked = await linkedSprite(...source)
  linked.notify('hit', 1)
  const [{ id, frames }] = linked.sprite.animations
  linked.sprite = splitFrame(linked.sprite, id, frames[1].id, 30)
  linked.edit(({ animations: [{ frames }] }) => {
    frames[2].poses[0].boxes = [{ id: 'blade', name: 'blade', x: 0, y: 0, width: 1, height: 1 }]
  })
  return linked
}

const split = (outline: string) => outline.replace(/(\w)(\w?)\*/, '$1$2!hit@30 $1[blade]$2@70')

it.each([
  ['nothing', 'abc', 'a b* c'],
  ['a repaint', 'aBc', 'a B* c'],
  ['an insertion before', 'axbc', 'a x b* c'],
  ['an insertion after', 'abxc', 'a b* x c'],
  ['a move to the start', 'bac', 'b* a c'],
  ['a move to the end', 'acb', 'a c b*'],
  ['a reversal', 'cba', 'c b* a'],
  ['a neighbour’s removal', 'ab', 'a b*'],
])('keeps a split frame together through %s', async (_, letters, expected) => {
  const linked = await withSplit(frameFiles({ swing: 'abc' }))
  expect((await linked.refresh(frameFiles({ swing: letters }))).problems).toEqual([])
  expect(linked.outline()).toEqual([`swing: ${split(expected)}`])
})

it('gives both parts a new direction, and follows an insertion made in one direction', async () => {
  const linked = await withSplit(frameFiles({ swing: 'abc' }))
  await linked.refresh(frameFiles({ 'swing/0': 'abc', 'swing/1': 'def' }))
  expect(linked.outline()).toEqual([`swing: ${split('ad be* cf')}`])
  await linked.refresh(frameFiles({ 'swing/0': 'abc', 'swing/1': 'xdef' }))
  await linked.refresh(frameFiles({ 'swing/0': 'yabc', 'swing/1': 'xdef' }))
  expect(linked.outline()).toEqual([`swing: ${split('yx ad be* cf')}`])
})

it('brings both parts back with their drawing', async () => {
  const linked = await withSplit(frameFiles({ swing: 'abc' }))
  await linked.refresh(frameFiles({ swing: 'ac' }))
  expect(linked.outline()).toEqual(['swing: a c'])
  await linked.refresh(frameFiles({ swing: 'abc' }))
  expect(linked.outline()).toEqual([`swing: ${split('a b* c')}`])
})

it.each([
  ['abxc', 'a b* x c'],
  ['abcx', 'a b* c x'],
])('lets a sheet’s animation grow to %s', async (letters, expected) => {
  const sheet = (row: string) => ({ 'hero.png': png(lettered(row)) })
  const linked = await withSplit(sheet('abc'), '/hero/hero.png', { cell: { width: 1, height: 1 } })
  await linked.refresh(sheet(letters))
  expect(linked.outline()).toEqual([`all: ${split(expected)}`])
})
