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
