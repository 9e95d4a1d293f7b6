import { setLanguage } from '#shared/messages/translate'
import { errorCode } from '../io/diskError'
import { run } from './run'

// Of all that knows the locale, this is the quickest to start.
if (new Intl.PluralRules().resolvedOptions().locale.startsWith('ko')) setLanguage('ko')

// A reader such as `head` may leave before we have finished.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error
})

void run(process.argv.slice(2), process).then((status) => (process.exitCode = status))
