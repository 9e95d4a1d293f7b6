import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { bundleCode } from './bundleRuntime.mjs'

const BANNER =
  '// The Framefall adapter for Phaser (MIT licence). `framefall export --runtime phaser` writes this file.\n'

/**
 * A page that plays an export, with the adapter and Phaser itself, so that the folder is a game on any server.
 * @param {string} project
 */
export async function packPhaser(project) {
  /** @param {string} path */
  const read = (path) => readFileSync(join(project, path), 'utf8')
  const licence = `/*\n${read('node_modules/phaser/LICENSE.md')}*/\n`
  return [
    { name: 'phaser.js', content: licence + read('node_modules/phaser/dist/phaser.esm.min.js') },
    { name: 'framefall-phaser.js', content: BANNER + (await bundleCode(join(project, 'shared/adapters/phaser'))) },
    { name: 'index.html', content: read('resources/players/phaser/index.html') },
  ]
}
