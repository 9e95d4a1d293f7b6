import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { mergeTests } from '@playwright/test'
import { join } from 'pathe'
import { createServer, type InlineConfig } from 'vite'
import { serializeDocument } from '#shared/project/documents'
import { lettered } from '#testing/sprites/lettered'
import { test as appTest } from '../app'
import { writeFile } from '../art'
import { cellsOn, heroOn, KEY, squares, writeCastle } from './castle'
import { example, expect, type Game, INSTANT_MS, test as gameTest, type Version } from './game'
import { BOTH_ENDS, inEach, startIn } from './inEngine'
import { lettersIn } from './pictures'
import { PROJECT } from './serve'

type Castle = ReturnType<typeof writeCastle>

const test = mergeTests(appTest, gameTest)

/** Runs frames of next to no length, until what is read from one is as expected. */
function onScreen<Value>(game: Game, read: (screen) => Value) {
  return expect.poll(async () => read(await game.advance(INSTANT_MS)), { intervals: [50] })
}

/** A poll begins only once the last has been taken in, so after two the game knows what the folder holds. */
async function untilWatching({ page }: Game) {
  for (const _ of [1, 2]) await page.waitForRequest(/framefall\.manifest\.json/)
}

inEach(BOTH_ENDS, (engine) => {
  test('a running map and sprite take a new export, and the game keeps what it holds', async ({ game }) => {
    const { path, saveRoom } = writeCastle(join(game.folder, 'source'))
    const saveHero = (notifies) =>
      writeFile(
        path('hero.sprite.json'),
        serializeDocument(lettered('ab', notifies, path('hero.png')), path('hero.sprite.json')),
      )
    saveHero([])
    saveRoom('hall', 'a...', [KEY])
    game.export(path(''), '--format', engine)
    await startIn(
      game,
      engine,
      `import { Body } from 'framefall/runtime'
      await engine.boot(64, 64)
      export const map = await engine.showMap('hall', 0, 0)
      export const add = await engine.loadAdapted('hero')
      export const hero = add(8, 60).play('run')
      hero.animator.on('notify', ({ name }) => console.log(name))
      export const body = new Body(map.terrain, { x: 8, y: 32, width: 8, height: 8 })
      export const [key, collision] = [map.objects.get('key'), map.collision]
      key.x += 16
      engine.watch()`,
    )
    const rows = (screen) => [40, 56].map((y) => [8, 24, 40, 56].map((x) => lettersIn(screen, x, y, 1, 1)).join(''))
    expect(rows(await game.advance(50, 3))).toEqual(['r..g', 'wrrr'])
    await untilWatching(game)

    writeFile(path('rock.png'), squares('bmrr', 16))
    writeFile(path('hero.png'), squares('rg', 8))
    saveHero([{ name: 'step', frame: 'a' }])
    saveRoom('hall', '.a..', [KEY])
    game.export(path(''), '--format', engine)
    await onScreen(game, rows).toEqual(['.b.m', 'gbbb'])
    const held = await game.module.evaluate(({ map, hero, body, key, collision, add }) => {
      body.update(500)
      add(40, 60).play('run')
      const blocked = collision && [0, 1].map((column) => collision.getTileAt(column, 2)?.collides ?? false)
      return { timeMs: Math.round(hero.animator.timeMs), y: body.y, isKept: map.objects.get('key') === key, blocked }
    })
    expect(held).toEqual({ timeMs: 150, y: 48, isKept: true, blocked: engine === 'phaser' ? [false, true] : undefined })
    expect(game.logged).toEqual([])
    await game.module.evaluate(({ hero }) => void hero.play('run'))
    expect(rows(await game.advance(10))).toEqual(['.b.m', 'rbrb'])
    expect(game.logged).toEqual(['step'])

    const newcomer = path('imp.sprite.json')
    writeFile(newcomer, serializeDocument(lettered('ab', [], writeFile(path('imp.png'), squares('mm', 8))), newcomer))
    game.export(path(''), '--format', engine)
    const addImp = () => game.module.evaluate(({ add }) => (nextFrame(0), add(8, 44, 'imp').play('run').destroy()))
    await expect(addImp).toPass({ intervals: [50] })

    saveRoom('hall', '..a.')
    game.export(path('hall.map.json'), '--format', engine, '--chunk', '2')
    await game.module.evaluate(({ map }) => map.loadAround(0, 0, 64))
    await onScreen(game, rows).toEqual(['..b.', 'rbrb'])
  })
})

