import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { copyImage, crop, isVisible, pixelsOf, type RgbaImage } from '#shared/imaging/image'
import { Animator, Playthrough } from '#shared/runtime/index'
import { editJson, readJson } from '#testing/cli/exportFolders'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { sampleFiles } from '#testing/players/exportSample'
import { inProject } from '#testing/players/inProject'
import { buildCpp } from '#testing/players/toolchains'
import { join } from 'pathe'
import { expect, test, vi } from 'vitest'

const SOURCE = inProject('resources/players/cpp/sdl2.cpp')
const ZOOM = 2
const sdl = spawnSync('pkg-config', ['--cflags', '--libs', 'sdl2', 'SDL2_image', 'nlohmann_json'], { encoding: 'utf8' })
if (sdl.status !== 0) console.warn('Skipping the SDL2 example: install libsdl2-dev and libsdl2-image-dev.')

const keysOf = ({ move = 0, moveY = 0, jump = false }) =>
  Object.entries({ Left: move < 0, Right: move > 0, Up: moveY < 0, Down: moveY > 0, Space: jump })
    .flatMap(([key, isHeld]) => (isHeld ? key : []))
    .join(' ')

/** The pixels that `drawn` shows otherwise than `expected`, whose transparent ones may be anything. */
function differences(drawn: RgbaImage, expected: RgbaImage) {
  const seen = pixelsOf(drawn)
  return [...pixelsOf(expected)].flatMap((pixel, at) => {
    const [x, y] = [at % expected.width, Math.floor(at / expected.width)]
    return isVisible(pixel) && pixel !== seen[ZOOM * (y * drawn.width + x)] ? `${x},${y}` : []
  })
}

test('the manual quotes the SDL2 example', () => {
  const [, quoted] = /## Play the sample in SDL2.+?```cpp\n(.+?)```/s.exec(
    readFileSync(inProject('docs/cpp.md'), 'utf8'),
  )
  expect(readFileSync(SOURCE, 'utf8').replace(/^ +/gm, '')).toContain(quoted.replace(/^ +/gm, ''))
})

test.skipIf(sdl.status !== 0)(
  'the SDL2 example draws our pixels, and plays a proven route',
  { timeout: 600_000 },
  async () => {
    vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
    const root = temporaryFolder(sampleFiles())
    const game = join(root, 'game')
    const open = (name: string) => host.decodeImage(readFileSync(join(root, name)), name)
    await framefall(root, 'export ./ --out ./game --runtime cpp')
    const { goals } = (await framefall(root, 'reach ./game/cave.json --json')).json
    // A gentle slope in each of its eight flips, which the sample lacks.
    editJson(game, 'cave.json', ({ layers }) => {
      for (let flips = 0; flips < 8; flips++) layers[2].data[flips] = flips * 2 ** 29 + 9
    })
    await framefall(root, 'export ./game/cave.json --format png --out ./picture')

    const play = new Playthrough(readJson(game, 'cave.json'))
    const hero = new Animator(readJson(game, 'hero.json'))
    const page = await open('game/hero-0.png')
    function withHero(animation: string, picture: RgbaImage) {
      hero.play(animation)
      const { image, pose } = hero
      const left = Math.round(play.body.drawX - pose.pivot[0] + image.offsetX)
      const top = Math.round(play.body.drawY - pose.pivot[1] + image.offsetY)
      const painted = copyImage(picture)
      pixelsOf(crop(page, image)).forEach((pixel, at) => {
        const place = (top + Math.floor(at / image.width)) * picture.width + left + (at % image.width)
        if (isVisible(pixel)) pixelsOf(painted)[place] = pixel
      })
      return painted
    }
    const cave = await open('picture/cave.png')
    const atStart = withHero('fall', cave)
    let nowMs = 0
    const frames = [...goals[0].route, { ms: 100, move: 1 }].map(({ ms, ...input }) => {
      play.update(ms, input)
      return `${(nowMs += ms)} 0 ${keysOf(input)}`
    })
    // By then the map's torches and its tank have moved on.
    const atEnd = withHero('idle', { ...cave, data: new Uint8Array(cave.data.length) })

    const robot = ['-include', inProject('testing/players/sdlRobot.hpp')]
    const [program] = await buildCpp(SOURCE, game, [...robot, ...sdl.stdout.trim().split(/\s+/)])
    const printed = execFileSync(program, {
      cwd: game,
      input: ['0 1', ...frames, `${nowMs} 1`].join('\n'),
      env: { ...process.env, SDL_VIDEODRIVER: 'dummy', SDL_RENDER_DRIVER: 'software' },
    })
    expect(String(printed)).toBe('reached chest\n')
    expect(differences(await open('game/0.png'), atStart).slice(0, 9)).toEqual([])
    expect(differences(await open(`game/${frames.length + 1}.png`), atEnd).slice(0, 9)).toEqual([])
  },
)
