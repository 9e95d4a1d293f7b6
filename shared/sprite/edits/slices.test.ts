import fc from 'fast-check'
import { expect, test } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { sliceByGrid } from '../../imaging/slicing/slicing'
import { importSource } from '../../pipeline/import/importSource'
import { refreshDocument } from '../../pipeline/refresh/refreshDocument'
import { parseDocument, serializeDocument } from '../../project/documents'
import { rectOf } from '../arrangement'
import { createAnimation } from '../create'
import { sliceOf } from '../lookup'
import { addAnimation } from './animations'
import { splitOffSlices } from './showSlices'
import { mergeSlices, moveSlices, putSlice, removeSlices, reslice, setColorKey } from './slices'

const image = drawn('rr..gg..bb..ww..', 'rr..gg..bb..ww..', 'r....g..kb..wm..', '................')
const NONE = { x: 0, y: 0 }
const sheetOf = (sprite) => ({ source: sprite.sources[0], image })
const idsAt = (sprite, ...numbers) => numbers.map((number) => sprite.slices[number].id)
const lefts = (sprite, { frames }) => frames.map(({ poses }) => rectOf(sliceOf(sprite, poses[0].slice)).x)
const regrid = (sprite, width, margin = NONE) =>
  reslice(sprite, sheetOf(sprite), sliceByGrid(image, { width, height: 4, margin, spacing: NONE }))

/** Four cells, the starter, and `swing`: cells 3 and 1, the latter with a duration, a pivot and a notify. */
async function worked() {
  const folder = temporaryFolder({ 'hero.png': png(image) })
  const { documents } = await importSource(`${folder}/hero.png`, host, { cell: { width: 4, height: 4 } })
  const sprite = documents[0].content
  const pose = (number) => ({ direction: sprite.directions[0].id, slice: sprite.slices[number].id })
  const frames = [
    { id: 'a', poses: [pose(3)] },
    { id: 'b', durationMs: 250, poses: [{ ...pose(1), pivot: { x: 2, y: 2 } }] },
  ]
  const notifies = [{ id: 'hit', name: 'hit', frame: 'b' }]
  return addAnimation(sprite, createAnimation({ id: 'swing', name: 'swing', frames, notifies }))
}

test('a corrected grid keeps the work on its pictures, and the pivot on its pixel', async () => {
  const { sprite, disturbed } = regrid(await worked(), 4, { x: 1, y: 0 })
  const [all, swing] = sprite.animations
  expect(lefts(sprite, all)).toEqual([1, 5, 9])
  expect(lefts(sprite, swing)).toEqual([9, 5])
  expect(swing.frames[1]).toMatchObject({ id: 'b', durationMs: 250, poses: [{ pivot: { x: 1, y: 2 } }] })
  expect(swing.notifies).toHaveLength(1)
  // Cell 3 no longer fits, so its frame went to the closest one.
  expect(disturbed.map(({ name }) => name)).toEqual(['swing'])
  expect(regrid(await worked(), 4).disturbed).toEqual([])
})

test('a new grid keeps what was cut or deleted by hand, unless it is cut afresh', async () => {
  const start = await worked()
  const [first, , third] = idsAt(start, 0, 1, 2)
  const resized = putSlice(start, sheetOf(start), { id: first, x: 0, y: 0, width: 2, height: 3 })
  const edited = removeSlices(resized, [third])
  const slicing = sliceByGrid(image, { width: 3, height: 4, margin: NONE, spacing: { x: 1, y: 0 } })
  const places = ({ slices }) => slices.map(rectOf).map(({ x, width }) => `${x}+${width}`)
  const { sprite, keptHandCuts } = reslice(edited, sheetOf(edited), slicing)
  expect([places(sprite), sprite.slices[0].id, keptHandCuts]).toEqual([['0+2', '4+3', '12+3'], first, true])
  expect(places(regrid(sprite, 4).sprite)).toEqual(['0+2', '4+4', '12+4'])
  // A deleted drawing does not take along the one that now shares its cell.
  expect(places(regrid(edited, 8).sprite)).toEqual(['0+2', '0+8', '8+8'])
  const afresh = reslice(edited, sheetOf(edited), slicing, { afresh: true })
  expect([places(afresh.sprite), afresh.keptHandCuts]).toEqual([['0+3', '4+3', '8+3', '12+3'], false])
})

