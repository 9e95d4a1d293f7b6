import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { serializeDocument } from '#shared/project/documents'
import { Body, TileMap } from '#shared/runtime/index'
import { temporaryFolder } from '#testing/files'
import { drawn, png } from '#testing/images'
import { levelOf } from '#testing/maps/levels'
import { mapDataOf } from '#testing/runtime'
import { run } from './run'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const documentOf = (rows: string[]) => serializeDocument(levelOf(rows), '/a.map.json')
const TOWER = documentOf(['..G', '..-', '...', '...', 'S..', '###'])

async function reach(files, source: string, ...flags: string[]) {
  const output = { stdout: '', stderr: '' }
  const status = await run(['reach', join(temporaryFolder(files), source), ...flags], {
    stdout: { write: (text) => (output.stdout += text) },
    stderr: { write: (text) => (output.stderr += text) },
  })
  return { status, ...output }
}

test('the routes of an exported map replay on that very file', async () => {
  const map = mapDataOf(['.......', '.....--', '.......', '###..##'], {
    originColumn: -9,
    originRow: -2,
    spawn: { x: -136, y: 16 },
  })
  const { surfaces } = JSON.parse((await reach({ 'a.json': JSON.stringify(map) }, 'a.json', '--json')).stdout)
  expect(surfaces).toMatchObject([
    { row: -1, fromColumn: -4, toColumn: -3, reachable: true },
    { row: 1, fromColumn: -9, toColumn: -7, reachable: true },
    { row: 1, fromColumn: -4, toColumn: -3, reachable: true },
  ])
  for (const { row, fromColumn, route } of surfaces) {
    const body = new Body(new TileMap(map), map.spawn)
    for (const { ms, ...keys } of route) body.update(ms, keys)
    expect([body.grounded, body.y, body.x >= fromColumn * 16]).toEqual([true, row * 16, true])
  }
})

test("it says the verdicts in words, for the workspace's body", async () => {
  expect((await reach({ 'a.map.json': TOWER }, 'a.map.json')).stdout).toContain('Row 1, column 2: no route found')
  const config = JSON.stringify({ body: { jumpHeight: 70 } })
  const { stdout } = await reach({ 'a.map.json': TOWER, 'framefall.json': config }, 'a.map.json')
  expect(stdout).toMatch(/^2 of 2 surfaces reachable\nGoal “door0”: reached in/)
})

test.each([
  ['no spawn', { 'a.map.json': documentOf(['...', '###']) }, 'a.map.json'],
  ['holds no map', { 'a.png': png(drawn('r.')) }, 'a.png'],
  ['several maps or worlds (a, b)', { 'a.map.json': TOWER, 'b.map.json': TOWER, 'framefall.json': '{}' }, '.'],
])('it refuses a source with: %s', async (cause, files, source) => {
  expect(await reach(files, source)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(cause) })
})
