// Unity cannot run here. The package is compiled as Unity would compile it, and run on a stand-in for its API.

import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { serializeDocument } from '#shared/project/documents'
import { Playthrough } from '#shared/runtime/index'
import { splitFrame } from '#shared/sprite/edits/splitFrame'
import { put, readJson } from '#testing/cli/exportFolders'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { buildProgram, compileAssembly, hasDotnet } from '#testing/players/dotnet'
import { sampleFiles } from '#testing/players/exportSample'
import { inProject } from '#testing/players/inProject'
import { routeScripts } from '#testing/players/routeScripts'
import { staged } from '#testing/players/unity/staged'
import { swordsman, swordsmanFiles } from '#testing/sprites/swordsman'
import { cloneDeepWith } from 'es-toolkit'
import fc from 'fast-check'
import { dirname, join } from 'pathe'
import { beforeAll, beforeEach, describe, expect, test, vi } from 'vitest'
import { packUnity } from './packUnity.mjs'

vi.setConfig({ testTimeout: 300_000, hookTimeout: 600_000 })
beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const PACKAGE = packUnity(inProject())
const EXAMPLES = ['Gunner.cs', 'Runner.cs'].map((name) => inProject('resources/players/unity', name))
const GAME = 'Assets/Game'

const near = (value: number) => expect.closeTo(value, 2)
/** Unity's numbers are floats. */
const nearly = (expected) => cloneDeepWith(expected, (value) => (typeof value === 'number' ? near(value) : undefined))

/** A Unity project with the export of a workspace in it. */
async function projectOf(files, flags = '') {
  const root = temporaryFolder(files)
  expect(await framefall(root, `export ./ --out ./${GAME} ${flags}`.trim())).toMatchObject({ status: 0 })
  return root
}

/** The swordsman, with a split frame, a sword that has a left view and its own notifies, and a spark that drifts. */
function variedFiles() {
  const { hero, sword, gem, spark } = swordsman('/game')
  const effect = { file: '/game/fx/spark.sprite.json', animation: 'burst', socket: 'hilt' }
  sword.directions = [...sword.directions, { id: 'left', name: 'Left', angle: 180 }]
  sword.animations[0].frames[0].poses.push({ direction: 'left', slice: 'slice2' })
  sword.animations[1].notifies.push({ id: 'ring', name: 'ring', frame: 'slash10', lastFrame: 'slash11', effect })
  gem.animations[0].notifies.push({ id: 'ping', name: 'ping', frame: 'blink1', sound: '/game/fx/crackle.wav' })
  spark.animations[0].frames[0].poses[0].motion = { x: 3, y: -1 }
  spark.attachments = [{ socket: 'tip', file: '/game/hero.sprite.json', ships: true }]
  spark.animations[0].frames[1].poses[0].sockets = [{ id: 'tip', name: 'tip', x: 1, y: 1, angle: 30 }]
  const changed = { hero: splitFrame(hero, 'slash1', 'slash12', 50), sword, gem, 'fx/spark': spark }
  const documents = Object.entries(changed).map(([name, sprite]) => {
    return [`${name}.sprite.json`, serializeDocument(sprite, `/game/${name}.sprite.json`)]
  })
  return { ...swordsmanFiles(), ...Object.fromEntries(documents) }
}

test('--runtime unity writes a package in which everything has a lasting GUID', async () => {
  const root = await projectOf(swordsmanFiles(), '--runtime unity --types')
  const folder = join(root, GAME, 'com.framefall.player')
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  const metas = paths.filter((path) => path.endsWith('.meta'))
  expect(paths.toSorted()).toEqual(metas.flatMap((meta) => [meta, meta.slice(0, -'.meta'.length)]).sort())
  const guidOf = (meta: string) => /^guid: ([\da-f]{32})$/m.exec(readFileSync(join(folder, meta), 'utf8'))[1]
  expect(new Set(metas.map(guidOf)).size).toBe(metas.length)
  // Games' scenes and assets hold these two.
  expect(guidOf('Runtime/FramefallSprite.cs.meta')).toBe('05180224a379d3eba29ca27b83fcdb6b')
  expect(guidOf('Runtime/FramefallSpriteAsset.cs.meta')).toBe('97160e177997df63253ec4df55bddcb2')
  const { version } = readJson(inProject(), 'package.json')
  expect(readJson(folder, 'package.json')).toMatchObject({ name: 'com.framefall.player', version })
  expect(readJson(folder, 'Editor/Framefall.Editor.asmdef').references).toEqual([
    readJson(folder, 'Runtime/Framefall.asmdef').name,
  ])
  expect(readdirSync(dirname(folder))).toContain('hero.names.cs')
})

