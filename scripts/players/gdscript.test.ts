// What the traces cannot tell of the GDScript player: how it gets along with Godot and with a game.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { nameConstants } from '#shared/convert/nameConstants'
import { AnimationGraph, Animator, Playthrough } from '#shared/runtime/index'
import { roomOf } from '#testing/maps/courses'
import { expectedLines } from '#testing/players/expectedLines'
import { exportSample } from '#testing/players/exportSample'
import { hasGodot, importProject, runInGodot } from '#testing/players/godot'
import { inProject } from '#testing/players/inProject'
import { spriteOf } from '#testing/runtime'
import { NAMES_TO_ESCAPE } from '#testing/sprites/knight'
import fc from 'fast-check'
import { dirname, join } from 'pathe'
import { beforeAll, describe, expect, test, vi } from 'vitest'
import { packAddon } from './packAddon.mjs'

vi.setConfig({ testTimeout: 300_000, hookTimeout: 600_000 })

const EXAMPLE = readFileSync(inProject('resources/players/gdscript/example.gd'), 'utf8')
const ANIMATIONS = [...NAMES_TO_ESCAPE, 'class', '2 hits', 'run fast', 'run-fast', 'runFast', '달리기', 'Élan', '😀']
const STEPPING = spriteOf({ mode: 'loop', durations: [10], notifies: [{ name: 'step', frame: 0 }] })

test('the GDScript example is the snippet in its page of the manual', () => {
  expect(readFileSync(inProject('docs/gdscript.md'), 'utf8')).toContain(`\`\`\`gdscript\n${EXAMPLE}\`\`\``)
})

test('no type in the addon has a name that a game’s own class, such as Room, could take from it', () => {
  const declaration = /^\s*(?:class_name |class |enum |const (?=\w+ := preload\(".*"\)$))(\w+)/gm
  const names = packAddon(inProject()).flatMap(({ content }) =>
    [...content.matchAll(declaration)].map(([, name]) => name),
  )
  expect(names).toEqual(expect.arrayContaining(['FramefallBody', '_Room', '_Cells']))
  expect(names.filter((name) => !/^(_|Framefall)/.test(name))).toEqual([])
})

