import { describe, expect, it } from 'vitest'
import { levelOf, randomLevel } from '#testing/maps/levels'
import { actingLevel } from '#testing/maps/playables'
import { ABILITIES, randomWorld } from '#testing/maps/randomWorlds'
import { brokenRoutes, gameOf, replayRoute } from '#testing/maps/routes'
import { playableMap } from '../playable'
import { findReach, Prover } from './findReach'
import { routeTo } from './reach'

const pickup = (gives) => ({ kind: 'pickup', gives, ...(ABILITIES[gives] && { body: ABILITIES[gives] }) })
const TALL = { height: 32, y: 16 }
const LOCK = { kind: 'lock', needs: 'key', consumes: true, box: TALL }
const GOAL = { kind: 'goal' }

/** Proves some rooms, and holds every route that it claims to a replay. */
function prove(playable) {
  const reach = findReach(playable)
  expect(brokenRoutes(playable, reach)).toEqual([])
  return reach
}
const proveRoom = (rows, acts, body = {}) => prove(playableMap(actingLevel(rows, acts, { body })))
function finish(steps) {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value
}
const placed = (name, x, y, map) => ({ name, x: x * 16, y: y * 16, depth: 0, map })

describe('a lock', () => {
  it('keeps the goal behind it unreached without its key', () => {
    const { goals } = proveRoom(['#######', '#.....#', '#S.L.g#', '#######'], { L: LOCK, g: GOAL })
    expect(goals).toMatchObject([{ reached: false }])
  })

  it('makes the start the one soft lock, if it keeps the body from every goal', () => {
    const rows = ['#########', '#.......#', '#S....Lg#', '###.#####', ...Array(4).fill('###.#####'), '#########']
    expect(proveRoom(rows, { L: LOCK, g: GOAL }).softLocks).toMatchObject([{ x: 24, y: 48, items: [] }])
  })

  it('gives way to its key, which the goal then needs', () => {
    const reach = proveRoom(['########', '#......#', '#kS.L.g#', '########'], { L: LOCK, g: GOAL, k: pickup('key') })
    expect(reach).toMatchObject({ goals: [{ reached: true, needs: ['key'] }], softLocks: [] })
  })

  it('makes a soft lock, if the one key can be spent on another', () => {
    const acts = { L: LOCK, M: LOCK, g: GOAL, k: pickup('key') }
    const { softLocks } = proveRoom(['##########', '#........#', '#.MS.k.Lg#', '##########'], acts)
    expect(softLocks).toMatchObject([{ items: [], y: 48 }])
  })
})

it.each(['a.Sb', 'b.Sa'])('needs the first by name of two items that do as well, in %s', (row) => {
  const wings = (gives) => ({ kind: 'pickup', gives, body: { airJumps: 1 } })
  const rows = ['#.....#', '#.....#', '#....g#', ...Array(5).fill('#....##'), `#${row}##`, '#######']
  const { goals, surfaces } = proveRoom(rows, { a: wings('angel'), b: wings('bat'), g: GOAL })
  expect([goals[0].needs, surfaces.find((surface) => surface.row === 3).needs]).toEqual([['angel'], ['angel']])
})

describe('a pit', () => {
  const pit = (floor) => [
    '#########',
    '#.......#',
    '#.......#',
    '#S.....g#',
    '###..####',
    ...Array(4).fill('###..####'),
    floor,
    '#########',
  ]

  it('with no way out is one soft lock, whatever is held', () => {
    const rows = pit('###..####').with(3, '#Sb....g#')
    expect(proveRoom(rows, { g: GOAL, b: { ...pickup('fast'), body: { runSpeed: 130 } } }).softLocks).toMatchObject([
      { y: 160 },
    ])
  })

  it('is none where the body can die, unless a checkpoint keeps it there', () => {
    expect(proveRoom(pit('###.x####'), { g: GOAL }).softLocks).toEqual([])
    expect(proveRoom(pit('###cx####'), { g: GOAL, c: { kind: 'checkpoint' } }).softLocks).toHaveLength(1)
  })

  it('is left with its key by dying, even if that takes a careful hop over a checkpoint', () => {
    const rows = ['#.......#', '#.......#', '#S....Lg#', ...Array(5).fill('###...###'), '###kcx###', '#########']
    const acts = { g: GOAL, k: pickup('key'), c: { kind: 'checkpoint' }, L: { ...LOCK, box: { y: -200, height: 248 } } }
    expect(proveRoom(rows, acts).goals).toMatchObject([{ reached: true, needs: ['key'] }])
  })

  it('is a soft lock only once its checkpoint has been touched, if the body can hop over that and die', () => {
    const rows = ['#.......#', '#.......#', '#S.....g#', ...Array(5).fill('###...###'), '###kcx###', '#########']
    const playable = playableMap(actingLevel(rows, { g: GOAL, k: pickup('coin'), c: { kind: 'checkpoint' } }))
    const reach = prove(playable)
    const isAfterCheckpoint = (softLock) => {
      const play = gameOf(playable)
      replayRoute(play, routeTo(reach, softLock))
      return play.save().respawn.y === 144
    }
    expect(reach.softLocks.map(isAfterCheckpoint)).toEqual([true])
  })

  it.each([
    ['a spring', { kind: 'spring', height: 140 }],
    ['a door', { kind: 'door', to: 'g' }],
    ['an exit to a room that is not there', { kind: 'door', to: 'gate', room: 'elsewhere' }],
    ['a lift', { kind: 'mover', acts: 'oneWay', path: [[0, -80]], periodMs: 3333 }],
    ['claws', pickup('claws')],
  ])('is none with %s in it', (_, behavior) => {
    expect(proveRoom(pit('###.o####'), { g: GOAL, o: behavior }).softLocks).toEqual([])
  })
})

