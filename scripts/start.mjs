import { join } from 'node:path'
import { IS_ROOT, PROJECT, run, runScript } from './commands.mjs'
import { installDependencies } from './dependencies.mjs'
import { provideElectron } from './electron.mjs'
import { hasDisplay } from './systemPackages.mjs'

const SAMPLE_EXPORT = 'sample-export'

installDependencies()

if (hasDisplay()) {
  const electron = provideElectron()
  runScript('build')
  // Chromium refuses to sandbox itself as root.
  const flags = IS_ROOT ? ['--no-sandbox'] : []
  // The user's files are relative to where they typed the command, not to where npm runs it.
  run([electron, PROJECT, ...flags, ...process.argv.slice(2)], { cwd: process.env.INIT_CWD ?? process.cwd() })
} else {
  console.log(
    `There is no display, so instead of opening the app this exports the sample to ${join(PROJECT, SAMPLE_EXPORT)}.`,
  )
  runScript('build:package')
  run([process.execPath, 'dist/cli.cjs', 'export', 'resources/sample', '--out', SAMPLE_EXPORT])
}
