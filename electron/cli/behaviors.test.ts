import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { beforeEach, expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { copyOfFixture } from '#testing/fixtures'
import { logged, roomOf, worldOf } from '#testing/maps/courses'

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

test.each(['tmx', 'tmj'])(
  'behaviours come back from %s, with the doors between rooms',
  async (format) => {
    const root = castle()
    await framefall(root, `export ./hand/castle.json -o ./tiled --format ${format}`)
    expect((await framefall(root, 'export ./tiled/castle.json -o ./out --json')).json.errors).toEqual([])
    expectCastleIn(`${root}/out`)
    expect(readFileSync(`${root}/out/hall.json`, 'utf8')).not.toContain('framefall:')
  },
  30_000,
)

test('behaviours come back from chunks', async () => {
  const root = temporaryFolder()
  const { E: _, ...acts } = CELLAR
  writeFileSync(`${root}/a.json`, JSON.stringify(roomOf(['m.c.......G.sx', '##############'], acts)))
  await framefall(root, 'export ./a.json -o ./chunks --chunk 8')
  await framefall(root, 'export ./chunks/a.json -o ./out')
  expect([read(`${root}/chunks/a.json`).version, behaviorsIn(`${root}/out/a.json`)]).toEqual([2, acts])
})

test('a door follows its room when that is renamed', async () => {
  const root = castle()
  await framefall(root, 'import ./hand/castle.json -o ./work')
  await framefall(root, 'move ./work/hall.map.json ./work/현관.map.json')
  await framefall(root, 'export ./work/castle.world.json -o ./out')
  expect(behaviorsIn(`${root}/out/cellar 1.5.json`).E).toEqual({ kind: 'door', to: 'D', room: '현관' })
}, 30_000)

test.each([
  [{ to: 'Z', room: 'cellar 1.5' }, 'its target does not exist'],
  [{ to: 'E' }, 'its target does not exist'],
  [{ to: 'E', room: 'attic' }, '“attic” is not a room of its world'],
  [{ to: '' }, 'Pick its target'],
])(
  'a door to %j fails check and the export',
  async (target, cause) => {
    const root = castle({ ...HALL, D: { kind: 'door', ...target } })
    for (const command of ['check ./hand/castle.json', 'export ./hand/castle.json -o ./out']) {
      const { errors } = (await framefall(root, `${command} --json`)).json
      expect(errors.filter((text) => text.includes('“D (112, 32)” leads nowhere'))).toEqual([
        expect.stringContaining(cause),
      ])
    }
    expect(existsSync(`${root}/out/hall.json`)).toBe(false)
  },
  30_000,
)

test('check warns of an item that no room gives', async () => {
  const lacking = async (hall) =>
    (await framefall(castle(hall), 'check ./hand/castle.json --json')).json.warnings.filter((text) =>
      text.includes('no pickup gives'),
    )
  expect(await lacking(HALL)).toEqual([])
  expect(await lacking({ ...HALL, k: {}, b: {} })).toEqual([
    expect.stringContaining('needs “열쇠”'),
    expect.stringContaining('comes after “boots”'),
  ])
}, 30_000)

test('the fixture’s export is played from its key, through its lock and its door, to its goal', async () => {
  const root = copyOfFixture('v2/acting')
  await framefall(root, 'export ./keep.world.json -o ./out')
  const [keep, gate, vault] = ['keep', 'gate', 'vault'].map((name) => read(`${root}/out/${name}.json`))
  const { play, log } = logged(keep, { gate, vault })
  play.update(1600, { move: 1 })
  expect([log.map((line) => line.split(' ')[0]), play.room, play.items]).toEqual([
    ['pickup', 'unlock', 'pickup', 'door', 'room', 'checkpoint', 'goal'],
    'vault',
    ['보석', 'boots'],
  ])
})
