import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { FIXTURES } from '#testing/fixtures'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

function typedProject() {
  const root = temporaryFolder()
  cpSync(FIXTURES, root, { recursive: true })
  const folder = join(root, 'v2/typed')
  const textOf = (name) => readFileSync(join(folder, name), 'utf8')
  return {
    run: (line) => framefall(folder, line),
    textOf,
    jsonOf: (name) => JSON.parse(textOf(name)),
    replace: (name, old, text) => writeFileSync(join(folder, name), textOf(name).replace(old, text)),
  }
}

test('an export holds each instance’s values over its type’s defaults', async () => {
  const { run, jsonOf, textOf } = typedProject()
  expect(await run('export ./ --out ./out')).toMatchObject({ status: 0, stderr: '' })
  const { layers, version } = jsonOf('out/arena.json')
  const [slime, boss] = layers[0].objects
  const defaults = {
    hp: 10,
    title: '슬라임',
    flies: false,
    tint: '#ff8800',
    facing: 'left',
    eyes: { x: 0, y: -6 },
    patrol: [],
    portrait: 'sky.png',
    loot: ['coin'],
    touch: { damage: 2, stunMs: 200 },
  }
  expect([version, slime.properties]).toEqual([1, defaults])
  const patrol = [
    { x: 0, y: 0 },
    { x: 16, y: 0 },
  ]
  expect(boss.properties).toEqual({
    ...defaults,
    hp: 50,
    facing: 'right',
    patrol,
    guards: slime.id,
    touch: { damage: 2, stunMs: 500 },
  })

  const [{ notifies, directions }] = jsonOf('out/hero.json').animations
  expect(notifies[0].payload).toEqual({ damage: 1, stunMs: 200, spark: 'spark.png' })
  expect(directions[0].frames[1].boxes[0].payload).toEqual({ damage: 3, stunMs: 200 })
  for (const file of ['sky.png', 'spark.png']) expect(textOf(`out/${file}`)).toContain('PNG')
})

test('a changed default reaches the instances that do not overrule it', async () => {
  const { run, jsonOf, replace } = typedProject()
  replace('project.types.json', '"default":10', '"default":12')
  await run('export ./arena.map.json --out ./out')
  expect(jsonOf('out/arena.json').layers[0].objects.map(({ properties }) => properties.hp)).toEqual([12, 50])
})

test('a branch that still has a field’s former name exports under today’s', async () => {
  const { run, jsonOf, replace } = typedProject()
  replace('arena.map.json', '"name":"hp"', '"name":"health"')
  await run('export ./arena.map.json --out ./out')
  const { hp, health } = jsonOf('out/arena.json').layers[0].objects[1].properties
  expect([hp, health]).toEqual([50, undefined])
})

test.each([
  ['arena.map.json', '"value":50', '"value":5000', 'boss (48, 24).hp is 5000, and must be at most 999'],
  ['arena.map.json', '"name":"patrol"', '"name":"health"', 'a former name of “hp”'],
  ['arena.map.json', '"value":"right"', '"value":"up"', '“Facing”'],
  ['arena.map.json', '"value":"slime"', '"value":"nobody"', 'guards'],
  ['hero.sprite.json', '"damage":3', '"damage":"lots"', 'blade.damage is "lots", and must be a number'],
  ['rock.tileset.json', '"type":"float","value":9', '"type":"bool","value":true', 'rock (1, 0).damage'],
  ['project.types.json', 'sky.png', 'lost.png', 'lost.png'],
  ['project.types.json', '"type":"hit"', '"type":"enemy"', 'holds itself'],
  ['arena.map.json', 'project.types.json', 'lost.types.json', 'lost.types.json'],
])('in %s, %s changed to %s fails check and the export', async (name, good, bad, message) => {
  const { run, replace } = typedProject()
  replace(name, good, bad)
  for (const line of ['check ./', 'export ./ --out ./out'])
    expect(await run(line)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) })
})

test('--types describes them', async () => {
  const { run, textOf } = typedProject()
  await run('export ./ --out ./out --types')
  expect(textOf('out/arena.d.ts')).toMatch(
    /"Facing": "left" \| "right"[^]*"guards"\?: string[^]*"touch": Types\["hit"\]/,
  )
  expect(textOf('out/hero.d.ts')).toMatch(/interface BoxPayloads \{\s+"blade": Types\["hit"\]/)
})

test.each(['tmx', 'tmj'])('%s gets the defaults too', async (format) => {
  const { run, textOf } = typedProject()
  expect((await run(`export ./arena.map.json --out ./out --format ${format}`)).status).toBe(0)
  expect(textOf(`out/arena.${format}`).match(/슬라임/g)).toHaveLength(2)
})

function withEntities(project, objects) {
  const arena = project.jsonOf('arena.map.json')
  const box = { name: '', width: 8, height: 12, rotation: 0, visible: true, shape: { kind: 'rectangle' } }
  arena.layers[0].objects = objects.map((object, index) => ({ ...box, id: `object ${index}`, ...object }))
  project.replace('arena.map.json', /.*/s, JSON.stringify(arena))
  return project
}

test('a type’s sprite and tile go out with the maps that place it', async () => {
  const { run, jsonOf, textOf } = withEntities(typedProject(), [
    { type: 'guard', x: 16, y: 4, shape: { kind: 'rectangle', flipX: true } },
    { type: 'crate', x: 32, y: 8 },
  ])
  expect(await run('export ./arena.map.json --out ./out')).toMatchObject({ status: 0, stderr: '' })
  const { layers, tilesets } = jsonOf('out/arena.json')
  expect(layers[0].objects).toMatchObject([
    { shape: 'sprite', sprite: 'hero', animation: 'attack', flipX: true, x: 20, y: 16, width: 8, pivot: [4, 12] },
    { shape: 'tile', tile: tilesets[1].firstId, x: 32, y: 8, width: 8, height: 12, pivot: [0, 0] },
  ])
  expect(jsonOf('out/hero.json').format).toBe('framefall.sprite')
  expect(textOf(`out/${tilesets[1].image}`)).toContain('PNG')

  await run('export ./arena.map.json --format tmx --out ./tiled')
  expect(textOf('tiled/arena.tmx')).toMatch(/type="guard" x="16" y="4" width="8" height="12"/)
})

test('a level’s picture has a type’s sprite and tile, and no icon, colour or editor’s marker', async () => {
  async function pictureOf(type, marksOnly = false) {
    const { run, replace, textOf } = withEntities(typedProject(), type ? [{ type, x: 16, y: 4 }] : [])
    if (marksOnly) replace('project.types.json', '"kind": "tile"', '"kind": "tile", "leftOutOf": "game"')
    expect(await run('export ./arena.map.json --format png --out ./out')).toMatchObject({ status: 0 })
    return textOf('out/arena.png')
  }
  const bare = await pictureOf(undefined)
  const pictures = [
    await pictureOf('guard'),
    await pictureOf('crate'),
    await pictureOf('enemy'),
    await pictureOf('crate', true),
  ]
  expect(pictures.map((picture) => picture !== bare)).toEqual([true, true, false, false])
})

test('a type’s missing tile image fails the check, by name', async () => {
  const { run, replace } = typedProject()
  replace('project.types.json', 'art/rock.png', 'art/gone.png')
  const { status, stdout, stderr } = await run('check ./')
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('gone.png')])
})