test('a grid replaces the free rectangles that were guessed, and keeps one that was drawn', async () => {
  const start = await worked()
  const frames = [0, 4, 8].map((x) => ({ x, y: 0, width: 2, height: 3 }))
  const free = reslice(start, sheetOf(start), { grid: null, frames }).sprite
  const drawnOn = putSlice(free, sheetOf(free), { id: 'drawn', x: 12, y: 0, width: 3, height: 2 })
  expect(regrid(drawnOn, 4).sprite.slices.map(({ width }) => width)).toEqual([4, 4, 4, 3])
})

test('a starter that has been worked on keeps its frames', async () => {
  const sprite = structuredClone(await worked())
  sprite.animations[0].frames[2].durationMs = 40
  const { frames } = regrid(sprite, 8).sprite.animations[0]
  expect(frames.map(({ durationMs }) => durationMs)).toEqual([undefined, undefined, 40, undefined])
})

test('moved slices stop at the edge, are renumbered, and keep their frames', async () => {
  const start = await worked()
  expect(moveSlices(start, sheetOf(start), idsAt(start, 0, 1), { x: -5, y: 9 })).toBe(start)
  const sprite = moveSlices(start, sheetOf(start), idsAt(start, 1), { x: 6, y: 0 })
  expect(sprite.animations.map((animation) => lefts(sprite, animation))).toEqual([
    [0, 8, 10, 12],
    [12, 10],
  ])
  expect(sprite.animations[1].frames[1].poses[0].pivot).toEqual({ x: 2, y: 2 })
})

test('merged slices hand their frames to the whole, and deleted ones take theirs along', async () => {
  const start = await worked()
  const merged = mergeSlices(start, sheetOf(start), idsAt(start, 0, 1))
  expect(merged.slices.map(({ width }) => width)).toEqual([8, 4, 4])
  expect(lefts(merged, merged.animations[1])).toEqual([12, 0])
  expect(merged.animations[1].frames[1].poses[0].pivot).toEqual({ x: 6, y: 2 })
  expect(removeSlices(start, idsAt(start, 1)).animations[1]).toMatchObject({ frames: [{ id: 'a' }], notifies: [] })
})

test('a split-off sprite takes the animations that lie within it', async () => {
  const sprite = await worked()
  const split = (...numbers) =>
    splitOffSlices(sprite, { direction: sprite.directions[0].id, slices: idsAt(sprite, ...numbers) })
  expect(split(1, 2, 3).animations).toEqual([sprite.animations[1]])
  expect(lefts(sprite, split(2, 0).animations[0])).toEqual([8, 0])
})

test('after any edits, the sprite saves, and reading its unchanged sheet again changes nothing', async () => {
  const start = await worked()
  const file = `${start.sources[0].path}.sprite.json`
  const rect = ([x, y, width]) => ({ x, y: y % 4, width: width + 1, height: 3 })
  const pick = (sprite, ...numbers) =>
    numbers.flatMap((number) => sprite.slices[number % sprite.slices.length]?.id ?? [])
  const edits = {
    draw: (sprite, numbers, step) => putSlice(sprite, sheetOf(sprite), { id: `drawn${step}`, ...rect(numbers) }),
    move: (sprite, [a, b]) => moveSlices(sprite, sheetOf(sprite), pick(sprite, a), { x: b - 7, y: 0 }),
    merge: (sprite, [a, b]) => mergeSlices(sprite, sheetOf(sprite), pick(sprite, a, b)),
    remove: (sprite, [a]) => removeSlices(sprite, pick(sprite, a)),
    regrid: (sprite, [a]) => regrid(sprite, a + 1).sprite,
    key: (sprite) => setColorKey(sprite, sheetOf(sprite), '#ff00ff'),
  }
  const anEdit = fc.tuple(fc.constantFrom(...Object.keys(edits)), fc.tuple(fc.nat(15), fc.nat(15), fc.nat(15)))
  await fc.assert(
    fc.asyncProperty(fc.array(anEdit, { maxLength: 4 }), async (steps) => {
      const sprite = steps.reduce((result, [name, numbers], step) => edits[name](result, numbers, step), start)
      const content = parseDocument('sprite', serializeDocument(sprite, file), file)
      const refreshed = await refreshDocument({ name: 'hero', file, content }, host)
      expect(refreshed.content.slices.map(rectOf)).toEqual(content.slices.map(rectOf))
      expect(refreshed.content.animations).toEqual(content.animations)
    }),
    { numRuns: 200 },
  )
})
