import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { rememberTargets, smallRoster } from '#testing/cli/exportTargets'
import { framefall } from '#testing/cli/run'
import { exportedIn, temporaryFolder } from '#testing/files'
import { sampleFiles } from '#testing/players/exportSample'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'))
const namesIn = (folder) => Object.keys(exportedIn(folder))

async function workspace(defaults = {}) {
  const config = { 'game/framefall.json': JSON.stringify({ export: defaults }) }
  const root = temporaryFolder({ ...smallRoster('game/art'), ...config })
  await framefall(root, 'import ./game/art --out ./game')
  return root
}

test.each(['--page-size 15', '--page-size 1e3', '--padding -1', '--extrusion 65', '--runtime lua', '--shared-pages='])(
  '%s is a wrong call',
  async (flag) => {
    expect((await framefall(temporaryFolder(), `export ./art --out ./out ${flag}`)).status).toBe(2)
  },
)

test('the flags and framefall.json’s defaults are the same options, and a flag overrules its default', async () => {
  const options = { pageSize: 40, powerOfTwo: true, padding: 3, extrusion: 2, trim: false, types: true, runtime: 'cpp' }
  const root = await workspace(options)
  const flags = '--page-size 40 --power-of-two --padding 3 --extrusion 2 --no-trim --types --runtime cpp'
  await framefall(root, `export ./game/art --out ./flagged ${flags}`)
  await framefall(root, 'export ./game --out ./defaults')
  expect(exportedIn(join(root, 'defaults'), 'hex')).toEqual(exportedIn(join(root, 'flagged'), 'hex'))
  const { pages, images } = readJson(join(root, 'flagged/hero.json'))
  expect(pages.map(({ width }) => width)).toEqual([16, 16, 16, 16])
  expect(images[0]).toMatchObject({ x: 2, y: 2, width: 12, height: 12 })
  expect(namesIn(join(root, 'flagged')).join()).toMatch(/(?=.*\.hpp)(?=.*\.ts)/)

  const { json } = await framefall(root, 'export ./game --out ./defaults --page-size 256 --json')
  expect(json.removed).toHaveLength(6)
  expect(namesIn(join(root, 'defaults')).filter((name) => name.endsWith('.png'))).toEqual(['hero-0.png', 'orc-0.png'])
})

test('without --out, each document goes to its own targets, over the workspace’s defaults', async () => {
  const root = await workspace({ padding: 4, sharedPages: 'all' })
  for (const flags of ['', ' --watch']) expect((await framefall(root, `export ./game${flags}`)).status).toBe(2)

  rememberTargets(join(root, 'game/hero.sprite.json'), [
    { format: 'framefall', folder: 'a', trim: false, sharedPages: null },
    { format: 'phaser', folder: 'a', trim: false, sharedPages: null },
    { format: 'framefall', folder: 'b' },
  ])
  const { json } = await framefall(root, 'export ./game --json')
  expect([json.errors, json.written]).toEqual([[], json.files])
  expect(namesIn(join(root, 'game/b'))).toEqual(['all-0.png', 'hero.json'])
  await framefall(root, 'export ./game/art/hero --out ./fresh --format phaser --padding 4 --no-trim')
  expect(exportedIn(join(root, 'game/a'), 'hex')).toEqual(exportedIn(join(root, 'fresh'), 'hex'))

  const again = await framefall(root, 'export ./game --format phaser --json')
  expect(again.json).toMatchObject({ files: { length: 3 }, written: [] })
  expect((await framefall(root, 'export ./game --format pixi')).status).toBe(2)
})

test('one sprite’s shared pages are packed with the others that remember them', async () => {
  const root = await workspace()
  const target = { format: 'framefall', folder: 'out', sharedPages: 'all' }
  for (const name of ['hero', 'orc']) rememberTargets(join(root, `game/${name}.sprite.json`), [target])
  await framefall(root, 'export ./game/orc.sprite.json')
  await framefall(root, 'export ./game/art --out ./fresh --shared-pages all')
  expect(exportedIn(join(root, 'game/out'), 'hex')).toEqual(exportedIn(join(root, 'fresh'), 'hex'))

  rememberTargets(join(root, 'game/orc.sprite.json'), [{ ...target, padding: 2 }])
  const { json } = await framefall(root, 'export ./game --json')
  expect(json).toMatchObject({ written: [], warnings: [expect.stringContaining('differ from those of hero')] })

  writeFileSync(join(root, 'game/hero.sprite.json'), '{')
  expect((await framefall(root, 'export ./game/orc.sprite.json')).stderr).toMatch(/hero.sprite.json: .*keeps the old/)
  const { 'orc.json': _, ...kept } = exportedIn(join(root, 'fresh'), 'hex')
  expect(exportedIn(join(root, 'game/out'), 'hex')).toMatchObject(kept)
})

test('a target outside the workspace is written only once it has been allowed', async () => {
  const root = await workspace()
  rememberTargets(join(root, 'game/hero.sprite.json'), [
    { format: 'framefall', folder: 'inside' },
    { format: 'framefall', folder: '../outside' },
  ])
  expect(await framefall(root, 'export ./game')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--allow-folder'),
  })
  expect(['game/inside', 'outside'].map((folder) => existsSync(join(root, folder)))).toEqual([false, false])
  expect((await framefall(root, 'export ./game --allow-folder ./outside')).status).toBe(0)
  expect((await framefall(root, 'export ./game/hero.sprite.json --json')).json.files).toHaveLength(4)
})

