import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { exportSample } from '#testing/players/exportSample'
import { inProject } from '#testing/players/inProject'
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
