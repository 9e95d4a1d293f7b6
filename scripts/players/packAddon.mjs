import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const BANNER = '# The Framefall addon (MIT licence). `framefall export --runtime gdscript` writes this file.\n'

/**
 * The Godot addon, a file for each source: GDScript has one named class to a file.
 * @param {string} project
 */
export function packAddon(project) {
  const folder = join(project, 'resources/players/gdscript/src')
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.gd'))
  return names.sort().map((name) => ({
    name: `addons/framefall/${name.replaceAll('\\', '/')}`,
    content: BANNER + readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n'),
  }))
}
