import { spawnSync } from 'node:child_process'
import { basename, join } from 'node:path'

export const PROJECT = join(import.meta.dirname, '..')
export const IS_ROOT = process.getuid?.() === 0

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message)
  process.exit(1)
}

/**
 * Runs a program in the project's folder. If it fails, so does this script: the program has said why.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run([program = '', ...args], options) {
  const { error, status, signal } = spawnSync(program, args, { cwd: PROJECT, stdio: 'inherit', ...options })
  if (error) fail(`Could not run ${program}: ${error.message}`)
  if (signal) fail(`${basename(program)} was ended by ${signal}.`)
  if (status !== 0) process.exit(status ?? 1)
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function outputOf([program = '', ...args], options) {
  const { status, stdout } = spawnSync(program, args, { cwd: PROJECT, ...options })
  return status === 0 ? String(stdout).trim() : undefined
}

/**
 * The command that runs npm. On Windows `npm` is a batch file, which cannot be spawned directly.
 * @param {string[]} args
 */
export function npm(...args) {
  const script = process.env.npm_execpath
  if (script && basename(script) === 'npm-cli.js') return [process.execPath, script, ...args]
  return process.platform === 'win32' ? ['cmd.exe', '/d', '/c', 'npm', ...args] : ['npm', ...args]
}

/** @param {string} name */
export function runScript(name) {
  run(npm('run', '--silent', name))
}
