import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { levelOf } from '#testing/maps/levels'
import { actingLevel, manor } from '#testing/maps/playables'
import { withStates } from '#testing/sprites/states'
import { project } from '../../runtime/index'
import { roomCalled } from '../actors'
import { runTrial } from '../landingTest'
import { playableMap } from '../playable'
import { characterSetupOf } from './characterSetup'
import { RELEASED } from './controls'
import { trialOf } from './recorder'
import { RouteSession } from './RouteSession'
import { PlaySession } from './session'

function press(session, fromMs, toMs, controls) {
  session.control(fromMs, { ...RELEASED, ...controls })
  session.control(toMs, RELEASED)
}

const told = ({ events }) =>
  events.flatMap(({ kind, name }) => (kind === 'landed' ? [] : name ? `${kind} ${name}` : kind))

const withMap = (playable, name, change) =>
  playable.map((room) => (room.name === name ? { ...room, map: change(room.map) } : room))

it('plays across rooms, and tells what happened', () => {
  const session = new PlaySession(manor(), {})
  press(session, 0, 900, { x: 1 })
  const inHall = session.frameAt(300)
  expect([inHall.items, [...inHall.moved]]).toEqual([['key'], [['j', 'gone']]])
  const inYard = session.frameAt(1275)
  expect(told(inYard)).toEqual(['pickup key', 'unlock key', 'checkpoint', 'room yard'])
  expect([inYard.room.name, inYard.items]).toEqual(['yard', []])
  expect(inYard.moved.get('m').x).toBeCloseTo(15, 0)
  expect(inYard.trails.map(({ room }) => room)).toEqual(['hall', 'yard'])
})

it('records runs that replay as tests, whatever came before them', { timeout: 180_000 }, () => {
  const way = fc.constantFrom(-1, 0, 1, 1, 1)
  const controls = fc.record({ x: way, jump: fc.boolean(), dash: fc.boolean() })
  const change = fc.tuple(fc.integer({ min: 0, max: 700 }), fc.oneof(controls, controls, fc.constant({})))
  const starts = fc.constantFrom({}, { items: ['key'] }, { room: 'yard', x: 8, y: 80 })
  const edits = fc.array(fc.integer({ min: 0, max: 79 }), { maxLength: 3 })
  const stored = new Set()
  fc.assert(
    fc.property(starts, fc.array(change, { minLength: 24, maxLength: 30 }), edits, (start, script, editedFrames) => {
      const session = new PlaySession(manor({ jumpBufferMs: 100, coyoteMs: 50 }), start)
      let atMs = 0
      for (const [afterMs, held] of script) session.control((atMs += afterMs), { ...RELEASED, ...held })
      // The longest from each start.
      const runs = new Map()
      for (let frame = 0; frame < 80; frame++) {
        session.advanceTo(frame * 125)
        if (editedFrames.includes(frame)) session.setPlayable(manor({ jumpBufferMs: 100, coyoteMs: frame }))
        if (session.run) runs.set(session.run.start, session.run)
      }
      for (const run of runs.values()) {
        const [trial, room] = [JSON.parse(JSON.stringify(trialOf(run))), roomCalled(run.playable, run.start.room)]
        const { end } = runTrial(run.playable, room, trial)
        expect({ x: end.x, y: end.y, room: (end.room ?? room).name }).toEqual(run.end)
        expect(end.mishap !== undefined).toBe(run.death !== undefined)
        for (const key of Object.keys(trial)) stored.add(key)
      }
    }),
    { numRuns: 50, seed: 1 },
  )
  expect([...stored]).toEqual(expect.arrayContaining(['items', 'used', 'roomTicks', 'facing']))
})

