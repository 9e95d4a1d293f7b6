import { expect, it } from 'vitest'
import { gridFromCells } from '#shared/map/cellGrid'
import { groundOf, mapOf, tile } from '#testing/maps/lettered'
import { EMPTY_GRID } from '../../map/chunks'
import { diffMap, patchMap } from './mapPatch'

const wide = mapOf(['a'.repeat(96) + 'b'])
const withGround = (parts) => ({ ...wide, layers: [{ ...groundOf(wide), ...parts }] })
const painted = (x: number, cell: number) =>
  withGround({ cells: gridFromCells({ x, y: 0, width: 1 }, [cell], groundOf(wide).cells) })

it('sends only the chunk that a stroke changed', () => {
  expect([...diffMap(wide, painted(40, tile('b'))).changes.values()].flat()).toHaveLength(1)
})

it('sends nothing of a room’s neighbours', () => {
  const room = { ...wide, neighbours: [{ map: wide, offset: { x: 0, y: 16 } }] }
  expect(diffMap(room, room)).toEqual(diffMap(wide, wide))
})

it('keeps a copy in step as chunks and layers come and go', () => {
  const decorative = withGround({ collides: false })
  let [sent, copy] = [undefined, undefined]
  for (const map of [wide, painted(40, tile('b')), painted(96, 0), decorative, wide, { ...wide, layers: [] }, wide]) {
    copy = patchMap(copy, structuredClone(diffMap(sent, map)))
    sent = map
    expect(copy).toEqual(map === decorative ? withGround({ collides: false, cells: EMPTY_GRID }) : map)
  }
})
