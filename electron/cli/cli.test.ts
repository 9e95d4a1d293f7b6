import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, describe, expect, test, vi } from 'vitest'
import type { Rect } from '#shared/base/geometry'
import { crop, pixelsOf, type RgbaImage } from '#shared/imaging/image'
import { builtCommand } from '#testing/cli/builtCommand'
import { framefall } from '#testing/cli/run'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { exportedIn, temporaryFolder } from '#testing/files'
import { rebuildFrames } from '#testing/formats/playback'
import { zipOf } from '#testing/formats/zip'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { meadow, walker } from '#testing/sheets/art'
import { gridOf, onGrid } from '#testing/sheets/layOut'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const sheet = png(drawn('rr..gh', 'r...gg'))
const frames = { 'idle/0.png': png(drawn('r.')), 'idle/1.png': png(drawn('.g')), 'run/0.png': png(drawn('bh')) }
const under = (folder: string, files: Record<string, Uint8Array>) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`${folder}/${name}`, bytes]))

const framesOf = (folder: string, name: string) =>
  rebuildFrames(JSON.parse(readFileSync(join(folder, name), 'utf8')), (image) => readFileSync(join(folder, image)))

test('slice obeys the grid, margin, spacing and colour key', async () => {
  const root = temporaryFolder({ 'a.png': png(drawn('mmmmmmm', 'mrmmmgm', 'mrmmmgm')) })
  const { json } = await framefall(root, 'slice ./a.png --grid 1x2 --margin 1 --spacing 1x0 --color-key F0F --json')
  expect(json.frames).toEqual([1, 5].map((x) => ({ x, y: 1, width: 1, height: 2 })))
})

test('slice says whether it is sure, and what else the image may be', async () => {
  const root = temporaryFolder({ 'run.png': png(onGrid([walker(32, 32, 6)]).image), 'grass.png': png(meadow(96, 64)) })
  expect((await framefall(root, 'slice ./run.png --json')).json).toMatchObject({ grid: gridOf(32, 32), sure: true })
  expect((await framefall(root, 'slice ./run.png')).stdout).not.toContain('unsure')

  const { json } = await framefall(root, 'slice ./grass.png --tiles --json')
  expect([json.sure, json.guesses[0]]).toEqual([false, json.grid])
  expect(json.guesses).toEqual(expect.arrayContaining([gridOf(16, 16), gridOf(32, 32)]))
  expect((await framefall(root, 'slice ./grass.png --tiles')).stdout).toMatch(/unsure.*\n {2}\d+ frames on a/)
})

test.each([
  'paint',
  'export ./a.png',
  'export ./a.png --out ./o --format doc',
  'export ./a.png --out ./o --chunk 0',
  'slice ./a.png --grid 0x2',
  'slice ./a.png --margin 1.5',
  'slice ./a.png --color-key pink',
  'unpack ./a.png',
  'unpack ./ --out ./o',
])('%s is a wrong call', async (line) => {
  const { status, json } = await framefall(temporaryFolder({ 'a.png': sheet }), `${line} --json`)
  expect([status, json.errors.length]).toEqual([2, 1])
})

test('exporting a sheet, and exporting the document imported from it, give the same bytes', async () => {
  const root = temporaryFolder({ 'a.png': sheet })
  await framefall(root, 'export ./a.png --grid 2x2 --out ./direct')
  await framefall(root, 'import ./a.png --grid 2x2 --out ./docs')
  await framefall(root, 'export ./docs/a.sprite.json ./docs --out ./saved')
  expect(await framesOf(join(root, 'direct'), 'a.json')).toEqual([drawn('rr', 'r.'), drawn('gh', 'gg')])
  expect(exportedIn(join(root, 'saved'), 'hex')).toEqual(exportedIn(join(root, 'direct'), 'hex'))
})

test('import can be repeated, but never replaces a different document', async () => {
  const root = temporaryFolder({ 'a.png': sheet })
  await framefall(root, 'import ./a.png --grid 2x2 --out ./')
  const before = exportedIn(root)
  expect((await framefall(root, 'import ./a.png --grid 2x2 --out ./')).status).toBe(0)
  expect((await framefall(root, 'import ./a.png --grid 1x1 --out ./')).status).toBe(1)
  expect(exportedIn(root)).toEqual(before)
})

