import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createImage } from '#shared/imaging/image'
import { createObject, createObjectLayer } from '#shared/map/create'
import { serializeDocument } from '#shared/project/documents'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { tileLayer, tmx } from '#testing/formats/tiled'
import { png } from '#testing/images'
import { mapOf } from '#testing/maps/lettered'
import { lettered } from '#testing/sprites/lettered'

const SKY = '........'
const opaque = (width, height) => png({ width, height, data: createImage(width, height).data.fill(255) })
const dropTest = {
  id: 'd',
  name: 'first drop',
  ends: { x: 24, y: 128 },
  withinPx: 2,
  trial: { kind: 'drop', x: 24, y: 40, vx: 0, vy: 5000, frameMs: 1000 },
}
const route = [
  { ms: 250, move: 1, jump: false, drop: false },
  { ms: 500, move: 0, jump: false, drop: false },
]
const runTest = {
  id: 'r',
  name: 'stroll',
  ends: { x: 54, y: 128 },
  withinPx: 2,
  trial: { kind: 'run', x: 24, y: 128, route },
}

/** A floor at y = 128, and a goal on a ledge `rise` cells above it. */
function level({ rise = 3, floor = 'aaaaaaaa', ...parts } = {}) {
  const rows = [
    ...Array(8)
      .fill(SKY)
      .with(8 - rise, '......aa'),
    floor,
  ]
  const map = mapOf(rows, { spawn: { x: 24, y: 128 }, tests: [dropTest, runTest], ...parts })
  const door = createObject({ name: 'door', type: 'goal', x: 120, y: 120 - rise * 16, shape: { kind: 'point' } })
  return { ...map, layers: [...map.layers, createObjectLayer({ name: 'things', objects: [door] })] }
}

const workspace = (documents, more = {}) =>
  temporaryFolder({
    'art/rock.png': opaque(64, 32),
    'art/hero.png': opaque(16, 8),
    ...Object.fromEntries(
      Object.entries(documents).map(([name, content]) => [name, serializeDocument(content, `/${name}`)]),
    ),
    ...more,
  })

test('a sound level passes, with its tests run and its goal proved', async () => {
  const { status, stdout } = await framefall(workspace({ 'cave.map.json': level() }), 'check ./')
  expect([status, stdout]).toEqual([0, 'Documents checked: 1. Landing tests passed: 2 of 2. Goals reached: 1.\n'])
})

test.each([
  [{ rise: 5 }, /No route was found from the spawn to the goal “door” at \(120, 40\)/],
  [{ floor: 'aaa..aaa' }, /“stroll” falls off the map/],
  [{ tests: [{ ...dropTest, ends: { x: 24, y: 64 } }] }, /“first drop” ends at \(24, 128\) instead of \(24, 64\)/],
  [{ spawn: { x: 24, y: 136 } }, /inside the blocked cell \(1, 8\)/],
  [{ spawn: undefined }, /has a goal but no spawn/],
])('a level with %j fails, and the message says why', async (change, message) => {
  const broken = level(change)
  const { status, stderr } = await framefall(workspace({ 'cave.map.json': broken }), 'check ./cave.map.json')
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)])
})

test('a run fails once the root motion that it played has changed', async () => {
  const hero = lettered('ab')
  const tests = [{ ...runTest, trial: { ...runTest.trial, played: { [hero.animations[0].id]: '' } } }]
  const map = level({ tests, player: { sprite: '/hero.sprite.json' } })
  const checked = () =>
    framefall(workspace({ 'cave.map.json': map, 'hero.sprite.json': hero }), 'check ./cave.map.json')
  expect((await checked()).status).toBe(0)
  hero.animations[0].frames[0].poses[0].motion = { x: 4, y: 0 }
  expect(await checked()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/root motion has changed.*“stroll”/),
  })
})

test('the workspace’s body settings apply', async () => {
  const root = workspace(
    { 'cave.map.json': level({ rise: 5 }) },
    { 'framefall.json': '{ "body": { "jumpHeight": 90 } }' },
  )
  expect((await framefall(root, 'check ./ --json')).json).toMatchObject({ ok: true, goalsReached: 1 })
})

test('a missing image is an error', async () => {
  const root = workspace({ 'hero.sprite.json': lettered('ab') })
  rmSync(`${root}/art/hero.png`)
  const { status, stderr } = await framefall(root, 'check ./')
  expect([status, stderr]).toEqual([1, expect.stringMatching(/hero\.png: It does not exist/)])
})

test('the missing image of a tile is only a warning, until a map uses the tile', async () => {
  const tiles = ['rock', 'gone'].map(
    (name, id) => `<tile id="${id}"><image source="${name}.png" width="8" height="8"/></tile>`,
  )
  for (const [gid, status] of [
    ['1', 0],
    ['2', 1],
  ] as const) {
    const root = temporaryFolder({
      'rock.png': opaque(8, 8),
      'props.tsx': `<tileset name="props" tilewidth="8" tileheight="8">${tiles.join('')}</tileset>`,
      'cave.tmx': tmx(`<tileset firstgid="1" source="props.tsx"/>${tileLayer('a', [gid])}`),
    })
    await framefall(root, 'import ./cave.tmx --out ./maps')
    for (const command of ['check ./maps', 'export ./maps --out ./game', 'export ./cave.tmx --out ./direct']) {
      expect(await framefall(root, command)).toMatchObject({
        status,
        stderr: expect.stringContaining('gone.png'),
      })
    }
  }
})

test('typos and uneven directions are warnings, which fail only under --strict', async () => {
  const hero = lettered('ab', [{ name: 'footstep', frame: 'a' }])
  hero.directions = [...hero.directions, { id: 'up', name: 'up' }]
  hero.animations[0].frames[0].poses.push({ direction: 'up', slice: 'b' })
  const root = workspace({
    'hero.sprite.json': hero,
    'slime.sprite.json': lettered('ab', [{ name: 'footstpe', frame: 'b' }]),
  })
  const { status, json } = await framefall(root, 'check ./ --json')
  expect([status, json.warnings]).toEqual([
    0,
    [
      expect.stringMatching(/hero\.sprite\.json: In “run”, the direction “up” has 1 of 2 images/),
      expect.stringMatching(/slime\.sprite\.json: The notify “footstpe” looks like a typo of “footstep”/),
    ],
  ])
  expect((await framefall(root, 'check ./ --strict')).status).toBe(1)
})
