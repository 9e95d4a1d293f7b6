import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { FIXTURE_DOCUMENTS } from '#testing/edits/documentEdits'
import { exportedIn, temporaryFolder } from '#testing/files'
import { copyOfFixture, exportableFixture, openDocument } from '#testing/fixtures'
import { host } from '#testing/host'
import { removeLayer } from '../map/edits/layers'
import { moveObjects, removeObjects } from '../map/edits/objects'
import { convertProperty, updateProperty } from '../map/edits/properties'
import { markCollision } from '../map/edits/tiles'
import { embedTileset } from '../map/edits/tilesets'
import { refreshDocument } from '../pipeline/refresh/refreshDocument'
import { moveAnimation, removeAnimation } from '../sprite/edits/animations'
import { mergeDocuments, parseDocument, serializeDocument } from './documents'

/** The first fixture, with a numbered `extra` in every object of its documents. */
function annotatedFixture(folder = copyOfFixture()) {
  let count = 0
  const annotate = (key, value) =>
    value?.constructor === Object && key !== 'payload' ? { ...value, extra: [count++] } : value
  for (const file of FIXTURE_DOCUMENTS.map((name) => `${folder}/${name}`)) {
    writeFileSync(file, JSON.stringify(JSON.parse(readFileSync(file, 'utf8'), annotate)))
  }
  return folder
}

async function open(name) {
  const document = await openDocument(`${annotatedFixture()}/${name}`)
  const { content } = await refreshDocument(document, host)
  const saved = (edited) => JSON.parse(serializeDocument(edited, document.file))
  return { content, saved, file: document.file, json: JSON.parse(readFileSync(document.file, 'utf8')) }
}

const extrasIn = (text) =>
  [...text.matchAll(/"extra": ?\[(\d+)\]/g)].map(([, number]) => Number(number)).sort((a, b) => a - b)

test.each(FIXTURE_DOCUMENTS)('keys that we do not know survive opening and saving %s, at every depth', async (name) => {
  const { content, saved, json } = await open(name)
  expect(saved(structuredClone(content))).toEqual(json)
})

test.each(FIXTURE_DOCUMENTS)('they survive importing %s into another folder', async (name) => {
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  const folder = annotatedFixture()
  await framefall(folder, `import ./${name} --out ./copy`)
  const [copy, original] = [`copy/${name}`, name].map((file) => extrasIn(readFileSync(`${folder}/${file}`, 'utf8')))
  expect(copy).toEqual(original)
})

test.each(['framefall', 'tmj'])('they stay out of a %s export', async (format) => {
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  const exports = []
  for (const folder of [annotatedFixture(exportableFixture()), exportableFixture()]) {
    await framefall(folder, `export ./cave.map.json --format ${format} --out ./out`)
    exports.push(exportedIn(`${folder}/out`))
  }
  expect(Object.keys(exports[0])).toContain(format === 'tmj' ? 'cave.tmj' : 'cave.json')
  expect(exports[0]).toEqual(exports[1])
})

test('they follow what holds them through a sprite’s edits, and go only with it', async () => {
  const { content, saved, json } = await open('hero.sprite.json')
  const [idle, attack] = json.animations
  expect(saved(removeAnimation(moveAnimation(content, 'a1', 0), 'a2')).animations).toEqual([attack, idle])
})

test('they follow what holds them through a map’s edits', async () => {
  const { content, saved, json, file } = await open('cave.map.json')
  const retyped = updateProperty('depth', (old) => ({ ...convertProperty(old, 'float'), name: 'deep' }))(content)
  const edited = saved(
    embedTileset(moveObjects(removeObjects(removeLayer(retyped, 'sky'), ['door']), ['zone'], { x: 1, y: 0 }), 'rock'),
  )
  const [, zone, ...others] = json.layers[2].layers[0].objects
  expect(edited.properties[1]).toMatchObject({ name: 'deep', extra: json.properties[1].extra })
  expect(edited.layers[0]).toEqual(json.layers[1])
  expect(edited.layers[1].layers[0].objects).toEqual([{ ...zone, x: zone.x + 1 }, ...others])
  expect(extrasIn(JSON.stringify(edited.tilesets[0].tileset))).toEqual(
    extrasIn(readFileSync(file.replace('cave.map', 'rock.tileset'), 'utf8')),
  )
})

test('a tile keeps them when its mark is cleared, and a merge keeps those that the other side added', async () => {
  const { content, saved, json, file } = await open('rock.tileset.json')
  const theirs = parseDocument('tileset', JSON.stringify({ ...json, author: 'Mina' }), file)
  const merged = saved(mergeDocuments(content, markCollision(content, [1], 'empty'), theirs).content)
  expect([merged.author, merged.tiles[1]]).toEqual(['Mina', { tile: [1, 0], extra: json.tiles[1].extra }])
})

test.each(['__proto__', 'constructor', 'unknownKeys', 'kind', '$schema'])('one may be called %s', async (key) => {
  const { json, file } = await open('rock.tileset.json')
  const text = JSON.stringify(json).replaceAll('"extra"', JSON.stringify(key))
  const source = key === 'kind' ? JSON.stringify({ ...json, kind: 'mine' }) : text
  expect(JSON.parse(serializeDocument(parseDocument('tileset', source, file), file))).toEqual(JSON.parse(source))
})
