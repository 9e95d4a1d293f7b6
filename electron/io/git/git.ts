import { spawnSync } from 'node:child_process'
import { InputError } from '#shared/base/problems'

/** Git's statuses below this are answers, such as "no such setting" or how many conflicts there are. */
const FATAL = 128

/** `-C` rather than a working folder, in which Windows would look for the program first. */
export function git(folder: string, ...args: string[]): { status: number; output: string } {
  const { status, stdout, stderr, error } = spawnSync('git', ['-C', folder, ...args], {
    encoding: 'utf8',
    windowsHide: true,
  })
  if (status !== null && status < FATAL) return { status, output: stdout }
  throw new InputError(folder, 'merge.gitFailed', { cause: error?.message ?? stderr.trim() })
}
