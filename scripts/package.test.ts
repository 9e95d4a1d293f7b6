import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs'
import { temporaryFolder } from '#testing/files'
import { drawn, png } from '#testing/images'
import { join } from 'pathe'
import { expect, test } from 'vitest'
import { npm, PROJECT } from './commands.mjs'

const GAME = `
import { Animator, Body, TileMap, type NotifyData } from 'framefall/runtime'
import sheet from './exported/walk.json' with { type: 'json' }

const animator = new Animator(sheet)
const frames: number[] = []
animator.on('frame', (frame) => frames.push(frame))
animator.on('notify', (notify: NotifyData) => notify.name)
animator.play(sheet.animations[0].name)
animator.update(animator.passMs - 1)

const map = new TileMap({ tileWidth: 16, tileHeight: 16, width: 1, height: 2, cellAt: (_, row) => (row ? 'blocked' : 'empty') })
const body = new Body(map, { x: 8, y: -100 })
body.update(1000)
console.log(JSON.stringify({ frames, y: body.y }))
`

const run = (cwd, [program, ...args]) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' })

/** Packing rebuilds dist/, so it is done in a copy, out of the other tests' way. */
function pack() {
  const copy = temporaryFolder()
  const sources = readdirSync(PROJECT).filter((name) => /^(shared|electron|resources|scripts)$|\.(json|ts)$/.test(name))
  for (const name of sources) cpSync(join(PROJECT, name), join(copy, name), { recursive: true })
  symlinkSync(join(PROJECT, 'node_modules'), join(copy, 'node_modules'), 'junction')
  const [{ filename }] = JSON.parse(run(copy, npm('pack', '--json')))
  return join(copy, filename)
}

test('the tarball, installed elsewhere, exports a sheet and plays it, with types and without Electron', () => {
  const game = temporaryFolder({
    'package.json': '{ "type": "module" }',
    'game.ts': GAME,
    'walk.png': png(drawn('rrgg', 'rrgg')),
  })
  run(game, npm('install', '--prefer-offline', '--no-audit', '--no-fund', pack()))
  expect(existsSync(join(game, 'node_modules/electron'))).toBe(false)

  run(game, npm('exec', '--no', '--', 'framefall', 'export', 'walk.png', '--grid', '2x2', '--out', 'exported'))
  const tsc = join(PROJECT, 'node_modules/typescript/bin/tsc')
  run(game, [process.execPath, tsc, '--strict', '--module', 'nodenext', '--resolveJsonModule', 'game.ts'])
  expect(JSON.parse(run(game, [process.execPath, 'game.js']))).toEqual({ frames: [0, 1], y: 16 })
}, 300_000)
