import { fail, IS_ROOT, npm, run } from './commands.mjs'
import { installDependencies } from './dependencies.mjs'
import { provideElectron } from './electron.mjs'
import { hasDisplay } from './systemPackages.mjs'

if (!hasDisplay()) fail('There is no display to open the app on.')
installDependencies()
process.env.ELECTRON_EXEC_PATH = provideElectron()
const flags = IS_ROOT ? ['--noSandbox'] : []
run(npm('exec', '--no', '--', 'electron-vite', 'dev', '--watch', ...flags, ...process.argv.slice(2)))
