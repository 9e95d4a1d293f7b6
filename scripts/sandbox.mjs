import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'

const SET_USER_ID = 0o4000
/** Ubuntu 24.04's setting and older Debian's, each with the value that forbids user namespaces. */
const FORBIDDING = { apparmor_restrict_unprivileged_userns: '1', unprivileged_userns_clone: '0' }

/**
 * What to run first, where Chromium would abort for want of a sandbox.
 * @param {string} electron
 * @param {string} kernel The folder of the kernel's settings.
 */
export function sandboxAdvice(electron, kernel = '/proc/sys/kernel') {
  const isForbidden = Object.entries(FORBIDDING).some(
    ([name, value]) => existsSync(join(kernel, name)) && readFileSync(join(kernel, name), 'utf8').trim() === value,
  )
  const helper = join(dirname(electron), 'chrome-sandbox')
  const stats = statSync(helper, { throwIfNoEntry: false })
  if (!isForbidden || (stats?.uid === 0 && stats.mode & SET_USER_ID)) return undefined
  const quoted = `'${helper.replaceAll("'", "'\\''")}'`
  return `This system lets only root make Chromium's sandbox. First run:\n  sudo chown root ${quoted} && sudo chmod 4755 ${quoted}`
}
