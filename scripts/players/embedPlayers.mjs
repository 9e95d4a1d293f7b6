import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { bundleRuntime } from './bundleRuntime.mjs'

const ID = 'virtual:players'
const RESOLVED_ID = `\0${ID}`

/**
 * Builds the players' text into the program as `virtual:players`, so that no way of installing it can leave them behind.
 * @returns {import('vite').Plugin}
 */
export function embedPlayers() {
  return {
    name: 'embed-players',
    resolveId: (id) => (id === ID ? RESOLVED_ID : null),
    async load(id) {
      if (id !== RESOLVED_ID) return null
      // Not `import.meta.dirname`, which moves when electron-vite bundles its config.
      const { root } = this.environment.config
      /** @param {string} path */
      const resource = (path) => ({
        name: basename(path),
        content: readFileSync(join(root, 'resources/players', path), 'utf8'),
      })
      const players = {
        js: await bundleRuntime(root),
        csharp: [resource('csharp/Framefall.cs')],
        cpp: [resource('cpp/framefall.hpp')],
      }
      return `export default ${JSON.stringify(players)}`
    },
  }
}
