import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { load } from 'js-yaml'
import { SOURCE_EXTENSIONS } from '#shared/base/extensions'
import { temporaryFolder } from '#testing/files'
import { join } from 'pathe'
import { expect, onTestFinished, test, vi } from 'vitest'
import afterPack from './afterPack.mjs'
import { PROJECT } from './commands.mjs'
import { matchesLockfile } from './dependencies.mjs'
import { sandboxAdvice } from './sandbox.mjs'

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

test.each([
  [{ apparmor_restrict_unprivileged_userns: '1\n' }, true],
  [{ unprivileged_userns_clone: '0\n' }, true],
  [{ apparmor_restrict_unprivileged_userns: '0\n', unprivileged_userns_clone: '1\n' }, false],
  [{}, false],
])('with the kernel settings %j, the user is told how to get a sandbox: %s', (settings, isTold) => {
  const dist = temporaryFolder({ 'chrome-sandbox': '' })
  const advice = sandboxAdvice(join(dist, 'electron'), temporaryFolder(settings))
  expect(advice?.match(/sudo chmod 4755 '.+chrome-sandbox'$/) ? true : advice).toBe(isTold || undefined)
})

test('a Windows package has the C runtime beside the image codec', () => {
  vi.stubEnv('SystemRoot', temporaryFolder({ 'System32/vcruntime140.dll': 'runtime' }))
  onTestFinished(() => void vi.unstubAllEnvs())
  const codec = 'resources/app.asar.unpacked/node_modules/@napi-rs/image-win32-x64-msvc'
  const appOutDir = temporaryFolder({ [`${codec}/image.node`]: '' })
  afterPack({ electronPlatformName: 'win32', appOutDir })
  expect(readFileSync(join(appOutDir, codec, 'vcruntime140.dll'), 'utf8')).toBe('runtime')
})

test('macOS offers the app for every file that it opens', () => {
  const { mac } = load(readFileSync(join(PROJECT, 'electron-builder.yml'), 'utf8'))
  expect(mac.fileAssociations[0].ext.toSorted()).toEqual(SOURCE_EXTENSIONS.toSorted())
})
