import { spawnSync } from 'node:child_process'
import { join } from 'pathe'

const CLI = join(import.meta.dirname, '../dist/cli.cjs')

/** Runs the built command, in English. */
export function framefall(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C' },
  })
  return { status, output: stdout + stderr }
}
