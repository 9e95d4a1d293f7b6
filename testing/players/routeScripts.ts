import { compileMap } from '#shared/map/compile/compile'
import { sourcesOf } from '#shared/playtest/playable'
import { findReach } from '#shared/playtest/reach/findReach'
import { routeTo } from '#shared/playtest/reach/reach'
import { actingLevel, playableRooms } from '../maps/playables'
import { listenTo } from './arbitraries'
import { PLAY_EVENTS } from './worldScripts'

const ACTS = {
  k: { kind: 'pickup', gives: 'key' },
  B: { kind: 'pickup', gives: 'boots', body: { airJumps: 1 } },
  L: { kind: 'lock', needs: 'key', consumes: true, box: { height: 32 } },
  M: { kind: 'mover', acts: 'oneWay', path: [[112, 0]], periodMs: 2000, box: { width: 32, height: 8 } },
  g: { kind: 'goal' },
}

// The key is up a ladder, a mover crosses the spikes, and the goal takes the boots' second jump.
const ROOMS = {
  hall: [
    '##############',
    '#.........k..#',
    '#............#',
    '#.......#T####',
    '#........H...#',
    '#........H...#',
    '#........H..L.',
    '#S.ab#F..H....',
    '##############',
  ],
  pit: [
    '##############',
    '##############',
    '##############',
    '##############',
    '##############',
    '##############',
    '..............',
    '............B.',
    '##M.xxxxxxx###',
  ],
  tower: ['########', '#......#', '#.....g#', '#....###', '#....###', '#....###', '.....###', '.....###', '########'],
}

/** The prover's route to each goal, pickup and surface of a world of three rooms, as a game would replay it. The goal's is first. */
export function routeScripts() {
  const placed = Object.entries(ROOMS).map(([name, rows], at) => [
    name,
    [actingLevel(rows, ACTS, { body: { jumpHeight: 48 } }), at * 14 * 16, 0],
  ])
  const playable = playableRooms(Object.fromEntries(placed))
  const maps = Object.fromEntries(playable.map(({ name, map }) => [name, compileMap(map, name)]))
  const reach = findReach(playable)
  const ends = [...reach.goals, ...reach.pickups, ...reach.surfaces.filter(({ verdict }) => verdict !== 'noRoute')]
  return ends.map((end) => [
    ['world', sourcesOf(playable)[0], maps],
    ...listenTo(PLAY_EVENTS),
    ...routeTo(reach, end).map(({ ms, ...keys }) => ['move', ms, keys]),
    ['lookAround'],
  ])
}
