import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { dirname, join } from 'pathe'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { builtCommand } from '#testing/cli/builtCommand'
import { numberedFrame, rememberTargets, smallRoster } from '#testing/cli/exportTargets'
import { framefall } from '#testing/cli/run'
import { exportedIn, temporaryFolder } from '#testing/files'
import { patterned, rockTileset, tileLayer, tmx } from '#testing/formats/tiled'
import { zipOf } from '#testing/formats/zip'
import { copyOfCastle } from '#testing/maps/castle'
import { wav } from '#testing/sounds'
import { swordsmanFiles } from '#testing/sprites/swordsman'

const command = builtCommand()
const PATIENCE = { timeout: 30_000, interval: 10 }

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

/** The real command, watching. */
function startWatching(root, line) {
  const child = spawn(process.execPath, [command(), ...line.split(' '), '--watch', '--json'], { cwd: root })
  onTestFinished(() => void child.kill('SIGKILL'))
  const results = []
  createInterface({ input: child.stdout }).on('line', (text) => results.push(JSON.parse(text)))
  let heard = 0
  return {
    results,
    /** The next result that fits. A change that is slow to make may be exported more than once on its way. */
    until: (wanted) =>
      vi.waitFor(() => {
        const at = results.findIndex((result, index) => index >= heard && fits(result, wanted))
        if (at < 0) throw new Error(`Not in ${JSON.stringify(results.slice(heard))}`)
        heard = at + 1
        return results[at]
      }, PATIENCE),
    async interrupt() {
      child.kill('SIGINT')
      const [status] = await once(child, 'close')
      // Windows has no signals to send: the process is simply ended.
      expect(status).toBe(process.platform === 'win32' ? null : 0)
    },
  }
}

const fits = (result, wanted) => expect.objectContaining(wanted).asymmetricMatch(result)
const errorIn = (name) => ({ errors: [expect.stringContaining(name)] })

/** Whole or not at all, as most programs save. */
function save(file, bytes) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(`${file}~`, bytes)
  renameSync(`${file}~`, file)
}

async function expectFresh(root, line, folder) {
  const fresh = temporaryFolder()
  expect((await framefall(root, `${line} --out ${fresh}`)).status).toBe(0)
  const wanted = exportedIn(fresh, 'hex')
  await vi.waitFor(() => expect(exportedIn(join(root, folder), 'hex')).toMatchObject(wanted), PATIENCE)
}

test('a frame folder’s export stays equal to a fresh one, whatever is done to the frames', async () => {
  const root = temporaryFolder(smallRoster('art'))
  const line = 'export ./art --types --runtime js --page-size 32'
  const at = (path) => join(root, 'art', path)
  const watching = startWatching(root, `${line} --out out`)
  await watching.until({ errors: [] })
  await expectFresh(root, line, 'out')

  save(at('orc/run/0.png'), numberedFrame(20))
  await watching.until({ written: ['out/orc-0.png'] })

  const before = exportedIn(join(root, 'out'), 'hex')
  writeFileSync(at('hero/run/1.png'), numberedFrame(21).subarray(0, 50))
  await watching.until(errorIn('hero/run/1.png'))
  expect(exportedIn(join(root, 'out'), 'hex')).toEqual(before)

  for (const change of [
    () => writeFileSync(at('hero/run/1.png'), numberedFrame(21)),
    () => save(at('hero/run/2.png'), numberedFrame(22)),
    () => save(at('hero/jump/0.png'), numberedFrame(23)),
    () => writeFileSync(at('hero/jump/0.png'), numberedFrame(24)),
    () => rmSync(at('hero/idle/1.png')),
    () => cpSync(at('hero'), at('elf'), { recursive: true }),
    () => renameSync(at('hero/run'), at('hero/walk')),
    () => cpSync(at('orc/run'), at('hero/run'), { recursive: true }),
    () => writeFileSync(at('hero/run/0.png'), numberedFrame(25)),
    () => save(at('framefall.json'), '{ "export": { "padding": 2 } }'),
  ]) {
    change()
    await expectFresh(root, line, 'out')
  }
  await watching.interrupt()
})