test('the example scripts are the manual’s', () => {
  for (const file of EXAMPLES)
    expect(readFileSync(inProject('docs/unity.md'), 'utf8')).toContain(
      `\`\`\`csharp\n${readFileSync(file, 'utf8')}\`\`\``,
    )
})

describe.skipIf(!hasDotnet)('the Unity package', () => {
  let command: string[]

  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), 'framefall-'))
    for (const { name, content } of PACKAGE) put(folder, name, content)
    const sourcesIn = (part: string) =>
      PACKAGE.flatMap(({ name }) => (name.includes(`/${part}/`) && name.endsWith('.cs') ? join(folder, name) : []))
    const standIn = (name: string) => inProject('testing/players/unity', name)
    // Unity too does not warn that a serialized field is never assigned.
    const flags = ['-langversion:9', '-nowarn:649']
    for (const [name, sources] of Object.entries({
      UnityEngine: [standIn('UnityEngine.cs')],
      Framefall: sourcesIn('Runtime'),
      'Framefall.Editor': [standIn('UnityEditor.cs'), ...sourcesIn('Editor')],
    })) {
      await compileAssembly(join(folder, `${name}.dll`), sources, ['-target:library', ...flags])
      flags.push(`-r:${join(folder, `${name}.dll`)}`)
    }
    command = await buildProgram(folder, [standIn('Scenes.cs'), ...EXAMPLES], flags)
    return () => rmSync(folder, { recursive: true })
  })

  function run(scene: string, cwd: string, input: unknown = []) {
    const [program, ...args] = command
    const options = { cwd, input: JSON.stringify(input), maxBuffer: 2 ** 28 }
    return JSON.parse(execFileSync(program, [...args, scene], options).toString())
  }

  test('links each sprite to its files, follows the next export, and replaces nobody’s asset', async () => {
    const root = await projectOf({ ...sampleFiles(), ...swordsmanFiles() })
    put(root, `${GAME}/tank.sprite.asset`, 'mine')
    const inTheWay = `error: ${GAME}/tank.sprite.asset is in the way of a Framefall sprite. Move it.`
    const { first, ...later } = run('import', root)
    expect(new Set(first)).toEqual(
      new Set([...['gem', 'hero', 'spark', 'sword'].map((name) => `saved ${name}.sprite`), inTheWay]),
    )
    expect(later).toEqual({
      settings: 'Point Uncompressed None 16384 False',
      second: ['saved hero.sprite', inTheWay],
      chosen: 'Bilinear',
      played: ['crackle from 25 ms'],
    })
    expect(readFileSync(join(root, GAME, 'tank.sprite.asset'), 'utf8')).toBe('mine')
  })

  test.each([
    { name: 'the swordsman', files: swordsmanFiles },
    { name: 'a varied one', files: variedFiles },
  ])('draws, moves and sounds $name as the editor does', async ({ files }) => {
    const root = await projectOf(files(), '--shared-pages all')
    const names = ['hero', 'sword', 'gem', 'spark']
    const sprites = Object.fromEntries(names.map((name) => [name, readJson(root, `${GAME}/${name}.json`)]))
    const frame = fc.record({
      flipX: fc.boolean(),
      direction: fc.constantFrom('right', 'left'),
      trigger: fc.constantFrom(null, null, null, 'attack', 'attack', 'hit'),
      // Unity's time is a float of seconds, which holds these exactly.
      deltaMs: fc.constantFrom(0, 1, 2, 3, 5, 7, 33).map((ticks) => (ticks * 1000) / 64),
    })
    const frames = fc.array(frame, { minLength: 30, maxLength: 30 })
    const script = fc.record({ scaleX: fc.constantFrom(2, -2), angle: fc.constantFrom(0, 33), frames })
    const scripts = fc.sample(script, { numRuns: 12, seed: 1 })
    const expected = scripts.map((each) => staged(sprites, { 'swing.wav': 300, 'crackle.wav': 200 }, each))
    expect(Math.max(...expected.flat().map(({ pictures }) => pictures.length))).toBeGreaterThan(3)
    expect(run('play', root, scripts)).toEqual(nearly(expected))
  })

  test('shows a still in edit mode, loses no UnityEvent at 1 fps, and ends its ranges when destroyed', async () => {
    expect(run('inspector', await projectOf(swordsmanFiles()))).toEqual({
      edited: { pictures: 1, objects: 1, flipX: true, log: [] },
      lagged: [
        'error: Unknown notify "swung". It must be one of "swing", "cancel".',
        'swing',
        'cancel',
        'cancel ends',
        'slash1 ends',
        ...Array(7).fill('idle ends'),
      ],
      destroyed: ['cancel ends'],
      left: ['Framefall sounds'],
    })
  })

  test('holds an attachment that keeps its own time through a hit-stop', async () => {
    expect(run('hitStop', await projectOf(swordsmanFiles()))).toEqual([false, false, false, false, true])
  })

  test('plays the sample by the manual’s scripts', async () => {
    expect(run('gunner', await projectOf(sampleFiles()))).toEqual([
      'Shell from (0.19, 0.21) along (1.00, 0.00), damage 3',
      'Shell from (-0.19, 0.21) along (-1.00, 0.00), damage 3',
      'idle',
    ])
    const root = await projectOf(sampleFiles())
    const cave = new Playthrough(readJson(root, `${GAME}/cave.json`))
    for (let frame = 0; frame < 128; frame++) cave.update(1000 / 64, { move: 1, jump: frame >= 64 })
    expect(run('runner', root)).toEqual(nearly([cave.body.drawX, cave.body.drawY]))
  })

  test('reads exports as Newtonsoft.Json does, and says where a bad one is wrong', async () => {
    const root = await projectOf({ ...swordsmanFiles(), ...sampleFiles() }, '--chunk 16')
    const [[[, world, maps]]] = routeScripts()
    const properties = { 'a"\\/\b\n\u0001': ['한 😀 \\w $1 #', -1.5e-7, null, { deep: [[true]] }] }
    const good = [
      ...['hero.json', 'sword.json', 'spark.json', 'cave.json'].map((name) =>
        readFileSync(join(root, GAME, name), 'utf8'),
      ),
      ...[world, ...Object.values(maps)].map((data) => JSON.stringify(data)),
      JSON.stringify({ properties, unknown: [{}], layers: [{ data: [0xe0000001] }] }, null, '\t'),
    ]
    for (const [ours, theirs] of run('read', root, good)) expect(ours).toEqual(theirs)

    const bad = {
      '': 'line 1: expected a value',
      '{\n"name": "a': 'line 2: a string has no end',
      '{"width": 1.5}': 'line 1: expected Int32',
      '{"layers": {}}': 'line 1: expected LayerData[]',
      '{"name": "a"\n<<<<<<< HEAD': 'line 2: expected ,',
      '{} {}': 'line 1: there is more after the end',
      [`{"a": ${'['.repeat(100_000)}`]: 'line 1: it is nested too deeply',
    }
    expect(run('read', root, Object.keys(bad))).toEqual(Object.values(bad).map((cause) => `a.json, ${cause}.`))
  })

  test('keeps every class of an export from Unity’s code stripping', () => {
    const preserved = run('preserved', temporaryFolder({ [`${GAME}/empty`]: '' }))
    expect(preserved).toMatchObject({ PoseData: true, LegendEntry: true, BodySettings: true, TriggerData: true })
    expect(Object.keys(preserved).filter((name) => !preserved[name])).toEqual([])
  })
})