test('a format that this version lacks is an error that names the document', async () => {
  const root = await workspace()
  rememberTargets(join(root, 'game/hero.sprite.json'), [{ format: 'spine', folder: 'out' }])
  expect((await framefall(root, 'export ./game')).stderr).toMatch(/hero\.sprite\.json: “spine”/)
})

test('a flag turns off each of framefall.json’s defaults', async () => {
  const root = await workspace({
    powerOfTwo: true,
    trim: false,
    types: true,
    runtime: 'js',
    sharedPages: 'a',
    chunk: 2,
  })
  const off = '--no-power-of-two --trim --no-types --no-runtime --no-shared-pages --no-chunk'
  const level = { type: 'map', orientation: 'orthogonal', width: 4, height: 4, tilewidth: 8, tileheight: 8 }
  writeFileSync(join(root, 'level.tmj'), JSON.stringify({ ...level, layers: [], tilesets: [] }))
  await framefall(root, `export ./game ./level.tmj --out ./off ${off}`)
  await framefall(root, 'export ./game/art ./level.tmj --out ./plain')
  expect(namesIn(join(root, 'off'))).toEqual(['hero-0.png', 'hero.json', 'level.json', 'orc-0.png', 'orc.json'])
  expect(exportedIn(join(root, 'off'), 'hex')).toEqual(exportedIn(join(root, 'plain'), 'hex'))
})

test('PixiJS’s spare sheets go with their pages', async () => {
  const root = await workspace()
  await framefall(root, 'export ./game/art/hero --out ./out --format pixi --page-size 16 --no-trim')
  writeFileSync(join(root, 'out/hero.pixi-3.json'), 'theirs')
  await framefall(root, 'export ./game/art/hero --out ./out --format pixi')
  expect(namesIn(join(root, 'out')).sort()).toEqual(['hero-0.png', 'hero.json', 'hero.pixi-3.json', 'hero.pixi.json'])
})

test('the workspace’s targets serve every document, and a document’s own options hold in the same folder', async () => {
  const root = await workspace()
  const targets = [
    { format: 'phaser', folder: 'web', extrusion: 3 },
    { format: 'tmj', folder: 'levels' },
  ]
  writeFileSync(join(root, 'game/framefall.json'), JSON.stringify({ targets }))
  rememberTargets(join(root, 'game/orc.sprite.json'), [
    { format: 'pixi', folder: 'web', extrusion: 0 },
    { format: 'gif', folder: 'gifs' },
  ])
  expect(await framefall(root, 'export ./game')).toMatchObject({ status: 0, stderr: '' })
  expect(namesIn(join(root, 'game/web')).filter((name) => /phaser|pixi/.test(name))).toEqual([
    'hero.phaser.json',
    'orc.phaser.json',
    'orc.pixi.json',
  ])
  expect(['hero', 'orc'].map((name) => readJson(join(root, `game/web/${name}.json`)).images[0].x)).toEqual([3, 0])
  expect(['gifs', 'levels'].map((folder) => existsSync(join(root, 'game', folder)))).toEqual([true, false])

  const { json } = await framefall(root, 'export ./game/hero.sprite.json --json')
  expect(json.files).toHaveLength(3)
  expect(json.written).toEqual([])
})

test.each([
  [{ format: 'unreal', folder: 'web' }, /framefall\.json: “unreal” is not an export format/],
  [{ format: 'phaser', folder: '../outside' }, /framefall\.json: .*outside its workspace/],
  [{ format: 'phaser' }, /framefall\.json: .*folder/],
])('a workspace’s target of %j is refused, naming framefall.json', async (target, message) => {
  const root = await workspace()
  writeFileSync(join(root, 'game/framefall.json'), JSON.stringify({ targets: [target] }))
  const before = Object.keys(exportedIn(root))
  expect(await framefall(root, 'export ./game')).toMatchObject({ status: 1, stderr: expect.stringMatching(message) })
  expect(Object.keys(exportedIn(root))).toEqual(before)
})

test('two sprites whose names would be one class are refused', async () => {
  const files = sampleFiles()
  const root = temporaryFolder({ ...files, 'tank!.sprite.json': files['tank.sprite.json'] })
  const send = (name, runtime) =>
    framefall(root, `export ./${name}.sprite.json --out ./game --types --runtime ${runtime}`)
  await send('tank', 'csharp')
  expect(await send('tank!', 'csharp')).toMatchObject({ status: 1, stderr: expect.stringContaining('class TankNames') })
  expect(await send('tank!', 'gdscript')).toMatchObject({ status: 0 })
})

test('a map’s target with types writes the names of its sprites, and lists the runtime last', async () => {
  const root = temporaryFolder(sampleFiles())
  const exports = [{ format: 'godot', folder: 'game', types: true, runtime: 'gdscript' }]
  const cave = join(root, 'cave.map.json')
  writeFileSync(cave, JSON.stringify({ ...readJson(cave), exports }))
  const { files } = (await framefall(root, 'export ./cave.map.json --json')).json
  expect(files).toContain(join(root, 'game/tank.names.gd'))
  expect(files.at(-1)).toContain('addons/framefall')
})