test.each([
  ['./a.png ./b/A.png', 'Both'],
  ['./a.png ./cut.png', 'cut.png'],
  ['./a.png ./gone.png', 'gone.png'],
  ['./a.png ./cut.zip', 'cut.zip/idle/0.png'],
])('exporting %s fails and writes nothing', async (sources, said) => {
  const cut = sheet.subarray(0, 40)
  const root = temporaryFolder({ 'a.png': sheet, 'b/A.png': sheet, 'cut.png': cut })
  writeFileSync(join(root, 'cut.zip'), zipOf({ ...frames, 'idle/0.png': cut }))
  const { status, stderr } = await framefall(root, `export ${sources} --out ./out`)
  expect([status, existsSync(join(root, 'out'))]).toEqual([1, false])
  expect(stderr).toContain(said)
})

test('an export never overwrites the frames that it is made from', async () => {
  const root = temporaryFolder({ 'a-0.png': sheet })
  expect((await framefall(root, 'export ./a-0.png --shared-pages a --out ./')).stderr).toContain('made from')
})

test('a folder and its ZIPs, wrapped or not, export alike and leave nothing behind', async () => {
  const zips = { 'a/hero.zip': frames, 'b/hero.zip': under('hero', frames), 'c/download.zip': under('hero', frames) }
  const root = temporaryFolder(under('hero', frames))
  await framefall(root, 'export ./hero --out ./plain')
  expect(Object.keys(exportedIn(join(root, 'plain')))).toEqual(['hero-0.png', 'hero.json'])
  for (const [name, files] of Object.entries(zips)) {
    const [folder, scratch] = [temporaryFolder({ [name]: zipOf(files) }), temporaryFolder()]
    vi.stubEnv('TMPDIR', scratch)
    await framefall(folder, `export ./${name} --out ./out`)
    vi.stubEnv('TMPDIR', undefined)
    expect(exportedIn(join(folder, 'out'), 'hex')).toEqual(exportedIn(join(root, 'plain'), 'hex'))
    expect(exportedIn(scratch)).toEqual({})
  }
})

test('the documents imported from a ZIP work without it', async () => {
  const root = temporaryFolder({ 'hero.zip': zipOf(frames) })
  await framefall(root, 'import ./hero.zip --out ./docs')
  rmSync(join(root, 'hero.zip'))
  await framefall(root, 'export ./docs --out ./out')
  expect(await framesOf(join(root, 'out'), 'hero.json')).toHaveLength(3)
})

test('exporting into the source folder twice gives the same files', async () => {
  const root = temporaryFolder(under('hero', frames))
  await framefall(root, 'export ./hero --out ./hero/out')
  const first = exportedIn(root, 'hex')
  expect((await framefall(root, 'export ./hero --out ./hero/out')).status).toBe(0)
  expect(exportedIn(root, 'hex')).toEqual(first)
})

test.each(['./', './docs/hero.sprite.json'])(
  'a fresh clone exports %s, with its archives and defaults',
  async (source) => {
    const config = { archives: [{ zip: 'hero.zip', into: 'art/hero' }], export: { sharedPages: 'all' } }
    const root = temporaryFolder({ 'framefall.json': JSON.stringify(config), 'hero.zip': zipOf(frames) })
    expect((await framefall(root, 'unpack ./ --json')).json).toMatchObject({ written: { length: 3 }, errors: [] })
    await framefall(root, 'import ./art/hero --out ./docs')
    rmSync(join(root, 'art'), { recursive: true })
    const { json } = await framefall(root, `export ${source} --out ./out --json`)
    expect(json.files).toEqual([join(root, 'out/all-0.png'), join(root, 'out/hero.json')])
  },
)

