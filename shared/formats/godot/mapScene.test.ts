import { plainValueOf } from '#shared/base/problems'
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { expect, test } from 'vitest'
import { writeWholeGame } from '#testing/cli/wholeGame'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { filesIn, temporaryFolder } from '#testing/files'
import { FIXTURES } from '#testing/fixtures'
import { exportDocuments } from '#testing/formats/exports'
import { differingPixels, patterned, readPicture, rockTileset, tileLayer, tmx } from '#testing/formats/tiled'
import { animatedMap, DRAWN_MAPS, parallaxMap } from '#testing/godot/maps'
import { exportInto, readGodotPicture, runTask, type Source } from '#testing/godot/project'
import { host } from '#testing/host'
import { mapOf, rock, tile } from '#testing/maps/lettered'
import { hasGodot } from '#testing/players/godot'
import { inProject } from '#testing/players/inProject'
import { collisionCode } from '../../map/cell'
import { gridFromCells } from '../../map/cellGrid'
import { createMap, createObject, createObjectLayer, createTileLayer } from '../../map/create'
import type { CollisionKind } from '../../map/model'
import { serializeDocument } from '../../project/documents'

const GODOT = ['--format', 'godot']
const IN_GODOT = { skip: !hasGodot, timeout: 600_000 }

/** Godot rounds in another way as it blends. */
const TOLERANCE = 3

const REAL_MAPS = [
  'ldtk/Typical_2D_platformer_example.ldtk',
  'ldtk/AutoLayers_2_stamps.ldtk',
  'tiled-examples/hexagonal/test_hexagonal_tile_60x60x30.tmx',
  'tiled-examples/sticker-knight/map/sandbox2.tmx',
]

test('Godot draws each map as our own picture has it, without the addon', IN_GODOT, async () => {
  const [project, pictures] = [temporaryFolder(), temporaryFolder()]
  const shots: { stem: string; scene: string; file: string }[] = []
  async function add(name: string, source: Source, { pictured = source, flags = [] as string[], ...shot } = {}) {
    await exportInto(join(project, name), source, ...GODOT, ...flags)
    await exportInto(join(pictures, name), pictured, '--format', 'png')
    for (const picture of readdirSync(join(pictures, name)).filter((file) => file.endsWith('.png'))) {
      const stem = `${name}/${picture.slice(0, -4)}`
      shots.push({ ...shot, stem, scene: `res://${stem}.tscn`, file: join(pictures, `${stem}.godot.png`) })
    }
  }
  for (const [name, files] of Object.entries(DRAWN_MAPS)) await add(name, files)
  for (const name of ['ruled', 'faraway']) await add(`${name} chunks`, DRAWN_MAPS[name], { flags: ['--chunk', '4'] })
  await add('parallax', parallaxMap(), { pictured: parallaxMap(true), keepsParallax: true })
  await add('sample', inProject('resources/sample/cave.map.json'))
  await add('hills', `${FIXTURES}/v2/oriented/hills.map.json`)
  for (const file of hasCorpus ? REAL_MAPS : []) await add(file.replaceAll('/', '-'), corpusPath(file))
  await add('later', animatedMap(), { pictured: animatedMap(250), timeMs: 250 })
  await runTask(project, 'draw.gd', shots, { draws: true })

  const differing: Record<string, number> = {}
  for (const { stem, file } of shots) {
    const count = differingPixels(
      await readGodotPicture(file),
      await readPicture(join(pictures, `${stem}.png`)),
      TOLERANCE,
    )
    if (count > 0) differing[stem] = count
  }
  expect(differing).toEqual({})
})

const KINDS: CollisionKind[] = [
  'blocked',
  'oneWay',
  'slopeUp',
  'slopeDownLow',
  'blocked 0 0.5 0.5 1',
  'ladderTop',
  'ladder',
  'hazard 0 0.75 1 1',
  'oneWaySlope 0.25 0.75',
]

