import { readdirSync } from 'node:fs'
import { join } from 'pathe'
import { drawn, png } from '#testing/images'
import { writeFile } from '../art'
import { expect, test, type Game } from './game'
import { BOTH_ENDS, inEach, startIn } from './inEngine'
import { lettersIn } from './pictures'

const NAME = '용사 #1'
/** Frames of 9×8, each trimmed differently and with a pivot of its own. The last is empty. */
const FRAMES = [
  {
    pivot: [2, 8],
    rows: ['rrrrrrrrg', 'r........', 'r........', 'r........', 'r........', 'r........', 'r........', 'bw.......'],
  },
  {
    pivot: [6, 7],
    rows: ['.........', '..ggggggr', '..g......', '..g......', '..g......', '..g......', '..g......', '..wm.....'],
  },
  {
    pivot: [4, 3],
    rows: ['.bbbbbbw.', '.b.......', '.b.......', '.b.......', '.b.......', '.b.......', '.rg......', '.........'],
  },
  {
    pivot: [-1, 9],
    rows: ['.........', '.........', 'mmmmmmmb.', 'm........', 'm........', 'm........', 'm........', 'gr.......'],
  },
  { pivot: [4, 8], rows: Array(8).fill('.........') },
]
/** Each sprite has a square of the screen, with its pivot in the middle. */
const SIDE = 24

/** The square, worked out from the art alone. */
function squareOf(frame: number, mirrored = false) {
  const { pivot, rows } = FRAMES[frame]
  return Array.from({ length: SIDE }, (_, y) => {
    const row = Array.from({ length: SIDE }, (_, x) => rows[y - SIDE / 2 + pivot[1]]?.[x - SIDE / 2 + pivot[0]] ?? '.')
    return (mirrored ? row.reverse() : row).join('')
  })
}

const squaresOf = (picture, count: number) =>
  Array.from({ length: count }, (_, place) => lettersIn(picture, place * SIDE, 0, SIDE, SIDE))

function exportHero(game: Game, format: string) {
  const poses = (frames: number[], sign = 1) =>
    frames.map((image) => ({
      image,
      pivot: FRAMES[image].pivot,
      flipX: sign < 0,
      sockets: [{ name: 'tip', x: sign * (3 + image), y: -4, angle: sign < 0 ? 150 : 30 }],
      boxes: [{ name: 'hit', x: sign < 0 ? -6 : 1, y: -image, width: 5, height: 2 }],
    }))
  const swing = {
    name: 'swing',
    mode: 'pingpong',
    reverse: true,
    speed: 2,
    durations: [100, 60, 140, 80],
    notifies: [
      { name: 'whoosh', frame: 1 },
      { name: 'cut', frame: 0, lastFrame: 1 },
    ],
    directions: [
      { name: 'right', angle: 0, frames: poses([0, 1, 2, 3]) },
      { name: 'left', angle: 180, frames: poses([0, 1, 2, 3], -1) },
    ],
  }
  const vanish = {
    name: 'vanish',
    durations: [100, 50],
    directions: [{ name: 'right', angle: 0, frames: poses([2, 4]) }],
  }
  const size = { width: 9, height: 8, sourceWidth: 9, sourceHeight: 8 }
  const sprite = {
    format: 'framefall.sprite',
    version: 1,
    name: NAME,
    pages: [{ image: 'sheet.png', width: 9, height: 8 * FRAMES.length }],
    images: FRAMES.map((_, index) => ({ page: 0, x: 0, y: 8 * index, offsetX: 0, offsetY: 0, ...size })),
    animations: [swing, vanish],
  }
  writeFile(join(game.folder, 'source/sheet.png'), png(drawn(...FRAMES.flatMap(({ rows }) => rows))))
  const source = writeFile(join(game.folder, `source/${NAME}.json`), JSON.stringify(sprite))
  game.export(source, '--format', format, '--page-size', '16')
  expect(readdirSync(join(game.folder, 'art')).filter((name) => name.endsWith('.png')).length).toBeGreaterThan(3)
}

/** A pass of `swing` as an engine must show it: reversed, there and back, twice as fast. One entry is 10 ms. */
const SWING = [
  [3, 40],
  [2, 70],
  [1, 30],
  [0, 50],
  [1, 30],
  [2, 70],
].flatMap(([frame, ms]) => Array(ms / 10).fill(frame))

const loadHero = (boot: string) => `
  await engine.boot(${boot})
  const { adapted, plain } = await engine.loadBoth(${JSON.stringify(NAME)})
  const at = (place) => [${SIDE} * place + ${SIDE / 2}, ${SIDE / 2}]
`

