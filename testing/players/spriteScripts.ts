import fc from 'fast-check'
import { mapDataOf, spriteOf } from '../runtime'
import { amount, command, listenTo, maybe, oneOf, several, weighted, whole } from './arbitraries'
import { input } from './mapScripts'

const EVENTS = ['notify', 'rangeStart', 'rangeEnd', 'frame', 'end']
export const LISTEN_TO_ALL = listenTo(EVENTS)

const ANIMATIONS = ['Run', '달리기', 'Élan Ж']
const DIRECTIONS = ['Left', 'LEFT', 'up', '아래']
const spelling = (names) =>
  oneOf(
    ...names.flatMap((name) => [
      name,
      name.toUpperCase(),
      name.toLowerCase(),
      name.replace(/[가-힣]/g, (each) => each.normalize('NFD')),
    ]),
  )

const offset = amount(-20, 20, 1)
const box = fc.record({
  name: oneOf('fist', 'foot'),
  role: oneOf('hit', 'hit', 'hurt', 'hurt', undefined),
  x: offset,
  y: offset,
  width: whole(0, 40),
  height: whole(0, 40),
  payload: maybe(
    fc.record({ damage: oneOf(3, 0.5, '7'), hitStopMs: maybe(amount(0, 30, 10)), stunMs: amount(0, 90, 10) }),
  ),
})
const pose = fc.record({
  image: whole(0, 3),
  motion: maybe(fc.tuple(amount(-4, 4, 1), amount(-2, 2, 1))),
  boxes: several(box, 0, 2),
  sockets: several(fc.record({ name: oneOf('muzzle', 'hand'), x: offset, y: offset, angle: whole(-400, 400) }), 0, 2),
})
const direction = fc.record({
  name: oneOf(...DIRECTIONS),
  angle: maybe(amount(-360, 360, 45)),
  frames: several(pose, 1, 3),
})

const animation = (name) =>
  fc
    .record({
      mode: oneOf('once', 'loop', 'pingpong'),
      reverse: fc.boolean(),
      speed: oneOf(1, 1, 1, 0.5, 2, 1 / 3),
      durations: several(weighted([6, amount(10, 50, 10)], [1, oneOf(1, 1000 / 60)]), 1, 5),
      notifies: several(fc.tuple(whole(0, 59), maybe(whole(0, 59))), 0, 5),
      directions: several(direction, 1, 2),
    })
    .map(({ notifies, ...rest }) => ({
      ...rest,
      name,
      notifies: notifies.map(([start, length], index) => {
        const frame = start % rest.durations.length
        return {
          name: `n${index}`,
          frame,
          lastFrame: length === undefined ? undefined : frame + (length % (rest.durations.length - frame)),
        }
      }),
    }))

const sprite = fc
  .tuple(...ANIMATIONS.map(animation))
  .map((animations) => ({ ...spriteOf(...animations), version: 2, images: [10, 20, 30, 40].map((x) => ({ x })) }))

const play = command('play', spelling(ANIMATIONS), oneOf(true, true, false))
const action = weighted(
  [8, play],
  [5, command('seek', amount(0, 200, 10))],
  [4, command('look')],
  [2, command('stop')],
  [2, command('speed', oneOf(0, 0.25, 1, 1, 1.7, 3))],
  [2, command('paused', oneOf(true, false, false))],
  [2, command('flipX', fc.boolean())],
  [2, command('setDirection', spelling(DIRECTIONS))],
  [2, command('face', fc.tuple(whole(-3, 3), whole(-3, 3)))],
  [2, command('off', whole(0, 9))],
  [1, command('on', oneOf(...EVENTS), oneOf(0), oneOf(0), oneOf([]))],
  [1, command('throw', oneOf('first', 'second'))],
  [1, fc.tuple(oneOf('update', 'seek', 'speed'), oneOf(-1, NaN, Infinity))],
  [1, oneOf(['play', 'fly', true], ['update', 1])],
)
const listener = command('on', oneOf(...EVENTS), whole(0, 3), whole(1, 6), several(action, 1, 2))
const delta = weighted([6, amount(0, 60, 10)], [2, oneOf(0, 1000 / 60, 10 - 5e-7, 10 - 2e-6)], [1, amount(0, 500, 10)])
const update = command('update', delta)
const rollback = (what) => fc.tuple(oneOf('save', 'restore'), oneOf(what))

