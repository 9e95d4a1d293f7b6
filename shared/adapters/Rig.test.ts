import fc from 'fast-check'
import { expect, test } from 'vitest'
import { swordsman } from '#testing/sprites/swordsman'
import { stemOf } from '../base/names'
import { compileSprite, spriteDataOf } from '../sprite/compile'
import { splitFrame } from '../sprite/edits/splitFrame'
import { Actor, ACTOR } from './Actor'
import { PlayingEffect } from './PlayingEffect'
import { SpriteArena } from './SpriteArena'
import { IDENTITY, mirroredIf, shifted } from './transform'

/** An engine that only takes notes. */
function stage(edit = (_sprites) => {}) {
  const sprites = swordsman('/game')
  edit(sprites)
  const arts = Object.fromEntries(
    Object.entries(sprites).map(([name, sprite]) => [name, { data: spriteDataOf(compileSprite(sprite), name) }]),
  )
  const effects = []
  const log: string[] = []
  let nowMs = 0
  const host = {
    find: (_, file) => arts[stemOf(file)],
    playSound: (_, file, lateMs) => log.push(`${stemOf(file)} at ${Math.round(nowMs - lateMs)}`),
    spawn(spawn) {
      const { art, lateMs, transform } = spawn
      log.push(`${art.data.name} at ${Math.round(nowMs - lateMs)}, x ${Math.round(transform.tx)}`)
      effects.push(new PlayingEffect(spawn, host))
      effects.at(-1).update(lateMs)
    },
  }
  function add(x: number, isMirrored = false) {
    const placed = { x, y: 0 }
    return new Actor(arts.hero, host, placed, () => mirroredIf(isMirrored, shifted(IDENTITY, placed.x, placed.y)))
  }
  function run(player, deltas: number[]) {
    for (const deltaMs of deltas) {
      nowMs += deltaMs
      for (const effect of effects.slice()) effect.update(deltaMs)
      player.update(deltaMs)
    }
  }
  return { add, run, log, effects }
}

const shown = (layers) => layers.map(({ art, pose }) => `${art.data.name} ${pose.image}`)
const held = (actor) => ['behind', 'front'].map((side) => shown(actor.attachedLayers(side)))
const cutsOf = (totalMs: number) =>
  fc.array(fc.integer({ min: 0, max: totalMs }), { maxLength: 8 }).map((cuts) => {
    const times = [0, ...cuts.sort((a, b) => a - b), totalMs]
    return times.slice(1).map((time, at) => time - times[at])
  })

test('sounds, effects and attachments are the same however time is cut', () => {
  fc.assert(
    fc.property(cutsOf(500), (deltas) => {
      const { add, run, log, effects } = stage()
      const hero = add(10)
      hero.graph.trigger('attack')
      run(hero, [0])
      hero.graph.trigger('attack')
      run(hero, deltas)
      // The second slash begins at 200 ms, two pixels on.
      expect(log.toSorted()).toEqual([
        'crackle at 160',
        'crackle at 360',
        'spark at 100, x 12',
        'spark at 300, x 14',
        'swing at 100',
        'swing at 300',
      ])
      expect(effects.map(({ isOver }) => isOver)).toEqual([true, true])
      expect(hero.placed.x).toBeCloseTo(14)
      expect(held(hero)).toEqual([[], ['sword 0', 'gem 1']])
    }),
  )
})

test('an attachment goes behind with all that it holds, and is gone with its socket', () => {
  const { add, run } = stage()
  const hero = add(0)
  hero.graph.trigger('attack')
  run(hero, [10])
  expect(held(hero)).toEqual([['sword 0', 'gem 0'], []])
  run(hero, [100])
  expect(held(hero)).toEqual([[], ['sword 1', 'gem 1']])
  hero.graph.trigger('hit')
  run(hero, [0])
  expect(held(hero)).toEqual([[], []])
})

test('an attachment’s own notifies play, in step or on its own time', () => {
  const { add, run, log } = stage(({ sword, gem, hero }) => {
    hero.animations[1].notifies = []
    sword.animations[1].notifies.push({ id: 'ring', name: 'ring', frame: 'slash12', sound: '/ring.wav' })
    gem.animations[0].notifies.push({ id: 'ping', name: 'ping', frame: 'blink1', sound: '/ping.wav' })
  })
  const hero = add(0)
  hero.graph.trigger('attack')
  run(hero, [250])
  expect(log.toSorted()).toEqual(['ping at 210', 'ping at 70', 'ring at 200'])
})

