import { run, runScript } from './commands.mjs'
import { installDependencies } from './dependencies.mjs'
import { fetchElectron } from './electron.mjs'
import { packageCommand } from './packageCommand.mjs'

const args = process.argv.slice(2)

installDependencies()
fetchElectron()
runScript('build:app')
// Where Electron's download fails, so would those of the tools that make installers.
if (process.env.ELECTRON_OVERRIDE_DIST_PATH && args.length === 0) {
  console.log('With a stand-in Electron, the app is packaged as a folder and no installer is made.')
  args.push('--dir')
}
run(packageCommand(...args))