inEach(BOTH_ENDS, (engine) => {
  test(`${engine} draws each frame at its pivot and on time, with the adapter and without`, async ({ game }) => {
    exportHero(game, engine)
    await startIn(
      game,
      engine,
      `${loadHero(`${8 * SIDE}, ${SIDE}`)}
      plain(...at(0), 'swing_right')
      plain(...at(1), 'swing_left')
      plain(...at(2), 'vanish')
      adapted(...at(3)).play('swing')
      adapted(...at(4)).play('swing').animator.face(-1, 0)
      adapted(...at(5)).play('vanish')
      adapted(...at(6)).play('swing').flipX = true
      const twice = adapted(...at(7)).play('swing')
      twice.animator.setDirection('left')
      twice.flipX = true`,
    )

    for (let step = 0; step < SWING.length + 6; step++) {
      const picture = await game.advance(step === 0 ? 5 : 10)
      const [right, left] = [false, true].map((mirrored) => squareOf(SWING[step % SWING.length], mirrored))
      const vanish = squareOf(step < 10 ? 2 : 4)
      expect(squaresOf(picture, 8), `at ${5 + 10 * step} ms`).toEqual([
        right,
        left,
        vanish,
        right,
        left,
        vanish,
        left,
        right,
      ])
    }
    expect(await game.renderer()).toBe('webgl')
  })

  test(`${engine}'s adapter loses no notify in a lag spike, and places marks in the world`, async ({ game }) => {
    exportHero(game, engine)
    await startIn(
      game,
      engine,
      `${loadHero(`${SIDE}, ${SIDE}`)}
      export const { quit } = engine
      export const heard = []
      export const hero = adapted(...at(0)).play('swing')
      hero.animator.on('notify', ({ name }, lateMs) => heard.push([name, lateMs, hero.socket('tip').x, hero.boxes()[0].y]))
      for (const type of ['rangeStart', 'rangeEnd']) hero.animator.on(type, () => heard.push(type))

      export const carried = adapted(10, 0)
      carried.flipX = true
      export const marks = engine.carry(carried, 100, 200)`,
    )
    const heard = () => game.module.evaluate(({ heard }) => heard.splice(0))

    // Two passes and the start of a third go by in one frame. Each notify sees frame 1, which is never drawn.
    expect(squaresOf(await game.advance(600), 1)).toEqual([squareOf(3)])
    const whoosh = (atMs: number) => ['whoosh', 600 - atMs, 12 + 4, 12 - 1]
    const pass = (startMs: number) => [whoosh(startMs + 110), 'rangeStart', whoosh(startMs + 190), 'rangeEnd']
    expect(await heard()).toEqual([...pass(0), ...pass(290)])

    // On frame 3, mirrored, the tip is at (10 - 6, -4) in the container.
    const near = (values) =>
      Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 3)]))
    expect(await game.module.evaluate(({ marks }) => marks())).toMatchObject({
      socket: near({ x: 100 + 8, y: 200 + 8, angle: 240 }),
      boxes: [near({ x: 100 + 2, y: 200 + 8, width: 4, height: 10 })],
    })

    // Destroyed by its own listener, it closes its range and is heard and seen no more.
    await game.module.evaluate(({ hero }) => {
      hero.animator.on('rangeStart', () => hero.destroy())
      hero.animator.on('rangeEnd', () => hero.destroy())
    })
    expect(squaresOf(await game.advance(600, 2), 1)).toEqual([squareOf(4)])
    expect(await heard()).toEqual([['whoosh', 510, 16, 11], 'rangeStart', 'rangeEnd'])

    // A range that is open when the game quits ends too.
    await game.module.evaluate(({ carried, heard, quit }) => {
      carried.play('swing').animator.seek(220)
      carried.animator.on('rangeEnd', () => heard.push('rangeEnd'))
      quit()
    })
    await game.advance(10)
    expect(await heard()).toEqual(['rangeEnd'])
  })
})

test("Phaser's adapter mirrors in the canvas renderer too, and says what was not loaded", async ({ game }) => {
  exportHero(game, 'framefall')
  await game.start(`
    import { FramefallSprite, loadSprite } from 'framefall/phaser'
    import { boot, scene } from '/project/e2e/engines/games/phaser.mjs'
    await boot(${SIDE}, ${SIDE}, 'CANVAS')
    // Or this renderer draws everything half a pixel larger.
    scene.cameras.main.roundPixels = false
    loadSprite(scene, 'hero', 'art/${encodeURIComponent(NAME)}.json?v=a/b')
    await new Promise((resolve) => scene.load.once('complete', resolve).start())
    export const add = (key) => new FramefallSprite(scene, ${SIDE / 2}, ${SIDE / 2}, key)
    add('hero').animator.setDirection('left')`)
  expect(squaresOf(await game.advance(10), 1)).toEqual([squareOf(3, true)])
  expect(await game.renderer()).toBe('2d')
  await expect(game.module.evaluate(({ add }) => add('ghost'))).rejects.toThrow(
    '"ghost" is not loaded. Call loadSprite()',
  )
})