/** The manual's playthrough as a Vite project, with the export in `public/art`. */
function viteProject(root: string, { engine, name: version }: Version) {
  writeFile(join(root, 'index.html'), '<link rel="icon" href="data:,"><script type="module" src="main.ts"></script>')
  writeFile(join(root, 'main.ts'), example(engine, 'A playthrough').replace(/^play\.on/m, 'window.play = play\n$&'))
  mkdirSync(join(root, 'node_modules'))
  symlinkSync(PROJECT, join(root, 'node_modules/framefall'), 'junction')
  const name = engine === 'phaser' ? 'phaser' : 'pixi.js'
  const config: InlineConfig = {
    root,
    configFile: false,
    logLevel: 'error',
    cacheDir: join(root, 'node_modules/.vite'),
    resolve: { alias: { [name]: join(PROJECT, 'node_modules', version) } },
    // As if Framefall were installed, not linked.
    optimizeDeps: { include: [name, `framefall/${engine}`], noDiscovery: true },
    server: { host: '127.0.0.1', port: 0 },
  }
  return config
}

/** Has the hero take the key, changes the world through `save`, and expects to find the hero as it was in the new one. */
async function playUnderVite(game: Game, version: Version, castle: Castle, save: () => Promise<void>) {
  const { page } = game
  const server = await createServer(viteProject(game.folder, version))
  try {
    await page.goto((await server.listen()).resolvedUrls!.local[0])
    await expect.poll(() => page.evaluate(() => (nextFrame(0), 'play' in window)), { timeout: 60_000 }).toBe(true)
    await untilWatching(game)
    await page.evaluate(() => (play.body.x = 40))
    const seen = (screen) => [heroOn(screen), ...cellsOn(screen, 40).slice(2)]
    expect(seen(await game.advance(20, 5))).toEqual(['b', '......r.....', 'rrrrrrrr....'])

    expect(game.complaints).toEqual([])

    const gem = { ...KEY, id: 'gem', x: 0, behavior: { kind: 'pickup', gives: 'gem' } }
    castle.saveRoom('hall', '...a', [gem, KEY])
    castle.saveRoom('porch', 'a...')
    castle.saveWorld('hall', 'porch', 'yard', 'tower')
    await save()
    await expect
      .poll(async () => seen(await game.advance(INSTANT_MS)), { intervals: [50] })
      .toEqual(['w', 'g..rr.......', 'rrrrrrrr....'])
    const state = await page.evaluate(() => {
      play.update(500, { move: 1 })
      return { items: play.items, right: play.body.x + play.body.settings.width / 2 }
    })
    expect(state).toEqual({ items: ['key'], right: 48 })
  } finally {
    await page.goto('about:blank')
    await server.close()
    // A load that meets the next export, or comes before Vite has seen a new file, fails aloud and is tried again.
    game.complaints.length = 0
  }
}

function castleFor(game: Game, format: string) {
  const castle = writeCastle(join(game.folder, 'source'))
  rmSync(castle.path('framefall.json'))
  writeFile(join(game.folder, 'framefall.json'), JSON.stringify({ targets: [{ format, folder: 'public/art' }] }))
  return castle
}

inEach([{ engine: 'phaser', name: 'phaser-3.90' }], (engine, version) => {
  test('under Vite, a save in the editor shows in a playthrough', async ({ game, launch }) => {
    const castle = castleFor(game, engine)
    const app = await launch(game.folder, castle.path('hero.sprite.json'))
    await app.button('Frame 0').waitFor()
    await app.press('Shift+F7')
    await app.page.getByRole('switch', { name: 'On every save' }).click()
    await app.button('Keep settings').click()
    await expect(app.status).toContainText('Exported')
    await playUnderVite(game, version, castle, async () => {
      await app.button('Frame 0').click()
      await app.press('Delete')
      await app.save()
    })
  })
})

inEach([{ engine: 'pixi', name: 'pixi.js' }], (engine, version) => {
  test('under Vite, `--watch` does the same', async ({ game }) => {
    const castle = castleFor(game, engine)
    const watcher = spawn(process.execPath, [join(PROJECT, 'dist/cli.cjs'), 'export', game.folder, '--watch'])
    const exited = once(watcher, 'exit')
    try {
      // Its first line says that the first export has ended.
      await once(watcher.stdout, 'data')
      await playUnderVite(game, version, castle, async () => void writeFile(castle.path('hero.png'), squares('wb', 8)))
    } finally {
      watcher.kill()
      await exited
    }
  })
})
