import '#shared/base/noCycles'
import { errorCode } from '../io/diskError'
import { followLocale, run } from './run'

followLocale()

// A reader such as `head` may leave before we have finished.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error
})

void run(process.argv.slice(2), process).then((status) => (process.exitCode = status))
