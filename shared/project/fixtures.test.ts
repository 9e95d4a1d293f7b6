import { readFileSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { filesIn, temporaryFolder } from '#testing/files'
import { copyOfFixture, FIXTURES, openDocument } from '#testing/fixtures'
import { exportDocuments } from '#testing/formats/exports'
import { host } from '#testing/host'
import { checkGraph } from '../check/checkGraph'
import { addTerrain, removeTerrain, setTerrain } from '../map/edits/terrainSets'
import { markCollision } from '../map/edits/tiles'
import { importSource } from '../pipeline/import/importSource'
import { AnimationGraph, Animator, Body, ChunkedMap, TileMap } from '../runtime/index'
import { descriptorOf, DOCUMENT_KINDS, documentKindOf, parseDocument, serializeDocument } from './documents'
import { parseWorkspaceConfig, withArchive } from './workspace/config'

const DOCUMENTS = ['hero.sprite.json', 'cave.map.json', 'rock.tileset.json']

const layersOf = ({ layers = [] }) => layers.map(({ name, data, objects }) => [name, data, objects?.length])

function tagOf(text) {
  const { format = 'framefall.json', version } = JSON.parse(text)
  return { format, version }
}

test('every version of every format, up to the one that is written today, has a fixture', async () => {
  const documents = await Promise.all(DOCUMENTS.map((name) => openDocument(`${FIXTURES}/v1/${name}`)))
  const exported = await Promise.all(
    [{}, { chunk: 8 }].map((options) => exportDocuments(documents, 'framefall', host, options)),
  )
  const written = [
    withArchive(null, '/framefall.json', { zip: '/a.zip', into: '/a' }),
    ...documents.map(({ content, file }) => serializeDocument(content, file)),
    ...exported.flatMap(({ files }) =>
      files.filter(({ name }) => name.endsWith('.json')).map(({ content }) => Buffer.from(content).toString()),
    ),
  ].map(tagOf)
  for (const { format, migrations } of DOCUMENT_KINDS.map(descriptorOf))
    written.push({ format, version: migrations.length + 1 })
  const kept = Object.entries(filesIn(FIXTURES)).flatMap(([name, text]) =>
    /(?<!art\/.*)\.json$/.test(name) ? tagOf(text) : [],
  )

  expect(new Set(written.map(({ format }) => format)).size).toBe(9)
  for (const { format, version: latest } of written) {
    for (let version = 1; version <= latest; version++) expect(kept).toContainEqual({ format, version })
  }
})

test.each(Object.keys(filesIn(FIXTURES)).filter(documentKindOf))(
  '%s opens whole, so that saving gives the same bytes',
  async (name) => {
    const file = `${FIXTURES}/${name}`
    const { documents, problems } = await importSource(file, host)
    expect(problems).toEqual([])
    expect(serializeDocument(documents[0].content, file)).toBe(readFileSync(file, 'utf8'))
  },
)

test('a tileset is of version 2 only while it has a terrain whose id an older editor would lose', async () => {
  const { content, file } = await openDocument(`${FIXTURES}/v1/rock.tileset.json`)
  const added = addTerrain(content, 'soil', { name: 'moss', color: '#00ff00' })
  const renamed = setTerrain(content, 'soil', 1, { name: 'granite' })
  const edits = [markCollision(content, [2], 'blocked'), added, renamed, removeTerrain(added, 'soil', 2)]
  const texts = edits.map((edited) => serializeDocument(edited, file))
  expect(texts.map((text) => tagOf(text).version)).toEqual([1, 2, 2, 1])
  expect(texts.map((text) => parseDocument('tileset', text, file))).toEqual(edits)
})

test('a terrain of version 1 has the id that version 2 wrote for it', async () => {
  const [first, second] = await Promise.all(
    ['v1', 'v2'].map((version) => openDocument(`${FIXTURES}/${version}/rock.tileset.json`)),
  )
  expect(first.content.terrainSets[0].terrains[0]).toEqual(second.content.terrainSets[0].terrains[0])
})

test.each(['7', '[7]', '[{"terrains":[null,{"name":{}}]}]'])(
  'a migration leaves terrain sets such as %s for the schema to refuse',
  (sets) => {
    const json = JSON.parse(readFileSync(`${FIXTURES}/v1/rock.tileset.json`, 'utf8'))
    expect(() => parseDocument('tileset', JSON.stringify({ ...json, terrainSets: JSON.parse(sets) }), '/a')).toThrow(
      '$.terrainSets',
    )
  },
)

test('the fixture with a graph passes check, and its export is the same today and plays a combo', async () => {
  const exported = JSON.parse(readFileSync(`${FIXTURES}/v2/graph/exported/hero.json`, 'utf8'))
  const document = await openDocument(`${FIXTURES}/v2/graph/hero.sprite.json`)
  const { files } = await exportDocuments([document], 'framefall', host, {})
  const { version, graph: data, animations } = JSON.parse(Buffer.from(files.at(-1).content).toString())
  expect(exported).toMatchObject({ version, graph: data, animations })
  expect(checkGraph(document.content)).toEqual([])

  const graph = new AnimationGraph(new Animator(exported))
  const seen = []
  graph.on('transition', ({ to }) => seen.push(to))
  for (const deltaMs of [50, 1000]) {
    graph.trigger('attack')
    graph.update(deltaMs)
  }
  expect([seen, graph.motionX]).toEqual([['공격1', '공격2', 'idle'], 6])
})

test('the fixture of variants passes check, and the one with changes of its own exports as it did', async () => {
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  const root = copyOfFixture('.')
  const { json } = await framefall(root, 'check ./v2/variant --json')
  expect([json.errors, json.tests.filter(({ passed }) => passed).length]).toEqual([[], 8])

  await framefall(root, 'export ./v2/variant/orc.sprite.json -o ./out')
  const [today, then] = ['out', 'v2/variant/exported'].map((folder) =>
    readFileSync(`${root}/${folder}/orc.json`, 'utf8'),
  )
  expect(today).toBe(then)
  const { attachments, animations } = JSON.parse(today)
  expect([attachments, animations[1].directions[0].frames[0].boxes[1].payload, animations[2].durations]).toEqual([
    [{ socket: 'hand', sprite: 'axe' }],
    { damage: 9, hitStopMs: 50, stunMs: 250 },
    [100, 40, 60],
  ])
})

describe('the first fixture', () => {
  const version = 'v1'
  const folder = `${FIXTURES}/${version}`
  const textOf = (name) => readFileSync(`${folder}/${name}`, 'utf8')
  const jsonOf = (name) => JSON.parse(textOf(name))

  test('has all of its framefall.json read', () => {
    const { version: _, ...stored } = jsonOf('framefall.json')
    const archives = [{ zip: `${folder}/art/extra.zip`, into: `${folder}/art/extra` }]
    expect(parseWorkspaceConfig(textOf('framefall.json'), `${folder}/framefall.json`)).toEqual({ ...stored, archives })
  })

  test('passes its saved landing tests, and has its goal reached', async () => {
    vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
    const { json } = await framefall(copyOfFixture(version), 'check ./ --json')
    expect(json).toMatchObject({
      errors: [expect.stringContaining('set aside')],
      tests: [{ passed: true }, { passed: true }],
      goalsReached: 1,
    })
  })

  test('has its exported sprite played', () => {
    const animator = new Animator(jsonOf('exported/hero.json'))
    const heard = []
    for (const event of ['rangeStart', 'rangeEnd'])
      animator.on(event, ({ name }, lateMs) => heard.push([event, name, lateMs]))
    animator.on('notify', ({ payload }) => heard.push([payload, animator.socket('hand'), animator.pose.boxes]))
    animator.play('공격')
    animator.face(-1, 0)
    animator.update(200)
    expect(heard).toEqual([
      [
        { sounds: ['whoosh', null], loud: true },
        { name: 'hand', x: -4, y: -5, angle: 150 },
        [{ name: 'hit', x: -6, y: -6, width: 5, height: 3, payload: { damage: 3 } }],
      ],
      ['rangeStart', 'armed', 150],
      ['rangeEnd', 'armed', 68.75],
    ])
    expect(animator.ended).toBe(true)
  })

  test('has a body land on its exported map and on its chunked world, which hold the same cells', async () => {
    const whole = jsonOf('exported/cave.json')
    const world = new ChunkedMap(jsonOf('exported/world/cave.json'), {
      load: (file) => jsonOf(`exported/world/${file}`),
    })
    await world.loadAround(0, 0, 1000)
    const cellsOf = (map) => Array.from({ length: 60 }, (_, at) => map.cellAt((at % 12) - 2, Math.floor(at / 12) - 1))
    expect(cellsOf(world)).toEqual(cellsOf(new TileMap(whole)))
    for (const map of [new TileMap(whole), world]) {
      const body = new Body(map, { ...whole.body, ...whole.spawn })
      body.update(1000, {})
      expect([body.x, body.y, body.grounded]).toEqual([4, 24, true])
    }
  })

  test.each([
    ['exported/hero.json', {}, ['animations']],
    ['exported/cave.json', {}, ['collision', 'legend', 'spawn', 'body', 'properties']],
    ['exported/world/cave.json', { chunk: 8 }, ['chunks', 'spawn', 'body']],
  ])('opens %s as a source that exports the same again', async (name, options, keys) => {
    const { documents, problems } = await importSource(`${folder}/${name}`, host)
    const { files } = await exportDocuments(documents, 'framefall', host, options)
    const again = JSON.parse(Buffer.from(files.at(-1).content).toString())
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([])
    expect(layersOf(again)).toEqual(layersOf(jsonOf(name)))
    for (const key of keys) expect(again[key]).toEqual(jsonOf(name)[key])
  })
})
