import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { exportSample } from '#testing/players/exportSample'
import { inProject } from '#testing/players/inProject'
import { copySample } from '#testing/sample'
import * as runtime from '../../runtime/index'

test('the js player is the whole runtime in one module, with strict types of its own', async () => {
  const files = await exportSample(['tank.sprite.json'], 'framefall', 'js')
  const cwd = temporaryFolder({
    ...Object.fromEntries(files),
    'package.json': '{ "type": "module" }',
    'game.ts': `
      import * as runtime from './framefall.js'
      import json from './tank.json' with { type: 'json' }
      const tank = new runtime.Animator(json)
      const heard: string[] = []
      tank.on('notify', (notify: runtime.NotifyData) => heard.push(notify.name))
      tank.play('fire')
      tank.update(5000)
      // @ts-expect-error: only what the package exports is there
      runtime.Playhead
      console.log(JSON.stringify({ heard, names: Object.keys(runtime) }))`,
  })
  const node = (...args) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8' })
  node(inProject('node_modules/typescript/bin/tsc'), '--strict', '--module', 'nodenext', 'game.ts')
  expect(JSON.parse(node('game.js'))).toEqual({
    heard: expect.arrayContaining(['shell']),
    names: Object.keys(runtime).sort(),
  })
})

test('the Phaser page takes along the sprite that a map is played as, and no other runtime does', async () => {
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  const root = copySample(temporaryFolder())
  async function entriesWith(language: string) {
    await framefall(root, `export ./quest/quest.world.json --runtime ${language} --out ./${language}`)
    const { exports } = JSON.parse(readFileSync(`${root}/${language}/framefall.manifest.json`, 'utf8'))
    return Object.fromEntries(exports.map((entry) => [entry.name, entry]))
  }
  const [page, plain] = [await entriesWith('phaser'), await entriesWith('js')]
  const { player } = JSON.parse(readFileSync(`${root}/phaser/meadow.json`, 'utf8'))
  expect(player).toMatchObject({ sprite: 'knight', keys: { KeyJ: 'attack' } })
  expect([page.knight.kind, plain.knight, player.guessed]).toEqual(['sprite', undefined, undefined])
}, 60_000)
