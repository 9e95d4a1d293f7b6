import { logged, roomOf, TICK_MS, worldOf } from '#testing/maps/courses'
import { CRAMPED_ROOMS } from '#testing/maps/crampedRooms'
import { describe, expect, test } from 'vitest'

const [LEFT, RIGHT] = [{ move: -1 }, { move: 1 }]
const mushroom = (body, box?) => ({ kind: 'pickup', gives: 'mushroom', body, box })
const WIDE = mushroom({ width: 40 })

describe('a body that grows', () => {
  test.each([
    ['wall', '#'],
    ['lock', 'L'],
  ])('beside a %s does not get through it', (_, letter) => {
    const acts = { m: WIDE, L: { kind: 'lock', needs: 'key' } }
    const { play, log } = logged(roomOf([`....${letter}...`, `S..m${letter}...`, '########'], acts))
    play.update(3000, RIGHT)
    expect([log, play.body.x, play.body.y]).toEqual([['pickup m'], 64 - 20, 32])
  })

  test('in the open stays where it is', () => {
    const rows = ['........', '........', 'S..m....', '########']
    const [grown, plain] = [mushroom({ width: 40, height: 40 }), mushroom({})].map((m) => logged(roomOf(rows, { m })))
    for (const { play } of [grown, plain]) play.update(600, RIGHT)
    expect(grown.play.body.save()).toEqual(plain.play.body.save())
    expect(grown.play.body.settings.width).toBe(40)
  })

  test('in a jump under a ceiling stays under it', () => {
    const acts = { m: mushroom({ height: 50 }, { height: 4 }) }
    const { play } = logged(roomOf(['...', '###', '.m.', '...', '...', '...', '.S.', '###'], acts))
    let head = Infinity
    for (let tick = 0; tick < 240; tick++) {
      play.update(TICK_MS, { jump: true })
      head = Math.min(head, play.body.y - play.body.settings.height)
    }
    expect([play.items, head]).toEqual([['mushroom'], 32])
  })

  test.each([{ height: 40 }, { width: 90 }])('to %j, for which there is no room, is crushed', (body) => {
    const { play, log } = logged(roomOf(['#######', '#.....#', '#S.m..#', '#######'], { m: mushroom(body) }))
    while (log.length === 0) play.update(TICK_MS, RIGHT)
    expect(log).toEqual(['pickup m', 'respawn hazard'])
  })

  test('is put beside the wall that it starts, respawns or comes out of a door at', () => {
    const acts = { m: WIDE, d: { kind: 'door', to: 'e' }, e: {} }
    const rows = ['..#......#......', '..#S.m..d#e....x', '################']
    const { play, log } = logged(roomOf(rows, acts))
    const xAt = (event) => {
      while (log.at(-1) !== event) play.update(TICK_MS, RIGHT)
      return play.body.x
    }
    expect([xAt('door d'), xAt('respawn hazard')]).toEqual([160 + 20, 48 + 20])
    play.start({ items: ['mushroom'] })
    play.update(1000, LEFT)
    expect(play.body.x).toBe(48 + 20)
  })

  test.each(CRAMPED_ROOMS)('respawns at the nearest place where it fits, $name', ({ room, feet }) => {
    const { play } = logged(room)
    play.start({ items: ['mushroom'] })
    expect([play.body.x, play.body.y]).toEqual(feet)
    play.body.moveTo(-1000, 1000)
    play.update(TICK_MS)
    expect([play.body.x, play.body.y]).toEqual(feet)
  })

  test('is crushed where a door leads into a shaft that is too narrow', () => {
    const acts = { m: WIDE, d: { kind: 'door', to: 'e' }, e: {} }
    const { play, log } = logged(roomOf(['.........#.#..', '..S.m...d#e#..', '##############'], acts))
    while (!log.includes('door d')) play.update(TICK_MS, RIGHT)
    expect([log.at(-1), play.body.x]).toEqual(['respawn hazard', 40])
  })

  test('on entering a room with a wider body does not get through its wall', () => {
    const hall = roomOf(['....', 'S...', '####'])
    const cave = roomOf(['.#..', '.#..', '####'], {}, { body: { width: 36 } })
    const { play } = logged(...worldOf({ hall: [hall, 0, 0], cave: [cave, 64, 0] }))
    play.update(3000, RIGHT)
    expect(play.body.x + (play.room === 'cave' ? 64 : 0)).toBeLessThan(80)
  })
})
