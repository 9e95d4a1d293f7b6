import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import {
  addMap,
  addSprite,
  editJson,
  game,
  MANIFEST,
  paintSprite,
  put,
  readJson,
  redsIn,
  swatch,
} from '#testing/cli/exportFolders'
import { framefall } from '#testing/cli/run'
import { filesIn, temporaryFolder } from '#testing/files'
import { exportableFixture } from '#testing/fixtures'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

describe('files that are not ours', () => {
  test.each([
    ...['phaser', 'pixi', 'aseprite', 'godot', 'gif'].map((format) => ['hero.sprite.json', format]),
    ...['phaser', 'godot', 'tmj', 'tmx', 'png'].map((format) => ['cave.map.json', format]),
  ])('%s as %s replaces neither a stranger’s file nor an edited one, until it is told to', async (source, format) => {
    const root = exportableFixture()
    const run = async (flags = '') =>
      (await framefall(root, `export ./${source} --format ${format} --out ./out --json${flags}`)).json
    // An image's import settings are Godot's to rewrite.
    const files = (await run()).files.filter((file) => !file.endsWith('.import'))
    const ours = filesIn(join(root, 'out'), 'hex')
    expect(files).not.toEqual([])
    for (const file of files) {
      put('', file, 'theirs')
      expect(await run()).toMatchObject({ errors: [expect.stringMatching(`${file}: .*edited since`)], written: [] })
      expect((await run(' --replace')).written).toEqual([file])
      expect(filesIn(join(root, 'out'), 'hex')).toEqual(ours)
    }
    for (const file of files) {
      rmSync(join(root, 'out'), { recursive: true })
      put('', file, 'theirs')
      expect((await run()).errors).toEqual([expect.stringMatching(`${file}: .*did not write`)])
      expect(Object.values(filesIn(join(root, 'out')))).toEqual(['theirs'])
    }
  })

  test('nor does it replace a runtime’s namesake', async () => {
    const { root, run } = game({ 'out/Framefall.cs': 'mine' })
    await addSprite(root, 'hero', [10])
    expect((await run('./hero.sprite.json --format gif --runtime csharp')).errors).toEqual([
      expect.stringContaining('Framefall.cs'),
    ])
    expect((await run('./hero.sprite.json --format gif --runtime csharp --replace')).written).toHaveLength(2)
    expect((await run('./ --format gif')).removed).toEqual([])
  })

  test('line ends are no edit, and an unchanged file is not touched', async () => {
    const { root, out, run, reds } = game()
    await addSprite(root, 'hero', [10])
    await run('./')
    for (const name of ['hero.json', MANIFEST])
      put(out, name, readFileSync(join(out, name), 'utf8').replaceAll('\n', '\r\n'))
    utimesSync(join(out, MANIFEST), 1, 1)
    expect(await run('./')).toMatchObject({ status: 0, written: [] })
    expect(statSync(join(out, MANIFEST)).mtimeMs).toBe(1000)
    paintSprite(root, 'hero', [20, 30])
    expect((await run('./')).status).toBe(0)
    expect(await reds('hero.json')).toEqual([20, 30])
  })

  test.each([true, false])(
    'another document’s source is spared even with --replace (framefall.json: %s)',
    async (isMarked) => {
      const { root, out, run } = game()
      if (!isMarked) rmSync(join(root, 'framefall.json'))
      await addSprite(root, 'hero', [10, 20])
      await run('./hero.sprite.json --format gif')
      await framefall(root, 'import ./out/hero.gif --out ./other/ghost')
      const before = filesIn(out, 'hex')
      paintSprite(root, 'hero', [30, 40])
      const { errors } = await run('./hero.sprite.json --format gif --replace')
      expect(errors).toEqual([expect.stringMatching(/hero\.gif: .*made from/)])
      rmSync(join(root, 'hero.sprite.json'))
      await addSprite(root, 'orc', [50])
      expect((await run('./orc.sprite.json ./other')).removed).toEqual([])
      expect(filesIn(out, 'hex')['hero.gif']).toBe(before['hero.gif'])
    },
  )

  test.skipIf(process.platform === 'win32')('a source is known through a link', async () => {
    const { root, run } = game({ 'art/tiles.png': swatch(10) })
    addMap(root, 'cave.map.json', 'art/tiles.png')
    symlinkSync(join(root, 'art'), join(root, 'out'))
    expect((await run('./cave.map.json --replace')).errors).toEqual([expect.stringContaining('made from')])
  })

  test.each(['framefall', 'framefall.manifest', 'a.sprite'])(
    'a sprite called %s does not take a name of ours',
    async (name) => {
      const { out, run } = game({ [`${name}.png`]: swatch(10) })
      expect((await run(`./${name}.png --replace`)).errors).toEqual([expect.stringContaining('document’s name')])
      expect(existsSync(out)).toBe(false)
    },
  )

  test('the game’s own copy of an image is used, and never changed or removed', async () => {
    const { root, out, run } = game({ 'tiles.png': swatch(10), 'out/tiles.png': swatch(10), 'moss.png': swatch(20) })
    addMap(root, 'cave.map.json', 'tiles.png')
    expect((await run('./')).written).toEqual([join(out, 'cave.json')])
    addMap(root, 'cave.map.json', 'moss.png')
    expect(await run('./')).toMatchObject({ removed: [], warnings: [] })
  })
})

