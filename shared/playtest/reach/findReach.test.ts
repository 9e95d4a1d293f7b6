import { describe, expect, it } from 'vitest'
import { createObject, createObjectLayer } from '#shared/map/create'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { host } from '#testing/host'
import { levelOf, randomLevel } from '#testing/maps/levels'
import { bodyAtSpawn, brokenRoutes, replayRoute } from '#testing/maps/routes'
import { importSource } from '../../pipeline/import/importSource'
import { playableMap } from '../playable'
import { findReach } from './findReach'
import { routeTo } from './reach'

const reachOf = (map, maxStates?) => findReach(playableMap(map), maxStates)

/** Searches a level, and holds every route that it claims to a replay. */
function search(rows: string[], body = {}, parts = {}) {
  const map = levelOf(rows, { body, ...parts })
  const reach = reachOf(map)
  expect(brokenRoutes(playableMap(map), reach)).toEqual([])
  const at = (column: number, row: number) =>
    reach.surfaces.find((each) => each.row === row && each.fromColumn <= column && column <= each.toColumn)
  return { map, reach, at, routeAt: (column: number, row: number) => routeTo(reach, at(column, row)) }
}

const gap = (cells: number) => [`...S${'.'.repeat(cells + 2)}`, `####${'.'.repeat(cells)}##`]
const UNDER_ONE_WAY = ['---', '...', '...', '.S.', '###']

it('has no answer without a spawn', () => {
  expect(reachOf(levelOf(['...', '###']))).toBeUndefined()
})

it('lists runs of uncovered tops, with a slope in its own row', () => {
  const { reach } = search(['S..R#.--', '#####.##'])
  const runs = reach.surfaces.map(({ row, fromColumn, toColumn }) => `${row}:${fromColumn}-${toColumn}`)
  expect(runs).toEqual(['0:3-4', '0:6-7', '1:0-2', '1:6-7'])
})

it.each([
  [60, 'noRoute'],
  [64, 'reachable'],
])('finds a %i px jump under a one-way tile 64 px up %s', (jumpHeight, verdict) => {
  expect(search(UNDER_ONE_WAY, { jumpHeight }).at(1, 0).verdict).toBe(verdict)
})

it.each([1, 30, 60, 120])('has routes that end in the same place at %i fps', (rate) => {
  const { map, reach } = search(randomLevel(0, 20, 14, true))
  expect(brokenRoutes(playableMap(map), reach, 1000 / rate)).toEqual([])
})

it('crosses a gap with a run and one jump, in whole milliseconds', () => {
  const route = search(['S...........', '######....##']).routeAt(10, 1)
  // The first tick puts it on the ground.
  expect(route.slice(1).map(({ ms, ...keys }) => [Number.isInteger(ms), keys])).toEqual(
    [false, true, false].map((jump) => [true, { move: 1, jump, drop: false }]),
  )
})

it('jumps from the very edge of a ledge, and further with coyote time', () => {
  expect(search(gap(5)).at(9, 1).verdict).toBe('reachable')
  expect(search(gap(6)).at(10, 1).verdict).toBe('noRoute')
  expect(search(gap(6), { coyoteMs: 200 }).at(10, 1).verdict).toBe('reachable')
})

it('takes a run-up when the body is slow to accelerate', () => {
  expect(search(['.......S......', '########....##'], { acceleration: 80 }).at(12, 1).verdict).toBe('reachable')
  expect(search(['S......', '#....##'], { acceleration: 30 }).at(5, 1).verdict).toBe('noRoute')
})

it('hops short under spikes', () => {
  expect(search(['xxxxxxx', '.......', '.......', '.......', '.S.....', '##...##']).at(5, 5).verdict).toBe('reachable')
})

it('turns in the air, onto the ledge overhead and into the niche below', () => {
  const { at } = search(['....', '##..', '....', 'S...', '##..', '#...', '#...', '##..'])
  expect([at(0, 1).verdict, at(1, 7).verdict]).toEqual(['reachable', 'reachable'])
})

it('steers late, past a hazard', () => {
  expect(
    search(['#S...', '##...', ...Array(7).fill('##..x'), '##...', '##...', '##...', '##...', '##..#']).at(4, 13)
      .verdict,
  ).toBe('reachable')
})

it('drops through a one-way floor', () => {
  const { routeAt } = search(['#####', '#...#', '#.S.#', '#---#', '#...#', '#...#', '#####'])
  expect(routeAt(2, 6).some(({ drop }) => drop)).toBe(true)
})

it('climbs a ladder, and catches one in mid-air', () => {
  const { routeAt } = search(['.......', '....T##', ...Array(6).fill('....H..'), '.......', 'S......', '##.....'])
  expect(routeAt(6, 1).some(({ moveY }) => moveY === -1)).toBe(true)
})

it('ends a route at a hazard, even on a surface that is reached elsewhere', () => {
  const { reach } = search(['#######', '#.....#', '#S.x.G#', '#######'])
  expect(reach.goals[0].reached).toBe(false)
})

it('gets nowhere from a spawn over nothing', () => {
  expect(search(['S............', '............#']).at(12, 1).verdict).toBe('noRoute')
})

