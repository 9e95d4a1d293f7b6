import { beforeEach, expect, test, vi } from 'vitest'
import { Playthrough } from '#shared/runtime/index'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import * as ldtk from '#testing/formats/ldtk'
import { roomOf, worldOf } from '#testing/maps/courses'

vi.setConfig({ testTimeout: 60_000 })
beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const KEY = { k: { kind: 'pickup', gives: '열쇠' } }
const YARD = { L: { kind: 'lock', needs: '열쇠', box: { y: -160, height: 208 } }, G: { kind: 'goal' } }
const SHALLOW = ['####.###', '########', '########', '########', '########', '########', '########']
const DEEP = ['####.###', '####.###', '####.###', '####.###', '####.###', '####.###', '########']

/** The hall has the key, and the yard a lock, a pit and the goal. */
function castle({ pit = SHALLOW, hall = KEY, yard = YARD } = {}) {
  const [json, maps] = worldOf({
    hall: [roomOf(['#.....', '#.....', '#k..S.', ...SHALLOW.map(() => '######')], hall), 0, 0],
    yard: [roomOf(['.......#', '.......#', '.L....G#', ...pit], yard), 96, 0],
  })
  const files = Object.entries({ castle: json, ...maps }).map(([name, data]) => [`${name}.json`, JSON.stringify(data)])
  function replay(route) {
    const play = new Playthrough(json, maps)
    const goals = []
    play.on('goal', ({ id }) => goals.push(id))
    for (const { ms, ...keys } of route) play.update(ms, keys)
    return { room: play.room, x: play.body.x, y: play.body.y, items: play.items, goals }
  }
  return { root: temporaryFolder(Object.fromEntries(files)), replay }
}

test('an exported world gives rooms, needs, slack and soft locks, with routes that replay on it', async () => {
  const { root, replay } = castle({ pit: DEEP })
  const { json } = await framefall(root, 'reach ./castle.json --json')
  expect(json).toMatchObject({
    start: 'hall',
    goals: [{ room: 'yard', id: 'G', reachable: true, needs: ['열쇠'] }],
    pickups: [{ room: 'hall', gives: '열쇠', reachable: true, needs: [] }],
    softLocks: [{ room: 'yard', y: 144, items: ['열쇠'] }],
    shortcuts: [],
  })
  expect(json.goals[0].slackMs).toBeGreaterThan(0)
  expect(json.surfaces).toContainEqual(
    expect.objectContaining({ room: 'yard', row: 9, deadEnd: true, needs: ['열쇠'] }),
  )
  expect(replay(json.goals[0].route).goals).toEqual(['G'])
  const [{ route, ...stuck }] = json.softLocks
  expect(replay(route)).toMatchObject(stuck)

  const { stdout } = await framefall(root, 'reach ./castle.json')
  expect(stdout).toMatch(/^Goal “G” in “yard”: reached in [\d.]+ s, after “열쇠”\n {2}(Easy|Fair): /m)
  expect(stdout).toMatch(/^Soft lock at \(\d+, 144\) in “yard”, holding “열쇠”$/m)
  expect(stdout).toMatch(/^Item “열쇠” at \(24, 40\) in “hall”: reached in/m)
})

test('documents, and an export for Tiled, give the same as the export, and a room lists its own surfaces', async () => {
  const { root } = castle({ pit: DEEP })
  const linesOf = async (source) => (await framefall(root, `reach ./${source}`)).stdout.split('\n')
  await framefall(root, 'import ./castle.json -o ./work')
  await framefall(root, 'export ./castle.json -o ./tiled --format tmx')
  const whole = await linesOf('castle.json')
  for (const source of ['work', 'work/castle.world.json', 'tiled/castle.json'])
    expect(await linesOf(source)).toEqual(whole)
  const own = (await linesOf('work/yard.map.json')).slice(1)
  expect(own).toEqual(whole.slice(1).filter((line) => !/^Row.*“hall”/.test(line)))
})

test('an exported room is proved through the world beside it that lists it', async () => {
  const { root, replay } = castle()
  for (const room of ['hall', 'yard']) {
    const { json } = await framefall(root, `reach ./${room}.json --json`)
    expect(new Set(json.surfaces.map((surface) => surface.room))).toEqual(new Set([room]))
    expect(replay(json.goals[0].route).goals).toEqual(['G'])
  }
  for (const sources of ['./yard.json', './castle.json ./hall.json ./yard.json', './yard.json ./castle.json']) {
    const { json } = await framefall(root, `check ${sources} --json`)
    expect(json).toMatchObject({ ok: true, goalsReached: 1, warnings: [] })
  }
})

