import { npm, run, runScript } from './commands.mjs'
import { installDependencies } from './dependencies.mjs'
import { provideElectron } from './electron.mjs'
import { hasDisplay } from './systemPackages.mjs'

installDependencies()
for (const script of ['lint', 'typecheck', 'build', 'test:unit']) {
  console.log(`\n> ${script}`)
  runScript(script)
}

console.log('\n> test:e2e')
provideElectron()
const display = hasDisplay() ? [] : ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1080x24']
run([...display, ...npm('run', '--silent', 'test:e2e')])
