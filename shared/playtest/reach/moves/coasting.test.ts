import { expect, it } from 'vitest'
import { levelOf, randomLevel, seeded } from '#testing/maps/levels'
import { ABILITIES, randomWorld } from '#testing/maps/randomWorlds'
import { createObject, createObjectLayer } from '#shared/map/create'
import { playableMap } from '../../playable'
import { ProofRooms } from '../places/ProofRooms'
import { Budget, Run } from './Run'

const SEEDS = Number(process.env.REACH_SEEDS ?? 1)
const SHAPE = { across: 2, down: 1, width: 40, height: 24, items: [], movers: 1, springs: 2, checkpoints: 0, doors: 0 }

const BODIES = [
  {},
  { width: 16, height: 32 },
  { width: 10.3, height: 7.7, runSpeed: 97, jumpHeight: 48 },
  { width: 0, height: 0 },
  { runSpeed: 2500, gravity: 30_000, jumpHeight: 200, maxFallSpeed: Infinity },
  { acceleration: 900, deceleration: 1400, airAcceleration: 600, coyoteMs: 80, jumpBufferMs: 80 },
  { fallGravity: 2000, apexGravity: 600, apexSpeed: 40, cornerNudge: 4 },
  { ...ABILITIES.boots, ...ABILITIES.cape, ...ABILITIES.claws },
  { wallJumpSpeed: 160, dashSpeed: 1000, dashMs: 400, coyoteMs: 100 },
  { topDown: true },
  { topDown: true, width: 16, height: 16, acceleration: 700, ...ABILITIES.cape },
]

it.each(BODIES)(
  'coasts to the very state that a playthrough ticks to, with %j',
  (body) => {
    let coasted = 0
    for (let seed = 0; seed < 2 * SEEDS; seed++) {
      const random = seeded(seed)
      const pick = (...choices) => choices[Math.floor(random() * choices.length)]
      const alone = playableMap(levelOf(randomLevel(seed, 40, 24, true), { body }))
      const proofRooms = new ProofRooms(seed % 2 ? alone : randomWorld(seed, { ...SHAPE, body }))
      const { course } = proofRooms
      const observer = {
        course,
        budget: new Budget(Infinity),
        playsOn: true,
        staticZoneOf: (play) => proofRooms.staticZoneOf(play),
        ticked: () => true,
      }
      for (let start = 0; start < 15; start++) {
        const spot = { room: course.rooms[0], x: 8 * Math.ceil(random() * 78), y: 16 * Math.ceil(random() * 22) }
        const slow = new Run(observer, course.stateAt(spot))
        const quick = slow.fork()
        for (let holds = 0; holds < 20; holds++) {
          const keys = {
            move: pick(-1, -1, 0, 1, 1, 0.37),
            moveY: pick(0, 0, 0, 0, -1, 1),
            jump: random() < 0.4,
            drop: random() < 0.05,
            dash: random() < 0.1,
          }
          const ticks = pick(1, 6, 20, 60)
          for (let left = ticks; left > 0; left--) slow.hold(keys).step()
          for (let left = ticks; left > 0; left--) {
            const some = quick.hold(keys).coast(left, holds % 2 === 0)
            coasted += some
            if ((left -= some) > 0) quick.step()
          }
          expect(Object.keys(slow.body).filter((key) => !Object.is(quick.body[key], slow.body[key]))).toEqual([])
        }
        expect([quick.play.roomTicks, quick.cost]).toEqual([slow.play.roomTicks, slow.cost])
      }
    }
    expect(coasted).toBeGreaterThan(100)
  },
  20_000 * SEEDS,
)

it('no longer touches a spring that has thrown it far in one tick', () => {
  const behavior = { kind: 'spring', height: 1500 }
  const spring = createObject({ id: 's', x: 32, y: 968, width: 16, height: 8, shape: { kind: 'rectangle' }, behavior })
  const layers = [createObjectLayer({ id: 'acts', name: 'acts', objects: [spring] })]
  const proofRooms = new ProofRooms(playableMap(levelOf([...Array(60).fill('.....'), 'S....', '#####'], { layers })))
  const { course } = proofRooms
  const observer = {
    course,
    budget: new Budget(Infinity),
    staticZoneOf: (play) => proofRooms.staticZoneOf(play),
    ticked: () => true,
  }
  const run = new Run(observer, course.stateAt({ room: course.rooms[0], x: 40, y: 970 }))
  while (run.coast(10) === 0 && run.ticks < 20) run.step()
  expect([run.body.sprung, run.play.touching.length]).toEqual([true, 0])
})