/** Each kind lies in every other cell of row 4. After them come a marked tile, a blocked object and a one-way run. */
function obstacles() {
  const bounds = { x: 0, y: 0, width: 30, height: 6 }
  const row = [
    ...KINDS.flatMap((kind) => [collisionCode(kind), 0]),
    0,
    0,
    0,
    0,
    0,
    0,
    ...Array(3).fill(collisionCode('oneWay')),
  ]
  const crate = createObject({
    x: 324,
    y: 70,
    width: 8,
    height: 26,
    shape: { kind: 'rectangle' },
    collision: 'blocked',
  })
  const map = createMap(rock({ image: { file: '/level/rock.png', width: 64, height: 32 } }), {
    bounds,
    collision: gridFromCells({ x: 0, y: 4, width: row.length }, row),
    layers: [
      createTileLayer({ name: 'ground', cells: gridFromCells({ x: 18, y: 4, width: 1 }, [tile('a')]) }),
      createObjectLayer({ name: 'things', objects: [crate] }),
    ],
  })
  return { 'level.map.json': serializeDocument(map, '/level/level.map.json'), 'rock.png': patterned(64, 32) }
}

function twoFloors() {
  const { 'keep.world.json': world, ...others } = filesIn(`${FIXTURES}/v2/acting`)
  return { 'keep.world.json': world.replace('"y":128', '"y":128,"depth":1'), ...others }
}

const ODD_NAME = '땅 "a.b/c" \\ 100%'

function oddlyNamed() {
  const name = ODD_NAME.replaceAll('"', '&quot;')
  const text = tmx(`${rockTileset()}
    <objectgroup name="Collision">
      <object name="${name}" type="${name}" x="5" y="6" width="7" height="8">
        <properties><property name="${name}" value="]&#10;[node"/><property name="hp" type="int" value="3"/></properties>
      </object>
      <object name="${name}" x="1" y="2"><polygon points="0,0 4,0 4,3"/></object>
      <object x="9" y="9" width="50" height="20"><text>${name}</text></object>
    </objectgroup>
    ${tileLayer(name, ['1...', '....', '..22'])}${tileLayer('Collision', ['....', '....', '1111'])}${tileLayer('', ['....', '....', '....'])}`)
  return { '지도 #1.v2.tmx': text, 'rock.png': patterned(64, 32) }
}

test('Godot’s own bodies collide with a scene, and its nodes say what the map does', IN_GODOT, async () => {
  const [project, game] = [temporaryFolder(), temporaryFolder()]
  await writeWholeGame(game, 3)
  await exportInto(join(project, 'whole'), obstacles(), ...GODOT)
  await exportInto(join(project, 'chunks'), obstacles(), ...GODOT, '--chunk', '4')
  for (const source of [oddlyNamed(), twoFloors(), `${game}/cave.map.json`]) await exportInto(project, source, ...GODOT)

  const drop = (x: number, y = 0) => [x, y, 0, 240]
  const throws = {
    ...Object.fromEntries(KINDS.map((kind, at) => [kind, drop(32 * at + 5)])),
    besidePart: drop(32 * 4 + 12),
    tile: drop(296),
    object: drop(328),
    upThroughOneWay: [40, 100, 0, -180],
    upAgainstBlocked: [8, 100, 0, -180],
    acrossOneWay: [370, 76, 180, 0],
    alongOneWay: [390, 63.9, 90, 0],
  }
  const task = {
    throws,
    cells: [
      [10, 4],
      [12, 4],
      [14, 4],
    ],
  }
  const report = await runTask(project, 'probe.gd', {
    'whole/level.tscn': task,
    'chunks/level.tscn': task,
    'keep.tscn': { throws: { gate: drop(8) } },
    '지도 #1.v2.tscn': {},
    'cave.tscn': {},
  })

  for (const { ends, cells } of [report['whole/level.tscn'], report['chunks/level.tscn']]) {
    expect(ends).toEqual({
      blocked: [5, 64],
      oneWay: [37, 64],
      // A box stands on a slope by its higher corner.
      slopeUp: [69, 74],
      slopeDownLow: [101, 74],
      'blocked 0 0.5 0.5 1': [133, 72],
      ladderTop: [165, 64],
      ladder: 'falls',
      'hazard 0 0.75 1 1': 'falls',
      'oneWaySlope 0.25 0.75': [261, 73],
      besidePart: 'falls',
      tile: [296, 64],
      object: [328, 70],
      upThroughOneWay: [40, 64],
      upAgainstBlocked: 'falls',
      acrossOneWay: 'falls',
      alongOneWay: [420, 64],
    })
    expect(cells).toEqual([
      ['ladderTop', 'true', 'false', '[P: (0.0, 0.0), S: (1.0, 1.0)]'],
      ['ladder', 'true', 'false', '[P: (0.0, 0.0), S: (1.0, 1.0)]'],
      ['hazard', 'false', 'true', '[P: (0.0, 0.75), S: (1.0, 0.25)]'],
    ])
  }
  expect(report['keep.tscn']).toMatchObject({
    ends: { gate: [8, 48] },
    nodes: {
      vault: { position: '(0.0, 128.0)', visible: false },
      'vault/FramefallCollision': { collision_enabled: false },
      'gate/things/key': { groups: ['key'], 'meta/id': 'gem', 'meta/behavior': { kind: 'pickup', gives: '보석' } },
    },
  })
  const legal = '땅 _a_b_c_ \\ 100_'
  expect(report['지도 #1.v2.tscn'].nodes).toMatchObject({
    '.': { 'meta/name': '지도 #1.v2' },
    [legal]: { class: 'TileMapLayer', cells: 3, 'meta/name': ODD_NAME },
    Collision: { class: 'TileMapLayer', cells: 4 },
    [`Collision 2/${legal} 2`]: {
      groups: [ODD_NAME],
      position: '(5.0, 6.0)',
      'meta/rect': '[P: (0.0, 0.0), S: (7.0, 8.0)]',
      'meta/properties': { [ODD_NAME]: ']\n[node', hp: 3 },
    },
    [`Collision 2/${legal}`]: { 'meta/shape': 'polygon', 'meta/points': '[(0.0, 0.0), (4.0, 0.0), (4.0, 3.0)]' },
    'Collision 2/Object/Art': { class: 'Label', text: ODD_NAME },
  })
  expect(report['cave.tscn'].nodes['actors/enemy 3/Art']).toMatchObject({
    class: 'AnimatedSprite2D',
    animation: 'idle',
  })
})

