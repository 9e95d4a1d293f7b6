import { spawnSync } from 'node:child_process'
import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'pathe'
import { readJson, writeFile } from '../art'
import { example, expect, snippet, test, type Game } from './game'
import { BOTH_ENDS, ENGINES, inEach } from './inEngine'
import { readPicture } from './pictures'
import { PROJECT } from './serve'

const HEADINGS = ['A sprite', 'A fight', 'A map', 'An isometric map', 'A playthrough', 'Without the adapter']
const FRAME_MS = 1000 / 60
/** The sample cave's floor, under where the snippets drop the hero. */
const FLOOR_Y = 192

async function run(game: Game, engine: string, heading: string, frames: number) {
  await game.start(example(engine, heading))
  await game.firstPicture()
  game.logged.length = 0
  const screen = await game.advance(FRAME_MS, frames)
  expect(await game.renderer()).toBe('webgl')
  return screen
}

/** The frames of an exported animation whose every opaque pixel is on the screen, with the pivot at `x` and `y`. */
async function framesShown(game: Game, screen, sprite: string, animation: string, x: number, y: number) {
  const { pages, images, animations } = readJson(join(game.folder, `art/${sprite}.json`))
  const page = await readPicture(join(game.folder, 'art', pages[0].image))
  const pixel = ({ data, width }, x, y) => data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))
  const { frames } = animations.find(({ name }) => name === animation).directions[0]
  return frames.flatMap(({ image: index, pivot }, frame) => {
    const image = images[index]
    const matches = Array.from({ length: image.width * image.height }, (_, at) => {
      const [across, down] = [at % image.width, Math.floor(at / image.width)]
      const ink = pixel(page, image.x + across, image.y + down)
      const seen = pixel(screen, x - pivot[0] + image.offsetX + across, y - pivot[1] + image.offsetY + down)
      return ink[3] < 255 || String(ink) === String(seen)
    })
    return matches.every(Boolean) ? [frame] : []
  })
}

inEach(BOTH_ENDS, (engine) => {
  test(`the code in docs/${engine}.md plays the sample`, async ({ game }) => {
    game.export(join(PROJECT, 'resources/sample'), '--format', engine)
    const lastJump =
      readJson(join(game.folder, 'art/hero.json')).animations.find(({ name }) => name === 'jump').durations.length - 1
    const expectHeroStanding = async (screen) => {
      expect(new Set(game.logged)).toEqual(new Set([`landed ${FLOOR_Y}`]))
      expect(await framesShown(game, screen, 'hero', 'jump', 80, FLOOR_Y)).toContain(lastJump)
    }

    // The tank fires at 320 ms, and shows its last frame from 680 ms to 840.
    const range = await run(game, engine, 'A sprite', 45)
    expect(game.logged).toEqual([expect.stringMatching(/^shell 8\d$/), expect.stringMatching(/^shake 8\d$/)])
    expect(await framesShown(game, range, 'tank', 'fire', 64, 48)).toContain(6)

    await expectHeroStanding(await run(game, engine, 'A map', 45))

    const plain = await run(game, engine, 'Without the adapter', 45)
    if (engine === 'phaser') await expectHeroStanding(plain)
    else expect(plain).toEqual(range)

    game.export(join(PROJECT, 'resources/sample/cave.map.json'), '--format', engine, '--chunk', '8')
    await game.start(example(engine, 'A map'))
    game.logged.length = 0
    await expect.poll(() => game.advance(100, 3).then(() => game.logged)).toEqual([`landed ${FLOOR_Y}`])
  })
})

test("the code in the engines' pages and the tutorial compiles strictly, against the package's and the engines' types", ({
  game: { folder },
}) => {
  writeFile(join(folder, 'package.json'), '{ "type": "module" }')
  mkdirSync(join(folder, 'node_modules'))
  const packages = {
    framefall: '',
    phaser: 'node_modules/phaser',
    'pixi.js': 'node_modules/pixi.js',
    vite: 'node_modules/vite',
  }
  for (const [name, path] of Object.entries(packages))
    symlinkSync(join(PROJECT, path), join(folder, 'node_modules', name), 'junction')
  const files = ENGINES.flatMap((engine) =>
    HEADINGS.map((heading) => writeFile(join(folder, `${engine} ${heading}.ts`), example(engine, heading))),
  )
  files.push(writeFile(join(folder, 'tutorial.ts'), snippet('tutorial.md', '4. In Phaser')))
  const flags = [
    '--ignoreConfig',
    '--strict',
    '--noEmit',
    '--skipLibCheck',
    '--module',
    'nodenext',
    '--types',
    'vite/client',
  ]
  const tsc = join(PROJECT, 'node_modules/typescript/bin/tsc')
  const { stdout, status } = spawnSync(process.execPath, [tsc, ...flags, ...files], { cwd: folder, encoding: 'utf8' })
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 })
})
