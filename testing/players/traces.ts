// The conformance traces: what the TypeScript runtime makes of each script is what every port must make of it.

import { readFileSync } from 'node:fs'
import { once } from 'es-toolkit'
import fc from 'fast-check'
import { roomOf, worldOf } from '../maps/courses'
import { CRAMPED_ROOMS } from '../maps/crampedRooms'
import { mapDataOf, spriteOf } from '../runtime'
import { listenTo } from './arbitraries'
import { inProject } from './inProject'
import { bodyScript, chunkScript, EVERY_CELL, projectionScript, sweepScript } from './mapScripts'
import { routeScripts } from './routeScripts'
import { runScript } from './script'
import { fightScript, graphScript, LISTEN_TO_ALL, motionScript, playbackScript } from './spriteScripts'
import { decodeScript, encodeScript } from './wire'
import { PLAY_EVENTS, worldScript } from './worldScripts'

const ALWAYS = 1e9
export const loading = (...animations) => ['sprite', spriteOf(...animations)]
export const LOOP = { mode: 'loop', durations: [1000 / 60, 30], notifies: [{ name: 'n', frame: 0, lastFrame: 0 }] }

const casesIn = (name) => JSON.parse(readFileSync(inProject('testing/cases', name), 'utf8')).cases
const repeated = (count, command) => Array.from({ length: count }, () => command)

function sharedCases() {
  const playback = casesIn('playback.json').flatMap(({ animation, elapsedMs }) =>
    [1, 7, 600].map((updates) => [
      loading(animation),
      ...LISTEN_TO_ALL,
      ['play', animation.name, true],
      ...repeated(updates, ['update', elapsedMs / updates]),
      ['look'],
    ]),
  )
  const landing = casesIn('landing.json').map(({ collision, box: { x, y, width, height }, dx, dy }) => [
    ['map', mapDataOf(collision), false],
    ['sweep', [x, y, width, height, dx, dy], false, false],
  ])
  return [...playback, ...landing]
}

/** A chain of animations that each end by tolerance, an hour whole and by frames, and paths too long to walk. */
function extremes() {
  const play = ['play', 'a', true]
  const thirds = [loading({ mode: 'loop', durations: [100 / 3, 100 / 3, 100 / 3] }), play]
  const far = 1e15
  const paths = [
    [16, -far, 0, 2 * far],
    [16, far, 0, -2 * far],
    [-far, 16, 2 * far, 0],
    [far, 16, -2 * far, 0],
    [48, -far, 0, 2 * far],
    [-far, 64, 2 * far, far],
  ]
  return [
    [loading({ durations: [10] }), ['on', 'end', 0, ALWAYS, [play]], play, ...repeated(3, ['update', 10 - 4e-7])],
    [...thirds, ['update', 3_600_010], ['look']],
    [...thirds, ...repeated(10_800, ['update', 1000 / 3]), ['update', 10], ['look']],
    [
      ['map', mapDataOf(['....', '.#..', '....']), false],
      ...paths.map(([x, y, dx, dy]) => ['sweep', [x, y, 8, 8, dx, dy], false, false]),
    ],
  ]
}

