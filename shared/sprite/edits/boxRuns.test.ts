import { produce } from 'immer'
import { describe, expect, it } from 'vitest'
import { lettered, played } from '#testing/sprites/lettered'
import { holesInBoxes } from '../../check/checkSprite'
import { boxRunsOf } from '../boxRuns'
import { compileSprite } from '../compile'
import { DEFAULT_DIRECTION } from '../create'
import { mapPoses, shownPoses } from '../lookup'
import type { Sprite } from '../model'
import { duplicateAnimation } from './animations'
import { fillHoles, moveBoxRun, removeBoxRun, setBoxRunEnd } from './boxRuns'
import { copyItems, copyItemsToDirections, fillWithCopy, pasteCopiedItems, pasteIntoAnimation } from './copyItems'
import { addDirection, addMirroredDirection } from './directions'
import { addNotifies } from './notifies'
import { addPoseItem } from './poses'
import { showSlices } from './showSlices'
import { splitFrame } from './splitFrame'

const RIGHT = { animation: 'run', direction: DEFAULT_DIRECTION.id }
const on = (frames: string, facing = RIGHT) => ({ ...facing, frames: frames.split('') })

/** A frame for each character. A digit is a box, and its x. */
function boxed(pattern: string, role?: 'hit' | 'hurt') {
  return produce(lettered('abcdefghij'.slice(0, pattern.length)), ({ animations: [{ frames }] }: Sprite) => {
    frames.forEach(({ poses }, index) => {
      const box = { id: 'box', name: 'body', x: Number(pattern[index]), y: 0, width: 1, height: 1, role }
      if (pattern[index] !== '.') poses[0].boxes = [box]
    })
  })
}
/** A mirrored box shows as a letter: `b` for 1, `c` for 2. */
const patternOf = (sprite, direction = 0) =>
  played(sprite)
    .directions[direction].frames.map(({ boxes }) => boxes?.map(({ x }) => (x < 0 ? 'abcdefghij'[-x - 1] : x)) ?? '.')
    .join('')
const firstRun = (sprite, { direction } = RIGHT) =>
  boxRunsOf(shownPoses(sprite.animations[0], direction)).get('body')[0]

/** With another direction that shows these slices. */
function facing(sprite: Sprite, name: string, slices: string) {
  const added = addDirection(sprite, { name })
  const direction = added.directions.at(-1).id
  return [showSlices(added, 'run', { direction, slices: slices.split('') }), { ...RIGHT, direction }] as const
}

describe('a run of a box', () => {
  const sprite = boxed('.12..5.')

  it.each([
    [1, '..12.5.'],
    [9, '...125.'],
    [-9, '12...5.'],
  ])('moves by %d with its shapes, and overwrites no other', (by, expected) => {
    expect(patternOf(moveBoxRun(sprite, RIGHT, firstRun(sprite), by))).toBe(expected)
  })

  it.each([
    ['first', 0, '112..5.'],
    ['first', 6, '..2..5.'],
    ['last', 0, '.1...5.'],
    ['last', 6, '.122252'],
  ] as const)('has its %s frame dragged to %d', (end, frame, expected) => {
    expect(patternOf(setBoxRunEnd(sprite, RIGHT, firstRun(sprite), end, frame))).toBe(expected)
  })

  it('takes its namesakes along, and leaves other boxes alone', () => {
    const box = { id: 'second', name: 'body', x: 7, y: 0, width: 1, height: 1 }
    const two = addPoseItem(addPoseItem(boxed('1..'), on('a'), box), on('b'), { ...box, name: 'other', x: 9 })
    expect(patternOf(moveBoxRun(two, RIGHT, firstRun(two), 1))).toBe('.9,1,7.')
    expect(patternOf(removeBoxRun(two, RIGHT, firstRun(two)))).toBe('.9.')
  })

  it('is edited through a mirror', () => {
    const mirrored = addMirroredDirection(sprite, RIGHT.direction)
    const moved = moveBoxRun(mirrored, { ...RIGHT, direction: mirrored.directions[1].id }, firstRun(sprite), 1)
    expect([patternOf(moved), patternOf(moved, 1)]).toEqual(['..12.5.', '..bc.f.'])
  })

  it('does not spill onto frames that repeat the last image', () => {
    const [short, up] = facing(boxed('1...'), 'up', 'ab')
    const copied = copyItemsToDirections(short, RIGHT)
    expect(patternOf(moveBoxRun(copied, up, firstRun(copied, up), 1), 1)).toBe('.1..')
  })
})