test('export picks up a frame that the artist added since the document was saved', async () => {
  const root = temporaryFolder(under('hero', frames))
  await framefall(root, 'import ./hero --out ./docs')
  writeFileSync(join(root, 'hero/idle/2.png'), png(drawn('ww')))
  await framefall(root, 'export ./docs --out ./out')
  expect(await framesOf(join(root, 'out'), 'hero.json')).toContainEqual(drawn('ww'))
})

test.skipIf(!hasCorpus)('a real Tiled map exports with its workspace’s body settings', async () => {
  const root = temporaryFolder({ 'framefall.json': '{ "body": { "gravity": 777 } }' })
  await framefall(root, `import ${corpusPath('maps/desert/desert.tmx')} --out ./`)
  await framefall(root, 'export ./ --out ./out')
  expect(JSON.parse(readFileSync(join(root, 'out/desert.json'), 'utf8')).body).toMatchObject({ gravity: 777 })
})

test('progress is shown on a terminal only', async () => {
  const root = temporaryFolder({ 'a.zip': zipOf(frames) })
  expect((await framefall(root, 'unpack ./a.zip --out ./a', true)).stderr).toContain('Unpacking 100%')
  expect((await framefall(root, 'unpack ./a.zip --out ./b')).stderr).toBe('')
})

describe('the built command', () => {
  const command = builtCommand()

  const built = (cwd: string, args: string[], locale = 'C') =>
    spawnSync(process.execPath, [command(), ...args], {
      cwd,
      encoding: 'utf8',
      env: { ...process.env, LC_ALL: locale },
    })

  test('prints one JSON value, and exits with 0, 1 or 2', () => {
    const root = temporaryFolder({ 'a.zip': zipOf({ 공격: '1' }) })
    const { status, stdout } = built(root, ['unpack', 'a.zip', '--out', 'art', '--json'])
    expect([status, JSON.parse(stdout).written]).toEqual([0, ['art/공격']])
    const missing = 'error: gone.png: It does not exist. Check the path, or put the file back.\n'
    expect(built(root, ['slice', 'gone.png'])).toMatchObject({ status: 1, stdout: '', stderr: missing })
    expect(built(root, []).status).toBe(2)
  })

  test.skipIf(process.platform !== 'linux')('speaks Korean under a Korean locale', () => {
    expect(built(temporaryFolder(), ['slice', 'gone.png'], 'ko_KR.UTF-8').stderr).toContain('파일이 없습니다')
  })

  test('an unpack that is killed leaves only whole files, and the next one finishes it', async () => {
    const packed = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`f${index}`, `${index}`.repeat(2000)]))
    const root = temporaryFolder({ 'a.zip': zipOf(packed) })
    const args = ['unpack', 'a.zip', '--out', 'art']
    mkdirSync(join(root, 'art'))
    const child = spawn(process.execPath, [command(), ...args], { cwd: root, stdio: 'ignore' })
    const watcher = watch(join(root, 'art'), () => child.kill('SIGKILL'))
    await once(child, 'exit')
    watcher.close()
    const visible = Object.entries(exportedIn(join(root, 'art'))).filter(([name]) => !name.startsWith('.'))
    expect(packed).toMatchObject(Object.fromEntries(visible))
    expect(built(root, args).status).toBe(0)
    expect(exportedIn(join(root, 'art'))).toEqual(packed)
  })

  test.skipIf(!hasCorpus)('exports a real sheet whose cells all come back pixel for pixel', async () => {
    const [root, file] = [temporaryFolder(), corpusPath('sheets/caveman.png')]
    const { frames: cells } = JSON.parse(built(root, ['slice', file, '--json']).stdout)
    expect(built(root, ['export', file, '--out', 'out']).status).toBe(0)
    const image = await host.decodeImage(readFileSync(file), file)
    const visible = (frame: RgbaImage) =>
      pixelsOf(frame)
        .map((pixel) => (pixel >>> 24 ? pixel : 0))
        .join()
    const rebuilt = await framesOf(join(root, 'out'), 'caveman.json')
    expect(cells.length).toBeGreaterThan(1)
    expect(rebuilt.map(visible)).toEqual(cells.map((cell: Rect) => visible(crop(image, cell))))
  })
})
