import { run, runScript } from './commands.mjs'
import { installDependencies } from './dependencies.mjs'
import { fetchElectron } from './electron.mjs'
import { packageCommand, packagingEnvironment } from './packageCommand.mjs'

const args = process.argv.slice(2)

installDependencies()
fetchElectron()
runScript('build:app')
// Where Electron's download fails, so would those of the tools that make installers.
if (process.env.ELECTRON_OVERRIDE_DIST_PATH && args.length === 0) {
  const isArchived = process.platform === 'linux' && packagingEnvironment().ELECTRON_BUILDER_7ZIP_PATH
  console.log(`With a stand-in Electron, the app is packaged only as ${isArchived ? 'a .tar.gz' : 'a folder'}.`)
  args.push(...(isArchived ? ['--linux', 'tar.gz'] : ['--dir']))
}
run(packageCommand(...args), { env: packagingEnvironment() })
