import { expect, test } from 'vitest'
import { Tiles } from './Tiles'

const GRID = { tileWidth: 8, tileHeight: 8 }
const FLIP_X = 0x8000_0000

test('an animated tile shows each frame once, in all its places, with their flips', () => {
  const animation = [
    { id: 1, durationMs: 100 },
    { id: 2, durationMs: 50 },
  ]
  const sheet = { firstId: 1, tileCount: 4, columns: 4, margin: 0, spacing: 0, tiles: [{ id: 0, animation }] }
  const tiles = new Tiles(GRID, { ...GRID, ...sheet })
  const shown: string[] = []
  const show = ({ frame, x, y, scaleX }) => shown.push(`${frame.x} at ${x},${y} ×${scaleX}`)
  tiles.place(1, { left: 0, bottom: 8 }, show)
  tiles.place(1 + FLIP_X, { left: 3, top: 5 }, show)
  for (const timeMs of [99, 100, 149, 150]) tiles.showAt(timeMs)
  expect(shown).toEqual([8, 16, 8].flatMap((left) => [`${left} at 4,4 ×1`, `${left} at 7,9 ×-1`]))
})
