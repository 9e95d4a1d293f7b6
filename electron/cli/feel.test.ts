import { readFileSync, writeFileSync } from 'node:fs'
import { beforeEach, expect, test, vi } from 'vitest'
import { changedBody, changeToPreset } from '#shared/map/feel'
import { mergeDocuments, serializeDocument } from '#shared/project/documents'
import { parseWorkspaceConfig, reverseOf, withSettings } from '#shared/project/workspace/config'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { exportableFixture, FIXTURES, openDocument } from '#testing/fixtures'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const CHANGE = changeToPreset({ tileWidth: 16, tileHeight: 16 }, 'metroidvania')
const BODY = changedBody({}, CHANGE)
const read = (file) => JSON.parse(readFileSync(file, 'utf8'))

test.each([
  ['of version 1', readFileSync(`${FIXTURES}/v1/framefall.json`, 'utf8')],
  ['with no body', '{\n\t// ours\n\t"version": 1,\n\t"mine": true\n}\n'],
])('a framefall.json %s is of version 2 only while it has a new setting', (_, text) => {
  const file = '/framefall.json'
  const changed = withSettings(text, file, { body: CHANGE })
  expect([changed.includes('"version": 2'), parseWorkspaceConfig(changed, file).body]).toEqual([true, BODY])
  expect(withSettings(changed, file, reverseOf(parseWorkspaceConfig(text, file), { body: CHANGE }))).toBe(text)
  expect(withSettings(text, file, { body: { coyoteMs: 80, airJumps: 0 } })).toContain('"version": 1')
})

test('the fixture of version 2 is what the window writes', () => {
  const file = `${FIXTURES}/v2/feel/framefall.json`
  expect(withSettings(null, file, { body: CHANGE })).toBe(readFileSync(file, 'utf8'))
})

test('the workspace’s settings go out under the map’s, whole or in chunks, and come back from Tiled', async () => {
  const root = exportableFixture()
  const { content, file } = await openDocument(`${root}/cave.map.json`)
  writeFileSync(file, serializeDocument({ ...content, body: { airJumps: 2 } }, file))
  writeFileSync(`${root}/framefall.json`, withSettings(null, `${root}/framefall.json`, { body: CHANGE }))
  const expected = { version: 2, body: { ...BODY, airJumps: 2 } }
  expect(read(file).version).toBe(2)
  for (const [folder, flags] of Object.entries({ whole: '', chunks: ' --chunk 8' })) {
    await framefall(root, `export ./cave.map.json -o ./${folder}${flags}`)
    expect(read(`${root}/${folder}/cave.json`)).toMatchObject(expected)
  }
  for (const format of ['tmx', 'tmj']) {
    await framefall(root, `export ./cave.map.json -o ./${format} --format ${format}`)
    await framefall(root, `import ./${format}/cave.${format} -o ./back-${format}`)
    expect(read(`${root}/back-${format}/cave.map.json`)).toMatchObject(expected)
  }
}, 30_000)

test('two branches that each set a move keep both', async () => {
  const { content } = await openDocument(`${FIXTURES}/v1/cave.map.json`)
  const [base, ours, theirs] = [undefined, { airJumps: 1 }, { dashMs: 90 }].map((body) => ({ ...content, body }))
  expect(mergeDocuments(base, ours, theirs)).toMatchObject({
    content: { body: { airJumps: 1, dashMs: 90 } },
    conflicts: [],
  })
})