test('an attachment stays in step with a holder whose frame is split, and each of its notifies plays once', () => {
  const { add, run, log } = stage((sprites) => {
    sprites.hero.animations[1].notifies = []
    sprites.hero = splitFrame(sprites.hero, 'slash1', 'slash11', 50)
    sprites.sword.animations[1].notifies.push({ id: 'ring', name: 'ring', frame: 'slash11', sound: '/ring.wav' })
  })
  const hero = add(0)
  hero.graph.trigger('attack')
  const swords = [95, 50, 50, 50].map((deltaMs) => (run(hero, [deltaMs]), held(hero).flat()[0]))
  expect(swords).toEqual(['sword 0', 'sword 1', 'sword 1', 'sword 2'])
  expect(log).toEqual(['ring at 100'])
})

test('an attachment that has the holder’s direction shows that view, neither turned nor mirrored again', () => {
  const { add } = stage(({ sword }) => {
    sword.directions.push({ id: 'left', name: 'Left', angle: 180 })
    sword.animations[0].frames[0].poses.push({ direction: 'left', slice: 'slice2' })
  })
  const hero = add(0)
  hero.animator.setDirection('left')
  const [{ pose, transform }] = hero.attachedLayers('front')
  expect(pose.sockets).toBeUndefined()
  expect(transform).toMatchObject({ a: 1, d: 1, tx: -1, ty: -3 })
})

test('cycles end', () => {
  const { add, run, log } = stage(({ gem, spark }) => {
    gem.attachments = [{ socket: 'tip', file: '/hero.sprite.json', ships: true }]
    gem.animations[0].frames[0].poses[0].sockets = [{ id: 'tip', name: 'tip', x: 0, y: 0, angle: 0 }]
    const effect = { file: '/spark.sprite.json', animation: 'burst' }
    spark.animations[0].notifies = [{ id: 'again', name: 'again', frame: 'burst0', effect }]
  })
  const hero = add(0)
  expect(held(hero)).toEqual([[], ['sword 0', 'gem 0']])
  hero.graph.trigger('attack')
  run(hero, [1000])
  expect(log).toEqual(['swing at 100', 'spark at 100, x 2'])
})

test('in an arena, a sprite that the engine mirrors strikes and steps that way, and hit-stop holds what it holds', () => {
  fc.assert(
    fc.property(cutsOf(180), (deltas) => {
      const { add, run, log } = stage()
      const [hero, rival] = [add(20, true), add(10)]
      const arena = new SpriteArena()
      for (const actor of [hero, rival]) arena.join({ [ACTOR]: actor })
      arena.on('hit', ({ target }) => arena.spriteOf(target)[ACTOR].graph.trigger('hit'))
      hero.graph.trigger('attack')
      // The engine goes on ticking its sprites.
      run({ update: (deltaMs) => [hero, rival, arena].forEach((each) => each.update(deltaMs)) }, deltas)
      expect([rival.animator.animation.name, hero.animator.timeMs]).toEqual(['hurt', 130])
      expect(hero.placed.x).toBeCloseTo(19.4)
      expect(log).toContain('spark at 100, x 18')
      expect([hero.flipX, held(hero)]).toEqual([false, [[], ['sword 1', 'gem 1']]])
      rival.destroy()
      expect(arena.fighters).toHaveLength(1)
    }),
  )
})

test.each([
  [{}, [100]],
  [{ reverse: true }, [0]],
  [{ mode: 'pingpong' }, [100, 500]],
  [{ mode: 'loop', reverse: true }, [0, 300]],
])('an attachment’s range starts when its holder, playing as %o, comes into it', (playback, times) => {
  const { add, run, log } = stage(({ sword, hero }) => {
    Object.assign(hero.animations[1], playback, { notifies: [] })
    hero.graph = undefined
    const range = { id: 'hum', name: 'hum', frame: 'slash11', lastFrame: 'slash12', sound: '/hum.wav' }
    sword.animations[1].notifies.push(range)
  })
  const hero = add(0)
  hero.animator.play('slash1')
  run(hero, [550])
  expect(log).toEqual(times.map((time) => `hum at ${time}`))
})

test('a delta that is refused does not move the sprite again', () => {
  const hero = stage().add(10)
  hero.graph.trigger('attack')
  for (let frame = 0; frame < 30 && hero.animator.motionX === 0; frame++) hero.update(16)
  const { x } = hero.placed
  expect(x).not.toBe(10)
  expect(() => hero.update(NaN)).toThrow('NaN')
  expect(hero.placed.x).toBe(x)
})