describe('other documents’ exports', () => {
  test('two maps keep their own tiles.png, and their names for it', async () => {
    const { root, run, reds, names } = game({ 'a/tiles.png': swatch(10), 'b/tiles.png': swatch(20) })
    for (const name of 'ab') addMap(root, `${name}.map.json`, `${name}/tiles.png`)
    for (const name of 'ba') await run(`./${name}.map.json`)
    put(root, 'a/tiles.png', swatch(30))
    expect((await run('./')).written).toEqual([expect.stringContaining('tiles.2.png')])
    expect([await reds('a.json'), await reds('b.json')]).toEqual([[30], [20]])
    expect(names()).toEqual(['a.json', 'b.json', MANIFEST, 'tiles.2.png', 'tiles.png'])
  })

  test('maps that share an image follow it together', async () => {
    const { root, run, reds, names } = game({ 'tiles.png': swatch(10) })
    for (const name of 'ab') addMap(root, `${name}.map.json`, 'tiles.png')
    await run('./')
    put(root, 'tiles.png', swatch(20, 32))
    await run('./a.map.json')
    expect([await reds('a.json'), await reds('b.json')]).toEqual([[20], [20]])
    expect(names()).toEqual(['a.json', 'b.json', MANIFEST, 'tiles.png'])
  })

  test.each([
    ['knight/idle.png', 'orc/idle.png'],
    ['knight/art/idle.png', 'orc/art/IDLE.png'],
  ])('%s and %s cannot both be idle.json, in or out of a workspace', async (knight, orc) => {
    for (const isMarked of [true, false]) {
      const { root, out, run, reds } = game({ [knight]: swatch(10), [orc]: swatch(20) })
      if (!isMarked) rmSync(join(root, 'framefall.json'))
      const refusal = { status: 1, written: [], errors: [expect.stringMatching(`${knight} and .*${orc}`)] }
      expect(await run(`./${knight} ./${orc}`)).toMatchObject(refusal)
      await run(`./${knight}`)
      expect(await run(`./${orc} --replace`)).toMatchObject(refusal)
      expect(await reds('idle.json')).toEqual([10])
      rmSync(join(out, 'idle.json'))
      expect((await run(`./${orc}`)).status).toBe(0)
    }
  })

  test('art that was exported, and then saved as a document, is still the owner', async () => {
    const { root, run } = game()
    paintSprite(root, 'hero', [10])
    for (const source of ['./art', './art/hero']) expect((await run(source)).errors).toEqual([])
    await addSprite(root, 'hero', [20])
    expect((await run('./hero.sprite.json')).errors).toEqual([])
    expect((await run('./art/hero')).errors).toEqual([expect.stringContaining('hero.sprite.json')])
  })

  test.each(['hero.sprite.json orc.sprite.json', 'art/hero art/orc'])(
    'one of %s is packed again with the other',
    async (both) => {
      const { root, run, reds, names } = game()
      await addSprite(root, 'hero', [10])
      await addSprite(root, 'orc', [20])
      const [hero, orc] = both.split(' ')
      await run(`./${hero} ./${orc} --shared-pages all`)
      paintSprite(root, 'hero', [30, 40], 24)
      await run(`./${hero} --shared-pages all`)
      expect([await reds('hero.json'), await reds('orc.json')]).toEqual([[30, 40], [20]])
      expect(names()).toEqual(['all-0.png', MANIFEST, 'hero.json', 'orc.json'])
    },
  )

  test('a deleted sprite keeps its shared page until the whole workspace is exported', async () => {
    const { root, run, reds, names } = game()
    await addSprite(root, 'hero', [10])
    await addSprite(root, 'orc', [20])
    await run('./ --shared-pages all')
    rmSync(join(root, 'orc.sprite.json'))
    await run('./hero.sprite.json --shared-pages all')
    expect([await reds('hero.json'), await reds('orc.json')]).toEqual([[10], [20]])
    await run('./ --shared-pages all')
    expect(names()).toEqual(['all-0.png', MANIFEST, 'hero.json'])
  })

  test('a whole workspace leaves another workspace’s exports alone', async () => {
    const { root, run, names } = game({ 'a/framefall.json': '{}', 'b/framefall.json': '{}' })
    await addSprite(join(root, 'a'), 'hero', [10])
    await addSprite(join(root, 'b'), 'orc', [20])
    await run('./a')
    await run('./b')
    rmSync(join(root, 'b'), { recursive: true })
    await run('./a')
    expect(names()).toContain('orc.json')
  })

  test('exports that run at once all reach the manifest', async () => {
    const sprites = ['ant', 'bee', 'cat', 'dog']
    const { out, run } = game(Object.fromEntries(sprites.map((name, index) => [`${name}.png`, swatch(index)])))
    await Promise.all(sprites.map((name) => run(`./${name}.png`)))
    expect(readJson(out, MANIFEST).exports.map(({ name }) => name)).toEqual(sprites)
  })
})