test('a lone exported map is the room that a playthrough calls it, whatever its file is called', async () => {
  const map = roomOf(['....', '.S.G', '####'], { G: { kind: 'goal' } }, { name: 'cave' })
  const { json } = await framefall(
    temporaryFolder({ 'level1.json': JSON.stringify(map) }),
    'reach ./level1.json --json',
  )
  const { room } = new Playthrough(map)
  expect(json).toMatchObject({ start: room, surfaces: [{ room }], goals: [{ room, reachable: true }] })
})

test('check warns of a soft lock, once and in its room’s file', async () => {
  const { root } = castle({ pit: DEEP })
  await framefall(root, 'import ./castle.json -o ./work')
  for (const source of ['./work', './work/castle.world.json', './work/yard.map.json']) {
    expect((await framefall(root, `check ${source} --json`)).json).toMatchObject({
      ok: true,
      goalsReached: 1,
      warnings: [expect.stringMatching(/yard.map.json: There is a soft lock at \(\d+, 144\) in “yard”.*“열쇠”/)],
    })
  }
  expect(await framefall(castle().root, 'check ./castle.json')).toMatchObject({ status: 0, stderr: '' })
})

test('check fails on a shortcut, whose route leaves the item out', async () => {
  const { root, replay } = castle({ yard: { L: {}, G: { kind: 'goal', after: ['열쇠'] } } })
  const { status, json } = await framefall(root, 'check ./castle.json --json')
  expect([status, json.errors]).toEqual([1, [expect.stringMatching(/shortcut: the goal “G” at .* in “yard” .*“열쇠”/)]])
  const { shortcuts } = (await framefall(root, 'reach ./castle.json --json')).json
  expect(shortcuts).toEqual([{ room: 'yard', id: 'G', without: '열쇠', route: expect.any(Array) }])
  expect(replay(shortcuts[0].route)).toMatchObject({ items: [], goals: ['G'] })
})

test('check fails on a goal behind a lock with no key, and does not call the spawn a soft lock', async () => {
  const { json } = await framefall(castle({ hall: { k: {} } }).root, 'check ./castle.json --json')
  expect(json.errors).toEqual([expect.stringContaining('to the goal “G” at (104, 40) in “yard”')])
  expect(json.warnings).toEqual([expect.stringContaining('no pickup gives')])
})

test('reach answers in spite of a door that leads nowhere, and warns of it', async () => {
  const { root } = castle({ hall: { k: { kind: 'door', to: 'lost' } } })
  expect(await framefall(root, 'reach ./castle.json')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Goal “G” in “yard”: no route found'),
    stderr: expect.stringMatching(/^warning: .*leads nowhere/),
  })
  expect((await framefall(root, 'export ./castle.json -o ./out')).stderr).toContain('because it needs hall, which')
})

test('an LDtk project is proved across its levels', async () => {
  const marker = (uid, identifier) => ({ uid, identifier, color: '#AA5500', width: 8, height: 8, fieldDefs: [] })
  const walls = ldtk.wallsDef([], { intGridValues: ldtk.values('wall') })
  const defs = {
    entities: [marker(20, 'Player'), marker(21, 'Goal')],
    layers: [ldtk.layerDef(ldtk.THINGS, 'Things', 'Entities'), walls],
  }
  const levelWith = (name, type, worldX) =>
    ldtk.level(
      name,
      [
        ldtk.layer(ldtk.THINGS, { entityInstances: [ldtk.entity(type, type, { px: [16, 0] })] }),
        ldtk.layer(ldtk.WALLS, ldtk.grid('....', '1111')),
      ],
      { worldX, worldY: 0 },
    )
  const project = ldtk.project(defs, [levelWith('Hall', 'Player', 0), levelWith('Vault', 'Goal', 32)], {
    worldLayout: 'Free',
  })
  const root = temporaryFolder({ 'keep.ldtk': JSON.stringify(project), 'rock.png': ldtk.ROCK_IMAGE })
  const { json } = await framefall(root, 'reach ./keep.ldtk --json')
  expect(json).toMatchObject({ start: 'Hall', goals: [{ room: 'Vault', reachable: true, slackMs: null }] })
})
