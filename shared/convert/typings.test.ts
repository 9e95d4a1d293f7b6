import { spawnSync } from 'node:child_process'
import { join } from 'pathe'
import { expect, test } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { exportKnight, knight, NAMES_TO_ESCAPE, showing } from '#testing/sprites/knight'
import { addCancel, addParameter } from '../sprite/edits/graph'

const PROJECT = join(import.meta.dirname, '../..')

const GAME = `
import { AnimationGraph, Animator } from ${JSON.stringify(join(PROJECT, 'shared/runtime/index.js'))}
import json from './knight.json' with { type: 'json' }
import type Knight from './knight.js'
import type { NotifyName } from './bare.js'

const knight = new Animator<Knight>(json)
const any: Animator = knight
any.play('any' + 'thing')
new Animator(json).play('any' + 'thing')
const none: NotifyName[] = []
${NAMES_TO_ESCAPE.map((name) => `knight.play(${JSON.stringify(name)})`).join('\n')}
`
const USES = [
  "knight.play('walk')",
  "knight.setDirection('left')",
  "knight.socket('tip')",
  "knight.boxes.some(({ name }) => name === 'blade')",
  "knight.on('notify', ({ name }) => name === 'step')",
  "knight.on('rangeStart', ({ name }) => name === 'armored')",
  "knight.on('end', ({ name }) => name === 'slash')",
  "new AnimationGraph(knight).get('speed')",
  "new AnimationGraph(knight).trigger('attack')",
]

test('the types accept every name of a sprite, and tsc refuses each typo', async () => {
  const sprite = knight()
  const bare = await exportKnight({ ...sprite, animations: [] }, 'framefall', { types: true })
  sprite.animations.push(...NAMES_TO_ESCAPE.map((name) => showing(name, 'a')))
  const { files } = await exportKnight(addParameter(addCancel(sprite, 'walk', 'slash'), 'speed', 0), 'framefall', {
    types: true,
  })
  const typos = USES.map((use) => use.replace(/'\)$/, "x')"))
  const folder = temporaryFolder({
    ...files,
    'bare.d.ts': bare.files['knight.d.ts'],
    'package.json': '{ "type": "module" }',
    'game.ts': [GAME, ...USES, ...typos].join('\n'),
  })

  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--resolveJsonModule', '--lib', 'es2023', 'game.ts']
  const tsc = join(PROJECT, 'node_modules/typescript/bin/tsc')
  const { stdout } = spawnSync(process.execPath, [tsc, ...flags], { cwd: folder, encoding: 'utf8' })
  const errors = stdout.split('\n').filter((line) => line.includes('error TS'))
  const wrongNames = ['walkx', 'leftx', 'tipx', 'bladex', 'stepx', 'armoredx', 'slashx', 'speedx', 'attackx']
  expect(errors).toEqual(wrongNames.map((name) => expect.stringContaining(`"${name}"`)))
})

test('no types are written unless they are asked for', async () => {
  expect(Object.keys((await exportKnight(knight(), 'framefall')).files)).toEqual(['knight-0.png', 'knight.json'])
})
