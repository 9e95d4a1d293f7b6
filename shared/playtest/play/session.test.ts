import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { levelOf } from '#testing/maps/levels'
import { withStates } from '#testing/sprites/states'
import { runLandingTest } from '../landingTest'
import { playableMap, playthroughOf } from '../playable'
import { rootMotionsOf } from '../rootMotion'
import { RoutePlayer } from '../route'
import { characterSetupOf } from './characterSetup'
import { RELEASED } from './controls'
import { trialOf } from './recorder'
import { PlaySession } from './session'

const worldOf = (rows, body = {}) => playableMap(levelOf(rows, { body }))
const FLAT = ['........', '........', '........', '........', '........', '########']
const COURSE = [
  '#.............',
  '#...H--.......',
  '#...H.........',
  '#...H...---...',
  '#x..H..R#F....',
  '###########.##',
]
const START = { x: 56, y: 80 }

/** Each animation has a notify, and each of its four frames moves it as `motions` says. */
function heroOf(motions = {}) {
  const hero = withStates('idle', 'run', 'attack', 'roll', 'death')
  for (const { name, frames, notifies } of hero.animations) {
    notifies.push({ id: name, name, frame: frames[1].id })
    for (const frame of frames) Object.assign(frame.poses[0], { motion: motions[name] })
  }
  return hero
}

function press(session, fromMs, toMs, controls) {
  session.control(fromMs, { ...RELEASED, ...controls })
  session.control(toMs, RELEASED)
}

const way = fc.constantFrom(-1, 0, 1)
const someControls = fc.record({
  x: way,
  y: way,
  jump: fc.boolean(),
  animations: fc.subarray(['attack']),
  triggers: fc.subarray(['roll']),
})
const gapMs = fc.oneof(fc.double({ min: 0, max: 9, noNaN: true }), fc.integer({ min: 0, max: 500 }))
const scripts = fc.array(fc.tuple(gapMs, fc.oneof(someControls, fc.constant(RELEASED))), { maxLength: 16, size: 'max' })
const someSettings = fc.record({
  acceleration: fc.constantFrom(0, 700),
  coyoteMs: fc.constantFrom(0, 80),
  jumpBufferMs: fc.constantFrom(0, 100),
  topDown: fc.constantFrom(false, false, true),
})
const END_MS = 4000

/** Hands each change over only when its time has come, as a window does. */
function play(settings, script, frameLengthsMs, onFrame = (_session) => {}, hero = heroOf()) {
  const session = new PlaySession(worldOf(COURSE, settings), START)
  session.setCharacter(characterSetupOf(hero, {}, settings.topDown))
  let atMs = 0
  const changes = script.map(([afterMs, controls]) => [(atMs += afterMs), controls])
  for (let nowMs = 0, frame = 0; nowMs < END_MS; frame++) {
    nowMs = Math.min(nowMs + frameLengthsMs[frame % frameLengthsMs.length], END_MS)
    while (changes[0]?.[0] <= nowMs) session.control(...changes.shift())
    session.frameAt(nowMs)
    onFrame(session)
  }
  const { trails, room: _, ...frame } = session.frameAt(END_MS)
  session.finish()
  return {
    ...frame,
    path: trails.flatMap(({ points }) => points).map(({ x, y }) => [x, y]),
    run: session.run && { ...session.run, playable: undefined },
  }
}

function expectToReplay(world, { start, steps, end, death }) {
  const replay = playthroughOf(world)
  let died
  replay.start({ x: start.body.state.x, y: start.body.state.y })
  replay.on('respawn', ({ from }) => (died = from))
  const player = new RoutePlayer(replay, JSON.parse(JSON.stringify(steps)))
  while (player.step) player.advance(25)
  expect(death ? died : { room: '', x: replay.body.x, y: replay.body.y }).toEqual(end)
}

it('gives the same path, events and run at any frame rate, with any spikes', () => {
  const frames = fc.array(fc.constantFrom(7, 1000 / 30, 100, 1000, 2345.6), { minLength: 1 })
  fc.assert(
    fc.property(someSettings, scripts, frames, (settings, script, lengths) => {
      expect(play(settings, script, lengths)).toEqual(play(settings, script, [1000 / 60]))
    }),
    { numRuns: 30 },
  )
})