describe('an edit', () => {
  it('keeps the place, the items and what has been taken, though objects come before it', () => {
    const playable = manor()
    const session = new PlaySession(playable, {})
    press(session, 0, 260, { x: 1 })
    const { feet } = session.frameAt(500)
    const withoutFirst = (map) => ({ ...map, layers: [{ ...map.layers[0], objects: map.layers[0].objects.slice(1) }] })
    session.setPlayable(withMap(playable, 'hall', withoutFirst))
    const frame = session.frameAt(1000)
    expect([frame.feet, frame.items, [...frame.moved.keys()]]).toEqual([feet, ['key'], ['j']])
  })

  it('that takes the player’s room away starts again, with the items', () => {
    const playable = manor()
    const session = new PlaySession(playable, { room: 'cellar', x: 40, y: 64, items: ['key'] })
    session.setPlayable(playable.slice(0, 2))
    expect(session.frameAt(100)).toMatchObject({ room: { name: 'hall' }, feet: { x: 56, y: 80 }, items: ['key'] })
  })
})

it('shows a route from the spawn, with its objects acting', () => {
  const watched = new RouteSession(manor(), [{ ms: 1000, move: 1, jump: false, drop: false }])
  expect([watched.frameAfter(300).items, watched.hasEnded]).toEqual([['key'], false])
  expect(watched.frameAfter(5000)).toMatchObject({ room: { name: 'yard' }, feet: { x: 16, y: 80 } })
  expect(watched.hasEnded).toBe(true)
})

it('shows a dash and a wall slide', () => {
  const body = { dashSpeed: 200, dashMs: 200, wallSlideSpeed: 20 }
  const session = new PlaySession(playableMap(actingLevel(['.S...#', ...Array(20).fill('.....#')], {}, { body })), {})
  session.setCharacter(characterSetupOf(withStates('idle', 'fall', 'Dash', 'Wall Slide'), {}, false, true))
  session.control(50, { ...RELEASED, dash: true })
  press(session, 300, 800, { x: 1 })
  const shown = [40, 200, 290, 700, 900].map((atMs) => session.frameAt(atMs).character.animation)
  expect(shown).toEqual(['fall', 'Dash', 'fall', 'Wall Slide', 'fall'])
})

describe('on an isometric map', () => {
  const map = levelOf(Array(20).fill('.'.repeat(20)), { orientation: 'isometric', tileWidth: 32 })
  const START = { x: 160, y: 160 }
  const WAYS = [0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => {
    const [x, y] = [Math.cos, Math.sin].map((part) => Math.round(part((eighth * Math.PI) / 4)) + 0)
    return { x, y, name: `to ${eighth * 45}`, angle: eighth * 45 }
  })

  function heroOf(motion?) {
    const hero = withStates('idle', 'run', 'roll')
    const directions = WAYS.map(({ name, angle }) => ({ id: name, name, angle }))
    for (const { name, frames } of hero.animations) {
      for (const frame of frames)
        frame.poses = directions.map(({ id }) => ({
          ...frame.poses[0],
          direction: id,
          ...(name === 'roll' && { motion }),
        }))
    }
    return characterSetupOf({ ...hero, directions }, {}, true)
  }

  function seenAfter(controls, hero = heroOf()) {
    const session = new PlaySession(playableMap(map), START)
    session.setCharacter(hero)
    press(session, 0, 300, controls)
    const { feet, character } = session.frameAt(1000)
    const { x, y } = project(map, { x: feet.x - START.x, y: feet.y - START.y })
    return { x: Math.round(x) + 0, y: Math.round(y) + 0, direction: character.direction }
  }

  it.each(WAYS)('walks and faces $name as seen', ({ x, y, name }) => {
    const seen = seenAfter({ x, y })
    expect([Math.sign(seen.x), Math.sign(seen.y), seen.direction]).toEqual([x, y, name])
  })

  it('is moved by root motion as that was drawn', () => {
    expect(seenAfter({ triggers: ['roll'] }, heroOf({ x: 8, y: 0 }))).toMatchObject({ x: 32, y: 0 })
  })
})