test('an object is drawn with the sprite that its type gives it', async () => {
  const [root, out] = [temporaryFolder(), temporaryFolder()]
  cpSync(FIXTURES, root, { recursive: true })
  const map = join(root, 'v2/typed/arena.map.json')
  writeFileSync(map, readFileSync(map, 'utf8').replace('"type":"enemy"', '"type":"guard"'))
  await exportInto(out, map, ...GODOT)
  expect(filesIn(out)['arena.tscn']).toMatch(/path="hero\.tres"[^]+autoplay = "attack/)
})

test('what a scene cannot carry is listed', async () => {
  const image = { file: join(temporaryFolder({ 'rock.png': patterned(64, 32) }), 'rock.png'), width: 64, height: 32 }
  const small = { tileWidth: 8, tileHeight: 8 }
  const sign = createObject({ name: 'sign', x: 0, y: 0, shape: { kind: 'text', text: 'Go', underline: true } })
  const told = async (content) => {
    const { problems } = await exportDocuments([{ name: 'level', file: null, content }], 'godot', host)
    return problems.map((problem) => `${problem.key} ${plainValueOf(problem, 'items')}`)
  }
  expect(await told(mapOf(['ab'], { renderOrder: 'left-up', ...small }, rock({ image })))).toEqual([])
  expect(await told(mapOf(['ab'], small, rock({ image, fitToGrid: true })))).toEqual(['engines.godotResized rock'])
  const layers = [createObjectLayer({ name: 'signs', objects: [sign] })]
  expect(await told(mapOf(['ab'], { layers }, rock({ image })))).toEqual(['engines.godotText sign'])
  expect(await told(mapOf(Array(600).fill('a'.repeat(1000)), {}, rock({ image })))).toEqual([
    'engines.godotLarge 1200000',
  ])
})

test('a folder that has lost its manifest is known by its scenes, chunks and redrawn tiles', async () => {
  const [out, art] = [temporaryFolder(), temporaryFolder(animatedMap())]
  await exportInto(out, join(art, 'level.tmx'), ...GODOT, '--chunk', '4')
  rmSync(join(out, 'framefall.manifest.json'))
  const changed = { ...animatedMap(), 'rock.png': patterned(64, 48) }
  const { written } = await exportInto(out, changed, ...GODOT, '--chunk', '8')
  expect(written).toEqual(
    expect.arrayContaining(['level.tscn', 'level.chunks/0_0.tres'].map((name) => join(out, name))),
  )
})