describe('a hole', () => {
  const holes = (sprite) => holesInBoxes(sprite, 'hero').map(({ values }) => values.frames)

  it.each([
    ['1.3', '1', '113'],
    ['123.', '3', '1233'],
    ['.234', '0', '2234'],
    ['12.45.7', '2, 5', '1224557'],
  ])('is found in %s, and filled from its neighbour', (pattern, frames, filled) => {
    expect(holes(boxed(pattern, 'hurt'))).toEqual([frames])
    expect(patternOf(fillHoles(boxed(pattern), 'run', 'body'))).toBe(filled)
  })

  it.each([
    ['a run of invulnerable frames', '111..111'],
    ['a box that comes and goes', '.111111.'],
    ['two swings of a box with no role', '.11.11..'],
    ['a flicker', '1.1.1'],
    ['a box that has only been started', '11.'],
  ])('is not %s', (_, pattern) => expect(holes(boxed(pattern))).toEqual([]))

  it('is not in a hit box, nor under a range of its own', () => {
    const covered = (lastFrame) =>
      addNotifies(boxed('11.11'), 'run', [{ id: 'n', name: 'dodge', frame: 'c', lastFrame }])
    expect([boxed('11.11', 'hit'), covered('c'), covered('d')].map(holes)).toEqual([[], [], ['2']])
  })

  it('stays one when its frame is split, and is told once for all directions', () => {
    expect(holes(splitFrame(boxed('11.11'), 'run', 'c', 50))).toEqual(['2, 3'])
    const sprite = copyItemsToDirections(facing(boxed('11.11'), 'up', 'abcde')[0], RIGHT)
    expect(holesInBoxes(sprite, 'hero')).toMatchObject([{ values: { animation: 'run (default, up)' } }])
    expect(holes(fillHoles(sprite, 'run', 'body'))).toEqual([])
  })
})

describe('copied boxes', () => {
  const swing = boxed('.12.')

  it('go to every frame when they are of one, and frame for frame when of several', () => {
    const [one, two] = ['b', 'bc'].map((frames) => copyItems(swing, on(frames)))
    const empty = boxed('.....')
    expect(patternOf(pasteCopiedItems(empty, on('ad'), one))).toBe('1..1.')
    expect(patternOf(pasteCopiedItems(empty, on('d'), two))).toBe('...12')
    expect([one, two].map((copied) => patternOf(pasteIntoAnimation(empty, RIGHT, copied)))).toEqual(['11111', '.12..'])
  })

  it('are mirrored for the other side only', () => {
    const [withLeft, left] = facing(swing, 'left', 'abcd')
    const [sprite] = facing(withLeft, 'down', 'abcd')
    const copied = copyItemsToDirections(sprite, RIGHT)
    expect([0, 1, 2].map((direction) => patternOf(copied, direction))).toEqual(['.12.', '.bc.', '.12.'])
    expect(patternOf(pasteCopiedItems(sprite, on('a', left), copyItems(sprite, on('c'))), 1)).toBe('c...')
  })

  it('take along sockets, which turn with the direction', () => {
    const sockets = [{ id: 'hand', name: 'hand', x: 3, y: -4, angle: 10 }]
    const holding = { ...swing, animations: [mapPoses(swing.animations[0], (pose) => ({ ...pose, sockets }))] }
    const sprite = ['left', 'up', 'down'].reduce((each, name) => facing(each, name, 'abcd')[0], holding)
    const [{ directions }] = compileSprite(copyItemsToDirections(sprite, RIGHT)).animations
    expect(directions.map(({ frames }) => frames[0].sockets?.[0].angle)).toEqual([10, 170, 280, 100])
  })

  it('change nothing when pasted into their own mirror, or copied from it', () => {
    const sprite = addMirroredDirection(swing, RIGHT.direction)
    const left = { ...RIGHT, direction: sprite.directions[1].id }
    expect(pasteCopiedItems(sprite, on('b', left), copyItems(sprite, on('bc')))).toBe(sprite)
    expect(copyItemsToDirections(sprite, left)).toBe(sprite)
  })

  it('fill only the frames that lack them', () => {
    const copied = copyItems(swing, on('abcd'))
    expect(['.5.7.', '...'].map((own) => patternOf(fillWithCopy(boxed(own), RIGHT, copied)))).toEqual(['55577', '111'])
    const two = duplicateAnimation(swing, 'run', 'copy')
    expect(fillWithCopy(two, RIGHT, copied).animations[1]).toBe(two.animations[1])
  })
})
