import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, join } from 'pathe'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { numberedFrame, rememberTargets } from '#testing/cli/exportTargets'
import { framefall } from '#testing/cli/run'
import { writeWholeGame } from '#testing/cli/wholeGame'
import { filesIn, temporaryFolder } from '#testing/files'
import { zipOf } from '#testing/formats/zip'
import { CASTLE } from '#testing/maps/castle'
import { wav } from '#testing/sounds'
import { DocumentLoader } from '../io/DocumentLoader'

const SLOW = 120_000

beforeEach(() => {
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  // So that what a test has just written is old enough to be trusted.
  vi.setSystemTime(Date.now() + 3_600_000)
})

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

/** `cave` places the first three of six actors. */
async function exportedGame(line = 'export ./game --out ./out', prepare?: (at: (path: string) => string) => void) {
  const root = temporaryFolder()
  const at = (path) => join(root, path)
  await writeWholeGame(at('game'), 6)
  mkdirSync(at('out'))
  prepare?.(at)
  await framefall(root, line)
  const refresh = vi.spyOn(DocumentLoader.prototype, 'refresh')

  async function outcomeOf(call) {
    const { status, json } = await framefall(root, `${call} --json`)
    const lists = Object.entries(json).map(([key, list]) => [key, list.toSorted((a, b) => a.localeCompare(b))])
    return { status, ...Object.fromEntries(lists), folder: filesIn(at('out'), 'hex') }
  }

  /** Exports again, and holds it to what an export that remembers nothing does. Gives the documents that it opened. */
  async function again(call = line) {
    const [before, state] = [temporaryFolder(), process.env.FRAMEFALL_STATE]
    cpSync(at('out'), before, { recursive: true })
    vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
    const wanted = await outcomeOf(call)
    rmSync(at('out'), { recursive: true })
    cpSync(before, at('out'), { recursive: true })
    vi.stubEnv('FRAMEFALL_STATE', state)
    refresh.mockClear()
    expect(await outcomeOf(call)).toEqual(wanted)
    const opened = [...new Set(refresh.mock.calls.map(([{ name }]) => name))]
    return { ...wanted, opened: opened.toSorted((a, b) => a.localeCompare(b)).join(' ') }
  }
  return { at, again }
}

function edit(file, from, to) {
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll(from, to))
}

function emptyAnimationIn(file) {
  const sprite = JSON.parse(readFileSync(file, 'utf8'))
  sprite.animations.push({ ...sprite.animations[0], id: 'empty', name: 'empty', frames: [] })
  writeFileSync(file, JSON.stringify(sprite))
}

const ALL = 'actor0 actor1 actor2 actor3 actor4 actor5 cave'

test('only what has changed is opened again', { timeout: SLOW }, async () => {
  const { at, again } = await exportedGame()
  expect(await again()).toMatchObject({ written: [], opened: 'actor0' })

  writeFileSync(at('game/art/actor1/idle/0.png'), numberedFrame(50))
  const repainted = await again()
  expect(repainted.opened).toBe('actor1')
  expect(repainted.written.map((file) => basename(file))).toContain('actor1-0.png')

  writeFileSync(at('game/art/actor4/idle/2.png'), numberedFrame(51))
  expect((await again()).opened).toBe('actor4')
  rmSync(at('game/art/actor4/idle/0.png'))
  expect((await again()).opened).toBe('actor4')

  writeFileSync(at('game/sfx/동굴.wav'), wav(20))
  expect((await again()).opened).toBe('actor0 actor1 actor2 cave')
})

test('a change is seen though the file keeps its size and its date', { timeout: SLOW }, async () => {
  const setBack = (at) => utimesSync(at('game/cave.map.json'), 1e9, 1e9)
  const { at, again } = await exportedGame(undefined, setBack)
  const { size } = statSync(at('game/cave.map.json'))
  edit(at('game/cave.map.json'), 'actors', 'extras')
  setBack(at)
  expect(statSync(at('game/cave.map.json')).size).toBe(size)
  expect((await again()).written).toEqual([at('out/cave.json')])
})

test('a file is not trusted while it could still change within one step of the clock', { timeout: SLOW }, async () => {
  const { again } = await exportedGame(undefined, (at) => vi.setSystemTime(statSync(at('.')).birthtimeMs))
  expect((await again()).opened).toBe(ALL)
})

test('other options, settings and another export to the folder each start afresh', { timeout: SLOW }, async () => {
  const { at, again } = await exportedGame()
  expect((await again('export ./game --out ./out --padding 3')).opened).toBe(ALL)
  expect((await again()).opened).toBe(ALL)
  writeFileSync(at('game/framefall.json'), '{ "export": { "extrusion": 2 } }')
  expect((await again()).written).toContain(at('out/actor5-0.png'))
})

test('another build of Framefall starts afresh', { timeout: SLOW }, async () => {
  const { again } = await exportedGame()
  const [record] = Object.keys(filesIn(process.env.FRAMEFALL_STATE)).filter((name) => name.startsWith('exports/'))
  edit(
    join(process.env.FRAMEFALL_STATE, record),
    String(statSync(`${import.meta.dirname}/../sources/lastExport/LastExport.ts`).ctimeMs),
    '1',
  )
  expect((await again()).opened).toBe(ALL)
})

test('outputs that are deleted come back, and an edited one is refused', { timeout: SLOW }, async () => {
  const { at, again } = await exportedGame('export ./game --out ./out --runtime js')
  const runtime = Object.keys(filesIn(at('out'))).find((name) => name.endsWith('.js'))
  for (const name of ['actor5-0.png', runtime]) rmSync(at(`out/${name}`))
  expect((await again()).written).toHaveLength(2)
  edit(at('out/actor4.json'), 'idle', 'mine')
  expect((await again()).errors).toEqual([expect.stringContaining('actor4.json')])
})

