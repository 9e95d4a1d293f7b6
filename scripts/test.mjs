import { npm, run, runScript } from './commands.mjs'
import { installDependencies } from './dependencies.mjs'
import { provideElectron } from './electron.mjs'
import { onDisplay } from './systemPackages.mjs'

installDependencies()
for (const script of ['lint', 'typecheck', 'build', 'test:unit']) {
  console.log(`\n> ${script}`)
  runScript(script)
}

console.log('\n> test:e2e')
provideElectron()
run(onDisplay(npm('run', '--silent', 'test:e2e')))
