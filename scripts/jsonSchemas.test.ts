import { readFileSync } from 'node:fs'
import { Ajv } from 'ajv'
import { join } from 'pathe'
import { format, resolveConfig } from 'prettier'
import { expect, test } from 'vitest'
import { importSource } from '#shared/pipeline/import/importSource'
import { FIXTURES } from '#testing/fixtures'
import { exportDocuments } from '#testing/formats/exports'
import { host } from '#testing/host'
import { exportKnight, knight } from '#testing/sprites/knight'
import { PROJECT } from './commands.mjs'
import { JSON_SCHEMAS } from './jsonSchemas'

const ajv = new Ajv({ strict: true })

function faultsIn(kind: string, json: unknown) {
  const validate = ajv.compile(JSON_SCHEMAS[kind])
  return validate(json) ? [] : validate.errors.map(({ instancePath }) => instancePath)
}

async function exportSample(chunk?: number) {
  const { documents } = await importSource(join(PROJECT, 'resources/sample/cave.map.json'), host)
  const { files } = await exportDocuments(documents, 'framefall', host, { chunk })
  return files.filter(({ name }) => name.endsWith('.json')).map(({ content }) => JSON.parse(content as string))
}

const exports = {
  sprite: async () => JSON.parse((await exportKnight(knight(), 'framefall')).files['knight.json'].toString()),
  map: async () => (await exportSample())[0],
  world: async () => (await exportSample(16)).at(-1),
  rooms: async () => JSON.parse(readFileSync(`${FIXTURES}/v2/world/exported/castle.json`, 'utf8')),
  types: async () => JSON.parse(readFileSync(`${FIXTURES}/v2/typed/project.types.json`, 'utf8')),
}

test.each(Object.keys(JSON_SCHEMAS))('schemas/%s.schema.json is current; `npm run schemas` writes it', async (kind) => {
  const filepath = join(PROJECT, `schemas/${kind}.schema.json`)
  const text = await format(JSON.stringify(JSON_SCHEMAS[kind]), { ...(await resolveConfig(filepath)), filepath })
  await expect(text).toMatchFileSnapshot(filepath)
})

test.each(Object.keys(JSON_SCHEMAS))('a %s file is valid, with unknown keys at any depth too', async (kind) => {
  const json = await exports[kind]()
  expect(faultsIn(kind, json)).toEqual([])
  const grown = JSON.parse(JSON.stringify(json), (_, value) => (value?.name ? { ...value, later: 1 } : value))
  expect(faultsIn(kind, grown)).toEqual([])
})

test('each chunk of a world is a valid map', async () => {
  const chunks = (await exportSample(16)).slice(0, -1)
  expect(chunks.length).toBeGreaterThan(1)
  expect(chunks.flatMap((chunk) => faultsIn('map', chunk))).toEqual([])
})

test.each([
  ['sprite', '/format', 'framefall.map'],
  ['sprite', '/version', 3],
  ['sprite', '/images/0/uv', [0, 0, 1]],
  ['sprite', '/animations/0/mode', 'bounce'],
  ['sprite', '/animations/0/durations/0', 0],
  ['sprite', '/animations/0/directions/0/frames/0/pivot', [1]],
  ['sprite', '/animations/0/directions/0/frames/0/pivot', [1, 2, 3]],
  ['sprite', '/animations/1/notifies/0/payload', [3]],
  ['map', '/collision/0', 7],
  ['map', '/tileWidth', 0],
  ['map', '/layers/0/data/0', -1],
  ['map', '/layers/0/type', 'mesh'],
  ['world', '/chunkSize', '16'],
  ['types', '/types/0/color', 'red'],
  ['world', '/chunks/0/column', 0.5],
])('a %s whose %s is %j is refused there', async (kind, pointer, wrong) => {
  const json = await exports[kind]()
  const keys = pointer.split('/').slice(1)
  keys.slice(0, -1).reduce((holder, key) => holder[key], json)[keys.at(-1)] = wrong
  expect(faultsIn(kind, json)).toContain(pointer)
})
