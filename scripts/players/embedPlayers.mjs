import { bundleRuntime } from './bundleRuntime.mjs'
import { joinPorts } from './joinPorts.mjs'
import { packAddon } from './packAddon.mjs'
import { packPhaser } from './packPhaser.mjs'
import { packUnity } from './packUnity.mjs'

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
      const players = {
        js: await bundleRuntime(root),
        phaser: await packPhaser(root),
        ...joinPorts(root),
        unity: packUnity(root),
        gdscript: packAddon(root),
      }
      return `export default ${JSON.stringify(players)}`
    },
  }
}
