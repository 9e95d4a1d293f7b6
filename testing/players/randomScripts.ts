import fc from 'fast-check'
import { LEGEND, mapDataOf, spriteOf } from '../runtime'

const EVENTS = ['notify', 'rangeStart', 'rangeEnd', 'frame', 'end']
export const LISTEN_TO_ALL = EVENTS.map((type) => ['on', type, 0, 0, []])

const oneOf = fc.constantFrom
const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })))
const command = (name, ...values) => fc.tuple(fc.constant(name), ...values)
const several = (arbitrary, minLength, maxLength) => fc.array(arbitrary, { minLength, maxLength, size: 'max' })
const whole = (min, max) => fc.noBias(fc.integer({ min, max }))
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 })
/** Round numbers meet boundaries exactly, thirds meet them but for rounding, and the rest fall between. */
const amount = (min, max, step) =>
  fc.oneof(
    ...[1, 3, 997].map((parts) => whole((min / step) * parts, (max / step) * parts).map((n) => (n * step) / parts)),
  )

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
const pose = fc.record({
  image: whole(0, 3),
  boxes: several(
    fc.record({ name: oneOf('hit', 'hurt'), x: offset, y: offset, width: whole(0, 9), height: whole(0, 9) }),
    0,
    1,
  ),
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
  .map((animations) => ({ ...spriteOf(...animations), images: [10, 20, 30, 40].map((x) => ({ x })) }))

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
const update = command(
  'update',
  weighted([6, amount(0, 60, 10)], [2, oneOf(0, 1000 / 60, 10 - 5e-7, 10 - 2e-6)], [1, amount(0, 500, 10)]),
)

/** Plays, seeks and stops, in listeners too. Listeners that only listen come both before and after those that act. */
export const playbackScript = fc
  .tuple(
    sprite,
    several(listener, 0, 2),
    several(listener, 0, 3),
    play,
    several(weighted([2, update], [1, action]), 5, 25),
  )
  .map(([data, early, late, first, rest]) => [
    ['sprite', data],
    ...early,
    ...LISTEN_TO_ALL,
    ...late,
    first,
    ...rest,
    ['look'],
  ])

const place = amount(-64, 128, 8)
const halfTiles = (min, max) => whole(min, max).map((count) => count * 8)

/** With `extremes`, boxes may have no size, and paths may be vast or end a hair from a tile. */
function path(extremes: boolean) {
  const size = amount(extremes ? 0 : 4, 32, 4)
  const distance = weighted([8, amount(-160, 160, 8)], [2, oneOf(0)], [extremes ? 1 : 0, oneOf(-1e9, 1e9, 1e-9)])
  const nudge = extremes ? oneOf(0, 0, 5e-8, -5e-8) : oneOf(0)
  const nudged = fc.tuple(halfTiles(-4, 4), nudge).map(([length, hair]) => length + hair)
  return fc.oneof(
    fc.tuple(place, place, size, size, distance, distance),
    // These cross a column's line and a row's at one instant, which the others hardly ever do.
    fc.tuple(halfTiles(-4, 10), halfTiles(-4, 10), halfTiles(1, 3), halfTiles(1, 3), nudged, nudged),
  )
}

/** Sweeps through a small map of these characters, whose rows may be ragged. */
export const landingScript = (
  characters: string,
  { legend = LEGEND, slopesAsFullTiles = false, extremes = true } = {},
) => {
  const row = several(oneOf(...characters.split('')), 6, 7).map((cells) => cells.join(''))
  const layout = fc.record({
    tileWidth: oneOf(16, 16, 10),
    tileHeight: oneOf(16, 16, 24),
    originColumn: whole(-3, 1),
    originRow: whole(-3, 1),
  })
  const sweep = command('sweep', path(extremes), oneOf(false, false, true))
  const probe = command('cellAt', fc.tuple(whole(-4, 8), whole(-4, 8)))
  return fc
    .tuple(several(row, 4, 7), layout, several(weighted([9, sweep], [1, probe]), 50, 50))
    .map(([rows, rest, commands]) => [['map', mapDataOf(rows, { ...rest, legend }), slopesAsFullTiles], ...commands])
}