it('records runs that the shipped body replays to the same place', { timeout: 180_000 }, () => {
  const runs = new Map()
  fc.assert(
    fc.property(someSettings, scripts, (settings, script) => {
      const made = new Set()
      made.add(play(settings, script, [100], (session) => made.add(session.run)).run).delete(undefined)
      for (const run of made) {
        expectToReplay(worldOf(COURSE, settings), run)
        runs.set(JSON.stringify(run.end), run)
      }
    }),
  )
  expect(runs.size).toBeGreaterThan(50)
})

describe('root motion', () => {
  const hero = heroOf({ roll: { x: 8, y: 0 }, attack: { x: 3.3, y: -5 }, run: { x: 1, y: 0 } })

  it('moves the body the way that it faces, until a wall stops it', () => {
    const session = new PlaySession(worldOf(FLAT.map((row) => `#${row.slice(1)}`)), START)
    session.setCharacter(characterSetupOf(heroOf({ roll: { x: 8, y: 0 } }), { facesLeft: true }, false))
    press(session, 100, 150, { triggers: ['roll'] })
    expect(session.frameAt(1000).feet.x).toBeCloseTo(24, 6)
    expect(session.run.steps.flatMap(({ ms, motion }) => (motion ? [ms, motion] : []))).toEqual([
      400,
      { x: expect.closeTo(-32, 6), y: 0 },
    ])
    press(session, 1000, 1050, { triggers: ['roll'] })
    expect(session.frameAt(2000).feet.x).toBe(22)
  })

  it.each([
    ['the same', { roll: { x: 8, y: 0 } }, true],
    ['another in an animation that it did not play', { roll: { x: 8, y: 0 }, attack: { x: 1, y: 0 } }, true],
    ['a shorter roll', { roll: { x: 7, y: 0 } }, false],
    ['none', {}, false],
    ['a new one in an animation that it played', { roll: { x: 8, y: 0 }, run: { x: 1, y: 0 } }, false],
  ])('decides whether a saved run still passes: %s', (_, motions, passes) => {
    const playable = worldOf(FLAT)
    const session = new PlaySession(playable, START)
    session.setCharacter(characterSetupOf(heroOf({ roll: { x: 8, y: 0 } }), {}, false))
    press(session, 100, 150, { triggers: ['roll'] })
    press(session, 700, 800, { x: -1 })
    session.advanceTo(2000)
    const test = { id: 'a', name: 'a', ends: session.run.end, withinPx: 1, trial: trialOf(session.run) }
    expect(runLandingTest(playable, playable[0], test, rootMotionsOf(heroOf(motions))).passed).toBe(passes)
  })

  it('is recorded, so that a run replays without the sprite', () => {
    let moved = 0
    fc.assert(
      fc.property(someSettings, scripts, (settings, script) => {
        const { run } = play(settings, script, [100], undefined, hero)
        if (!run) return
        expectToReplay(worldOf(COURSE, settings), run)
        if (run.steps.some(({ motion }) => motion)) moved++
      }),
    )
    expect(moved).toBeGreaterThan(20)
  })
})

it('starts the graph again with each life', () => {
  const session = new PlaySession(worldOf(['....', '....', '....', '##..']), { x: 8, y: 48 })
  session.setCharacter(characterSetupOf(heroOf(), {}, false))
  press(session, 0, 300, { x: 1, triggers: ['die'] })
  expect([200, 3000].map((atMs) => session.frameAt(atMs).character.animation)).toEqual(['death', 'idle'])
})

it.each([5, 10, 20, 60, 110, 150])('finishes a move when its sprite is read again at %i ms', (atMs) => {
  const session = new PlaySession(worldOf(FLAT), START)
  session.setCharacter(characterSetupOf(heroOf(), {}, false))
  press(session, 5, 15, { triggers: ['roll'] })
  session.advanceTo(atMs)
  session.setCharacter(characterSetupOf(heroOf(), {}, false))
  expect(session.frameAt(300).character.animation).toBe('roll')
  expect(session.frameAt(1000).events.filter(({ name }) => name === 'roll')).toHaveLength(1)
})

