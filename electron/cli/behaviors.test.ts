import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { beforeEach, expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { roomOf, worldOf } from '#testing/maps/courses'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const HALL = {
  k: { kind: 'pickup', gives: '열쇠' },
  b: { kind: 'pickup', gives: 'boots', body: { airJumps: 1 } },
  L: { kind: 'lock', needs: '열쇠', consumes: true },
  D: { kind: 'door', to: 'E', room: 'cellar 1.5' },
}
const CELLAR = {
  E: { kind: 'door', to: 'D', room: 'hall' },
  c: { kind: 'checkpoint' },
  s: { kind: 'spring', height: 80 },
  m: { kind: 'mover', acts: 'hazard', path: [[32, 0]], periodMs: 1500 },
  x: { kind: 'door', to: 'c' },
  G: { kind: 'goal', after: ['boots'] },
}

/** A folder with a world that was written by hand. */
function castle(hall = HALL, cellar = CELLAR) {
  const [json, maps] = worldOf({
    hall: [roomOf(['........', '........', 'S.kb.L.D', '########'], hall), 0, 0],
    'cellar 1.5': [roomOf(['m.......', '........', 'E.c.G.sx', '########'], cellar), 0, 640],
  })
  const root = temporaryFolder()
  mkdirSync(`${root}/hand`)
  for (const [name, data] of Object.entries({ castle: json, ...maps }))
    writeFileSync(`${root}/hand/${name}.json`, JSON.stringify(data))
  return root
}

const read = (file) => JSON.parse(readFileSync(file, 'utf8'))

function behaviorsIn(file) {
  const objects = read(file).layers.flatMap((layer) => layer.objects ?? [])
  return Object.fromEntries(objects.map(({ id, behavior }) => [id, behavior]))
}

function expectCastleIn(folder) {
  expect([behaviorsIn(`${folder}/hall.json`), behaviorsIn(`${folder}/cellar 1.5.json`)]).toEqual([HALL, CELLAR])
  expect([read(`${folder}/hall.json`).version, read(`${folder}/castle.json`).version]).toEqual([2, 1])
}

test('a world that was written by hand is exported, or imported and exported, with all of its behaviours', async () => {
  const root = castle()
  expect((await framefall(root, 'export ./hand/castle.json -o ./direct --json')).json.errors).toEqual([])
  expectCastleIn(`${root}/direct`)

  expect((await framefall(root, 'import ./hand/castle.json -o ./work --json')).json.errors).toEqual([])
  expect(read(`${root}/work/hall.map.json`).version).toBe(2)
  expect((await framefall(root, 'export ./work/castle.world.json -o ./out --json')).json.errors).toEqual([])
  expectCastleIn(`${root}/out`)
}, 30_000)

test.each([
  [{}, 1],
  [{ airJumps: 0, coyoteMs: 80 }, 1],
  [{ cornerNudge: 2 }, 2],
])('a map with a plain goal and the body %j goes out as version %i', async (body, version) => {
  const root = temporaryFolder()
  const map = roomOf(['S.G', '###'], { G: { box: { type: 'goal' } } }, { body })
  writeFileSync(`${root}/a.json`, JSON.stringify(map))
  await framefall(root, 'export ./a.json -o ./out')
  expect([read(`${root}/out/a.json`).version, behaviorsIn(`${root}/out/a.json`)]).toEqual([version, { G: undefined }])
})