test('a workspace’s targets follow its documents, its settings and the art that they link to', async () => {
  const root = temporaryFolder({ ...smallRoster('art'), 'game/framefall.json': '{}' })
  await framefall(root, 'import ./art --out ./game')
  const [hero, orc] = ['hero', 'orc'].map((name) => join(root, `game/${name}.sprite.json`))
  for (const file of [hero, orc]) rememberTargets(file, [{ format: 'framefall', folder: 'out' }])
  const text = readFileSync(orc, 'utf8')
  rmSync(orc)
  const watching = startWatching(root, 'export game')
  await watching.until({ written: ['game/out/hero-0.png', 'game/out/hero.json'] })

  save(orc, text.slice(0, 100))
  expect(await watching.until(errorIn('orc.sprite.json'))).toMatchObject({ written: [], removed: [] })
  save(orc, text)
  await watching.until({ written: ['game/out/orc-0.png', 'game/out/orc.json'] })
  save(orc, text.replace('"defaultDurationMs":100', '"defaultDurationMs":70'))
  await watching.until({ written: ['game/out/orc.json'] })

  save(join(root, 'game/framefall.json'), '{ "export": ')
  await watching.until(errorIn('framefall.json'))
  for (const change of [
    () => save(join(root, 'game/framefall.json'), '{ "export": { "trim": false } }'),
    () => save(join(root, 'art/hero/run/2.png'), numberedFrame(30)),
    () => save(join(root, 'art/orc/idle/0.png'), numberedFrame(31)),
  ]) {
    change()
    await expectFresh(root, 'export ./game', 'game/out')
  }
  rmSync(orc)
  await watching.until({ files: ['game/out/hero-0.png', 'game/out/hero.json'] })
  await watching.interrupt()
})

test.each(['a.png', 'a.sprite.json'])('%s, named by itself, is followed when it is saved in place', async (source) => {
  const root = temporaryFolder({ 'a.png': numberedFrame(0) })
  await framefall(root, 'import ./a.png --out ./')
  const watching = startWatching(root, `export ${source} --out out`)
  await watching.until({ errors: [] })
  writeFileSync(join(root, 'a.png'), numberedFrame(1))
  await expectFresh(root, `export ./${source}`, 'out')
  writeFileSync(join(root, source), '')
  expect(await watching.until(errorIn(source))).toMatchObject({ written: [] })
  await watching.interrupt()
})

test.each(['art', 'art/out'])('its own files in %s start no export', async (out) => {
  const root = temporaryFolder(smallRoster('art'))
  const watching = startWatching(root, `export art --out ${out}`)
  await watching.until({ errors: [] })
  for (const seed of [40, 41]) {
    const frame = join(temporaryFolder({ 'new.png': numberedFrame(seed) }), 'new.png')
    renameSync(frame, join(root, 'art/hero/run/0.png'))
    await watching.until({ written: [`${out}/hero-0.png`] })
  }
  await watching.interrupt()
  expect(watching.results.map(({ written }) => written.length)).toEqual([4, 1, 1])
})

test('a listed ZIP that is replaced is exported at once, never with its old art', async () => {
  const archiveOf = (...seeds) =>
    zipOf(seeds.map((seed, at) => ({ name: `run/${at}.png`, content: numberedFrame(seed) })))
  const config = JSON.stringify({ archives: [{ zip: 'hero.zip', into: 'art/hero' }] })
  const root = temporaryFolder({ 'game/framefall.json': config, 'game/hero.zip': archiveOf(1, 2, 3) })
  await framefall(root, 'unpack ./game')
  await framefall(root, 'import ./game/art/hero --out ./game')
  const watching = startWatching(root, 'export game/hero.sprite.json --out out')
  await watching.until({ errors: [] })
  save(join(root, 'game/hero.zip'), archiveOf(4, 2))
  expect(await watching.until({})).toMatchObject({ errors: [], written: expect.arrayContaining(['out/hero-0.png']) })
  expect(Object.keys(exportedIn(join(root, 'game/art/hero')))).toEqual(['run/0.png', 'run/1.png'])
  await expectFresh(root, 'export ./game/hero.sprite.json', 'out')
  await watching.interrupt()
})