test('every sprite gets its scene once its Godot project has the addon', { timeout: SLOW }, async () => {
  const line = 'export ./game --format godot --out ./out'
  const { at, again } = await exportedGame(line, (path) => writeFileSync(path('project.godot'), ''))
  await framefall(at('.'), 'export ./game/sprites/actor0.sprite.json --runtime gdscript --out ./other')
  expect((await again()).written.filter((file) => file.endsWith('.sprite.tscn'))).toHaveLength(6)
})

test('an output that was found intact is looked at again once it changes', { timeout: SLOW }, async () => {
  const { at } = await exportedGame()
  const exported = () => framefall(at('.'), 'export ./game --out ./out --json')
  expect((await exported()).json.written).toEqual([])
  edit(at('out/actor4.json'), 'idle', 'longer')
  expect((await exported()).json.errors).toEqual([expect.stringContaining('actor4.json')])
})

test('a sprite that is drawn from a page is refused, whichever of the two is left out', { timeout: SLOW }, async () => {
  const { at, again } = await exportedGame()
  await framefall(at('.'), 'import ./out/actor5-0.png --grid 2x2 --out ./game/sprites')
  expect((await again()).errors).toEqual([expect.stringContaining('actor5-0.png')])
  // The page outlives its own sprite, as the other's art.
  renameSync(at('game/sprites/actor5.sprite.json'), at('actor5'))
  expect((await again()).status).toBe(0)
  renameSync(at('actor5'), at('game/sprites/actor5.sprite.json'))
  expect((await again()).errors).toEqual([expect.stringContaining('actor5-0.png')])
  writeFileSync(at('game/art/actor5/idle/0.png'), numberedFrame(50))
  expect((await again()).errors).toEqual([expect.stringContaining('actor5-0.png')])
})

test(
  'documents come, go and break as in a whole export, and warnings are said each time',
  { timeout: SLOW },
  async () => {
    const { at, again } = await exportedGame(undefined, (to) => emptyAnimationIn(to('game/sprites/actor3.sprite.json')))
    expect(await again()).toMatchObject({ opened: 'actor0', warnings: [expect.stringContaining('empty')] })

    cpSync(at('game/sprites/actor5.sprite.json'), at('game/sprites/twin.sprite.json'))
    expect((await again()).opened).toBe('actor0 twin')
    rmSync(at('game/sprites/actor5.sprite.json'))
    expect((await again()).removed).toContain(at('out/actor5.json'))

    // The map has not changed, but names the animation.
    edit(at('game/sprites/actor1.sprite.json'), '"name": "idle"', '"name": "rest"')
    for (const _ of [1, 2]) expect((await again()).errors).toEqual([expect.stringContaining('cave.map.json')])
    edit(at('game/sprites/actor1.sprite.json'), '"name": "rest"', '"name": "idle"')
    expect((await again()).status).toBe(0)

    renameSync(at('game/sprites/actor2.sprite.json'), at('actor2'))
    expect((await again()).status).toBe(1)
    renameSync(at('actor2'), at('game/sprites/actor2.sprite.json'))
    writeFileSync(at('game/sprites/actor4.sprite.json'), '{')
    for (const _ of [1, 2]) expect((await again()).errors).toEqual([expect.stringContaining('actor4.sprite.json')])
  },
)

test.for([
  ['shared pages', 'export ./game --out ./out --shared-pages all', 'all-0.png'],
  ['a map’s picture', 'export ./game --out ./out --format png', 'cave.png'],
  ['a sprite that only a map takes along', 'export ./game --allow-folder ./out', 'actor1-0.png'],
])('a repainted frame reaches %s', { timeout: SLOW }, async ([, line, output]) => {
  const { at, again } = await exportedGame(line, (to) =>
    rememberTargets(to('game/cave.map.json'), [{ format: 'framefall', folder: '../out' }]),
  )
  writeFileSync(at('game/art/actor1/idle/0.png'), numberedFrame(50))
  expect((await again()).written).toContain(at(`out/${output}`))
  expect((await again()).written).toEqual([])
})

test('a newer archive reaches the sprite that is unpacked from it', { timeout: SLOW }, async () => {
  const pack = (at, seed) =>
    writeFileSync(at('game/more.zip'), zipOf({ 'idle/0.png': numberedFrame(seed), 'idle/1.png': numberedFrame(11) }))
  const { at, again } = await exportedGame(undefined, (to) => {
    pack(to, 10)
    writeFileSync(to('game/framefall.json'), JSON.stringify({ archives: [{ zip: 'more.zip', into: 'art/actor5' }] }))
  })
  pack(at, 60)
  // The export that remembers goes first here, since only one can find the old art.
  const { json } = await framefall(at('.'), 'export ./game --out ./out --json')
  expect(json.written).toContain(at('out/actor5-0.png'))
  expect((await again()).written).toEqual([])
})

test('a shared tileset reaches every room of its world, and nothing else', { timeout: SLOW }, async () => {
  const { at, again } = await exportedGame(undefined, (to) => {
    rmSync(to('game/cave.map.json'))
    cpSync(CASTLE, to('game/castle'), { recursive: true, filter: (path) => basename(path) !== 'exported' })
  })
  expect((await again()).opened).toBe('actor0')
  edit(at('game/castle/rock.tileset.json'), '"name": "rock"', '"name": "stone"')
  const { opened, written } = await again()
  expect(opened).toBe('castle cellar hall rock tower')
  expect(written).toContain(at('out/tower.json'))
})
