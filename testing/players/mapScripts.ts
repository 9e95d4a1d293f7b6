import fc from 'fast-check'
import { LEGEND, mapDataOf } from '../runtime'
import { amount, command, listenTo, maybe, oneOf, several, weighted, whole } from './arbitraries'

export const FULL_LEGEND = {
  ...LEGEND,
  W: { floor: [0, 1], oneWay: true },
  벽: { floor: [1, 1] },
  p: { rect: [0.25, 0.5, 0.75, 1] },
  q: { rect: [0, 0.25, 1, 0.5], oneWay: true },
  r: { rect: [0.1, 0.7, 0.9, 1], hazard: true },
  s: { floor: [0.3, 0.8], hazard: true },
}
export const EVERY_CELL = `${'.'.repeat(40)}######--HHH${Object.keys(FULL_LEGEND).join('')}`

const place = amount(-64, 128, 8)
const halfTiles = (min, max) => whole(min, max).map((count) => count * 8)

/** Boxes may have no size, and paths may be vast or end a hair from a tile. */
function path() {
  const size = amount(0, 32, 4)
  const distance = weighted([8, amount(-160, 160, 8)], [2, oneOf(0)], [1, oneOf(-1e9, 1e9, 1e-9)])
  const nudge = oneOf(0, 0, 5e-8, -5e-8)
  const nudged = fc.tuple(halfTiles(-4, 4), nudge).map(([length, hair]) => length + hair)
  return fc.oneof(
    fc.tuple(place, place, size, size, distance, distance),
    // These cross a column's line and a row's at one instant, which the others hardly ever do.
    fc.tuple(halfTiles(-4, 10), halfTiles(-4, 10), halfTiles(1, 3), halfTiles(1, 3), nudged, nudged),
  )
}

export const rowsOf = (characters: string, width: [number, number], height: [number, number]) =>
  several(
    several(oneOf(...characters.split('')), ...width).map((cells) => cells.join('')),
    ...height,
  )

const layout = fc.record({
  tileWidth: oneOf(16, 16, 10),
  tileHeight: oneOf(16, 16, 24),
  originColumn: whole(-3, 1),
  originRow: whole(-3, 1),
  orientation: oneOf(...Array(9), 'isometric'),
})

/** Its rows may be ragged. */
const smallMap = (characters: string) =>
  fc
    .tuple(rowsOf(characters, [8, 9], [5, 8]), layout)
    .map(([rows, rest]) => mapDataOf(rows, { ...rest, version: 2, legend: FULL_LEGEND }))

const sweep = command('sweep', path(), oneOf(false, false, true), fc.boolean())
const probe = weighted([9, sweep], [1, command('cellAt', fc.tuple(whole(-4, 8), whole(-4, 8)))])

export const sweepScript = (characters: string, slopesAsFullTiles = false) =>
  fc
    .tuple(smallMap(characters), several(probe, 50, 50))
    .map(([map, probes]) => [['map', map, slopesAsFullTiles], ...probes])

const sometimes = (...values) => oneOf(undefined, ...values)
export const settings = fc.record({
  width: sometimes(8, 11.5, 16, 0),
  height: sometimes(8, 14, 16),
  gravity: sometimes(900, 2000.5),
  maxFallSpeed: sometimes(200, 5000),
  runSpeed: sometimes(77.7, 400),
  jumpHeight: sometimes(20, 48),
  acceleration: sometimes(0, 700),
  coyoteMs: sometimes(37.5, 100),
  jumpBufferMs: sometimes(12.5, 100),
  climbSpeed: sometimes(95),
  topDown: oneOf(...Array(6), true),
  fallGravity: sometimes(1900),
  apexGravity: sometimes(500),
  apexSpeed: sometimes(45),
  deceleration: sometimes(1500),
  airAcceleration: sometimes(350),
  cornerNudge: sometimes(2.5, 6),
  airJumps: sometimes(1, 2),
  wallSlideSpeed: sometimes(30),
  wallJumpSpeed: sometimes(160),
  dashSpeed: sometimes(320, 3000),
  dashMs: sometimes(1, 150),
})