test('a source that is missing at first is exported when it comes, and a ZIP again when it is replaced', async () => {
  const [root, scratch] = [temporaryFolder(), temporaryFolder()]
  vi.stubEnv('TMPDIR', scratch)
  const watching = startWatching(root, 'export in/hero.zip --out out')
  vi.stubEnv('TMPDIR', undefined)
  await watching.until(errorIn('hero.zip'))
  for (const seed of [50, 51]) {
    save(join(root, 'in/hero.zip'), zipOf({ 'run/0.png': numberedFrame(0), 'run/1.png': numberedFrame(seed) }))
    await expectFresh(root, 'export ./in/hero.zip', 'out')
  }
  await watching.interrupt()
  expect(exportedIn(scratch)).toEqual({})
})

test('a sprite’s export follows its sounds, and the art of what it holds', async () => {
  const root = temporaryFolder(swordsmanFiles())
  const line = 'export ./hero.sprite.json'
  const watching = startWatching(root, `${line} --out out`)
  await watching.until({ errors: [] })

  rmSync(join(root, 'fx/crackle.wav'))
  await watching.until(errorIn('crackle.wav'))
  save(join(root, 'fx/crackle.wav'), wav(20))
  await watching.until({ errors: [], written: ['out/crackle.wav'] })
  expect(readFileSync(join(root, 'out/crackle.wav'))).toEqual(wav(20))

  const gem = join(root, 'gem.sprite.json')
  save(gem, readFileSync(gem, 'utf8').replace('"defaultDurationMs": 70', '"defaultDurationMs": 80'))
  await watching.until({ written: ['out/gem.json'] })
  await expectFresh(root, line, 'out')
})

test('a room is exported again when its neighbour is painted or moved', async () => {
  const root = copyOfCastle()
  const line = 'export ./cellar.map.json'
  const edit = (name, from, to) => save(join(root, name), readFileSync(join(root, name), 'utf8').replace(from, to))
  edit('hall.map.json', '"1*4"', '"1*3"')
  edit('castle.world.json', '"x":0,"y":0', '"x":64,"y":-8,"depth":-1')
  const watching = startWatching(root, `${line} --out out`)
  await watching.until({ errors: [] })

  for (const change of [
    () => edit('hall.map.json', '"1*3"', '". 1*3"'),
    () => edit('castle.world.json', '"x":64', '"x":96'),
  ]) {
    change()
    expect(await watching.until({ written: ['out/cellar.json'] })).toMatchObject({ errors: [] })
    await expectFresh(root, line, 'out')
  }
  await watching.interrupt()
})

test('a Tiled map follows its workspace’s answers about collision', async () => {
  const level = tmx(rockTileset() + tileLayer('Ground', ['....', '....', '1111']))
  const root = temporaryFolder({ 'maps/cave.tmx': level, 'maps/rock.png': patterned(64, 32) })
  const watching = startWatching(root, 'export ./maps/cave.tmx --out out')
  await watching.until({ errors: [] })
  save(join(root, 'framefall.json'), '{ "collision": { "Ground": "hazard" } }')
  await watching.until({ written: ['out/cave.json'], warnings: [] })
  expect(JSON.parse(readFileSync(join(root, 'out/cave.json'), 'utf8')).collision.at(-1)).toBe('xxxx')
}, 60_000)

test.skipIf(process.platform === 'win32')('a frame that is a link follows the file that it stands for', async () => {
  const root = temporaryFolder({ ...smallRoster('art'), 'shared/0.png': numberedFrame(30) })
  rmSync(join(root, 'art/orc/run/0.png'))
  symlinkSync(join(root, 'shared/0.png'), join(root, 'art/orc/run/0.png'))
  const watching = startWatching(root, 'export ./art --out out')
  await watching.until({ errors: [] })
  save(join(root, 'shared/0.png'), numberedFrame(31))
  expect(await watching.until({ written: ['out/orc-0.png'] })).toMatchObject({ errors: [] })
  await expectFresh(root, 'export ./art', 'out')
})