/** Plays, seeks and stops, in listeners too. Listeners that only listen come both before and after those that act. */
export const playbackScript = fc
  .tuple(
    sprite,
    several(listener, 0, 2),
    several(listener, 0, 3),
    play,
    several(weighted([8, update], [4, action], [1, rollback('animator')]), 5, 25),
  )
  .map(([data, early, late, first, rest]) => [
    ['sprite', data],
    ...early,
    ...LISTEN_TO_ALL,
    ...late,
    ['save', 'animator'],
    first,
    ...rest,
    ['look'],
  ])

const condition = fc.oneof(
  fc.record({ parameter: oneOf('speed'), op: oneOf('==', '!=', '<', '<=', '>', '>='), value: whole(0, 2) }),
  fc.record({ parameter: oneOf('grounded'), op: oneOf('==', '!='), value: fc.boolean() }),
)
const transition = fc.record({
  from: maybe(several(oneOf(...ANIMATIONS), 1, 2)),
  to: oneOf(...ANIMATIONS),
  trigger: oneOf('attack', 'hit', undefined),
  during: oneOf('n0', undefined, undefined, undefined),
  atEnd: oneOf(true, false, false),
  when: several(condition, 0, 1),
})
const graph = fc.record({
  start: oneOf(...ANIMATIONS),
  parameters: fc.record({ grounded: fc.boolean(), speed: whole(0, 2) }),
  triggers: fc.record({ attack: fc.record({ bufferMs: amount(0, 60, 10) }), hit: oneOf({}) }),
  transitions: several(transition, 2, 7),
})
const withGraph = fc.tuple(sprite, graph).map(([data, rules]) => [['sprite', { ...data, graph: rules }], ['graph']])
const signal = weighted(
  [8, command('trigger', oneOf('attack', 'HIT'))],
  [4, command('set', oneOf('speed'), whole(0, 2))],
  [3, command('set', oneOf('grounded'), fc.boolean())],
  [
    1,
    oneOf(['set', 'speed', true], ['set', 'grounded', 1], ['set', 'speed', NaN], ['trigger', 'fly'], ['save', 'graph']),
  ],
)
const signalOrAction = weighted([3, signal], [1, action])
const answerTo = (types, answer) => command('on', oneOf(...types), whole(0, 3), whole(1, 6), several(answer, 1, 2))

export const graphScript = fc
  .tuple(
    withGraph,
    several(answerTo([...EVENTS, 'transition'], signalOrAction), 0, 3),
    several(weighted([8, update], [6, signalOrAction], [2, command('look')], [1, rollback('graph')]), 20, 40),
  )
  .map(([setup, answers, rest]) => [
    ...setup,
    ...answers,
    ...listenTo([...EVENTS, 'transition']),
    ['save', 'graph'],
    ...rest,
  ])

const RING = ['map', mapDataOf(['#....#', '#....#', '######']), false]
const fighter = fc
  .tuple(withGraph, amount(30, 60, 10), fc.boolean(), oneOf(null, null, 'red'))
  .map(([setup, x, hasBody, team]) => [
    ...setup,
    ...listenTo(['transition', 'notify']),
    ['body', {}, x, 32],
    ['fighter', hasBody ? null : { x, y: 32 }, team],
  ])
const select = command('select', whole(0, 2))
const round = weighted(
  [40, command('fight', delta)],
  [20, signalOrAction],
  [10, select],
  [6, command('keys', whole(0, 2), input)],
  [4, rollback('arena')],
  [1, command('dismiss', whole(0, 2))],
)

/** Three fighters, some with bodies, whose listeners answer hits. */
export const fightScript = fc
  .tuple(
    several(fighter, 3, 3),
    several(answerTo(['hit'], fc.oneof(signalOrAction, select)), 0, 2),
    several(round, 30, 50),
  )
  .map(([fighters, answers, rest]) => [
    RING,
    ...fighters.flat(),
    ...answers,
    ...listenTo(['hit']),
    ['save', 'arena'],
    ...rest,
  ])

/** A body that its graph's motion moves. */
export const motionScript = fc
  .tuple(
    withGraph,
    several(answerTo(['tick', 'land'], signal), 0, 2),
    several(weighted([3, command('move', delta, input)], [1, signal]), 20, 30),
  )
  .map(([setup, answers, rest]) => [
    RING,
    ...setup,
    ['body', {}, 40, 32],
    ...answers,
    ...listenTo(['notify', 'transition']),
    ...rest,
  ])