it.each([
  { gravity: 0 },
  { runSpeed: 0 },
  { runSpeed: 0, topDown: true },
  { jumpHeight: 0 },
  { width: 0, height: 0 },
  { maxFallSpeed: 0 },
  { runSpeed: 1e5 },
  { climbSpeed: 0 },
])('ends for a body with %o', (body) => {
  const map = levelOf(['.T--...', '.H.....', 'SH...G.', '###..##'], { body })
  expect(reachOf(map, 1e6).cutShort).toBe(false)
})

describe('goals', () => {
  const PIT = ['.S.....G', '###..###', ...Array(5).fill('###..###'), '########']

  it('marks a pit as a dead end, but only on a map with a goal', () => {
    expect([0, 7].map((column) => search(PIT).at(column, 1).verdict)).toEqual(['reachable', 'reachable'])
    expect(search(PIT).at(3, 7).verdict).toBe('deadEnd')
    expect(search(PIT, {}, { layers: [] }).at(3, 7).verdict).toBe('reachable')
  })

  it('finds a way on that takes a turn in the air', () => {
    const { at } = search(['....SG', '..####', '......', '......', '..####'])
    expect(at(3, 4).verdict).toBe('reachable')
  })

  it('ends the route to a goal at the first touch', () => {
    const { map, reach } = search(['S.....G', '#######'])
    const body = bodyAtSpawn(map)
    replayRoute(body, routeTo(reach, reach.goals[0]))
    expect(body.x + 6).toBe(104 - 4)
  })

  // The highest that the head gets is y = 16, anywhere from x = 0 to 96.
  it.each([
    [true, { y: 0, width: 16, height: 16, shape: { kind: 'rectangle' } }],
    [false, { y: -1, width: 16, height: 16, shape: { kind: 'rectangle' } }],
    [true, { y: -8, width: 32, height: 2, rotation: 90, shape: { kind: 'rectangle' } }],
    [true, { y: 98, shape: { kind: 'point' } }],
    [false, { y: 104, shape: { kind: 'point' } }],
    [true, { x: -999, y: -999, width: 2000, height: 2000, shape: { kind: 'ellipse' } }],
  ])('reached is %s for %j', (reached, object) => {
    const objects = [createObject({ x: 32, type: 'Goal', ...object })]
    const rows = [...Array(5).fill('#....#'), '#S...#', '######']
    const layers = [createObjectLayer({ name: 'things', objects })]
    expect(search(rows, { jumpHeight: 56.001 }, { layers }).reach.goals[0].reached).toBe(reached)
  })
})

describe('top-down', () => {
  const ROOMS = ['#########', '#...#...#', '#S....G.#', '#...#...#', '#########']

  it('splits a row of floor where the body does not fit', () => {
    const { at, reach } = search(ROOMS, { topDown: true }, { layers: [] })
    expect([at(1, 2).verdict, at(6, 2).verdict, reach.cutShort]).toEqual(['reachable', 'noRoute', false])
  })

  it.each([0, 300])('lines up with a door of exactly its size, at an acceleration of %i', (acceleration) => {
    const body = { topDown: true, width: 16, height: 16, runSpeed: 97, acceleration }
    expect(search(ROOMS, body, { spawn: { x: 27.3, y: 59.1 } }).reach.goals[0].reached).toBe(true)
  })
})

it('stops when its budget is spent, says so, and gives the same answer again', () => {
  const map = levelOf(randomLevel(1, 48, 24, true))
  const reach = reachOf(map, 20_000)
  expect(reach.cutShort).toBe(true)
  expect(brokenRoutes(playableMap(map), reach)).toEqual([])
  expect(reachOf(map, 20_000)).toEqual(reach)
})

it.each([false, true])('copes with a vast, empty map (top-down: %s)', (topDown) => {
  const map = { ...levelOf(['S..G', '####']), bounds: { x: -2048, y: -2048, width: 4096, height: 4096 } }
  expect(reachOf({ ...map, body: { topDown } }, 1e5)).toMatchObject({ goals: [{ reached: true }], cutShort: topDown })
})

it.skipIf(!hasCorpus)('gets down to the cellar of sunny-land, and back up its ladder', async () => {
  const { documents } = await importSource(corpusPath('maps/sunny-land/maps/level_1.tmj'), host, {})
  const map = documents.find(({ content }) => content.kind === 'map').content
  const reach = reachOf(map)
  expect(brokenRoutes(playableMap(map), reach)).toEqual([])
  const top = ({ surfaces }) =>
    surfaces.find(({ row, fromColumn, toColumn }) => row === 12 && fromColumn <= 32 && toColumn >= 32)
  const cellar = reach.surfaces.find(({ row, fromColumn, toColumn }) => row > 20 && fromColumn <= 32 && toColumn >= 32)
  expect([top(reach).verdict, cellar.verdict]).toEqual(['reachable', 'reachable'])

  const fromBelow = reachOf({ ...map, spawn: { x: 32.5 * map.tileWidth, y: cellar.row * map.tileHeight } })
  expect(routeTo(fromBelow, top(fromBelow)).some(({ moveY }) => moveY === -1)).toBe(true)
})
