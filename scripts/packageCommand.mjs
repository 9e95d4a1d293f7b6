import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { outputOf, PROJECT } from './commands.mjs'

/**
 * The command that packages what is built in out/, around the Electron that the other scripts run.
 * @param {string[]} args For electron-builder.
 */
export function packageCommand(...args) {
  const builder = [process.execPath, join(PROJECT, 'node_modules/electron-builder/cli.js'), '--publish=never', ...args]
  const dist = process.env.ELECTRON_OVERRIDE_DIST_PATH
  if (!dist) return builder
  const version = readFileSync(join(dist, 'version'), 'utf8').trim()
  return [...builder, `-c.electronDist=${dist}`, `-c.electronVersion=${version}`]
}

/** With Linux's own 7-Zip, where it has one, electron-builder need not download another. */
export function packagingEnvironment() {
  const sevenZip = process.platform === 'linux' ? outputOf(['sh', '-c', 'command -v 7zz || command -v 7z']) : undefined
  return { ELECTRON_BUILDER_7ZIP_PATH: sevenZip, ...process.env }
}
