import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { fail, IS_ROOT, outputOf, PROJECT } from './commands.mjs'
import { sandboxAdvice } from './sandbox.mjs'
import { provideSystemPackages } from './systemPackages.mjs'

const PACKAGE = join(PROJECT, 'node_modules/electron')
const DOWNLOAD_LIMIT_MS = 10 * 60 * 1000

/** Gets an Electron that runs here and returns its path. Programs started afterwards find the same one. */
export function provideElectron() {
  const electron = fetchElectron()
  provideSystemPackages(electron)
  const advice = !IS_ROOT && !process.argv.includes('--no-sandbox') && sandboxAdvice(electron)
  if (advice) fail(advice)
  return electron
}

/** The same, without what the system needs in order to run it. */
export function fetchElectron() {
  // Editors built on Electron leave this set in their terminals, and it would turn ours into plain Node.
  delete process.env.ELECTRON_RUN_AS_NODE
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !download()) process.env.ELECTRON_OVERRIDE_DIST_PATH = offlineCopy()
  /** @type {string} */
  const electron = createRequire(import.meta.url)(PACKAGE)
  if (!existsSync(electron)) fail(`There is no Electron at ${electron}. Correct or unset ELECTRON_OVERRIDE_DIST_PATH.`)
  return electron
}

/** Instant when it has been done before. */
function download() {
  if (!existsSync(join(PACKAGE, 'path.txt'))) console.log('Downloading Electron…')
  return outputOf([process.execPath, join(PACKAGE, 'install.js')], { timeout: DOWNLOAD_LIMIT_MS }) !== undefined
}

function offlineCopy() {
  const advice =
    'Check the connection, or set ELECTRON_MIRROR, or set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.'
  if (process.platform !== 'linux') fail(`Electron's download failed. ${advice}`)
  console.log("Electron's download failed, so its copy from conda-forge is used (scripts/offline-electron.sh).")
  const folder = outputOf(['bash', 'scripts/offline-electron.sh'], { stdio: ['ignore', 'pipe', 'inherit'] })
  return folder ?? fail(`That failed too. ${advice}`)
}
