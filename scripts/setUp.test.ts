import { spawnSync } from 'node:child_process'
import { temporaryFolder } from '#testing/files'
import { join } from 'pathe'
import { expect, test } from 'vitest'
import { matchesLockfile } from './dependencies.mjs'

test.each([
  ['12.22.0', 1],
  ['20.18.3', 1],
  ['20.19.0', 0],
  ['21.7.0', 1],
  ['22.11.0', 1],
  ['22.12.0', 0],
  ['24.0.0', 0],
])('the check of Node %s exits with %i', (version, status) => {
  const script = `Object.defineProperty(process.versions, 'node', { value: '${version}' }); require(process.argv[1])`
  const result = spawnSync(process.execPath, ['-e', script, join(import.meta.dirname, 'checkNode.cjs')])
  expect(result.status).toBe(status)
  expect(String(result.stderr).includes(version)).toBe(status === 1)
})

test('an install is repeated when it is missing, unfinished or behind the lockfile', () => {
  const packages = {
    '': {},
    'node_modules/a': { version: '2.0.0' },
    'node_modules/b': { version: '1', optional: true },
  }
  const lock = { 'package-lock.json': JSON.stringify({ packages }) }
  const finished = { 'node_modules/.package-lock.json': '{}' }
  const installed = (version) => ({ 'node_modules/a/package.json': JSON.stringify({ version }) })

  expect(matchesLockfile(temporaryFolder({ ...lock, ...finished, ...installed('2.0.0') }))).toBe(true)
  expect(matchesLockfile(temporaryFolder({ ...lock, ...finished, ...installed('1.0.0') }))).toBe(false)
  expect(matchesLockfile(temporaryFolder({ ...lock, ...installed('2.0.0') }))).toBe(false)
  expect(matchesLockfile(temporaryFolder({ ...lock, ...finished }))).toBe(false)
})
