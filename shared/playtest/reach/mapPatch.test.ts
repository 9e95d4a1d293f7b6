import { expect, it } from 'vitest'
import { gridFromCells } from '#shared/map/cellGrid'
import { groundOf, mapOf, rock, tile } from '#testing/maps/lettered'
import { manor } from '#testing/maps/playables'
import { EMPTY_GRID } from '../../map/chunks'
import { playableMap } from '../playable'
import { diffPlayable, patchPlayable } from './mapPatch'

const wide = mapOf(['a'.repeat(96) + 'b'])
const withGround = (parts) => ({ ...wide, layers: [{ ...groundOf(wide), ...parts }] })
const painted = (x: number, cell: number) =>
  withGround({ cells: gridFromCells({ x, y: 0, width: 1 }, [cell], groundOf(wide).cells) })
const diffMap = (before, after) => diffPlayable(playableMap(before), playableMap(after))[0].map

it('sends only the chunk that a stroke changed', () => {
  const { changes, withoutCells } = diffMap(wide, painted(40, tile('b')))
  expect([[...changes.values()].flat().length, withoutCells.tilesets]).toEqual([1, []])
})

it('sends nothing of a room’s neighbours', () => {
  const room = { ...wide, neighbours: [{ map: wide, offset: { x: 0, y: 16 } }] }
  expect(diffMap(wide, room)).toEqual(diffMap(wide, { ...wide }))
})

it('keeps a copy in step as chunks, layers and marks come and go', () => {
  const decorative = withGround({ collides: false })
  const unmarked = { ...wide, tilesets: [{ ...wide.tilesets[0], tileset: rock({ tiles: new Map() }) }] }
  const bare = { ...wide, layers: [] }
  let [sent, copy] = [undefined, undefined]
  for (const map of [wide, painted(40, tile('b')), painted(96, 0), decorative, unmarked, wide, bare, wide]) {
    copy = patchPlayable(copy, structuredClone(diffPlayable(sent, playableMap(map))))
    sent = playableMap(map)
    expect(copy[0].map).toEqual(map === decorative ? withGround({ collides: false, cells: EMPTY_GRID }) : map)
  }
})

it('keeps the very maps of the rooms that were only moved or reordered', () => {
  const world = manor()
  const [hall, yard, cellar] = world
  const copy = patchPlayable(undefined, structuredClone(diffPlayable(undefined, world)))
  const edited = [{ ...cellar, x: 64 }, { ...hall, map: { ...hall.map, spawn: { x: 40, y: 80 } } }, yard]
  const patched = patchPlayable(copy, structuredClone(diffPlayable(world, edited)))
  expect(patched).toEqual(edited)
  expect(patched.map(({ map }) => copy.findIndex((room) => room.map === map))).toEqual([2, -1, 1])
})