it('jumps for a tap that began and ended between two ticks', () => {
  const session = new PlaySession(worldOf(FLAT), START)
  press(session, 101, 102, { jump: true })
  expect(session.frameAt(1000).events).toMatchObject([{ kind: 'landed', y: 80 }])
})

it('reports a landing’s height and time, and none for being put on the floor', () => {
  const session = new PlaySession(worldOf(FLAT, { jumpHeight: 24 }), START)
  press(session, 100, 900, { jump: true })
  const landing = { kind: 'landed', height: expect.closeTo(24, 0), timeMs: expect.closeTo(200, -1.5) }
  expect(session.frameAt(1000).events).toMatchObject([landing])
})

it('marks on the trail where frames were drawn', () => {
  const session = new PlaySession(worldOf(FLAT), { x: 8, y: 80 })
  press(session, 0, 2000, { x: 1 })
  session.frameAt(251)
  const trail = session.frameAt(751).trails[0].points
  expect(trail).toHaveLength(91)
  expect(trail.filter(({ isDrawn }) => isDrawn).map(({ x }) => x)).toEqual([38, 98])
})

it.each([
  ['hazard', ['....', '....', '..x.', '####'], 160],
  ['fellOff', ['....', '....', '....', '##..'], 300],
])('respawns after %s, and keeps the run that ended there', (kind, rows, heldMs) => {
  const session = new PlaySession(worldOf(rows), { x: 8, y: 48 })
  press(session, 0, heldMs, { x: 1 })
  const { feet, events } = session.frameAt(3000)
  expect(events).toMatchObject([{ kind, ...session.run.end }])
  expect(feet).toEqual({ x: 8, y: 48 })
})

it('walks eight ways from above, where jump does nothing', () => {
  const session = new PlaySession(worldOf(FLAT, { topDown: true }), { x: 8, y: 70 })
  press(session, 0, 501, { x: 1, y: -1, jump: true })
  const along = 60 / Math.SQRT2
  expect(session.frameAt(2000).feet).toEqual({ x: expect.closeTo(8 + along), y: expect.closeTo(70 - along) })
})

it('skips the time that a hidden window missed', () => {
  const session = new PlaySession(worldOf(['..', '##'], { runSpeed: 1, topDown: true }), { x: 0, y: 16 })
  session.control(0, { ...RELEASED, x: 1 })
  expect(session.frameAt(36e5).feet.x).toBeCloseTo(10, 1)
})

describe('a change of the world', () => {
  const WALLED = FLAT.map((row) => `${row.slice(0, 6)}##`)

  it('is met at once, by the body as it was', () => {
    const session = new PlaySession(worldOf(FLAT), START)
    press(session, 0, 2000, { x: 1 })
    session.advanceTo(100)
    session.setPlayable(worldOf(WALLED, { width: 20 }))
    expect(session.frameAt(1000).feet).toEqual({ x: 86, y: 80 })
  })

  it('starts a new run at the next standstill, without the waiting', () => {
    const session = new PlaySession(worldOf(FLAT), START)
    press(session, 0, 2000, { x: 1 })
    session.advanceTo(100)
    session.setPlayable(worldOf(WALLED))
    press(session, 5000, 5250, { x: -1 })
    session.advanceTo(9000)
    expect(session.run.start.body.state).toMatchObject({ x: 90, y: 80 })
    expect(session.run.steps.map(({ move, ms }) => [move, Math.round(ms)])).toEqual([
      [0, 8],
      [-1, 250],
      [0, 8],
    ])
    expectToReplay(worldOf(WALLED), session.run)
  })
})

it('tells of a goal once in each life, though no frame is drawn there', () => {
  const session = new PlaySession(worldOf(FLAT.with(4, '......G.')), START)
  press(session, 0, 9000, { x: 1 })
  const kinds = session.frameAt(9000).events.map(({ kind }) => kind)
  expect(kinds.slice(0, 4)).toEqual(['goal', 'fellOff', 'goal', 'fellOff'])
})
