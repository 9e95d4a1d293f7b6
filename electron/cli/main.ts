import { setLanguage } from '#shared/messages/translate'
import { errorCode } from '../io/diskError'
import { run } from './run'

if (Intl.DateTimeFormat().resolvedOptions().locale.startsWith('ko')) setLanguage('ko')

// A reader such as `head` may leave before we have finished.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error
})

process.exitCode = await run(process.argv.slice(2), process)
