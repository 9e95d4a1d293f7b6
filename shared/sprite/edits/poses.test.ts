import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { lettered, played } from '#testing/sprites/lettered'
import { createImage } from '../../imaging/image'
import { DEFAULT_DIRECTION } from '../create'
import { copyItems, pasteCopiedItems } from './copyItems'
import { addDirection, addMirroredDirection } from './directions'
import {
  addPoseItem,
  alignFrames,
  changePoseItem,
  editPoses,
  nudgeFrames,
  removePoseItem,
  setFramePivots,
  setSpritePivot,
  shownPoseItems,
} from './poses'
import { showSlices } from './showSlices'

const hurt = { id: 'hurt', name: 'hurt', x: 1, y: -6, width: 2, height: 3 }
const hand = { id: 'hand', name: 'hand', x: 3, y: -4, angle: -30 }
const on = (frames: string, direction = DEFAULT_DIRECTION.id) => ({
  animation: 'run',
  direction,
  frames: frames.split(''),
})
const posesOf = (sprite, direction = 0) => played(sprite).directions[direction].frames
const marked = (frames: string) => addPoseItem(addPoseItem(lettered('abc'), on(frames), hurt), on(frames), hand)

describe('boxes and sockets', () => {
  it('are edited as a mirrored direction shows them, leaving the others as they were', () => {
    const sprite = addMirroredDirection(marked('a'), DEFAULT_DIRECTION.id)
    const left = on('a', sprite.directions[1].id)
    const edited = changePoseItem(sprite, left, 'box 0 hurt', (box) => ({ ...box, x: -7 }))
    expect(posesOf(edited, 1)[0].boxes).toMatchObject([{ x: -7 }])
    expect(posesOf(edited)[0]).toMatchObject({ boxes: [{ x: 5 }], sockets: [{ angle: -30 }] })
  })

  it('tell namesakes apart, and leave frames that lack them alone', () => {
    const sprite = addPoseItem(marked('ab'), on('a'), { ...hurt, id: 'second', x: 9 })
    expect(removePoseItem(sprite, on('bc'), 'box 1 hurt')).toBe(sprite)
    expect(
      posesOf(removePoseItem(sprite, on('abc'), 'box 0 hurt')).map(({ boxes }) => boxes?.map(({ x }) => x)),
    ).toEqual([[9], undefined, undefined])
  })

  it('replace their counterparts when copied, and keep what else is there', () => {
    const other = addPoseItem(marked('a'), on('b'), { ...hurt, name: 'hit' })
    const sprite = addPoseItem(other, on('c'), { ...hurt, id: 'own', x: 5 })
    const [, b, c] = shownPoseItems(
      pasteCopiedItems(sprite, on('abc'), copyItems(sprite, on('a'), ['box 0 hurt'])),
      on('abc'),
    ).map((items) => [...items.values()])
    expect(b.map(({ name }) => name)).toEqual(['hit', 'hurt'])
    expect(b[0].id).not.toBe(b[1].id)
    expect(c).toEqual([{ ...hurt, id: 'own' }])
  })

  it('can be put on a frame that only repeats the one before', () => {
    const sprite = addDirection(lettered('abc'), { name: 'up' })
    const up = sprite.directions[1].id
    const edited = addPoseItem(showSlices(sprite, 'run', { direction: up, slices: ['a', 'b'] }), on('c', up), hurt)
    expect(posesOf(edited, 1).map(({ image, boxes }) => [image, boxes?.length])).toEqual([
      [0, undefined],
      [1, undefined],
      [1, 1],
    ])
  })
})

describe('pivots', () => {
  const point = fc.record({ x: fc.integer({ min: -9, max: 9 }), y: fc.integer({ min: -9, max: 9 }) })
  const pixelUnder = ({ pivot, flipX, sockets: [{ x, y }] }) => [pivot[0] + (flipX ? -x : x), pivot[1] + y]

  it('never move a socket off its pixel, and a nudge moves the picture the way it is shown', () => {
    fc.assert(
      fc.property(point, point, point, fc.boolean(), fc.nat(1), (whole, own, by, flipX, direction) => {
        const flipped = editPoses(marked('abc'), on('ab'), (pose) => ({ ...pose, flipX }))
        const sprite = addMirroredDirection(flipped, DEFAULT_DIRECTION.id)
        const { id } = sprite.directions[direction]
        const moved = setSpritePivot(
          setFramePivots(sprite, on('a', id), () => own),
          whole,
        )
        const nudged = nudgeFrames(moved, on('b', id), by)
        expect(posesOf(nudged, direction).map(pixelUnder)).toEqual(posesOf(sprite, direction).map(pixelUnder))
        const [before, after] = [moved, nudged].map((each) => posesOf(each, direction)[1].sockets[0])
        expect([after.x - before.x, after.y - before.y]).toEqual([by.x, by.y])
      }),
    )
  })

  it('follow the sprite again once nudged back', () => {
    const there = nudgeFrames(marked('a'), on('a'), { x: 1, y: 2 })
    expect(nudgeFrames(there, on('a'), { x: -1, y: -2 })).toEqual(marked('a'))
  })

  function figure(scale: number, left: number, top: number, armLength = 0) {
    const image = createImage(40 * scale, 40 * scale)
    const paint = (x, y, color) => image.data.set([...color, 255], ((top + y) * image.width + left + x) * 4)
    for (let y = 0; y < 16 * scale; y++) {
      for (let x = 0; x < 8 * scale; x++) paint(x, y, [(x * 30) / scale, (y * 15) / scale, 0])
    }
    for (let x = 0; x < armLength * scale; x++) paint(8 * scale + x, 5, [255, 255, 255])
    return image
  }

  it.each([
    ['pixels', 1, [7, 6]],
    ['pixels', 12, [7, 6]],
    ['feet', 1, [7, 6]],
    ['centre', 1, [14, 6]],
  ] as const)('align by %s at %i× with the first frame that is not blank', (alignment, scale, pivot) => {
    const images = new Map([
      ['a', createImage(8, 8)],
      ['b', figure(scale, 5, 10)],
      ['c', figure(scale, 8, 8, 14)],
    ])
    const aligned = alignFrames(lettered('abc'), on('abc'), alignment, images)
    expect(posesOf(aligned).map((pose) => pose.pivot)).toEqual([[4, 8], [4, 8], pivot])
  })
})