/** Each ends in an error, whose words are the same in every language. */
function refusals() {
  const map = (rest = {}) => ['map', mapDataOf(['#?'], { legend: { '?': {} }, ...rest }), false]
  const notifying = (notify) => loading({ durations: [5, 5], notifies: [{ name: 'n', ...notify }] })
  const graph = (rest) => [['sprite', { ...spriteOf(LOOP), graph: { start: 'a', ...rest } }], ['graph']]
  const level = (behavior) => [['level', roomOf(['SA'], { A: behavior })]]
  const [world, maps] = worldOf({ hall: [roomOf(['S']), 0, 0] })
  const fighter = ['fighter', { x: 0, y: 0 }, null]
  return [
    ...[{ format: 'framefall.map' }, { version: 3 }].map((rest) => [['sprite', { ...spriteOf(), ...rest }]]),
    ...[{ durations: [] }, { durations: [5, 0.5] }, { mode: 'bounce' }, { speed: -1 }].map((rest) => [
      loading({ ...LOOP, ...rest }),
    ]),
    ...[{ frame: 2 }, { frame: -1 }, { frame: 1, lastFrame: 0 }].map((notify) => [notifying(notify)]),
    [loading(), ['play', 'a', true]],
    [loading(), ['look']],
    [loading(LOOP), ['look']],
    [loading({ ...LOOP, directions: [{ name: 'up', frames: [] }] }), ['look']],
    [loading(LOOP), ['update', 86_400_001]],
    [loading(LOOP), ['on', 'frame', 0, ALWAYS, [['play', 'a', true]]], ['play', 'a', true], ['update', 5]],
    [loading(LOOP), ['graph']],
    graph({ start: 'b' }),
    graph({ triggers: { hit: { bufferMs: -1 } } }),
    graph({ transitions: [{ to: 'a', when: [{ parameter: 'p', op: '=', value: 1 }] }] }),
    [loading(LOOP), fighter, fighter],
    ...[
      { format: 'framefall.world' },
      { version: 3 },
      { tileHeight: 0 },
      { legend: {} },
      { orientation: 'hexagonal' },
    ].map((rest) => [map(rest)]),
    ...[{ floor: [0, 2] }, { rect: [0.5, 0, 0.25, 1] }].map((entry) => [map({ legend: { '?': entry } })]),
    ...[0, 1, 2, 3, 4, 5].map((at) => [map(), ['sweep', Array(6).fill(1).with(at, NaN), false, false]]),
    [map(), ['body', { gravity: -1 }, 0, 0]],
    level({ kind: 'trap' }),
    level({ kind: 'spring', height: -1 }),
    level({ kind: 'mover', acts: 'ladder', path: [], periodMs: 1 }),
    [['world', world, {}]],
    [['world', { ...world, start: 'attic' }, maps]],
    [['world', { ...world, version: 2 }, maps]],
  ]
}

function crampedRespawns() {
  return CRAMPED_ROOMS.map(({ room }) => [
    ['level', room],
    ...listenTo(PLAY_EVENTS),
    ['start', room.name, room.spawn.x, room.spawn.y, ['mushroom']],
    ['move', 100, { move: 1 }],
    ['moveTo', -1000, 1000],
    ['move', 100, {}],
  ])
}

const random = (arbitrary, numRuns: number) => () => fc.sample(arbitrary, { numRuns, seed: 1 })

/** Each set's scripts, and the kinds of row that it has to give if it is to test anything. */
const SETS: Record<string, [scripts: () => unknown[], kinds: string]> = {
  'the shared cases': [sharedCases, 'notify rangeEnd end swept'],
  extremes: [extremes, 'end time contact'],
  refusals: [refusals, 'error'],
  playback: [random(playbackScript, 400), 'notify rangeStart rangeEnd frame end time pose box socket error'],
  graphs: [random(graphScript, 150), 'transition graph error'],
  fights: [random(fightScript, 60), 'hit fighter transition'],
  'root motion': [random(motionScript, 40), 'body tick transition'],
  'sweeps over whole tiles': [random(sweepScript('.......##--HT'), 100), 'contact cell'],
  'sweeps over every cell': [random(sweepScript(EVERY_CELL), 200), 'contact cell'],
  'sweeps over slopes taken as full tiles': [random(sweepScript('......#FabcW', true), 20), 'contact cell'],
  bodies: [random(bodyScript, 120), 'land hazard fallOff error'],
  chunks: [random(chunkScript, 40), 'load free land contact'],
  projection: [random(projectionScript, 20), 'projected area tile'],
  worlds: [random(worldScript, 80), `${PLAY_EVENTS.join(' ')} item object`],
  'respawns without room': [crampedRespawns, 'respawn body'],
  'the prover’s routes': [routeScripts, 'pickup unlock room goal'],
}

/** `lines` are the scripts as a driver reads them, and `rows` what each must give. They are made once, for all ports. */
export const TRACES = Object.entries(SETS).map(([name, [scripts, kinds]]) => ({
  name,
  kinds: kinds.split(' '),
  record: once(async () => {
    const lines = scripts().map(encodeScript)
    return { lines, rows: await Promise.all(lines.map((line) => runScript(decodeScript(line)))) }
  }),
}))
