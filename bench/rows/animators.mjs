import assert from 'node:assert/strict'
import { getHeapSpaceStatistics } from 'node:v8'
import { AnimationGraph, Animator, Arena } from '../../dist/runtime/index.js'
import { inTurns } from '../measure.mjs'
import { atLeast, within } from '../results.mjs'

// PixiJS looks at it while loading, and Node 20 has none.
globalThis.navigator ??= { userAgent: '' }
const { AnimatedSprite, Texture } = await import('pixi.js')

const COUNT = 10_000
const UPDATES = 600
const FRAME_MS = 1000 / 60

/** Ten frames of 60 to 140 ms, with a notify on two of them. */
const ANIMATIONS = ['idle', 'move', 'attack', 'hurt', 'die'].map((name, seed) => ({
  name,
  mode: 'loop',
  durations: Array.from({ length: 10 }, (_, frame) => 61 + ((frame * 7 + seed * 3) % 5) * 20),
  notifies: [2, 7].map((frame) => ({ name: 'step', frame })),
  directions: [{ name: 'default', frames: Array.from({ length: 10 }, () => ({ image: 0, pivot: [0, 0] })) }],
}))
const SPRITE = { format: 'framefall.sprite', version: 1, name: 'crowd', pages: [], images: [], animations: ANIMATIONS }

/** The same, each leading to the next when it ends or is cancelled, with motion and boxes that never meet. */
const FIGHTER = {
  ...SPRITE,
  animations: ANIMATIONS.map((animation) => ({
    ...animation,
    notifies: [...animation.notifies, { name: 'cancel', frame: 5, lastFrame: 8 }],
    directions: [{ name: 'default', frames: animation.durations.map((_, frame) => fighterPose(frame)) }],
  })),
  graph: {
    start: 'idle',
    parameters: { speed: 0 },
    triggers: { attack: { bufferMs: 150 } },
    transitions: ANIMATIONS.flatMap(({ name }, index) => {
      const link = { from: [name], to: ANIMATIONS[(index + 1) % ANIMATIONS.length].name }
      return [
        { ...link, trigger: 'attack', during: 'cancel' },
        { ...link, atEnd: true, when: [{ parameter: 'speed', op: '>=', value: 0 }] },
      ]
    }),
  },
}

function fighterPose(frame) {
  const box = (role, y) => ({ name: role, role, x: 0, y, width: 8, height: 8 })
  return {
    image: 0,
    pivot: [0, 0],
    motion: [1.5, 0],
    boxes: [box('hurt', 0), ...(frame === 3 ? [box('hit', 20)] : [])],
  }
}

const animationOf = (index) => ANIMATIONS[index % ANIMATIONS.length]
/** So that they do not all change frame together. */
const headStartOf = (index) => (index * 37) % 60

export async function measure() {
  const heard = { ours: 0, pixi: 0 }
  const animators = createAnimators(() => heard.ours++)
  const sprites = createPixiSprites(() => heard.pixi++)
  const ticker = { deltaTime: 1 }

  function updateOurs() {
    for (let index = 0; index < COUNT; index++) animators[index].update(FRAME_MS)
  }
  function updatePixi() {
    for (let index = 0; index < COUNT; index++) sprites[index].update(ticker)
  }

  const [ours, pixi] = await inTurns([() => timed(updateOurs), () => timed(updatePixi)], 9)
  // They may differ over an update that ends exactly on a boundary.
  assert.ok(heard.ours > COUNT && Math.abs(heard.ours - heard.pixi) < COUNT / 10, JSON.stringify(heard))
  return [
    atLeast(3, '10,000 animators, beside PixiJS', 'ms', ours.ms, pixi.ms),
    within(0.01, '10,000 animators: allocated by each update', 'bytes', bytesAllocatedBy(updateOurs) / COUNT),
    ...measureFighters(),
  ]
}

function measureFighters() {
  const graphs = Array.from({ length: COUNT / 10 }, (_, index) => createGraph(index))
  const arenas = Array.from({ length: COUNT / 100 }, () => {
    const arena = new Arena()
    for (let index = 0; index < 4; index++) arena.add(createGraph(index))
    return arena
  })
  let updates = 0
  function updateGraphs() {
    updates++
    for (let index = 0; index < graphs.length; index++) {
      graphs[index].set('speed', updates % 3)
      if (updates % 50 === 0) graphs[index].trigger('attack')
      graphs[index].update(FRAME_MS)
    }
  }
  function updateArenas() {
    for (let index = 0; index < arenas.length; index++) arenas[index].update(FRAME_MS)
  }
  return [
    { name: 'graphs with motion', updateAll: updateGraphs, count: graphs.length },
    { name: 'arenas of four', updateAll: updateArenas, count: arenas.length },
  ].map(({ name, updateAll, count }) => {
    for (let warmUp = 0; warmUp < 5; warmUp++) timed(updateAll)
    return within(
      0.1,
      `${count.toLocaleString('en')} ${name}: allocated by each update`,
      'bytes',
      bytesAllocatedBy(updateAll) / count,
    )
  })
}

function createGraph(index) {
  const graph = new AnimationGraph(new Animator(FIGHTER))
  graph.update(headStartOf(index))
  return graph
}

function createAnimators(onNotify) {
  return Array.from({ length: COUNT }, (_, index) => {
    const animator = new Animator(SPRITE)
    animator.on('notify', onNotify)
    animator.play(animationOf(index).name)
    animator.update(headStartOf(index))
    return animator
  })
}

/** PixiJS has no notifies, so a game looks them up when the frame changes. */
function createPixiSprites(onNotify) {
  const framesOf = new Map(
    ANIMATIONS.map((each) => [each, each.durations.map((time) => ({ texture: new Texture(), time }))]),
  )
  return Array.from({ length: COUNT }, (_, index) => {
    const animation = animationOf(index)
    const notified = animation.durations.map((_, frame) => animation.notifies.some((each) => each.frame === frame))
    const sprite = new AnimatedSprite(framesOf.get(animation), false)
    sprite.onFrameChange = (frame) => notified[frame] && onNotify()
    sprite.play()
    sprite.update({ deltaTime: headStartOf(index) / FRAME_MS })
    return sprite
  })
}

function timed(updateAll) {
  const startMs = performance.now()
  for (let update = 0; update < UPDATES; update++) updateAll()
  return { ms: (performance.now() - startMs) / UPDATES }
}

/** Short-lived objects go to the young generation. A collection shrinks it, so only its growth is added up. */
function bytesAllocatedBy(updateAll) {
  const young = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size
  // Asking allocates a little too, so it is done seldom.
  const growthDuring = (work) => {
    let bytes = 0
    for (let done = 0; done < UPDATES; done += 20) {
      const before = young()
      for (let update = 0; update < 20; update++) work()
      bytes += Math.max(young() - before, 0)
    }
    return bytes / UPDATES
  }
  return Math.max(growthDuring(updateAll) - growthDuring(() => {}), 0)
}
