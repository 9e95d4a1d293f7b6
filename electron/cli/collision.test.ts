import { readFileSync } from 'node:fs'
import { join } from 'pathe'
import { expect, test } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { castle, ROCK_IMAGE } from '#testing/formats/ldtk'
import { patterned, rockTileset, tileLayer, tmx } from '#testing/formats/tiled'
import { TILED_GAME } from '#testing/formats/tiledProject'

const LEVEL = tmx(
  rockTileset() + tileLayer('Ground', ['....', '....', '1111']) + tileLayer('Vines', ['2...', '2...', '....']),
)
const FILES = { 'game/maps/cave.tmx': LEVEL, 'game/maps/rock.png': patterned(64, 32) }
const collisionIn = (root: string, file: string): string =>
  JSON.parse(readFileSync(join(root, file), 'utf8')).collision.join(' ')

test('an export says what it guessed, and takes answers instead', async () => {
  const root = temporaryFolder(FILES)
  const guessed = await framefall(root, 'export ./game/maps/cave.tmx -o ./out')
  expect(guessed.stderr).toMatch(/^warning: .*cave\.tmx: Collision was guessed: Ground=blocked\. .*--collision.*\n$/)

  const told = await framefall(
    root,
    'export ./game/maps/cave.tmx -o ./out --collision ground=oneWay --collision Vines=ladder',
  )
  expect(told).toMatchObject({ status: 0, stderr: '' })
  expect(collisionIn(root, 'out/cave.json')).toBe('T... H... ----')
})

test('a map that cannot be played is not asked what collides in it', async () => {
  const level = tmx(rockTileset() + tileLayer('Sea', ['1111', '1111', '1111']))
  const root = temporaryFolder({ ...FILES, 'game/maps/cave.tmx': level.replace('orthogonal', 'staggered') })
  expect(await framefall(root, 'export ./game/maps/cave.tmx -o ./out')).toMatchObject({ status: 0, stderr: '' })
})

test('an import keeps its answers, and a flag changes them for one export', async () => {
  const root = temporaryFolder(FILES)
  await framefall(root, 'import ./game/maps/cave.tmx -o ./documents --collision Vines=hazard')
  await framefall(root, 'export ./documents/cave.map.json -o ./out')
  expect(collisionIn(root, 'out/cave.json')).toBe('x... x... ####')
  await framefall(root, 'export ./documents/cave.map.json -o ./out --collision Ground=none')
  expect(collisionIn(root, 'out/cave.json')).toBe('x... x... ....')
})

test('the answers of the workspace around the map, or around its document, give way to flags', async () => {
  const config = '{ "collision": { "tiles:Ground": "hazard", "Vines": "blocked" } }'
  const root = temporaryFolder({
    ...FILES,
    'game/framefall.json': config,
    'cave.tmx': LEVEL,
    'rock.png': patterned(64, 32),
  })
  expect(await framefall(root, 'export ./game/maps/cave.tmx -o ./out')).toMatchObject({ status: 0, stderr: '' })
  expect(collisionIn(root, 'out/cave.json')).toBe('#... #... xxxx')

  await framefall(root, 'import ./cave.tmx -o ./game/new --collision Ground=oneWay')
  await framefall(root, 'export ./game/new/cave.map.json -o ./other')
  expect(collisionIn(root, 'other/cave.json')).toBe('#... #... ----')
})

test('a bad kind is refused, and a name that matches nothing is named beside those that would', async () => {
  const root = temporaryFolder({
    ...FILES,
    'bad/framefall.json': '{ "collision": { "Ground": "solid" } }',
    'bad/a.tmx': LEVEL,
  })
  for (const flag of ['Ground=solid', 'Ground', '=blocked']) {
    const { status, stderr } = await framefall(root, `import ./game/maps/cave.tmx -o ./out --collision ${flag}`)
    expect([status, stderr]).toEqual([2, expect.stringContaining('blocked, oneWay, ladder, hazard, none')])
  }
  for (const command of ['import', 'export']) {
    const { stderr } = await framefall(
      root,
      `${command} ./game/maps/cave.tmx -o ./${command} --collision Grund=blocked`,
    )
    expect(stderr).toMatch(/“Grund”.*Ground, Vines/)
  }
  const { status, stderr } = await framefall(root, 'import ./bad/a.tmx -o ./out')
  expect([status, stderr]).toEqual([1, expect.stringMatching(/framefall\.json.*Ground/)])
})

test('an IntGrid value goes by its own name, or by its layer’s', async () => {
  const root = temporaryFolder({ ...castle(), 'rock.png': ROCK_IMAGE })
  async function kindsWith(flags: string) {
    expect(await framefall(root, `export ./castle.ldtk -o ./out${flags}`)).toMatchObject({ status: 0 })
    return [...new Set(collisionIn(root, 'out/Hall.json').replace(/[. ]/g, ''))].sort().join('')
  }
  expect(await kindsWith('')).toBe('#H')
  expect(await kindsWith(' --collision rock=hazard')).toBe('Hx')
  expect(await kindsWith(' --collision Collisions=none --collision Collisions.ladder=oneWay')).toBe('-')
})

test('an answer reaches a property that comes from a class, and a tileset that an earlier import brought', async () => {
  const root = temporaryFolder(TILED_GAME)
  for (const [name, kind, floor] of [
    ['hall', 'hazard', 'xxxx'],
    ['vault', 'oneWay', '--.-'],
  ]) {
    const { stderr } = await framefall(root, `import ./maps/${name}.tmx -o ./ours --collision solid=${kind}`)
    expect(stderr).not.toContain('--collision')
    await framefall(root, `export ./ours/${name}.map.json -o ./out`)
    expect(collisionIn(root, `out/${name}.json`)).toBe(`.... .... ${floor}`)
  }
  await framefall(root, 'export ./ours/hall.map.json -o ./out --collision solid=blocked')
  expect(collisionIn(root, 'out/hall.json')).toBe('.... .... ####')
})

test('an answer cannot make objects collide over more cells than a guess may', async () => {
  const sky = '<objectgroup name="sky"><object id="1" width="160000" height="160000"/></objectgroup>'
  const root = temporaryFolder({ 'wide.tmx': tmx(sky, { width: 10_000, height: 10_000 }) })
  const { status, stderr } = await framefall(root, 'import ./wide.tmx -o ./out --collision sky=blocked')
  expect([status, stderr]).toEqual([1, expect.stringMatching(/wide.*limit of 67,108,864/)])
})