describe('a document’s own earlier files', () => {
  test('its other formats are brought up to date, until their file is deleted', async () => {
    const { root, out, run, reds, names } = game()
    await addSprite(root, 'hero', [10])
    for (const format of ['godot', 'phaser']) await run(`./hero.sprite.json --format ${format}`)
    paintSprite(root, 'hero', [20, 30], 24)
    await run('./hero.sprite.json --padding 3')
    for (const file of ['hero.json', 'hero.tres', 'hero.phaser.json']) expect(await reds(file)).toEqual([20, 30])
    rmSync(join(out, 'hero.tres'))
    await run('./hero.sprite.json')
    expect(names()).toEqual([MANIFEST, 'hero-0.png', 'hero.json', 'hero.phaser.json'])
  })

  test('leftover chunks and pages go, but not an edited one, and --dry-run only lists them', async () => {
    const { root, out, run, names } = game({ 'tiles.png': swatch(5) })
    await addSprite(root, 'hero', [10, 20, 30])
    addMap(root, 'cave.map.json', 'tiles.png')
    await run('./ --chunk 4 --page-size 16')
    put(out, 'hero-2.png', 'mine')
    const before = filesIn(out, 'hex')
    const listed = await run('./ --dry-run')
    expect(filesIn(out, 'hex')).toEqual(before)
    expect(await run('./')).toEqual(listed)
    expect(listed.warnings).toEqual([expect.stringContaining('hero-2.png')])
    expect(names()).toEqual(['cave.json', MANIFEST, 'hero-0.png', 'hero-2.png', 'hero.json', 'tiles.png'])
  })
})

