import { execFileSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { temporaryFolder } from '#testing/files'
import { drawn, png } from '#testing/images'
import { join } from 'pathe'
import { build } from 'vite'
import { expect, test, vi } from 'vitest'
import { npm, PROJECT } from './commands.mjs'
import { joinPorts } from './players/joinPorts.mjs'

const GAME = `
import { Animator, Body, TileMap, type NotifyData } from 'framefall/runtime'
import schema from 'framefall/schemas/sprite.schema.json' with { type: 'json' }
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
console.log(JSON.stringify({ frames, y: body.y, schemaKnows: 'animations' in schema.properties }))
`

const ENGINE_GAME = `
import type { FramefallSprite as InPhaser } from 'framefall/phaser'
import type { FramefallSprite as InPixi } from 'framefall/pixi'
import { Animator } from 'framefall/runtime'

export const animatorOf = (sprite: InPhaser | InPixi): Animator => sprite.animator
// @ts-expect-error: the engines' types come through
export const wrong = (a: InPhaser, b: InPixi): string => a.alpha + b.alpha
`

const SHIPPED_GAME = `
import { liveReload as inPhaser } from 'framefall/phaser'
import { liveReload as inPixi } from 'framefall/pixi'
export { FramefallPlaythrough as InPhaser } from 'framefall/phaser'
export { FramefallPlaythrough as InPixi } from 'framefall/pixi'
if (import.meta.env.SSR) [inPhaser(), inPixi()]
`

const run = (cwd, [program, ...args]) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' })

// Removing thousands of files afterwards can outlast the default on a busy machine.
vi.setConfig({ hookTimeout: 120_000 })

const LEFT_OUT = /^(node_modules|\.git|out|dist|release|test-results|e2e|docs)$/
const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund']

/** Packing rebuilds dist/ and git sees only commits, so both start from a copy of the checkout as it stands. */
function copyProject() {
  const copy = temporaryFolder()
  for (const name of readdirSync(PROJECT).filter((name) => !LEFT_OUT.test(name)))
    cpSync(join(PROJECT, name), join(copy, name), { recursive: true })
  return copy
}

function tarball() {
  const copy = copyProject()
  symlinkSync(join(PROJECT, 'node_modules'), join(copy, 'node_modules'), 'junction')
  const [{ filename }] = JSON.parse(run(copy, npm('pack', '--json')))
  return join(copy, filename)
}

function repository() {
  const copy = copyProject()
  const settings = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false']
  for (const args of [['init'], ['add', '.'], ['commit', '--no-verify', '-m', 'Copy']])
    run(copy, ['git', ...settings, ...args])
  return `git+${pathToFileURL(copy).href}`
}

test.each([
  ['tarball', tarball],
  ['git repository', repository],
])(
  'the %s, installed elsewhere, exports a sheet and plays it, with types and without Electron',
  async (_, source) => {
    const game = temporaryFolder({
      'package.json': '{ "type": "module" }',
      'game.ts': GAME,
      'engines.ts': ENGINE_GAME,
      'adapters.js': "export * as phaser from 'framefall/phaser'; export * as pixi from 'framefall/pixi'",
      'shipped.js': SHIPPED_GAME,
      'walk.png': png(drawn('rrgg', 'rrgg')),
    })
    run(game, npm(...INSTALL, source()))
    expect(
      readdirSync(join(game, 'node_modules')).filter((name) => /electron|react|phaser|pixi|vite/.test(name)),
    ).toEqual([])

    const command = ['framefall', 'export', 'walk.png', '--grid', '2x2', '--out', 'exported', '--runtime', 'cpp']
    run(game, npm('exec', '--no', '--', ...command))
    expect(readFileSync(join(game, 'exported/framefall.hpp'), 'utf8')).toBe(joinPorts(PROJECT).cpp[0].content)
    compile(game, 'game.ts')
    expect(JSON.parse(run(game, [process.execPath, 'game.js']))).toEqual({ frames: [0, 1], y: 16, schemaKnows: true })

    for (const engine of ['phaser', 'pixi.js'])
      symlinkSync(join(PROJECT, 'node_modules', engine), join(game, 'node_modules', engine), 'junction')
    compile(game, '--skipLibCheck', '--noEmit', 'engines.ts')
    expect(await bundle(game, 'adapters.js')).toMatchObject({
      exports: ['phaser', 'pixi'],
      imports: ['phaser', 'pixi.js'],
      code: expect.stringContaining('Live reload'),
    })
    expect((await bundle(game, 'shipped.js')).code).not.toContain('Live reload')

    // As on a Windows that lacks the codec's DLL.
    rmSync(join(game, 'node_modules/@napi-rs'), { recursive: true })
    const cli = [process.execPath, 'node_modules/framefall/dist/cli.cjs']
    expect(run(game, [...cli, '--help'])).toContain('export')
    expect(() => run(game, [...cli, 'slice', 'walk.png'])).toThrow(/image codec cannot be loaded/)
  },
  600_000,
)

function compile(game, ...args) {
  const tsc = join(PROJECT, 'node_modules/typescript/bin/tsc')
  run(game, [process.execPath, tsc, '--strict', '--module', 'nodenext', '--resolveJsonModule', ...args])
}

/** As a game's own build would, since the engines do not load without a browser. */
async function bundle(root, entry) {
  const options = {
    write: false,
    lib: { entry, formats: ['es'] },
    rolldownOptions: { external: ['phaser', 'pixi.js'] },
  }
  const [{ output }] = await build({ root, configFile: false, logLevel: 'silent', build: options })
  return output[0]
}
