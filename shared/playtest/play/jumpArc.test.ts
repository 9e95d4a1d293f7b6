import { expect, it } from 'vitest'
import { mapOf } from '#testing/maps/lettered'
import { tileMapOf } from '#testing/runtime'
import { Body, DEFAULT_BODY_SETTINGS as settings } from '../../runtime/index'
import { CELLS } from '../../runtime/tileMap'
import { playthroughOf } from '../playable'
import { cellsAround, jumpArcs, levelJumps } from './jumpArc'

const jumpArc = (tiles, body, at, move) => jumpArcs(tiles[CELLS], body, at, move)[0]
const legend = { x: { hazard: true } }
const from = { x: 8, y: 16 }

it('ends where a body that jumps from there lands', () => {
  const tiles = tileMapOf(['...####', '#......'])
  const body = new Body(tiles, from)
  let landedAt
  body.on('land', () => (landedAt ??= { x: body.x, y: body.y }))
  body.update(1000, { move: 1, jump: true })
  expect(jumpArc(tiles, settings, from, 1)).toMatchObject({
    end: landedAt,
    outcome: 'landed',
    peak: { y: expect.closeTo(-40, 0) },
  })
})

it.each([32, 35])('lands in a room that lies at x = %i, where play does', (x) => {
  const room = (name, rows, at) => ({ name, x: at, y: 0, depth: 0, map: mapOf(rows, { spawn: from }) })
  const playable = [room('hall', ['..', 'a.'], 0), room('yard', ['......', '.aaaaa'], x)] as const
  const play = playthroughOf(playable)
  let landedAt
  play.body.on('land', () => (landedAt ??= { x: expect.closeTo(play.body.x + x), y: play.body.y }))
  play.update(700, { move: 1, jump: true })
  expect(play.room).toBe('yard')
  expect(jumpArcs(cellsAround(playable, playable[0]), settings, from, 1)[0]).toMatchObject({
    outcome: 'landed',
    end: landedAt,
  })
})

it('takes off in mid-air, and tells a hazard from a fall', () => {
  const tiles = tileMapOf(['.......', '...xxxx'], { legend })
  expect([-1, 1].map((move) => jumpArc(tiles, settings, from, move).outcome)).toEqual(['falling', 'hazard'])
})

it('ends without gravity', () => {
  expect(jumpArc(tileMapOf(['.']), { ...settings, gravity: 0 }, from, 1).outcome).toBe('falling')
})

it('measures a jump over level ground, and the default body has no other', () => {
  // 24 px up and down again take 0.4 s.
  expect(levelJumps({ ...settings, jumpHeight: 24 })).toEqual([
    { kind: 'running', height: expect.closeTo(24), distance: expect.closeTo(48, -0.5) },
  ])
})

const level = (changes, wanted = 'running') =>
  levelJumps({ ...settings, ...changes }).find(({ kind }) => kind === wanted)
const arcOf = (rows, changes, at, wanted) =>
  jumpArcs(tileMapOf(rows)[CELLS], { ...settings, ...changes }, at, 1).find(({ kind }) => kind === wanted)

it('is shorter with fall gravity and longer with apex gravity, at the same height', () => {
  const [plain, heavy, floating] = [{}, { fallGravity: 4000 }, { apexGravity: 300, apexSpeed: 80 }].map((each) =>
    level(each),
  )
  expect(heavy.distance).toBeLessThan(plain.distance - 10)
  expect(floating.distance).toBeGreaterThan(plain.distance + 10)
  expect([heavy.height, floating.height]).toEqual([expect.closeTo(56), expect.closeTo(56)])
})

it('shows what no run-up costs, and how far braking takes', () => {
  // Getting to 120 px/s at 400 px/s², or stopping from it, loses 18 px.
  expect(level({}).distance - level({ airAcceleration: 400 }, 'standing').distance).toBeCloseTo(18, -0.3)
  expect(level({ deceleration: 400 }, 'braking').distance).toBeCloseTo(18, -0.3)
})

it('adds each air jump at the top, and then the dash', () => {
  const jumping = level({ airJumps: 2 }, 'moves')
  expect(jumping.height).toBeCloseTo(3 * 56)
  expect(level({ airJumps: 2, dashSpeed: 400, dashMs: 100 }, 'moves').distance - jumping.distance).toBeCloseTo(40, -0.5)
})

it('slides on a wall, and climbs a shaft from wall to wall', () => {
  const shaft = [...Array(24).fill('#..#'), '####']
  const arc = arcOf(shaft, { wallSlideSpeed: 30, wallJumpSpeed: 160 }, { x: 24, y: 384 }, 'moves')
  expect(arc.marks.slice(0, 4).map(({ kind, x }) => `${kind} ${x}`)).toEqual([
    'wallSlide 42',
    'wallJump 42',
    'wallSlide 22',
    'wallJump 22',
  ])
  expect(384 - arc.peak.y).toBeGreaterThan(4 * 56)
})

it('jumps on the last tick of coyote time, where a ledge is near', () => {
  const rows = ['............', '##..........']
  const { marks, peak } = arcOf(rows, { coyoteMs: 100 }, from, 'late')
  // It leaves the ledge 6 px past its edge, and runs 12 px in 100 ms.
  expect(marks).toMatchObject([{ kind: 'coyote', x: expect.closeTo(49, -0.5) }])
  expect(peak.y).toBeCloseTo(marks[0].y - 56)
  expect(arcOf(['............', '############'], { coyoteMs: 100 }, from, 'late')).toBeUndefined()
})

it('shows a straight jump where a corner nudges it', () => {
  const rows = ['...', '...', '#..', '...', '...', '###']
  expect(arcOf(rows, { cornerNudge: 4 }, { x: 19, y: 80 }, 'upright').marks).toMatchObject([{ kind: 'nudge', x: 22 }])
  expect(arcOf(rows, { cornerNudge: 2 }, { x: 19, y: 80 }, 'upright')).toBeUndefined()
})
