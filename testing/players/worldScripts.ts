import fc from 'fast-check'
import { mapDataOf } from '../runtime'
import { worldOf } from '../maps/courses'
import { amount, command, listenTo, maybe, oneOf, several, weighted, whole } from './arbitraries'
import { EVERY_CELL, FULL_LEGEND, move, rowsOf, settings } from './mapScripts'

export const PLAY_EVENTS = ['pickup', 'unlock', 'checkpoint', 'spring', 'door', 'goal', 'room', 'respawn']

const ROOMS = ['hall', 'tower', '지하']
const item = oneOf('key', 'gem')
const point = fc.tuple(amount(-32, 32, 16), amount(-32, 32, 16))
const mover = fc.record({
  kind: oneOf('mover'),
  acts: oneOf('blocked', 'blocked', 'oneWay', 'oneWay', 'hazard'),
  path: several(point, 0, 3),
  periodMs: oneOf(30, 700, 1500, 2222.5),
})
const behavior = weighted(
  [3, fc.record({ kind: oneOf('pickup'), gives: item, body: maybe(settings) })],
  [2, fc.record({ kind: oneOf('lock'), needs: item, consumes: fc.boolean() })],
  [2, fc.record({ kind: oneOf('door'), to: oneOf('o0', 'o1', 'o2', 'none'), room: maybe(oneOf(...ROOMS)) })],
  [1, fc.record({ kind: oneOf('spring'), height: amount(0, 64, 16) })],
  [3, oneOf({ kind: 'checkpoint' }, { kind: 'goal' }, undefined)],
  [4, mover],
)
const inRoom = amount(8, 104, 8)
const object = fc.record({
  type: oneOf('', ' Goal '),
  x: inRoom,
  y: inRoom,
  width: oneOf(16, 16, 32, 7.5, undefined),
  height: oneOf(16, 16, 8, undefined),
  pivot: oneOf(undefined, undefined, [8, 16]),
  rotation: oneOf(...Array(5), 90, 33),
  points: weighted([7, oneOf(undefined)], [1, several(point, 1, 3)]),
  behavior,
})
const room = fc
  .tuple(
    rowsOf(`${'.'.repeat(90)}${EVERY_CELL}`, [8, 8], [7, 7]),
    rowsOf('#####-.', [8, 8], [1, 1]),
    several(object, 4, 8),
    settings,
    oneOf(16, 16, 16, 12),
  )
  .map(([air, floor, placed, body, tileWidth]) => {
    const layers = [
      { type: 'objects', name: '', objects: placed.map((each, at) => ({ ...each, id: `o${at}`, name: '' })) },
    ]
    return mapDataOf([...air, ...floor], {
      version: 2,
      legend: FULL_LEGEND,
      spawn: { x: 40, y: 112 },
      tileWidth,
      body,
      layers,
    })
  })

/** The second and third rooms may lie off the first's grid, or on another floor. */
const world = fc
  .tuple(several(room, 3, 3), oneOf(0, 0, 16, 5), oneOf(0, 0, 3.5), oneOf(0, 0, 0, 1), oneOf(...ROOMS))
  .map(([[hall, tower, cellar], down, across, depth, start]) => {
    const [json, maps] = worldOf({
      hall: [hall, 0, 0],
      tower: [tower, 8 * hall.tileWidth, down],
      지하: [cellar, across, 128],
    })
    return ['world', { ...json, start, rooms: json.rooms.with(2, { ...json.rooms[2], depth }) }, maps]
  })
const start = command('start', oneOf(...ROOMS), inRoom, inRoom, several(item, 0, 2))
const aside = weighted(
  [3, command('moveTo', inRoom, inRoom)],
  [1, start],
  [2, command('lookAround')],
  [1, fc.tuple(oneOf('save', 'restore'), oneOf('play'))],
)
const answer = command('on', oneOf(...PLAY_EVENTS), whole(0, 2), whole(1, 3), several(aside, 1, 1))

/** Three crowded rooms, with every kind of cell and of object. */
export const worldScript = fc
  .tuple(world, several(answer, 0, 2), several(weighted([4, move], [1, aside]), 100, 100))
  .map(([begin, answers, steps]) => [
    begin,
    ...answers,
    ...listenTo([...PLAY_EVENTS, 'land']),
    ['save', 'play'],
    ...steps,
  ])