export const input = fc.record({
  move: oneOf(-1, -1, 0, 1, 1, 0.37, -2),
  moveY: oneOf(-1, 0, 0, 1, 0.5),
  jump: fc.boolean(),
  drop: oneOf(false, false, false, true),
  dash: oneOf(false, false, false, true),
})
export const move = command('move', weighted([5, amount(0, 300, 25)], [1, oneOf(1000 / 60, 1000 / 120, 0)]), input)
const spot = amount(0, 80, 8)
const shove = weighted(
  [6, command('moveTo', spot, spot)],
  [2, fc.tuple(oneOf('x', 'y'), spot)],
  [3, fc.tuple(oneOf('vx', 'vy'), amount(-900, 900, 100))],
  [1, oneOf(['vx', NaN], ['moveTo', 0, Infinity], ['move', -1, {}], ['throw', 'up'])],
)
const BODY_EVENTS = ['land', 'hazard', 'fallOff']
const answer = command('on', oneOf(...BODY_EVENTS), whole(0, 2), whole(1, 9), several(shove, 1, 1))
const step = weighted([12, move], [3, shove], [1, fc.tuple(oneOf('save', 'restore'), oneOf('body'))])
const bodyAtStart = fc
  .tuple(command('body', settings, spot, spot), several(answer, 0, 2))
  .map(([body, answers]) => [body, ...answers, ...listenTo(BODY_EVENTS), ['save', 'body']])

export const bodyScript = fc
  .tuple(smallMap(EVERY_CELL), bodyAtStart, several(step, 60, 60))
  .map(([map, body, steps]) => [['map', map, false], ...body, ...steps])

const CHUNK = 3
const chunked = several(maybe(rowsOf(EVERY_CELL, [CHUNK, CHUNK], [CHUNK, CHUNK])), 16, 16).map((squares) => {
  const chunks = squares.flatMap((rows, at) =>
    rows ? { column: (at % 4) - 1, row: (at >> 2) - 1, file: `${at}`, rows } : [],
  )
  const bounds = { originColumn: -CHUNK, originRow: -CHUNK, width: 4 * CHUNK, height: 4 * CHUNK }
  const index = { ...mapDataOf(['']), ...bounds, format: 'framefall.world', chunkSize: CHUNK, chunks }
  const fileOf = ({ column, row, rows }) =>
    mapDataOf(rows, { originColumn: column * CHUNK, originRow: row * CHUNK, legend: FULL_LEGEND })
  return ['chunks', index, Object.fromEntries(chunks.map((chunk) => [chunk.file, fileOf(chunk)]))]
})
const load = weighted([9, command('loadAround', place, place, amount(0, 64, 16))], [1, command('freeAll')])

export const chunkScript = fc
  .tuple(chunked, fc.boolean(), bodyAtStart, several(weighted([4, step], [2, probe], [1, load]), 60, 60))
  .map(([chunks, isLevel, [body, ...listeners], steps]) => [
    chunks,
    isLevel ? ['levelOnMap', chunks[1]] : body,
    ...listeners,
    ...steps,
  ])

const grid = fc.record({
  tileWidth: whole(2, 33),
  tileHeight: whole(2, 33),
  orientation: oneOf(undefined, 'isometric', 'staggered', 'hexagonal'),
  staggerAxis: oneOf('x', 'y'),
  staggerIndex: oneOf('odd', 'even'),
  hexSideLength: whole(0, 9),
  renderOrder: sometimes('right-down', 'right-up', 'left-down', 'left-up'),
})

export const projectionScript = several(
  command('project', grid, fc.tuple(whole(-3, 3), whole(-3, 3), whole(1, 3), whole(1, 3))),
  20,
  20,
)
