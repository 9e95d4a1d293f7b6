// Retakes docs/images from the real app, by the scripts in e2e/screenshots.
import { npm, run, runScript } from './commands.mjs'
import { installDependencies } from './dependencies.mjs'
import { provideElectron } from './electron.mjs'
import { onDisplay } from './systemPackages.mjs'

installDependencies()
runScript('build')
provideElectron()
run(onDisplay(npm('run', '--silent', 'test:e2e', '--', '--config', 'e2e/screenshots', ...process.argv.slice(2))))
