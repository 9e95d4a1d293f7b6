import { mergeTests } from '@playwright/test'
import { join } from 'pathe'
import type { RgbaImage } from '#shared/imaging/image'
import { listenToSounds } from '#testing/sounds'
import { swordsmanFiles } from '#testing/sprites/swordsman'
import { test as appTest } from '../app'
import { writeFile } from '../art'
import { previewPixels } from '../preview'
import { expect, example, test as gameTest, type Game } from './game'
import { BOTH_ENDS, inEach, NEWEST, startIn } from './inEngine'

const test = mergeTests(appTest, gameTest)

/** Each sprite has a square of the screen. */
const SIDE = 32
const SPARK = '255,0,255,255'

async function exportSwordsman(game: Game) {
  const source = join(game.folder, 'source')
  for (const [name, content] of Object.entries(swordsmanFiles())) writeFile(join(source, name), content)
  game.export(join(source, 'hero.sprite.json'))
  await game.page.addInitScript(listenToSounds)
  return source
}

/** What is drawn on a square's black, as `previewPixels` gives it. `mirrors` reads it from right to left. */
function pixelsAround({ data, width }: RgbaImage, pivotX: number, mirrors = false) {
  const pixels = {}
  for (let y = -SIDE / 2; y < SIDE / 2; y++) {
    for (let x = -SIDE / 2; x < SIDE / 2; x++) {
      const at = 4 * ((SIDE / 2 + y) * width + pivotX + (mirrors ? -1 - x : x))
      const color = data.subarray(at, at + 4).join()
      if (color !== '0,0,0,255') pixels[`${x + 0.5},${y + 0.5}`] = color
    }
  }
  return pixels
}

test('Phaser and PixiJS draw the sword, its gem and the spark as the preview does', async ({ launch, game }) => {
  const source = await exportSwordsman(game)
  const pictures: Record<string, object[]> = { right: [], left: [] }
  for (const [engine, renderer] of [
    ['phaser', 'WEBGL'],
    ['phaser', 'CANVAS'],
    ['pixi', ''],
  ] as const) {
    await startIn(
      game,
      engine,
      `await engine.boot(${3 * SIDE}, ${SIDE}, '${renderer}')
      const add = await engine.loadAdapted('hero')
      const [right, left, flipped] = [0, 1, 2].map((place) => add(${SIDE} * place + ${SIDE / 2}, ${SIDE / 2}))
      left.animator.setDirection('left')
      flipped.flipX = true
      for (const { graph } of [right, left, flipped]) graph.trigger('attack')`,
    )
    for (const frame of [0, 1, 2]) {
      // In two steps, so that an effect is updated by the engine too.
      const screen = await game.advance(frame === 0 ? 1e-3 : 50, 2)
      const [right, left, flipped] = [0, 1, 2].map((place) =>
        pixelsAround(screen, SIDE * place + SIDE / 2, place === 2),
      )
      pictures.right[frame] ??= right
      pictures.left[frame] ??= left
      expect({ right, left, flipped }, `${engine} ${renderer}, frame ${frame}`).toEqual({
        right: pictures.right[frame],
        left: pictures.left[frame],
        flipped: pictures.right[frame],
      })
    }
  }
  const withSpark = Object.values(pictures)
    .flat()
    .filter((pixels) => Object.values(pixels).includes(SPARK))
  expect(new Set(withSpark.map((pixels) => JSON.stringify(pixels))).size).toBe(6)

  // The preview comes last, since nothing else tells when all of its parts have been drawn.
  const app = await launch(join(source, 'hero.sprite.json'))
  await app.button('slash1', app.page.getByRole('region', { name: 'Animations' })).click()
  await app.page.getByRole('radio', { name: 'Pose' }).click()
  await app.page.getByRole('switch', { name: 'Travel' }).click()
  for (const [direction, frames] of Object.entries(pictures)) {
    await app.button(direction, app.page.getByRole('region', { name: 'Preview' })).click()
    for (const [frame, pixels] of frames.entries()) {
      await app.button(`Frame ${frame}`).click()
      await expect.poll(async () => (await previewPixels(app))?.pixels, `${direction} ${frame}`).toEqual(pixels)
    }
  }
})

inEach(BOTH_ENDS, (engine) => {
  test(`the fight in docs/${engine}.md lands three hits, with their sounds in time`, async ({ game }) => {
    await exportSwordsman(game)
    await game.start(example(engine, 'A fight'))
    const atRest = await game.firstPicture()
    // A browser plays nothing before a press.
    await game.page.keyboard.press('a')
    await expect.poll(() => game.page.evaluate(() => navigator.userActivation.hasBeenActive)).toBe(true)
    await game.advance(16, 70)
    game.logged.length = 0

    for (let slash = 0; slash < 3; slash++) {
      await game.page.keyboard.press('x')
      await game.advance(16, slash === 0 ? 14 : 16)
    }
    const after = await game.advance(16, 60)
    expect(game.logged).toEqual(['1 false', '1 true', '1 true'])
    // Each slash hits 100 ms in, is held for 50, and is cancelled 100 later. Its spark crackles 60 ms after the hit.
    const lateAt = (timeMs: number) => (16 - (timeMs % 16)) % 16
    const sounds = [100, 350, 600].flatMap((hitMs) => [
      [300, lateAt(hitMs)],
      [200, lateAt(hitMs + 60)],
    ])
    expect(await game.page.evaluate(() => window.heard)).toEqual(sounds)

    // Three steps of 2 px on, with no spark left. The gems blink, so only the hero's left half is compared.
    const columns = ({ data, width }: RgbaImage, left: number) =>
      data.filter((_, at) => (at >> 2) % width >= left && (at >> 2) % width < left + 3)
    expect(columns(after, 17 + 6)).toEqual(columns(atRest, 17))
  })
})

inEach(NEWEST, (engine) => {
  test(`in ${engine}, an effect outlives its holder and removes itself, and a body is kept in step`, async ({
    game,
  }) => {
    await exportSwordsman(game)
    await startIn(
      game,
      engine,
      `import { Body, TileMap } from 'framefall/runtime'
      await engine.boot(${SIDE}, ${SIDE})
      export const { objectCount } = engine
      export const hero = (await engine.loadAdapted('hero'))(0, 0)
      const collision = ['..#', '###']
      const tiles = new TileMap({ format: 'framefall.map', version: 1, width: 3, height: 2, tileWidth: 8, tileHeight: 16, collision })
      engine.arena().join(hero, { body: new Body(tiles, { x: 12, y: 16, width: 6, height: 6 }) })
      hero.graph.trigger('attack')`,
    )
    await game.advance(50, 4)
    // The step of 2 px has met the wall after one.
    expect(await game.module.evaluate(({ hero }) => [hero.x, hero.y, Math.round(hero.animator.timeMs)])).toEqual([
      13, 16, 200,
    ])
    await game.module.evaluate(({ hero }) => hero.destroy())
    const colors = async (frameMs: number) => [
      ...new Set(Object.values(pixelsAround(await game.advance(frameMs), SIDE / 2))),
    ]
    expect(await colors(10)).toEqual([SPARK])
    expect(await colors(20)).toEqual([])
    expect(await game.module.evaluate(({ objectCount }) => objectCount())).toBe(0)
  })
})