describe('the manifest', () => {
  test.each(['studio/game/out', 'studio/web', 'far/away'])(
    'names no folder of the author’s, and survives a move (%s)',
    async (out) => {
      const root = temporaryFolder({ 'studio/game/framefall.json': '{}' })
      for (const [name, red] of Object.entries({ hero: 10, orc: 20, imp: 30 }))
        await addSprite(join(root, 'studio/game'), name, [red], 'cast')
      await framefall(root, `export ./studio/game --shared-pages all --out ./${out}`)
      expect(readFileSync(join(root, out, MANIFEST), 'utf8')).not.toMatch(/studio|game|framefall-|tmp/)

      renameSync(join(root, 'studio/game'), join(root, 'studio/renamed'))
      const moved = out.replace('game', 'renamed')
      paintSprite(join(root, 'studio/renamed'), 'hero', [40, 50])
      await framefall(root, `export ./studio/renamed/cast/hero.sprite.json --shared-pages all --out ./${moved}`)
      expect(readdirSync(join(root, moved)).filter((name) => name.endsWith('.png'))).toEqual(['all-0.png'])
      expect(await redsIn(join(root, moved), 'orc.json')).toEqual([20])
      rmSync(join(root, 'studio/renamed/cast/imp.sprite.json'))
      const { json } = await framefall(root, `export ./studio/renamed --shared-pages all --out ./${moved} --json`)
      expect(json.removed).toEqual([join(root, moved, 'imp.json')])
    },
  )

  test('git merges two branches that exported neighbouring documents', async () => {
    const { root, out, run } = game()
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
        cwd: root,
        stdio: 'pipe',
      })
    git('init', '-b', 'main')
    for (const name of ['ant', 'bee']) await addSprite(root, name, [10])
    async function commit() {
      await run('./')
      git('add', '.')
      git('commit', '-m', 'export')
    }
    await commit()
    for (const name of ['ant', 'bee']) {
      git('checkout', '-b', name, 'main')
      paintSprite(root, name, [20, 30])
      await commit()
    }
    git('merge', 'ant')
    const merged = filesIn(out, 'hex')
    expect((await run('./')).status).toBe(0)
    expect(filesIn(out, 'hex')).toEqual(merged)
  })

  test.each([
    ['a conflict', (text) => `<<<<<<< HEAD\n${text}`],
    ['a file outside the folder', (text) => text.replace('"hero-0.png"', '"../framefall.json"')],
  ])('one with %s is refused, and deleting it is the way out', async (_, damage) => {
    const { root, out, run } = game()
    await addSprite(root, 'hero', [10])
    await run('./')
    put(out, MANIFEST, damage(readFileSync(join(out, MANIFEST), 'utf8')))
    paintSprite(root, 'hero', [20])
    expect((await run('./')).errors).toEqual([expect.stringContaining(MANIFEST)])
    rmSync(join(out, MANIFEST))
    expect((await run('./')).errors).toEqual([])
  })
})

describe('a folder with no manifest', () => {
  test('that version 1 filled is taken over, and nothing is removed', async () => {
    const root = exportableFixture()
    const before = Object.keys(filesIn(join(root, 'exported')))
    editJson(root, 'hero.sprite.json', (hero) => (hero.animations[0].speed = 3))
    for (const flags of [
      '--out ./exported --no-shared-pages',
      '--out ./exported/world --chunk 64',
      '--out ./exported',
    ]) {
      expect((await framefall(root, `export ./hero.sprite.json ./cave.map.json ${flags} --json`)).json.errors).toEqual(
        [],
      )
    }
    expect(Object.keys(filesIn(join(root, 'exported')))).toEqual(expect.arrayContaining(before))
  })

  test('has its Godot addon and constants recognised, but not the game’s own scripts', async () => {
    const { root, out, run } = game()
    await addSprite(root, 'hero', [10])
    const line = './ --format godot --types --runtime gdscript'
    const stale = ['hero.names.gd', 'addons/framefall/animator.gd']
    await run(line)
    rmSync(join(out, MANIFEST))
    for (const file of stale) put(out, file, `${readFileSync(join(out, file), 'utf8')}# An older one\n`)
    expect(await run(line)).toMatchObject({ errors: [], written: stale.map((file) => join(out, file)) })
    rmSync(join(out, MANIFEST))
    put(out, stale[0], 'extends Node')
    expect((await run(line)).errors).toEqual([expect.stringContaining('did not write')])
  })

  test('has its shared pages, engine files and runtime recognised, and nothing else', async () => {
    const { root, out, run, reds } = game({ 'out/imp.json': '{}' })
    for (const [name, red] of Object.entries({ hero: 10, orc: 20 })) await addSprite(root, name, [red])
    await run('./ --shared-pages all --format godot --types --runtime js')
    await run('./ --format gif')
    rmSync(join(out, MANIFEST))
    put(out, 'framefall.js', `${readFileSync(join(out, 'framefall.js'), 'utf8')}// An older one\n`)
    paintSprite(root, 'hero', [30, 40], 24)
    expect(await run('./hero.sprite.json --shared-pages all --runtime js')).toMatchObject({ errors: [], removed: [] })
    for (const file of ['hero.json', 'hero.tres']) expect(await reds(file)).toEqual([30, 40])
    for (const file of ['orc.json', 'orc.tres']) expect(await reds(file)).toEqual([20])
    expect((await run('./hero.sprite.json --format gif')).errors).toEqual([])
    await addSprite(root, 'imp', [50])
    expect((await run('./imp.sprite.json')).errors).toEqual([expect.stringContaining('did not write')])
  })
})
