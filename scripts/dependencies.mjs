import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { npm, PROJECT, run } from './commands.mjs'

export function installDependencies() {
  if (matchesLockfile(PROJECT)) return
  console.log('Installing dependencies…')
  run(npm('ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'))
}

/**
 * Whether a finished install left every package that the lockfile needs, at its version.
 * @param {string} project
 */
export function matchesLockfile(project) {
  // npm writes this file last.
  if (!existsSync(join(project, 'node_modules/.package-lock.json'))) return false
  /** @type {{ packages: Record<string, { version: string, optional?: boolean }> }} */
  const { packages } = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'))
  return Object.entries(packages).every(([folder, { version, optional }]) => {
    return folder === '' || optional || versionIn(join(project, folder)) === version
  })
}

/** @param {string} folder */
function versionIn(folder) {
  try {
    return String(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version).replace(/^v/, '')
  } catch {
    return undefined
  }
}
