import { expect, test } from 'vitest'
import { mapOf } from '#testing/maps/lettered'
import { createObject, createObjectLayer } from '../create'
import { grownBounds, lossesOfResize } from './resize'

const painted = mapOf(['....', '.a..', '....'], { spawn: { x: 24, y: 48 } })
const objects = [48, 200].map((x) => createObject({ x, y: 0, width: 16, height: 16, shape: { kind: 'rectangle' } }))
const map = { ...painted, layers: [...painted.layers, createObjectLayer({ name: 'things', objects })] }

test.each([
  [{ left: 2, bottom: 1 }, false, 0],
  [{ left: -1 }, false, 0],
  [{ right: -1 }, false, 1],
  [{ bottom: -1 }, false, 1],
  [{ top: -2 }, true, 1],
  [{ right: -3 }, true, 2],
])('resizing by %j says what it cuts off or leaves outside', (sides, cutsCells, leftOutside) => {
  expect(lossesOfResize(map, grownBounds(map.bounds, sides))).toEqual({ cutsCells, leftOutside })
})