it.each([
  ['boots', ['#.......#', '#.......#', '#......g#', ...Array(5).fill('#......##'), '#oS....##', '#########']],
  ['claws', ['#.......#', '#.......#', '#......g#', ...Array(12).fill('#......##'), '#oS....##', '#########']],
  ['cape', ['#.............#', '#.............#', '#oS..........g#', '#####.......###']],
])('a goal takes %s', (item, rows) => {
  expect(proveRoom(rows, { g: GOAL, o: pickup(item) }).goals).toMatchObject([{ reached: true, needs: [item] }])
  expect(proveRoom(rows, { g: GOAL, o: pickup('coin') }).goals).toMatchObject([{ reached: false }])
})

it('changes between ferries whose periods share no factor', () => {
  const ferry = (periodMs) => ({ kind: 'mover', acts: 'oneWay', path: [[128, 0]], periodMs, box: { width: 32 } })
  const rows = [...Array(4).fill('.'.repeat(31)), `S${'.'.repeat(29)}g`, `##..a${'.'.repeat(12)}b${'.'.repeat(11)}##`]
  expect(proveRoom(rows, { a: ferry(3170), b: ferry(4211), g: GOAL }).goals[0].reached).toBe(true)
})

it('finds a way to a goal without an item that it should come after', () => {
  const acts = { g: { kind: 'goal', after: ['gem', 'key'] }, k: { ...pickup('key'), box: TALL }, o: pickup('gem') }
  const { shortcuts } = proveRoom(['########', '#......#', '#o.S.kg#', '########'], acts)
  expect(shortcuts).toMatchObject([{ id: 'g', without: 'gem' }])
})

it('takes a pickup that a door leads to only by leaving it and coming back', () => {
  const acts = { d: { kind: 'door', to: 'k', box: TALL }, k: pickup('key'), L: LOCK, g: GOAL }
  const reach = proveRoom(['###########', '#..#......#', '#Sd#k...Lg#', '###########'], acts)
  expect(reach).toMatchObject({ pickups: [{ reached: true }], goals: [{ reached: true }], softLocks: [] })
})

it('goes on from where a respawn has eased a body that has grown', () => {
  const rows = [
    '#############',
    '#...........#',
    '#S...L.g....#',
    '##..#########',
    ...Array(5).fill('##..#########'),
    '##mx#########',
    '#############',
  ]
  const acts = { m: { ...pickup('key'), body: { width: 20 } }, L: LOCK, g: GOAL }
  expect(proveRoom(rows, acts).goals).toMatchObject([{ reached: true, needs: ['key'] }])
})

it('goes on from where a body respawns that has grown too tall for the spawn', () => {
  const rows = [
    '#############',
    ...Array(2).fill('####.....####'),
    '####........#',
    '#S.......L.g#',
    '#####..######',
    ...Array(5).fill('#####..######'),
    '#####mx######',
    '#############',
  ]
  const acts = { m: { ...pickup('key'), body: { height: 30 } }, L: { ...LOCK, box: { ...TALL, y: 48 } }, g: GOAL }
  expect(proveRoom(rows, acts, { height: 14 }).goals).toMatchObject([{ reached: true, needs: ['key'] }])
})

it('gets past a spring under a low ceiling', () => {
  const acts = { s: { kind: 'spring', height: 96 }, g: GOAL }
  const reach = proveRoom(['########', '#......#', '#S.s..g#', '########'], acts)
  expect(reach).toMatchObject({ goals: [{ reached: true }], softLocks: [] })
})

it('is not slowed by a hundred coins, and reaches each', () => {
  const { pickups, cutShort } = proveRoom([`S${'o'.repeat(50)}`, `.${'o'.repeat(50)}`, '#'.repeat(51)], {
    o: pickup('coin'),
  })
  expect([pickups.filter(({ reached }) => reached).length, cutShort]).toEqual([100, false])
})

