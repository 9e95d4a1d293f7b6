import { expect, it } from 'vitest'
import { mapOf } from '#testing/maps/lettered'
import { simulateDrop } from './drop'
import { playableMap } from './playable'

const dropOn = (map, drop) => simulateDrop(playableMap(map), playableMap(map)[0], drop)

const floorAt160 = (floor) => mapOf([...Array(10).fill('....'), floor, ...Array(4).fill('....')])
const drop = { x: 24, y: 60, vx: 0, vy: 0, frameMs: 1000 / 60 }

it.each(['aaaa', 'bbbb'])('lands on %s through a 1 s spike, where an unswept check falls through', (floor) => {
  const fall = dropOn(floorAt160(floor), { ...drop, spike: { frame: 0, ms: 1000 } })
  expect(fall.path.at(-1)).toMatchObject({ x: 24, y: 160 })
  expect(fall.landing).toMatchObject({ height: 100, tile: { column: 1, row: 10 } })
  expect(fall.frameTimesMs).toEqual([0, 1000])
  expect(fall.unswept.verdict).toBe('passedThrough')
})

it('agrees with the unswept check on a slow fall, and not on a fast one', () => {
  expect(dropOn(floorAt160('aaaa'), drop).unswept.verdict).toBe('caught')
  const fast = dropOn(floorAt160('aaaa'), { ...drop, vy: 10_000 })
  expect([fast.path.at(-1).y, fast.unswept.verdict]).toEqual([160, 'passedThrough'])
})

it('ends a fall through a gap once it has left the map', () => {
  const fall = dropOn(floorAt160('a.aa'), drop)
  expect([fall.landing, fall.unswept.verdict]).toEqual([undefined, 'fell'])
  expect(fall.path.at(-1).y).toBeLessThan(280)
})