describe.skipIf(!hasGodot)('a game in Godot', () => {
  let game: string

  function put(name: string, content) {
    mkdirSync(dirname(join(game, name)), { recursive: true })
    writeFileSync(join(game, name), content)
  }

  beforeAll(async () => {
    game = mkdtempSync(join(tmpdir(), 'framefall-'))
    for (const [name, content] of await exportSample(['tank.sprite.json', 'cave.map.json'], 'framefall', 'gdscript'))
      put(name, content)
    const kinds = Object.entries({ animation: ANIMATIONS, notify: ['step'], range: [] })
    for (const { name, content } of nameConstants('knight', kinds, 'gdscript')) put(name, content)
    put('example.gd', EXAMPLE)
    put('errors.gd', readFileSync(inProject('testing/players/errors.gd')))
    await importProject(game)
    return () => rmSync(game, { recursive: true })
  })

  /** Runs lines that are given `data` and may `say` values, and gives those. Anything that leaks fails it. */
  async function run(lines: string, data: unknown = null, allowed?: RegExp) {
    put('data.json', JSON.stringify(data))
    const body = lines.replace(/^ {6}/gm, '\t').replace(/(?<=^\t *) {2}/gm, '\t')
    put(
      'main.gd',
      `extends SceneTree
var data: Variant = FramefallJson.read("res://data.json")
var said := []
func say(value: Variant) -> void: said.append(value)
func _init() -> void:${body}
\tawait process_frame
\tFileAccess.open("res://said.json", FileAccess.WRITE).store_string(JSON.stringify(said, "", false, true))
\tquit()`,
    )
    await runInGodot(game, 'main.gd', { allowed })
    return JSON.parse(readFileSync(join(game, 'said.json'), 'utf8'))
  }

  test('plays the sample by the example', async () => {
    expect((await runInGodot(game, 'example.gd')).trim().split('\n')).toEqual(expectedLines(game))
  })

  test('plays it the same from Godot’s own parser', async () => {
    put(
      'plain.gd',
      EXAMPLE.replace(/FramefallJson.read\((".*?")\)/g, 'JSON.parse_string(FileAccess.get_file_as_string($1))'),
    )
    expect((await runInGodot(game, 'plain.gd')).trim().split('\n')).toEqual(expectedLines(game))
  })

  test('reads every number exactly, and leaves text alone', async () => {
    const anywhere = fc.double({ min: 1e-270, max: 1e270, noNaN: true })
    const numbers = [
      ...Array.from({ length: 500 }, (_, at) => [1000 / (at + 1), -at / 997 - 1e-5, at * 0.01]).flat(),
      ...fc.sample(fc.noBias(anywhere), { numRuns: 1000, seed: 1 }),
    ]
    const ties = ['9007199254740993', '9007199254740995', '9007199254740993.0000000000000000000001', '1E+22', '0e5']
    const text = `[${[...numbers, ...ties].join(',')}]`
    const words = { '0.1234567890123456789': ['\\', '"1e5', '16.666666666666668', 1000 / 60] }
    const said = await run(
      `
      say(PackedFloat64Array(FramefallJson.parse(data.text)).to_byte_array().hex_encode())
      say(data.words)`,
      { text, words },
    )
    expect([...new Float64Array(Uint8Array.from(Buffer.from(said[0], 'hex')).buffer)]).toEqual(JSON.parse(text))
    expect(said[1]).toEqual(words)
  })

  test('has a constant for every name, and does not parse with a wrong one', async () => {
    const declared = readFileSync(join(game, 'knight.names.gd'), 'utf8').match(/(?<=const )ANIMATION_\S+/g)
    const [step, fast, names] = await run(`
      say(KnightNames.NOTIFY_STEP)
      say(KnightNames.ANIMATION_RUN_FAST)
      say([${declared.map((name) => `KnightNames.${name}`).join(', ')}].map(func(name: String) -> String: return name.uri_encode()))`)
    expect([step, fast]).toEqual(['step', 'run fast'])
    expect(new Set(names.map(decodeURIComponent))).toEqual(new Set(ANIMATIONS))
    await expect(run('\n      say(KnightNames.NOTIFY_STOP)')).rejects.toThrow(/Parse.* Error.*NOTIFY_STOP/)
  })

  test('can await a signal, hear it once or later, and block it', async () => {
    const said = await run(
      `
      var animator := FramefallAnimator.new(data)
      var hear := func(how: String) -> Callable: return func(_notify: Dictionary, late_ms: float) -> void: say([how, late_ms])
      animator.notified.connect(hear.call("later"), CONNECT_DEFERRED)
      animator.notified.connect(hear.call("once"), CONNECT_ONE_SHOT)
      (func() -> void: say((await animator.notified)[0].name)).call()
      animator.play("a")
      animator.update(15)
      animator.set_block_signals(true)
      animator.update(100)
      await process_frame`,
      STEPPING,
    )
    expect(said).toEqual([['once', 15], 'step', ['later', 15], ['later', 5]])
  })

  test('loses no notify to a listener that is broken, or whose object is gone', async () => {
    const said = await run(
      `
      var animator := FramefallAnimator.new(data)
      var node := Node.new()
      animator.notified.connect(func(notify: Dictionary, _late_ms: float) -> void: say(notify.nothing))
      animator.notified.connect(func() -> void: say("too few parameters"))
      animator.notified.connect(func(_notify: Dictionary, _late_ms: float) -> void: node.free(), CONNECT_ONE_SHOT)
      animator.notified.connect(node.get_meta)
      animator.notified.connect(func(_notify: Dictionary, late_ms: float) -> void: say(late_ms))
      animator.play("a")
      animator.update(15)
      animator.update(7)`,
      STEPPING,
      /'nothing'|Expected 0 argument/,
    )
    expect(said).toEqual([15, 5, 2])
  })

  test('is told once why each thing is refused, which then stands still', async () => {
    const said = await run(
      `
      preload("errors.gd").new().pushed.connect(say)
      var animator := FramefallAnimator.new(FramefallJson.read("res://absent.json"))
      var graph := FramefallAnimationGraph.new(FramefallAnimator.new(data))
      var play := FramefallPlaythrough.new(data)
      var body := FramefallBody.new(FramefallJson.read("res://cave.json"), { "jump_height": "high" })
      var chunks := FramefallChunkedMap.new(FramefallJson.parse("[\\n1.2.3e4]", "index.json"), Callable())
      for each: Object in [animator, graph, play, body]:
        each.call("update", 100)
      chunks.load_around(0, 0, 100)
      say([animator.is_valid, graph.is_valid, play.is_valid, body.is_valid, chunks.is_valid, play.body.y, body.y])`,
      STEPPING,
      /^ERROR: /,
    )
    expect(said).toEqual([
      'res://absent.json cannot be read: File not found.',
      expect.stringContaining('Expected the parsed JSON of a framefall.sprite file'),
      expect.stringContaining('has no graph'),
      expect.stringContaining('is a framefall.sprite file. Expected an exported framefall.map.'),
      'jump_height is high. It must be a finite number, 0 or more.',
      expect.stringMatching(/^index.json is not JSON: .*, in line 2\.$/),
      expect.stringContaining('Expected the parsed JSON of a framefall.world file'),
      [false, false, false, false, false, 0, 0],
    ])
  })

  test('goes on from a state that TypeScript saved, and saves what that would', async () => {
    const rules = {
      start: 'a',
      parameters: { speed: 0, up: true },
      triggers: { hit: { bufferMs: 900 } },
      transitions: [],
    }
    const hero = { ...STEPPING, graph: rules }
    const level = roomOf(['..........', 'S.k.c...L.', '##########'], {
      k: { kind: 'pickup', gives: 'key', body: { runSpeed: 77.7 } },
      c: { kind: 'checkpoint' },
      L: { kind: 'lock', needs: 'key' },
    })
    const [graph, play] = [new AnimationGraph(new Animator(hero)), new Playthrough(level)]
    const states = () => JSON.parse(JSON.stringify([graph.save(), play.save()]))
    graph.set('speed', 1 / 3)
    graph.trigger('hit')
    play.update(404, { move: 1 }, graph)
    const before = states()
    play.update(333, { move: 1, jump: true }, graph)
    const said = await run(
      `
      var graph := FramefallAnimationGraph.new(FramefallAnimator.new(data.hero))
      var play := FramefallPlaythrough.new(data.level)
      graph.restore(data.before[0])
      play.restore(data.before[1])
      play.update(333, { "move": 1, "jump": true }, graph)
      say(graph.save())
      say(play.save())`,
      { hero, level, before },
    )
    expect(before[1].items).toEqual(['key'])
    expect(said).toEqual(states())
  })
})