it('says how much slack the hardest jump has, on the easiest route', () => {
  const slackOver = (gap, below = []) => {
    const rows = [`.....S${'.'.repeat(gap + 5)}g`, `######${'.'.repeat(gap)}######`, ...below]
    return proveRoom(rows, { g: GOAL }).goals[0].hardestJump?.slackMs
  }
  // A jump lasts 73 ticks, and the body can overhang each side by up to 6 px.
  expect([slackOver(5), slackOver(4), slackOver(0)]).toEqual([
    expect.closeTo(50, -1.4),
    expect.closeTo(183, -1.4),
    undefined,
  ])
  expect(slackOver(5, ['#'.repeat(17)])).toBeGreaterThan(300)
})

it('looks for an easier way than a tight jump, though it takes a short hop', () => {
  const rows = [
    '............###....',
    ...Array(3).fill('.'.repeat(19)),
    '.......###.........',
    '.'.repeat(19),
    '..S...............g',
  ]
  const { goals } = proveRoom([...Array(2).fill('.'.repeat(19)), ...rows, '##########....#####'], { g: GOAL })
  expect(goals[0].hardestJump.slackMs).toBeGreaterThan(80)
})

it('ends by an easier jump, where the last of the cheapest route is tight', () => {
  const { goals } = prove(playableMap(levelOf(randomLevel(7009, 40, 20, true))))
  expect(goals[0].hardestJump.slackMs).toBe(500)
})

describe('a world', () => {
  const hall = actingLevel(['######', '#.....', '#S.k..', '######'], { k: pickup('key') })
  const vault = actingLevel(['#####', '.....', 'L.b..', '#####'], { L: LOCK, b: pickup('boots') })
  const tower = actingLevel(
    ['#....', '#....', '#...g', '#..##', '#...#', '#...#', '#...#', '....#', '....#', '#####'],
    { g: GOAL },
  )

  it.each([0, 3])('is proved through its edges and items, %i px off the grid', (shift) => {
    const rooms = [
      placed('hall', 0, 0, hall),
      placed('vault', 6, shift / 16, vault),
      placed('tower', 11, shift / 16 - 6, tower),
    ]
    const reach = prove(rooms)
    expect(reach.goals).toMatchObject([{ room: 'tower', reached: true, needs: ['key', 'boots'] }])
    expect(reach.pickups.map(({ gives, needs }) => [gives, needs])).toEqual([
      ['key', []],
      ['boots', ['key']],
    ])
  })

  it.each([
    [{ kind: 'lock', needs: 'gem' }, false],
    [{ kind: 'lock', needs: 'key' }, true],
    [{ kind: 'door', to: 'g', room: 'hall' }, true],
  ])('is proved afresh where an edit lays %j over the next room', (behavior, reached) => {
    const rows = ['#'.repeat(32), `#${'.'.repeat(30)}#`, `#Sk${'.'.repeat(8)}g${'.'.repeat(19)}#`, '#'.repeat(32)]
    const own = placed('hall', 0, 0, actingLevel(rows, { k: pickup('key'), g: { kind: 'goal', after: ['key'] } }))
    const over = { ...behavior, box: { x: 96 - 512, y: 16, height: 32 } }
    const [before, after] = [{ kind: 'checkpoint' }, over].map((o) => [
      own,
      placed('next', 32, 0, actingLevel(['o'], { o })),
    ])
    const prover = new Prover()
    finish(prover.prove(before))
    const again = finish(prover.prove(after))
    expect(again.surfaces.map(({ verdict }) => verdict)).toEqual(prove(after).surfaces.map(({ verdict }) => verdict))
    expect([again.goals[0].reached, brokenRoutes(after, again)]).toEqual([reached, []])
  })

  it('is proved again after an edit with less work, and the answer of a fresh proof', () => {
    const shape = {
      across: 4,
      down: 1,
      width: 20,
      height: 14,
      items: ['boots', 'key'],
      movers: 0,
      springs: 1,
      checkpoints: 1,
      doors: 0,
    }
    const [before, other] = [randomWorld(1, shape), randomWorld(2, shape)]
    const after = before.with(2, { ...before[2], map: { ...before[2].map, collision: other[2].map.collision } })
    const prover = new Prover()
    finish(prover.prove(before))
    const [again, fresh] = [finish(prover.prove(after)), findReach(after)]
    const verdictsOf = ({ surfaces }) => surfaces.map(({ verdict, needs }) => [verdict, needs])
    expect([verdictsOf(again), brokenRoutes(after, again)]).toEqual([verdictsOf(fresh), []])
    expect(again.states).toBeLessThan(fresh.states * 0.7)
  }, 100_000)
})
